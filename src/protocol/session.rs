//! Carries out commands on the one engine. A command that fails changes nothing.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::time::Instant;

use anyhow::{Context, Result, ensure};

use super::command::{Command, Request};
use super::commentary::Commentary;
use super::inbox::Inbox;
use super::reply::{Reply, Xy};
use super::setting::Setting;
use super::thinking::{self, Thinking};
use super::timing::Allowance;
use super::{lines, position};
use crate::engine::{Engine, StopFlag, ThinkError};
use crate::game::{Board, MoveError, Point, Rule, Size, Stone};

/// So many refused settings are remembered for the next move request.
const MAX_REFUSALS: usize = 8;
/// Yixin-Board offers tables of up to 2 to this power KB.
const MAX_TABLE_POWER: u32 = 24;

pub(super) struct Session<W> {
    inbox: Inbox,
    output: W,
    engine: Engine,
    allowance: Allowance,
    started: bool,
    /// The colour of the brain's last move in this game.
    own: Option<Stone>,
    /// First moves that a search is not to consider.
    blocked: BTreeSet<Point>,
    refusals: Vec<String>,
    is_yixin: bool,
    shows_detail: bool,
    may_ponder: bool,
    /// The brain has moved, and nothing has happened since that would make pondering a waste.
    awaits_opponent: bool,
}

impl<W: Write> Session<W> {
    pub(super) fn new(inbox: Inbox, output: W) -> Self {
        Self {
            inbox,
            output,
            engine: Engine::new(),
            allowance: Allowance::default(),
            started: false,
            own: None,
            blocked: BTreeSet::new(),
            refusals: Vec::new(),
            is_yixin: false,
            shows_detail: false,
            may_ponder: false,
            awaits_opponent: false,
        }
    }

    pub(super) fn run(mut self) -> io::Result<()> {
        loop {
            let (command, stop) = self.inbox.next(|interrupted| {
                if self.may_ponder && self.awaits_opponent {
                    thinking::ponder(&mut self.engine, interrupted);
                }
            });
            if command == Command::End {
                return Ok(());
            }
            let replies = self.carry_out(command, &stop);
            for reply in replies.unwrap_or_else(|cause| vec![Reply::Error(format!("{cause:#}"))]) {
                if !self.inbox.is_dismissed() {
                    reply.send(&mut self.output)?;
                }
            }
        }
    }

    fn carry_out(&mut self, command: Command, stop: &StopFlag) -> Result<Vec<Reply>> {
        self.awaits_opponent &= matches!(command, Command::Info(_) | Command::ShowForbidden);
        match command {
            Command::Start(size) => return Ok(vec![self.start(size)]),
            Command::Restart => return Ok(vec![self.start(self.board()?.size())]),
            Command::TakeBack(point) => return Ok(vec![self.take_back(point)?]),
            Command::Think(request) => return Ok(vec![self.answer(&request, stop)?]),
            Command::About => return Ok(vec![Reply::About]),
            Command::ShowInfo => return Ok(self.greet_yixin()),
            Command::ShowForbidden => return Ok(vec![self.forbidden_points()?]),
            Command::Invalid(cause) => return Ok(vec![Reply::Error(cause)]),
            Command::Unknown(word) => return Ok(vec![Reply::Unknown(word)]),
            Command::Info(setting) => self.note(setting),
            Command::SetUp(stones) => {
                self.engine.set_board(position::set_up(self.board()?, &stones)?);
                self.own = None;
            }
            Command::ClearTable => self.engine.forget(),
            Command::Block(points) => self.block(points)?,
            Command::Unblock(points) => self.blocked.retain(|point| !points.contains(point)),
            Command::UnblockAll => self.blocked.clear(),
            Command::Stop | Command::End => {}
        }
        Ok(Vec::new())
    }

    fn board(&self) -> Result<&Board> {
        ensure!(self.started, "there is no board yet: send START first");
        Ok(self.engine.board())
    }

    fn start(&mut self, size: Size) -> Reply {
        // Yixin-Board sends START before every position, and clears the table when it wants to.
        if self.is_yixin && size == self.engine.board().size() {
            self.engine.set_board(Board::new(size, self.engine.board().rule()));
        } else {
            self.engine.new_game(size);
            self.blocked.clear();
        }
        self.allowance.clock.new_game();
        (self.started, self.own) = (true, None);
        Reply::Ok
    }

