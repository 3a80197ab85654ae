//! One game between two brains.

use std::time::{Duration, Instant};

use super::brain::{Brain, Clock};
use super::plan::Fixture;
use super::pool::Pool;
use super::process::{Coordinates, Evaluation, Failure, Fault};
use super::results::Reason;
use super::watch::{Live, LiveGame, LivePlayer};
use super::{FinishedGame, Plan};
use crate::game::opening::{Opening, OpeningRule, Seat, Swap2Action, Transcript};
use crate::game::tree::OPENING_STEPS;
use crate::game::{Game, MoveError, Outcome, Point, Stone};
use crate::record::{GameResult, Record};

/// Plays a game on from its opening. There is no result if the match is stopped meanwhile.
/// `settings` has further `INFO` lines for the first engines of the plan.
pub(super) fn play(
    plan: &Plan,
    pool: &Pool,
    fixture: Fixture,
    opening: Game,
    settings: &[String],
    live: Option<&Live>,
) -> Option<(FinishedGame, Record)> {
    // Seating as c-gomoku-cli does gives the same games even with engines that remember earlier ones.
    let mut engines = fixture.seats;
    engines.rotate_left(opening.moves().len() % 2);
    let times = vec![None; opening.moves().len()];
    let mut current = GameInProgress {
        plan,
        settings,
        live,
        engines,
        game: opening,
        transcript: None,
        times,
        evaluations: Vec::new(),
        asked: Stone::Black,
    };
    let mut brains = Vec::new();
    let mut outcome = current.play_out(pool, fixture.number, &mut brains);
    if let Some(live) = live {
        live.end_game(fixture.number);
    }
    // Memory is measured once more, so that the winning move cannot take too much.
    for (side, brain) in Stone::BOTH.into_iter().zip(&mut brains) {
        if let (Err(failure), Ok(ending)) = (brain.check_memory(), &outcome)
            && ending.winner != Some(side.opponent())
        {
            (current.asked, outcome) = (side, Err(failure));
        }
    }
    let ending = match outcome {
        Ok(ending) => ending,
        Err(Failure::Fault(fault, what)) => current.loss(current.asked, fault.into(), &what),
        Err(Failure::Stopped) => return None,
    };

    let record = current.record(fixture, &ending);
    let of_clocks = |figure: fn(&Clock) -> u128| {
        [0, 1].map(|side| brains.get(side).map_or(0, |brain| figure(&brain.clock) as u64))
    };
    let played = FinishedGame {
        game: fixture.number,
        black: current.engines[0],
        white: current.engines[1],
        winner: ending.winner.map(|side| current.engines[side as usize]),
        reason: ending.reason,
        detail: ending.detail.clone(),
        stones: current.game.moves().len(),
        slowest_ms: of_clocks(|clock| clock.slowest_move.as_millis()),
        requests: of_clocks(|clock| clock.moves.into()),
        total_ms: of_clocks(|clock| clock.total.as_millis()),
        peak_memory_mb: [0, 1].map(|side| Some(brains.get(side)?.peak_memory?.div_ceil(1 << 20))),
        values: Vec::new(),
        moves: Some(record.to_moves()),
    };
    for (side, brain) in Stone::BOTH.into_iter().zip(brains) {
        if !played.is_forfeit() || ending.winner == Some(side) {
            pool.give_back(played.engine(side), brain);
        }
    }
    Some((played, record))
}

struct GameInProgress<'a> {
    plan: &'a Plan,
    settings: &'a [String],
    live: Option<&'a Live>,
    /// Black's and White's. Under an opening rule the opener counts as Black until the colours are chosen.
    engines: [usize; 2],
    game: Game,
    /// The steps of an opening that `OPENING` has asked for.
    transcript: Option<Transcript>,
    /// For each stone that an engine chose.
    times: Vec<Option<Duration>>,
    /// For each move after the opening.
    evaluations: Vec<Evaluation>,
    /// Who is to blame for a failure.
    asked: Stone,
}

struct Ending {
    winner: Option<Stone>,
    reason: Reason,
    detail: String,
}

