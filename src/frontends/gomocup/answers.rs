//! The session's answers to the requests that start a search.

use std::io::Write;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::command::Request;
use super::commentary::Commentary;
use super::position;
use super::reply::Reply;
use super::session::Session;
use super::thinking::Thinking;
use super::yixin::replies;
use super::yixin::soosorv::{SoosorvStep, Stage};
use crate::engine::{Limits, StopFlag, ThinkError};
use crate::game::opening::{Swap2Action, Transcript};
use crate::game::{Point, Verdict};

/// The most time for one of Yixin-Board's opening steps. Its unlimited level allows half an hour,
/// and a step that is stopped early has looked at few of its candidates.
const LONGEST_OPENING_STEP: Duration = Duration::from_secs(20);

impl<W: Write> Session<W> {
    pub(super) fn answer(&mut self, request: &Request, stop: &StopFlag) -> Result<Vec<Reply>> {
        let start = Instant::now();
        let board = position::for_request(self.board()?, self.own, request)?;
        ensure!(!board.is_full(), ThinkError::BoardFull);
        self.set_up(board);
        let limits = self.options.allowance.limits(start);
        let step_limits = limits.clone().capped_by(&Limits::new().turn_time(LONGEST_OPENING_STEP));
        let answer = match *request {
            Request::Swap2Board(_) => vec![Reply::Swap2(self.play_swap2(limits, stop)?)],
            Request::Swap2Step { stones } => {
                replies::swap2(stones, self.play_swap2(step_limits, stop)?)
            }
            Request::Soosorv(step, ref moves) => {
                self.play_soosorv(step, moves, step_limits, stop)?
            }
            Request::Opening(ref so_far) => {
                vec![Reply::Opening(self.play_opening(so_far.clone(), limits, stop)?)]
            }
            _ => vec![Reply::Moves(self.play_moves(request, limits, stop)?)],
        };
        self.options.allowance.charge(start.elapsed());
        Ok(answer)
    }

    fn play_moves(
        &mut self,
        request: &Request,
        limits: Limits,
        stop: &StopFlag,
    ) -> Result<Vec<Point>> {
        let (size, distinct) = (self.engine.board().size(), self.options.lists_distinct_moves);
        let commentary = Commentary::new(&self.options, size);
        let moves = if let Request::Balance { stones, target } = *request {
            let random = &mut self.chance();
            self.think(limits, stop, |thinking| {
                thinking.balance(stones, target, &commentary, random)
            })?
        } else {
            let is_analysis = matches!(request, Request::BestMoves(_));
            let limits = if is_analysis { limits.shorten_wins() } else { limits };
            vec![self.think(limits, stop, |thinking| match *request {
                Request::BestMoves(lines) => thinking.best_move(lines, distinct, commentary),
                Request::AllDefences => {
                    thinking.best_move(size.area(), false, commentary.of_defences())
                }
                _ => thinking.game_move(commentary),
            })?]
        };
        for &point in &moves {
            let own = self.engine.board().side_to_move();
            let verdict = self.engine.board().verdict(point, own);
            self.engine.play(point)?;
            (self.own, self.awaits_opponent) = (Some(own), verdict == Verdict::Continues);
        }
        Ok(moves)
    }

    fn play_swap2(&mut self, limits: Limits, stop: &StopFlag) -> Result<Swap2Action> {
        let random = &mut self.chance();
        let action = self.think(limits, stop, |thinking| thinking.swap2_action(random))?;
        action.stones().iter().try_for_each(|&stone| self.engine.play(stone))?;
        Ok(action)
    }

    fn play_opening(
        &mut self,
        mut transcript: Transcript,
        limits: Limits,
        stop: &StopFlag,
    ) -> Result<Transcript> {
        let (opening, _) = position::after_steps(self.engine.board(), &transcript)?;
        let random = &mut self.chance();
        let turn = self.think(limits, stop, |thinking| {
            thinking.opening_turn(random, |planner| planner.turn(&opening))
        })?;
        turn.iter().filter_map(|action| action.stone()).try_for_each(|at| self.engine.play(at))?;
        transcript.actions.extend(turn);
        Ok(transcript)
    }

    fn play_soosorv(
        &mut self,
        step: SoosorvStep,
        moves: &[Point],
        limits: Limits,
        stop: &StopFlag,
    ) -> Result<Vec<Reply>> {
        let (mut stage, random) =
            (Stage::new(self.engine.board(), step, moves)?, &mut self.chance());
        let turn = match self.fourth_move.take() {
            Some((board, turn)) if step == SoosorvStep::FourthMove && &board == stage.board() => {
                turn
            }
            _ => self.think(limits, stop, |thinking| {
                thinking.opening_turn(random, |planner| stage.decide(planner))
            })?,
        };
        if step == SoosorvStep::FirstSwap {
            self.fourth_move = (turn.len() > 1).then(|| (stage.board().clone(), turn.clone()));
        } else {
            turn.iter()
                .filter_map(|action| action.stone())
                .try_for_each(|at| self.engine.play(at))?;
        }
        stage.remarks.extend(stage.replies(&turn));
        Ok(stage.remarks)
    }

    /// The random numbers of one decision. Under a node or depth limit they are the same in every process.
    fn chance(&mut self) -> ChaCha8Rng {
        // Yixin-Board always sets a depth, but is not asking for repeatable games by it.
        let is_repeatable = self.options.allowance.is_counted() && !self.options.is_yixin;
        let seed = if is_repeatable { self.random_decisions } else { rand::random() };
        self.random_decisions += 1;
        self.options.variety.fork().unwrap_or_else(|| ChaCha8Rng::seed_from_u64(seed))
    }

    fn think<T>(
        &mut self,
        limits: Limits,
        stop: &StopFlag,
        work: impl FnOnce(Thinking) -> Option<T>,
    ) -> Result<T> {
        let board = self.engine.board().clone();
        let blocked = self.blocks.first_moves(&board);
        let say = &mut |message: Reply| {
            if self.inbox.has_ended() || message.send(&mut self.output).is_err() {
                stop.raise();
            }
        };
        self.options.refusals.drain(..).for_each(|cause| say(Reply::refusal(&cause)));
        let thinking = Thinking {
            engine: &mut self.engine,
            limits: limits.without(blocked.iter().copied()),
            blocked,
            doubted: Vec::new(),
            barred: self.blocks.rests_of_paths(&board).collect(),
            variety: &mut self.options.variety,
            #[cfg(feature = "book")]
            database: &mut self.options.database,
            #[cfg(feature = "book")]
            third: self.options.allowance.third(),
            stop,
            say,
        };
        work(thinking).context("the engine found no move")
    }
}
