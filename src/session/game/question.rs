//! Asking the engine for its turn, or for a hint. A question can be answered on any thread.

use std::time::Duration;

use rand::Rng;
use rand::seq::IteratorRandom;

use super::model::LiveGame;
use super::setup::Player;
use crate::engine::opening::Planner;
use crate::engine::{Engine, Level, Limits, Plan, Report, StopFlag, ThinkError};
use crate::game::opening::{Action, Opening, Transcript};
use crate::game::{Board, Game, Point, Verdict};
use crate::session::analysis::{Analysis, Variation};
use crate::session::coach;
use crate::session::language::{Phrase, phrase};
use crate::session::messages::Remark;
use crate::session::refusal::Refusal;

const HINT_TIME: Duration = Duration::from_secs(1);
const HINT_NODES: u64 = 200_000;
/// In a lost position, so many defences get a search of their own, of so many nodes.
const DEFENCES: usize = 8;
const DEFENCE_NODES: u64 = 20_000;
/// Lets a person follow a game between engines.
const WATCHING_PACE: Duration = Duration::from_millis(400);

#[derive(serde::Serialize, serde::Deserialize)]
pub(crate) struct Question {
    board: Board,
    /// The rule and the steps of an opening that is under way.
    opening: Option<Transcript>,
    /// `None` for a hint.
    level: Option<Level>,
    move_time: Duration,
    /// The time left and the increment of the player to act, if there is a clock.
    clock: Option<(Duration, Duration)>,
    /// How long a front end that is being watched should wait before it starts the search.
    pub(crate) delay: Duration,
}

/// What to do, in order.
#[derive(serde::Serialize, serde::Deserialize)]
pub(crate) struct Answer {
    pub(crate) actions: Vec<Action>,
    /// The reason for a hint.
    pub(crate) remark: Option<Remark>,
}

impl LiveGame {
    /// The engine's turn, if it has one now.
    pub(crate) fn engine_question(&self) -> Option<Question> {
        let (seat, _) = self.turn()?;
        let is_due = self.player(seat) != Player::Human && !self.is_paused();
        is_due.then(|| self.question(Some(self.level(seat).unwrap_or(Level::FULL))))
    }

    /// What the person to act should do.
    pub(crate) fn hint_question(&self) -> Result<Question, Refusal> {
        self.human_turn().map(|_| self.question(None))
    }

    fn question(&self, level: Option<Level>) -> Question {
        let left = self.turn().and_then(|(seat, _)| self.time_left(seat));
        // The wait is on the engine's clock.
        let pace = left.map_or(WATCHING_PACE, |left| WATCHING_PACE.min(left / 100));
        Question {
            clock: left.zip(self.setup().clock.map(|clock| clock.increment)),
            board: self.board().clone(),
            opening: if self.opening().is_over() { None } else { self.transcript() },
            level,
            move_time: self.setup().move_time,
            delay: if self.setup().has_human() { Duration::ZERO } else { pace },
        }
    }
}

impl Question {
    /// What the side to move should do in a position outside any game.
    pub(crate) fn hint(board: Board) -> Self {
        let (move_time, delay) = (HINT_TIME, Duration::ZERO);
        Self { board, opening: None, level: None, move_time, clock: None, delay }
    }

    pub(crate) fn board(&self) -> &Board {
        &self.board
    }

    pub(crate) fn answer(
        &self,
        engine: &mut Engine,
        stop: &StopFlag,
        random: &mut dyn Rng,
        progress: &mut dyn FnMut(&Report),
    ) -> Result<Answer, ThinkError> {
        engine.set_board(self.board.clone());
        let actions = match self.level {
            _ if let Some(Transcript { rule, actions }) = &self.opening => {
                let mut game = Game::new(self.board.size(), self.board.rule());
                let mut opening = Opening::new(Some(*rule));
                for &action in actions {
                    opening.apply(action, &mut game).expect("the step has been played before");
                }
                Planner::new(engine, &self.plan().limits, stop, random).turn(&opening)?
            }
            Some(level) if let Some(point) = level.move_without_search(&self.board, random) => {
                vec![Action::Place(point)]
            }
            _ => return self.search(engine, stop, random, progress),
        };
        Ok(Answer { actions, remark: None })
    }

