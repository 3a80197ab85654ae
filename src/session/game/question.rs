//! Asking the engine for its turn, or for a hint. A question can be answered on any thread.

use std::time::Duration;

use rand::Rng;
use rand::seq::IteratorRandom;

use super::model::LiveGame;
use super::setup::Player;
use crate::engine::opening::Planner;
use crate::engine::{Engine, Level, Limits, Plan, Report, StopFlag, ThinkError};
use crate::game::opening::{Action, Choice, Opening, Transcript};
use crate::game::{Board, Game, Point, Rows, Size};
use crate::session::refusal::Refusal;

const HINT_TIME: Duration = Duration::from_secs(1);
const HINT_NODES: u64 = 200_000;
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
}

impl LiveGame {
    /// The engine's turn, if it has one now.
    pub(crate) fn engine_question(&self) -> Option<Question> {
        match self.player(self.turn()?.0) {
            Player::Engine(level) if !self.is_paused() => Some(self.question(Some(level))),
            _ => None,
        }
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
        let place = |point: Option<Point>| point.map(Action::Place).ok_or(ThinkError::BoardFull);
        let actions = match self.level {
            _ if let Some(Transcript { rule, actions }) = &self.opening => {
                let mut game = Game::new(self.board.size(), self.board.rule());
                let mut opening = Opening::new(Some(*rule));
                for &action in actions {
                    opening.apply(action, &mut game).expect("the step has been played before");
                }
                Planner::new(engine, &self.plan().limits, stop, random).turn(&opening)?
            }
            Some(level @ (Level::Random | Level::Greedy)) => {
                vec![place(level.move_without_search(&self.board, random))?]
            }
            _ => return self.search(engine, stop, random, progress),
        };
        Ok(Answer { actions })
    }

    fn plan(&self) -> Plan {
        let Some(level) = self.level else {
            let limits = Limits::new().turn_time(HINT_TIME).nodes(HINT_NODES);
            return Plan { limits, temperature: 1.0 };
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
        let line = plan.pick(report.lines(), random);
        let mut point = line.moves()[0];
        // A hint stays the move that the shown line begins with.
        if self.level.is_some() {
            point = any_mirror_image(&self.board, point, random);
        }
        Ok(Answer { actions: vec![Action::Place(point)] })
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
    /// The answer as advice, such as `Hint: H8` or `Hint: add two stones, H8, J9`.
    pub(crate) fn hint_text(&self, size: Size, rows: Rows) -> String {
        let words = self.actions.iter().map(|action| match *action {
            Action::Place(point) | Action::Offer(point) | Action::Keep(point) => {
                rows.name(point, size).to_uppercase()
            }
            Action::Pass => "pass".to_owned(),
            Action::Choose(Choice::Black) => "take Black".to_owned(),
            Action::Choose(Choice::White) => "take White".to_owned(),
            Action::Choose(Choice::Add) => "add two stones".to_owned(),
            Action::Choose(Choice::Ten) => "offer ten fifth moves".to_owned(),
            Action::Declare(count) => format!("declare {count}"),
        });
        format!("Hint: {}", words.collect::<Vec<_>>().join(", "))
    }

    pub(crate) fn points(&self) -> impl Iterator<Item = Point> {
        self.actions.iter().filter_map(|action| action.point())
    }
}