    fn take_back(&mut self, point: Point) -> Result<Reply> {
        self.board()?;
        self.engine.take_back(point).with_context(|| Xy(point))?;
        Ok(Reply::Ok)
    }

    fn answer(&mut self, request: &Request, stop: &StopFlag) -> Result<Reply> {
        let start = Instant::now();
        let board = self.position_for(request)?;
        ensure!(!board.is_full(), ThinkError::BoardFull);
        self.own = Some(board.side_to_move());
        self.engine.set_board(board);

        let mut limits = self.allowance.limits(start).without(self.blocked.iter().copied());
        if let Request::BestMoves(count) = *request {
            limits = limits.lines(count);
        }
        let say = &mut |message: Reply| {
            if self.inbox.is_dismissed() || message.send(&mut self.output).is_err() {
                stop.raise();
            }
        };
        self.refusals.drain(..).for_each(|cause| say(thinking::refusal(&cause)));
        let thinking = Thinking { engine: &mut self.engine, limits, stop, say };
        let best = thinking.best_move(Commentary::new(self.shows_detail));
        let best = best.ok_or(ThinkError::BoardFull)?;
        self.engine.play(best)?;
        self.allowance.clock.charge(start.elapsed());
        self.awaits_opponent = true;
        Ok(Reply::Move(best))
    }

    fn position_for(&self, request: &Request) -> Result<Board> {
        let board = self.board()?;
        match request {
            Request::Begin => {
                ensure!(board.stones().is_empty(), "BEGIN needs an empty board");
                Ok(board.clone())
            }
            Request::Turn(point) => position::after_turn(board, self.own, *point),
            Request::Board(stones) => position::set_up(board, stones),
            Request::BestMoves(_) => Ok(board.clone()),
        }
    }

    /// `INFO` never gets a reply, so a refusal waits for the next move request.
    fn note(&mut self, setting: Result<Setting, String>) {
        let outcome = setting.and_then(|setting| self.set(setting).map_err(|e| format!("{e:#}")));
        if let Err(cause) = outcome
            && self.refusals.len() < MAX_REFUSALS
        {
            self.refusals.push(cause);
        }
    }

    fn set(&mut self, setting: Setting) -> Result<()> {
        let Self { engine, allowance, .. } = self;
        match setting {
            Setting::TurnTime(time) => allowance.turn = Some(time),
            Setting::MatchTime(time) => allowance.clock.set_whole(time),
            Setting::TimeLeft(time) => allowance.clock.set_left(time),
            Setting::Increment(time) => allowance.clock.increment = time,
            Setting::Nodes(nodes) => allowance.nodes = nodes,
            Setting::Depth(depth) => allowance.depth = depth,
            Setting::MemoryBytes(bytes) => engine.set_memory_limit(bytes),
            Setting::TableBytes(bytes) => engine.set_table_limit(bytes),
            Setting::Threads(count) => engine.set_threads(count),
            Setting::Rule(rule) => engine.set_rule(rule),
            Setting::RuleTwo if self.is_yixin => engine.set_rule(Rule::Renju),
            Setting::RuleTwo => engine.set_rule(Rule::Freestyle),
            Setting::Pondering(on) => self.may_ponder = on,
            Setting::Detail(on) => self.shows_detail = on,
            Setting::Network(name) => engine.choose_network(&name).with_context(|| {
                format!("INFO network {}", lines::quoted(name.as_os_str().as_encoded_bytes()))
            })?,
            Setting::Margin(name, value) => ensure!(
                engine.set_param(&name, value),
                "INFO tune_{name:.60}: there is no such margin, or the value is out of range"
            ),
            Setting::Unused => {}
        }
        Ok(())
    }

    fn greet_yixin(&mut self) -> Vec<Reply> {
        self.is_yixin = true;
        let threads = std::thread::available_parallelism().map_or(1, usize::from);
        vec![
            Reply::Message(format!("INFO MAX_THREAD_NUM {threads}")),
            Reply::Message(format!("INFO MAX_HASH_SIZE {MAX_TABLE_POWER}")),
        ]
    }

    fn forbidden_points(&self) -> Result<Reply> {
        Ok(Reply::Forbidden(self.board()?.forbidden_points()))
    }

    fn block(&mut self, points: Vec<Point>) -> Result<()> {
        let size = self.board()?.size();
        if let Some(&outside) = points.iter().find(|&&point| !size.contains(point)) {
            return Err(MoveError::OffBoard).context(Xy(outside));
        }
        self.blocked.extend(points);
        Ok(())
    }
}