    fn plan(&self) -> Plan {
        let Some(level) = self.level else {
            return Plan::exact(Limits::new().turn_time(HINT_TIME).nodes(HINT_NODES));
        };
        let mut plan = level.plan(self.board.stones().len(), self.move_time);
        if let Some((left, increment)) = self.clock {
            plan.limits = plan.limits.time_left(left).increment(increment);
        }
        plan
    }

    fn search(
        &self,
        engine: &mut Engine,
        stop: &StopFlag,
        random: &mut dyn Rng,
        progress: &mut dyn FnMut(&Report),
    ) -> Result<Answer, ThinkError> {
        let plan = self.plan();
        let report = engine.think_aloud(&plan.limits, stop, progress)?;
        if self.level.is_some() {
            let mut point = plan.pick(report.lines(), random).moves()[0];
            // An author who plays their own brain wants to see the move that it made.
            if engine.outside.is_none() {
                point = any_mirror_image(&self.board, point, random);
            }
            return Ok(Answer { actions: vec![Action::Place(point)], remark: None });
        }
        let mut line = Analysis::from(&report).lines.remove(0);
        if line.score.is_loss() {
            line.moves = vec![self.longest_defence(&line, engine, stop)?];
        }
        let remark = Some(coach::on_hint(&self.board, &line));
        Ok(Answer { actions: vec![Action::Place(line.moves[0])], remark })
    }

    /// A search that has seen every move lose may name any. Of defences that last equally long, the
    /// first in the way of a threat is the one that a person would try.
    fn longest_defence(
        &self,
        lost: &Variation,
        engine: &mut Engine,
        stop: &StopFlag,
    ) -> Result<Point, ThinkError> {
        let likely = engine.move_chances()?.into_iter().map(|(point, _)| point);
        let attacks = lost.moves.iter().copied().skip(1).step_by(2).take(2);
        let mut points = Vec::new();
        for point in coach::defences(&self.board).into_iter().chain(attacks).chain(likely) {
            let is_legal =
                self.board.verdict(point, self.board.side_to_move()) == Verdict::Continues;
            if is_legal && !points.contains(&point) && points.len() < DEFENCES {
                points.push(point);
            }
        }
        let limits = Limits::new().turn_time(HINT_TIME / DEFENCES as u32).nodes(DEFENCE_NODES);
        let mut longest = (0, lost.moves[0]);
        for point in points.into_iter().chain([lost.moves[0]]) {
            let mut after = self.board.clone();
            if after.play(point).is_err() || after.is_full() {
                continue;
            }
            engine.set_board(after);
            let plies = engine.think_aloud(&limits, stop, |_| {})?.score().plies_to_five();
            if plies.unwrap_or(u32::MAX) > longest.0 {
                longest = (plies.unwrap_or(u32::MAX), point);
            }
        }
        Ok(longest.1)
    }
}

/// The point, or one that a symmetry of the whole board makes just as good.
fn any_mirror_image(board: &Board, point: Point, random: &mut dyn Rng) -> Point {
    let symmetries = board.size().symmetries().filter(|symmetry| {
        board.stones().iter().all(|&stone| board.at(symmetry.apply(stone)) == board.at(stone))
    });
    symmetries.choose(random).map_or(point, |symmetry| symmetry.apply(point))
}

impl Answer {
    /// The answer as advice, such as `Hint: H8` or `Hint: Add two stones, H8, J9`.
    pub(crate) fn hint_phrase(&self) -> Phrase {
        let steps = self.actions.iter().map(|action| match *action {
            Action::Choose(choice) => Phrase::of_choice(choice),
            Action::Declare(count) => phrase!("declare-count", count = count),
            action => Phrase::of_move(action.point()),
        });
        phrase!("hint-is", steps = steps.collect::<Vec<_>>())
    }

    pub(crate) fn points(&self) -> impl Iterator<Item = Point> {
        self.actions.iter().filter_map(|action| action.point())
    }
}
