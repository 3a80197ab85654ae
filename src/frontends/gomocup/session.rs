//! Carries out commands on the one engine. A command that fails changes nothing.

use std::io::{self, Write};
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};

use super::command::{Command, Notice, Request};
use super::inbox::Inbox;
use super::options::Options;
use super::reply::{Reply, Xy};
use super::yixin::blocking::{Blocking, Blocks};
use super::yixin::replies;
use super::{position, thinking};
use crate::engine::{Engine, StopFlag};
use crate::game::opening::Action;
use crate::game::{Board, Point, Size, Stone};

pub(super) struct Session<W> {
    pub(super) inbox: Inbox,
    pub(super) output: W,
    pub(super) engine: Engine,
    pub(super) options: Options,
    started: bool,
    /// The brain's colour, once it has moved or chosen one.
    pub(super) own: Option<Stone>,
    pub(super) blocks: Blocks,
    /// The brain has just moved and the game goes on, so there is something to ponder.
    pub(super) awaits_opponent: bool,
    /// How many decisions have used random numbers.
    pub(super) random_decisions: u64,
    /// Soosõrv: the board after three stones, and the fourth move that the brain planned when it
    /// kept White. The board asks for that move by a separate command.
    pub(super) fourth_move: Option<(Board, Vec<Action>)>,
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
            blocks: Blocks::default(),
            awaits_opponent: false,
            random_decisions: 0,
            fourth_move: None,
        }
    }

    pub(super) fn run(mut self) -> io::Result<()> {
        loop {
            let (command, stop) = self.inbox.next(|interrupted| {
                if self.options.may_ponder && self.awaits_opponent {
                    let next = self.options.allowance.limits(Instant::now());
                    thinking::ponder(&mut self.engine, &next, interrupted);
                }
            });
            if command == Command::End {
                return Ok(());
            }
            let last_line = self.owes_move_line(&command).then_some(Reply::NoMove);
            let refusal = |cause| [Reply::Error(format!("{cause:#}"))].into_iter().chain(last_line);
            let outcome = self.execute(command, &stop);
            self.inbox.end_search();
            if self.inbox.has_ended() {
                return Ok(());
            }
            for reply in outcome.unwrap_or_else(|cause| refusal(cause).collect()) {
                reply.send(&mut self.output)?;
            }
            #[cfg(feature = "book")]
            if let Some(fault) = self.options.database.write_if_free() {
                fault.send(&mut self.output)?;
            }
        }
    }

    /// Whether the client would go on waiting for a move after an `ERROR` line.
    fn owes_move_line(&self, command: &Command) -> bool {
        use Request::{AllDefences, Balance, BestMoves, Board, Turn};
        match command {
            Command::InvalidSearch(_) | Command::Think(AllDefences | Balance { .. }) => true,
            Command::Think(BestMoves(_) | Board(_) | Turn(_)) => self.options.is_yixin_fork(),
            _ => false,
        }
    }

    fn execute(&mut self, command: Command, stop: &StopFlag) -> Result<Vec<Reply>> {
        let reply = match command {
            Command::Start(size) => self.start(size),
            Command::Restart => self.start(self.board()?.size()),
            Command::TakeBack(point) => self.take_back(point)?,
            Command::Think(request) => return self.answer(&request, stop),
            Command::About => Reply::About,
            Command::ShowInfo => {
                self.options.is_yixin = true;
                return Ok(replies::greeting());
            }
            Command::ShowForbidden => Reply::Forbidden(self.board()?.forbidden_points()),
            Command::Invalid(cause) | Command::InvalidSearch(cause) => bail!(cause),
            Command::Unknown(word) => Reply::Unknown(word),
            Command::Tell(notice) => return self.take_notice(notice).map(|()| Vec::new()),
            #[cfg(feature = "book")]
            Command::Database(command, moves) => {
                let say = &mut |reply: Reply| _ = reply.send(&mut self.output);
                return self.options.database.execute(command, &moves, self.engine.board(), say);
            }
            Command::End => return Ok(Vec::new()),
        };
        Ok(vec![reply])
    }

    fn take_notice(&mut self, notice: Notice) -> Result<()> {
        match notice {
            Notice::Info(setting) => self.options.apply(setting, &mut self.engine),
            Notice::SetUp(stones) => self.set_up(position::in_move_order(self.board()?, &stones)?),
            Notice::ClearTable => self.engine.forget(),
            Notice::Blocking(change) => {
                if matches!(
                    change,
                    Blocking::Block(_) | Blocking::BlockPath(_) | Blocking::Forbid(..)
                ) {
                    self.board()?;
                }
                self.blocks.change(change, self.engine.board().size())?;
            }
            Notice::Stop => self.awaits_opponent = false,
        }
        Ok(())
    }

    pub(super) fn board(&self) -> Result<&Board> {
        ensure!(self.started, "there is no board yet: send START first");
        Ok(self.engine.board())
    }

    pub(super) fn set_up(&mut self, board: Board) {
        self.engine.set_board(board);
        (self.own, self.awaits_opponent) = (None, false);
    }

    fn start(&mut self, size: Size) -> Reply {
        let is_resized = size != self.engine.board().size();
        if is_resized {
            self.blocks = Blocks::default();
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
}
