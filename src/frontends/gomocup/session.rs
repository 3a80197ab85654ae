//! Carries out commands on the one engine. A command that fails changes nothing.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::command::{Command, Notice, Request};
use super::commentary::Commentary;
use super::inbox::Inbox;
use super::options::Options;
use super::position;
use super::reply::{self, Reply, Xy};
use super::thinking::{self, Thinking};
use crate::engine::{Engine, StopFlag, ThinkError};
use crate::game::opening::Swap2Action;
use crate::game::{Board, MoveError, Point, Size, Stone, Verdict};

pub(super) struct Session<W> {
    inbox: Inbox,
    output: W,
    engine: Engine,
    options: Options,
    started: bool,
    /// The brain's colour, once it has moved or chosen one.
    own: Option<Stone>,
    /// First moves that a search is not to consider.
    blocked: BTreeSet<Point>,
    /// The brain has just moved and the game goes on, so there is something to ponder.
    awaits_opponent: bool,
    /// How many Swap2 requests have been answered.
    swap2_count: u64,
}

impl<W: Write> Session<W> {
    pub(super) fn new(inbox: Inbox, output: W) -> Self {
        Self {
            inbox,
            output,
            engine: Engine::new(),
            options: Options::default(),
            started: false,
            own: None,
            blocked: BTreeSet::new(),
            awaits_opponent: false,
            swap2_count: 0,
        }
    }

    pub(super) fn run(mut self) -> io::Result<()> {
        loop {
            let (command, stop) = self.inbox.next(|interrupted| {
                if self.options.may_ponder && self.awaits_opponent {
                    thinking::ponder(&mut self.engine, interrupted);
                }
            });
            if command == Command::End {
                return Ok(());
            }
            let replies = self.carry_out(command, &stop);
            self.inbox.end_search();
            if self.inbox.is_dismissed() {
                return Ok(());
            }
            for reply in replies.unwrap_or_else(|cause| vec![Reply::Error(format!("{cause:#}"))]) {
                reply.send(&mut self.output)?;
            }
        }
    }

    fn carry_out(&mut self, command: Command, stop: &StopFlag) -> Result<Vec<Reply>> {
        let reply = match command {
            Command::Start(size) => self.start(size),
            Command::Restart => self.start(self.board()?.size()),
            Command::TakeBack(point) => self.take_back(point)?,
            Command::Think(request) => return self.answer(&request, stop),
            Command::About => Reply::About,
            Command::ShowInfo => {
                self.options.is_yixin = true;
                return Ok(reply::yixin_greeting());
            }
            Command::ShowForbidden => Reply::Forbidden(self.board()?.forbidden_points()),
            Command::Invalid(cause) => Reply::Error(cause),
            Command::Unknown(word) => Reply::Unknown(word),
            Command::Tell(notice) => return self.heed(notice).map(|()| Vec::new()),
            Command::End => return Ok(Vec::new()),
        };
        Ok(vec![reply])
    }

    fn heed(&mut self, notice: Notice) -> Result<()> {
        match notice {
            Notice::Info { setting, is_lower_case } => {
                self.options.is_manager |= is_lower_case;
                self.options.note(setting, &mut self.engine);
            }
            Notice::SetUp(stones) => self.set_up(position::in_move_order(self.board()?, &stones)?),
            Notice::ClearTable => self.engine.forget(),
            Notice::Block(points) => self.block(points)?,
            Notice::Unblock(points) => self.blocked.retain(|point| !points.contains(point)),
            Notice::UnblockAll => self.blocked.clear(),
            Notice::Stop => self.awaits_opponent = false,
        }
        Ok(())
    }

    fn board(&self) -> Result<&Board> {
        ensure!(self.started, "there is no board yet: send START first");
        Ok(self.engine.board())
    }

    fn set_up(&mut self, board: Board) {
        self.engine.set_board(board);
        (self.own, self.awaits_opponent) = (None, false);
    }

    fn start(&mut self, size: Size) -> Reply {
        let is_resized = size != self.engine.board().size();
        if is_resized {
            self.blocked.clear();
        }
        // Yixin-Board sends START before every position, and clears the table when it wants to.
        if is_resized || !self.options.is_yixin {
            self.engine.forget();
        }
        self.set_up(Board::new(size, self.engine.board().rule()));
        self.options.allowance.clock.new_game();
        self.started = true;
        Reply::Ok
    }

    fn take_back(&mut self, point: Point) -> Result<Reply> {
        self.board()?;
        self.engine.take_back(point).with_context(|| Xy(point))?;
        self.awaits_opponent = false;
        Ok(Reply::Ok)
    }

    fn block(&mut self, points: Vec<Point>) -> Result<()> {
        let size = self.board()?.size();
        if let Some(&outside) = points.iter().find(|&&point| !size.contains(point)) {
            return Err(MoveError::OffBoard).context(Xy(outside));
        }
        self.blocked.extend(points);
        Ok(())
    }

    fn answer(&mut self, request: &Request, stop: &StopFlag) -> Result<Vec<Reply>> {
        let start = Instant::now();
        let board = position::for_request(self.board()?, self.own, request)?;
        ensure!(!board.is_full(), ThinkError::BoardFull);
        self.set_up(board);
        let replies = match *request {
            Request::Swap2Board(_) => vec![Reply::Swap2(self.play_swap2(start, stop)?)],
            Request::Swap2Step { stones } => {
                reply::yixin_swap2(stones, self.play_swap2(start, stop)?)
            }
            _ => vec![Reply::Move(self.play_move(request, start, stop)?)],
        };
        self.options.allowance.charge(start.elapsed());
        Ok(replies)
    }

    fn play_move(&mut self, request: &Request, start: Instant, stop: &StopFlag) -> Result<Point> {
        let size = self.engine.board().size();
        let commentary = Commentary::new(&self.options, size);
        let (lines, commentary) = match *request {
            Request::BestMoves(lines) => (lines, commentary),
            Request::AllDefences => (size.area(), commentary.of_defences()),
            _ => (1, commentary),
        };
        let best = self.think(start, stop, |thinking| thinking.best_move(lines, commentary))?;
        let own = self.engine.board().side_to_move();
        let verdict = self.engine.board().verdict(best, own);
        self.engine.play(best)?;
        (self.own, self.awaits_opponent) = (Some(own), verdict == Verdict::Continues);
        Ok(best)
    }

    fn play_swap2(&mut self, start: Instant, stop: &StopFlag) -> Result<Swap2Action> {
        // Yixin-Board always sets a depth, but is not asking for repeatable games by it.
        let is_repeatable = self.options.allowance.is_counted() && !self.options.is_yixin;
        let seed = if is_repeatable { self.swap2_count } else { rand::random() };
        self.swap2_count += 1;
        let random = &mut ChaCha8Rng::seed_from_u64(seed);
        let action = self.think(start, stop, |thinking| thinking.swap2_action(random))?;
        action.stones().iter().try_for_each(|&stone| self.engine.play(stone))?;
        Ok(action)
    }

    fn think<T>(
        &mut self,
        start: Instant,
        stop: &StopFlag,
        work: impl FnOnce(Thinking) -> Option<T>,
    ) -> Result<T, ThinkError> {
        let limits = self.options.allowance.limits(start).without(self.blocked.iter().copied());
        let say = &mut |message: Reply| {
            if self.inbox.is_dismissed() || message.send(&mut self.output).is_err() {
                stop.raise();
            }
        };
        self.options.refusals.drain(..).for_each(|cause| say(Reply::refusal(&cause)));
        work(Thinking { engine: &mut self.engine, limits, stop, say }).ok_or(ThinkError::BoardFull)
    }
}
