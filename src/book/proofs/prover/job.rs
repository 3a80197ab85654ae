//! One job: what the book knows already, then the strategies of similar positions, then the
//! solver, and at last the moves to split it into.

use std::cmp::Reverse;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use super::attempts::Attempt;
use super::tree::{Job, JobResult, splits_by_score};
use crate::book::entry::Value;
use crate::book::position::Position;
use crate::book::store::Book;
use crate::book::workers::{LINES, Workers};
use crate::engine::Engine;
use crate::engine::nnue::Model;
use crate::game::{Board, Point, Stone, Verdict};
use crate::solver::{Proof, SolveLimits, Solver, verify};

/// The likeliest replies come first, so that a move that does not win is soon given up.
const HARD_REPLIES: usize = 3;
/// The solver's nodes for a job that has no time, and the time that they count as.
const USUAL_NODES: u64 = 1_000_000;
const USUAL_TIME: Duration = Duration::from_secs(1);
/// To check a model may take the time of so many jobs. One that does not fit mostly fails early.
const CHECK_TIMES: u32 = 20;
/// The most effort that a score alone can earn. Beyond it, the work must have been done.
const MOST_EFFORT_BY_SCORE: f64 = 32.0;
/// A score for the first stone, by which gomoku takes about as many splits as it does.
const CENTRE_SCORE: i16 = 400;

#[derive(Clone, Copy)]
pub(crate) struct Goal<'a> {
    pub(crate) root: &'a Board,
    pub(crate) winner: Stone,
    /// The solver's time for one position. Without one it has a number of nodes, so that a busy
    /// machine gives the same proof.
    pub(crate) job_time: Option<Duration>,
    pub(crate) network: &'a Arc<Model>,
}

