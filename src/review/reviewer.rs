//! Searching every position of a game.

use std::time::Duration;

use anyhow::{Result, ensure};

use super::judgement::{Advice, Fault, MoveReview, Review};
use crate::engine::{Engine, Limits, Score, StopFlag};
use crate::game::{Game, Point, Stone};
use crate::record::Record;
use crate::solver::{SolveLimits, SolveResult, solve};

pub(crate) struct Reviewer {
    engine: Engine,
    limits: Limits,
    proof_limits: SolveLimits,
}

/// A position's score for the side to move, and the line that earns it.
#[derive(Clone)]
struct Assessment {
    score: Score,
    line: Vec<Point>,
}

impl Assessment {
    /// The same, seen from before the move that led here.
    fn before(&self, point: Point) -> Self {
        let score = match self.score.plies_to_five().map(|plies| plies as usize + 1) {
            Some(plies) if self.score.is_loss() => Score::win_at(plies),
            Some(plies) => Score::loss_at(plies),
            None => -self.score,
        };
        Self { score, line: std::iter::once(point).chain(self.line.iter().copied()).collect() }
    }
}

impl Reviewer {
    /// `limits` apply to each search, and the last two to each proof.
    pub(crate) fn new(engine: Engine, limits: Limits, proof_time: Duration, memory: usize) -> Self {
        let time = proof_time.max(Duration::from_secs(1));
        Self { engine, limits, proof_limits: SolveLimits { memory, ..SolveLimits::within(time) } }
    }

    /// Goes from the last move to the first, so that each search knows what became of the game.
    pub(crate) fn review<'a>(
        &mut self,
        record: &'a Record,
        mut move_done: impl FnMut(),
    ) -> Result<Review<'a>> {
        let mut game = record.to_game()?;
        ensure!(!game.moves().is_empty(), "the record has no move to review");
        let mut later = self.assess(&game)?;
        let mut moves = Vec::new();
        while let Some(point) = game.undo() {
            let mut played = later.before(point);
            let advice = self.advise(&game, &mut played, &mut later)?;
            let (number, side) = (game.moves().len() + 1, game.board().side_to_move());
            moves.push(MoveReview { number, side, point, score: played.score, advice });
            move_done();
        }
        moves.reverse();
        Ok(Review { record, moves })
    }

    /// Compares the move played with the best one, and leaves the better of the two in `best`.
    fn advise(
        &mut self,
        game: &Game,
        played: &mut Assessment,
        best: &mut Assessment,
    ) -> Result<Option<Advice>> {
        *best = self.assess(game)?;
        if best.line[0] == played.line[0] {
            // Either search may have seen the end, and the other not.
            if best.score.is_decided() && !played.score.is_decided() {
                *played = best.clone();
            }
            *best = played.clone();
            return Ok(None);
        }
        let mut is_proved = false;
        match Fault::of(played.score, best.score) {
            Some(Fault::MissedWin) => is_proved = self.prove_missed_win(game, played, best)?,
            // The move played has had a search of its own, so its rival gets one too.
            Some(_) => *best = self.assess(&after(game, best.line[0])?)?.before(best.line[0]),
            None => {}
        }
        if played.score > best.score {
            *best = played.clone();
        }
        let advice =
            |fault| Advice { fault, line: best.line.clone(), score: best.score, is_proved };
        Ok(Fault::of(played.score, best.score).map(advice))
    }

    /// Says whether the win is proved. The solver may also show that the move played wins after all.
    fn prove_missed_win(
        &self,
        game: &Game,
        played: &mut Assessment,
        best: &mut Assessment,
    ) -> Result<bool> {
        let prove = |game: &Game, wanted| {
            let solution = solve(game.board(), &self.proof_limits, &StopFlag::new());
            (solution.result == wanted).then_some(solution.line)
        };
        let next = after(game, played.line[0])?;
        let may_still_win = next.outcome().is_none() && !played.score.is_loss();
        if may_still_win && let Some(line) = prove(&next, SolveResult::Loss) {
            *played = Assessment { score: Score::loss_at(line.len()), line }.before(played.line[0]);
            return Ok(false);
        }
        let Some(line) = prove(game, SolveResult::Win) else { return Ok(false) };
        *best = Assessment { score: Score::win_at(line.len()), line };
        if best.line[0] == played.line[0] {
            *played = best.clone();
        }
        Ok(true)
    }

    fn assess(&mut self, game: &Game) -> Result<Assessment> {
        if let Some(outcome) = game.outcome() {
            let mover = game.board().side_to_move();
            let for_winner = |winner: Stone| {
                if winner == mover { Score::win_at(0) } else { Score::loss_at(0) }
            };
            let score = outcome.winner().map_or(Score::DRAW, for_winner);
            return Ok(Assessment { score, line: Vec::new() });
        }
        self.engine.set_board(game.board().clone());
        let report = self.engine.think(&self.limits)?;
        Ok(Assessment { score: report.score(), line: report.lines()[0].moves().to_vec() })
    }
}

fn after(game: &Game, point: Point) -> Result<Game> {
    let mut game = game.clone();
    game.play(point)?;
    Ok(game)
}