impl GameInProgress<'_> {
    fn play_out<'a>(
        &mut self,
        pool: &Pool<'a>,
        number: u64,
        brains: &mut Vec<Brain<'a>>,
    ) -> Result<Ending, Failure> {
        for side in Stone::BOTH {
            self.asked = side;
            let engine = self.engines[side as usize];
            let brain = brains.push_mut(pool.take(engine, number)?);
            brain.adjust(self.settings.get(engine).map_or("", String::as_str));
        }
        if let Some(rule) = self.plan.opening_rule() {
            self.settle_colours(rule, brains)?;
        }
        loop {
            if let Some(ending) = self.ending() {
                return Ok(ending);
            }
            self.asked = self.game.board().side_to_move();
            if let Some(live) = self.live {
                live.show_game(number, self.view(brains));
            }
            let brain = &mut brains[self.asked as usize];
            let reply = [brain.choose_move(self.game.board())?];
            let point = self.points(&reply)?[0];
            self.game.play(point).map_err(|cause| illegal(&reply, cause))?;
            self.times.push(Some(brain.clock.last_move));
            self.evaluations.push(brain.evaluation);
        }
    }

    fn view(&self, brains: &[Brain]) -> LiveGame {
        let player = |(side, brain): (Stone, &Brain)| LivePlayer {
            name: self.name(side).to_owned(),
            evaluation: brain.evaluation.to_string(),
            used_ms: brain.clock.total.as_millis(),
            left_ms: brain.clock.time_left().map(|left| left.as_millis()),
        };
        LiveGame {
            width: self.plan.size.width(),
            height: self.plan.size.height(),
            moves: self.game.moves().iter().map(|point| [point.x(), point.y()]).collect(),
            players: Stone::BOTH.into_iter().zip(brains).map(player).collect(),
            asked_at: Instant::now(),
        }
    }

    fn settle_colours(&mut self, rule: OpeningRule, brains: &mut [Brain]) -> Result<(), Failure> {
        let mut opening = Opening::new(Some(rule));
        while !opening.is_over() {
            let (chooser, _) = opening.turn(self.game.board());
            self.asked = if chooser == Seat::Opener { Stone::Black } else { Stone::White };
            let brain = &mut brains[self.asked as usize];
            let placed = self.game.moves().len();
            if rule == OpeningRule::Swap2 {
                self.swap2_turn(&mut opening, brain)
            } else {
                self.opening_turn(rule, &mut opening, brain)
            }?;
            let time_of = |stone| (stone == placed).then_some(brain.clock.last_move);
            self.times.extend((placed..self.game.moves().len()).map(time_of));
        }
        if opening.seat(Stone::Black) == Seat::Responder {
            self.engines.swap(0, 1);
            brains.swap(0, 1);
        }
        Ok(())
    }

    fn swap2_turn(&mut self, opening: &mut Opening, brain: &mut Brain) -> Result<(), Failure> {
        let reply = brain.choose_swap2(self.game.moves())?;
        let action = match self.points(&reply)?[..] {
            [] => Swap2Action::TakeBlack,
            [a] => Swap2Action::TakeWhite(a),
            [a, b] => Swap2Action::AddTwo([a, b]),
            [a, b, c] => Swap2Action::Open([a, b, c]),
            _ => return Err(illegal(&reply, "Swap2 has no turn of so many stones")),
        };
        action.apply(opening, &mut self.game).map_err(|cause| illegal(&reply, cause))
    }

    fn opening_turn(
        &mut self,
        rule: OpeningRule,
        opening: &mut Opening,
        brain: &mut Brain,
    ) -> Result<(), Failure> {
        let so_far = self.transcript.get_or_insert(Transcript { rule, actions: Vec::new() });
        let text = brain.continue_opening(so_far)?;
        so_far.extend_by_turn(&text, opening, &mut self.game).map_err(|cause| {
            Failure::Fault(Fault::IllegalMove, format!("opened with {text:.200}: {cause}"))
        })
    }

    fn points(&self, reply: &[Coordinates]) -> Result<Vec<Point>, Failure> {
        let points: Option<_> = reply.iter().map(|&(x, y)| self.plan.size.point(x, y)).collect();
        points.ok_or_else(|| illegal(reply, MoveError::OffBoard))
    }

    fn ending(&self) -> Option<Ending> {
        let stones = self.game.moves().len();
        let draw = |reason, detail| Some(Ending { winner: None, reason, detail });
        match self.game.outcome() {
            Some(&Outcome::Five(side, _)) => {
                let detail = format!("{} ({side}) made five", self.name(side));
                Some(Ending { winner: Some(side), reason: Reason::Five, detail })
            }
            Some(Outcome::Foul(foul)) => {
                Some(self.loss(Stone::Black, Reason::Foul, &format!("played a foul: {foul}")))
            }
            Some(Outcome::Draw) => draw(Reason::FullBoard, "the board is full".to_owned()),
            None if self.plan.draw_after.is_some_and(|limit| stones >= limit as usize) => {
                draw(Reason::MoveLimit, format!("drawn at {stones} stones"))
            }
            None => self.adjudication(),
        }
    }

    fn adjudication(&self) -> Option<Ending> {
        if self.plan.resign.is_none() && self.plan.draw.is_none() {
            return None;
        }
        let stones = self.game.moves().len();
        let for_black = |(ply, evaluation): (usize, &Evaluation)| {
            evaluation.score.map(|score| if ply % 2 == 0 { score } else { -score })
        };
        let first = stones - self.evaluations.len();
        let scores: Vec<_> = (first..).zip(&self.evaluations).map(for_black).collect();
        if let Some(loser) = self.plan.resign.and_then(|rule| rule.loser(&scores)) {
            return Some(self.loss(loser, Reason::Adjudication, "is lost by both engines' scores"));
        }
        let is_drawn = self.plan.draw.is_some_and(|rule| rule.applies(&scores, stones));
        let detail = "drawn by both engines' scores";
        is_drawn.then(|| Ending {
            winner: None,
            reason: Reason::Adjudication,
            detail: detail.into(),
        })
    }

    fn loss(&self, side: Stone, reason: Reason, what: &str) -> Ending {
        let detail = format!("{} ({side}) {what}", self.name(side));
        Ending { winner: Some(side.opponent()), reason, detail }
    }

    fn name(&self, side: Stone) -> &str {
        &self.plan.engines[self.engines[side as usize]].name
    }

    fn record(&self, fixture: Fixture, ending: &Ending) -> Record {
        let mut record = Record::from(&self.game);
        for side in Stone::BOTH {
            record.set_name(side, self.name(side));
        }
        match (ending.winner, ending.reason) {
            (None, _) => record.set_result(Some(GameResult::Draw)),
            (Some(_), Reason::Five | Reason::Foul) => {}
            (Some(winner), Reason::Adjudication) => record.set_win_by(winner, "R"),
            (Some(winner), Reason::Time) => record.set_win_by(winner, "T"),
            (Some(winner), _) => record.set_win_by(winner, "F"),
        }
        if let Some(transcript) = &self.transcript {
            record.set_info(OPENING_STEPS, &transcript.to_string());
        }
        record.set_info("GN", &fixture.number.to_string());
        record.set_info("GC", &ending.detail);
        for (played, time) in record.moves_mut().iter_mut().zip(&self.times) {
            match time {
                Some(time) => played.set_time(*time),
                None => played.set_comment("opening move"),
            }
        }
        let latest_first = record.moves_mut().iter_mut().rev();
        for (played, evaluation) in latest_first.zip(self.evaluations.iter().rev()) {
            played.set_comment(&evaluation.to_string());
        }
        record
    }
}

fn illegal(reply: &[Coordinates], cause: impl std::fmt::Display) -> Failure {
    let moves: Vec<_> = reply.iter().map(|(x, y)| format!("{x},{y}")).collect();
    let reply = if moves.is_empty() { "SWAP".to_owned() } else { moves.join(" ") };
    Failure::Fault(Fault::IllegalMove, format!("played the illegal move {reply}: {cause}"))
}