type Candidates = (Vec<(Point, i16)>, Option<i16>);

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
        if let Some(effort) = job.effort {
            let attempt = self.book.attempt(&position, true)?;
            let found = self.candidates(&board, &position, attempt, 0, effort)?;
            return Ok(found.map(|(moves, _)| JobResult::Scores(moves)));
        }
        self.book.settle(&board)?;
        if let Some(result) = self.proved(&position)? {
            return Ok(Some(result));
        } else if let Some(is_won) = job.verdict {
            // A draw has no proof, and a shard has only its own part of one.
            return Ok(Some(if is_won { JobResult::Won(None) } else { JobResult::NotWon }));
        }
        let models = self.models(job)?;
        let mut attempt = self.book.attempt(&position, is_winners_turn)?;
        let milliseconds = self.job_time().as_millis().try_into().unwrap_or(u32::MAX);
        // Each shard would make the same attempt at the position that they share out.
        let is_shared_out = self.work.shard.is_some() && !is_winners_turn && job.moves.len() <= 1;
        if attempt.milliseconds < milliseconds && !is_shared_out {
            self.try_to_prove(job, &board, &models)?;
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
        let found = self.candidates(&board, &position, attempt, job.round, 1)?;
        Ok(found.map(|(mut moves, rest)| {
            // After the move that won a similar position, its whole proof can serve as a model.
            moves.sort_by_key(|&(point, _)| !models.iter().any(|&(_, first)| first == Some(point)));
            JobResult::Moves(moves, rest)
        }))
    }

    /// The winner's moves of this round, and the most that a further one can score. The first
    /// round is searched with at least this `effort`, and with more if its proof looks large.
    fn candidates(
        &mut self,
        board: &Board,
        position: &Position,
        mut attempt: Attempt,
        round: usize,
        effort: u32,
    ) -> Result<Option<Candidates>> {
        if board.stones().is_empty() {
            // No search can tell first moves apart, and the centre leaves the fewest replies.
            return Ok(Some((vec![(board.size().centre(), CENTRE_SCORE)], None)));
        }
        loop {
            let by_score = attempt.candidates.first().map_or(1.0, |&(_, score)| {
                // A search that has found a loss has nothing to choose.
                if score > -Value::SOME_WIN { splits_by_score(score) } else { 1.0 }
            });
            let deserved = effort.max(by_score.min(MOST_EFFORT_BY_SCORE) as u32);
            if round == 0 && deserved >= 2 * attempt.effort {
                attempt.effort = deserved;
                attempt.candidates.clear();
            } else if attempt.candidates.len() > round * LINES {
                break;
            }
            match self.add_candidates(board, &mut attempt)? {
                None => return Ok(None),
                Some(0) => break,
                Some(_) => self.book.set_attempt(position, true, &attempt)?,
            }
        }
        let mut moves = attempt.candidates.chunks(LINES).nth(round).unwrap_or_default().to_vec();
        moves.dedup();
        let rest =
            moves.iter().map(|&(_, score)| score).min().filter(|&score| score > -Value::SOME_WIN);
        moves.retain(|&(point, score)| {
            score > -Value::SOME_WIN && position.after(Some(point)).is_some()
        });
        Ok(Some((moves, rest)))
    }

    /// Searches for one more round of moves, and says how many it has found, unless it is stopped.
    fn add_candidates(&mut self, board: &Board, attempt: &mut Attempt) -> Result<Option<usize>> {
        let known: Vec<_> = attempt.candidates.iter().map(|&(point, _)| point).collect();
        let effort = if known.is_empty() { attempt.effort.max(1) } else { 1 };
        let work = Workers { nodes: self.work.nodes.saturating_mul(effort.into()), ..self.work };
        let Some((_, lines)) = work.search(&mut self.engine, board, &known)? else {
            return Ok(None);
        };
        let moves = &mut attempt.candidates;
        moves.extend(lines.iter().map(|line| (line.moves()[0], line.score().points() as i16)));
        // Each round has its place in the list, even if a search gives fewer moves.
        if let Some(&last) = moves.last() {
            moves.resize(moves.len().next_multiple_of(LINES), last);
        }
        Ok(Some(lines.len()))
    }

    fn job_time(&self) -> Duration {
        self.goal.job_time.unwrap_or(USUAL_TIME)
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

    /// Those of the similar positions that are won, each with its winning move. A line without
    /// one of the loser's fours and its block comes first.
    fn models(&self, job: &Job) -> Result<Vec<(Board, Option<Point>)>> {
        let (moves, mut models) = (&job.moves[..], Vec::new());
        let fours = (1..moves.len()).rev().filter(|&end| self.block(&moves[..end]).is_some());
        let shorter: Vec<_> =
            fours.map(|end| [&moves[..end - 1], &moves[end + 1..]].concat()).collect();
        for board in shorter.iter().chain(&job.models).filter_map(|line| self.board_after(line)) {
            if let Some(JobResult::Won(first)) = self.proved(&Position::of(&board))? {
                models.push((board, first));
            }
        }
        Ok(models)
    }

    /// Most replies do not touch the plan that beat another, and checking is cheaper than searching.
    /// A model that took many jobs is put together, and then serves as one strategy.
    fn try_to_prove(
        &self,
        job: &Job,
        board: &Board,
        models: &[(Board, Option<Point>)],
    ) -> Result<()> {
        for (model, _) in models {
            if let Some(proof) = self.book.whole_proof(model)?
                && self.keep_if_sound(&proof.moved_to(board))?
            {
                return Ok(());
            }
        }
        let solver = Solver::new().memory(self.work.memory).stop_on(self.work.stop.clone());
        let solver = solver.guided_by(Arc::clone(self.goal.network), board.rule())?;
        let solution = match self.goal.job_time {
            Some(time) => solver.clone().time(time).solve(board),
            None => solver.clone().nodes(USUAL_NODES).solve(board),
        };
        if let Some(proof) = solver.compact_proof(&solution) {
            return self.book.keep_checked(&proof);
        }
        // An idle four needs only its block, and then the plan against all the other replies.
        if let Some(block) = self.block(&job.moves)
            && let Some((_, earlier)) = job.moves.split_last()
            && let Some(before) = self.board_after(earlier)
            && let Some(plan) = self.book.proof_so_far(&before)?
            && let Some(proof) = plan.preceded_by(board, block)
        {
            self.keep_if_sound(&proof)?;
        }
        Ok(())
    }

    fn keep_if_sound(&self, proof: &Proof) -> Result<bool> {
        let time = self.job_time().saturating_mul(CHECK_TIMES);
        let limits = SolveLimits { memory: self.work.memory, ..SolveLimits::within(time) };
        let is_sound = verify(proof, &limits, self.work.stop).is_ok();
        if is_sound {
            self.book.keep_checked(proof)?;
        }
        Ok(is_sound)
    }

    /// Where the winner must play, if these moves end in a four of the loser's.
    fn block(&self, moves: &[Point]) -> Option<Point> {
        let board =
            self.board_after(moves).filter(|board| board.side_to_move() == self.goal.winner)?;
        five_point(&board, self.goal.winner.opponent())
    }

    /// The replies that need a proof: the likeliest, and then from the farthest inwards, since a
    /// plan against a far one serves for most others. Fours come last, when the plan is whole.
    fn replies(
        &mut self,
        board: &Board,
        position: &Position,
        is_shared_out: bool,
    ) -> Result<Vec<Point>> {
        let needs_proof = |&reply: &Point| {
            let mut next = board.clone();
            position.representative(reply) == reply
                && board.verdict(reply, board.side_to_move()) == Verdict::Continues
                && next.play(reply).is_ok()
                && five_point(&next, self.goal.winner).is_none()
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
            let mut next = board.clone();
            let is_four =
                next.play(reply).is_ok() && five_point(&next, board.side_to_move()).is_some();
            (is_four, rank.unwrap_or(HARD_REPLIES), Reverse(distance(reply)))
        });
        Ok(replies)
    }
}

fn five_point(board: &Board, stone: Stone) -> Option<Point> {
    board.empty_points().find(|&point| board.wins_at(point, stone))
}
