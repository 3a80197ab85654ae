//! One job: what the book knows already, then the strategies of similar positions, then the
//! solver, and at last the moves to split it into.

use std::cmp::Reverse;
use std::time::Duration;

use anyhow::Result;

use super::tree::{Job, JobResult};
use crate::book::entry::Value;
use crate::book::position::Position;
use crate::book::store::Book;
use crate::book::workers::{LINES, Workers};
use crate::engine::Engine;
use crate::game::{Board, Point, Stone, Verdict};
use crate::solver::{SolveLimits, confirm, solve};

/// The likeliest replies come first, so that a move that does not win is soon given up.
const HARD_REPLIES: usize = 3;
/// To check a model may take the time of so many jobs. One that does not fit mostly fails early.
const CHECK_TIMES: u32 = 20;

#[derive(Clone, Copy)]
pub(crate) struct Goal<'a> {
    pub(crate) root: &'a Board,
    pub(crate) winner: Stone,
    /// The solver's time for one position.
    pub(crate) job_time: Duration,
}

pub(super) struct Worker<'a> {
    pub(super) book: Book,
    pub(super) engine: Engine,
    pub(super) goal: Goal<'a>,
    pub(super) work: Workers<'a>,
}

impl Worker<'_> {
    /// A job that is stopped finds nothing.
    pub(super) fn run(&mut self, job: &Job) -> Result<Option<JobResult>> {
        let Some(board) = self.board_after(&job.moves).filter(|board| !board.is_full()) else {
            return Ok(Some(JobResult::NotWon));
        };
        let (position, is_winners_turn) =
            (Position::of(&board), board.side_to_move() == self.goal.winner);
        self.book.settle(&board)?;
        if let Some(result) = self.proved(&position)? {
            return Ok(Some(result));
        } else if let Some(is_won) = job.verdict {
            // A draw has no proof, and a shard has only its own part of one.
            return Ok(Some(if is_won { JobResult::Won(None) } else { JobResult::NotWon }));
        }
        let models = self.models(job)?;
        let mut attempt = self.book.attempt(&position, is_winners_turn)?;
        let milliseconds = self.goal.job_time.as_millis().try_into().unwrap_or(u32::MAX);
        // Each shard would make the same attempt at the position that they share out.
        let is_shared_out = self.work.shard.is_some() && !is_winners_turn && job.moves.len() <= 1;
        if attempt.milliseconds < milliseconds && !is_shared_out {
            self.try_to_prove(&board, &models)?;
            let result = self.proved(&position)?;
            if result.is_some() || self.work.stop.is_raised() {
                return Ok(result);
            }
            attempt.milliseconds = milliseconds;
            self.book.set_attempt(&position, is_winners_turn, &attempt)?;
        }
        if !is_winners_turn {
            return Ok(Some(JobResult::Replies(self.replies(&board, &position, is_shared_out)?)));
        }
        if board.stones().is_empty() {
            // No search can tell first moves apart, and the centre leaves the fewest replies.
            return Ok(Some(JobResult::Moves(vec![(board.size().centre(), 0)], None)));
        }
        if attempt.candidates.len() <= job.round * LINES {
            let known: Vec<_> = attempt.candidates.iter().map(|&(point, _)| point).collect();
            let Some((_, lines)) = self.work.search(&mut self.engine, &board, &known)? else {
                return Ok(None);
            };
            attempt
                .candidates
                .extend(lines.iter().map(|line| (line.moves()[0], line.score().points() as i16)));
            // Each round has its place in the list, even if a search gives fewer moves.
            if !lines.is_empty()
                && let Some(&last) = attempt.candidates.last()
            {
                attempt.candidates.resize(attempt.candidates.len().next_multiple_of(LINES), last);
            }
            self.book.set_attempt(&position, is_winners_turn, &attempt)?;
        }
        let mut moves =
            attempt.candidates.chunks(LINES).nth(job.round).unwrap_or_default().to_vec();
        moves.dedup();
        let rest =
            moves.iter().map(|&(_, score)| score).min().filter(|&score| score > -Value::SOME_WIN);
        moves.retain(|&(point, score)| {
            score > -Value::SOME_WIN && position.after(Some(point)).is_some()
        });
        // After the move that won a similar position, its whole proof can serve as a model.
        moves.sort_by_key(|&(point, _)| !models.iter().any(|&(_, first)| first == Some(point)));
        Ok(Some(JobResult::Moves(moves, rest)))
    }

    fn board_after(&self, moves: &[Point]) -> Option<Board> {
        let mut board = self.goal.root.clone();
        moves.iter().try_for_each(|&point| board.play(point)).ok().map(|()| board)
    }

    fn proved(&self, position: &Position) -> Result<Option<JobResult>> {
        Ok(match self.book.winner(position)? {
            Some(winner) if winner != self.goal.winner => Some(JobResult::NotWon),
            Some(_) => {
                Some(JobResult::Won(self.book.entry(position)?.and_then(|entry| entry.best)))
            }
            None => None,
        })
    }

    /// Those of the similar positions that are won, each with its winning move.
    fn models(&self, job: &Job) -> Result<Vec<(Board, Option<Point>)>> {
        let mut models = Vec::new();
        for board in job.models.iter().filter_map(|line| self.board_after(line)) {
            if let Some(JobResult::Won(first)) = self.proved(&Position::of(&board))? {
                models.push((board, first));
            }
        }
        Ok(models)
    }

    /// Most replies do not touch the plan that beat another, and checking is cheaper than searching.
    /// A model that took many jobs is put together, and then serves as one strategy.
    fn try_to_prove(&self, board: &Board, models: &[(Board, Option<Point>)]) -> Result<()> {
        let limits = |time| SolveLimits { memory: self.work.memory, ..SolveLimits::within(time) };
        for (model, _) in models {
            if let Some(proof) = self.book.whole_proof(model)? {
                let solution = confirm(
                    proof.moved_to(board),
                    &limits(self.goal.job_time * CHECK_TIMES),
                    self.work.stop,
                );
                if solution.proof.is_some() {
                    return self.book.keep_proof(&solution);
                }
            }
        }
        self.book.keep_proof(&solve(board, &limits(self.goal.job_time), self.work.stop))
    }

    /// The replies that need a proof: the likeliest, and then from the farthest inwards, since a
    /// plan against a far one serves for most others.
    fn replies(
        &mut self,
        board: &Board,
        position: &Position,
        is_shared_out: bool,
    ) -> Result<Vec<Point>> {
        let needs_proof = |&reply: &Point| {
            let mut next = board.clone();
            let is_five = |next: &Board, five| {
                matches!(next.verdict(five, self.goal.winner), Verdict::Wins(_))
            };
            position.representative(reply) == reply
                && board.verdict(reply, board.side_to_move()) == Verdict::Continues
                && next.play(reply).is_ok()
                && !next.empty_points().any(|five| is_five(&next, five))
        };
        let mut replies: Vec<_> = board.empty_points().filter(needs_proof).collect();
        if is_shared_out && let Some(holds) = self.work.shard {
            replies = (0..)
                .zip(replies)
                .filter(|&(number, _)| holds(number))
                .map(|(_, reply)| reply)
                .collect();
        }
        self.engine.set_board(board.clone());
        let mut hard: Vec<_> = self
            .engine
            .move_chances()?
            .iter()
            .map(|&(point, _)| position.representative(point))
            .collect();
        hard.dedup();
        let distance = |reply: Point| {
            let to = |stone: &Point| {
                reply.x().abs_diff(stone.x()).pow(2) + reply.y().abs_diff(stone.y()).pow(2)
            };
            board.stones().iter().map(to).min()
        };
        replies.sort_by_cached_key(|&reply| {
            let rank = hard.iter().take(HARD_REPLIES).position(|&point| point == reply);
            (rank.unwrap_or(HARD_REPLIES), Reverse(distance(reply)))
        });
        Ok(replies)
    }
}
