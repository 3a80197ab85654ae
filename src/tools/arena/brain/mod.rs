//! The manager's side of the Gomocup protocol.

mod clock;
mod group;
mod process;
mod reply;
mod wait;

use std::process::Command;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use clock::Clock;
use process::Process;
pub(super) use reply::Coordinates;
use reply::Reply;

use super::results::Reason;
use super::{Entrant, Plan};
use crate::game::{Board, Content, Point};

/// How long `OK` may take, beyond the tolerance: an engine may load a large network first.
const START_TIME: Duration = Duration::from_secs(10);
/// How long an engine has to obey `END`.
const END_TIME: Duration = Duration::from_millis(500);

/// Why a brain gave no reply.
#[derive(Debug)]
pub(super) enum Failure {
    /// It loses the game. The text follows its name.
    Fault(Reason, String),
    /// The match is being stopped.
    Stopped,
}

/// A running engine.
pub(super) struct Brain<'a> {
    process: Process,
    entrant: &'a Entrant,
    plan: &'a Plan,
    stop: &'a AtomicBool,
    /// Whether it has had no request since `START`.
    is_fresh: bool,
    /// Whether its board lacks only the opponent's next move.
    follows_game: bool,
    owes_reply: bool,
    pub(super) clock: Clock,
    /// The time taken by its last reply.
    last_time: Duration,
}

impl<'a> Brain<'a> {
    /// Starts the process and its first game.
    pub(super) fn launch(
        entrant: &'a Entrant,
        plan: &'a Plan,
        stop: &'a AtomicBool,
    ) -> Result<Self, Failure> {
        let mut command = Command::new(&entrant.program);
        command.args(&entrant.arguments);
        if let Some(dir) = &entrant.dir {
            command.current_dir(dir);
        }
        let process = Process::spawn(&mut command).map_err(|error| {
            let place = entrant.dir.as_ref().map(|dir| format!(" in {}", dir.display()));
            Failure::Fault(
                Reason::Crash,
                format!("did not run{}: {error}", place.unwrap_or_default()),
            )
        })?;
        let mut brain = Self {
            process,
            entrant,
            plan,
            stop,
            is_fresh: false,
            follows_game: false,
            owes_reply: false,
            clock: Clock::new(entrant.limits, plan.tolerance_ms),
            last_time: Duration::ZERO,
        };
        brain.new_game()?;
        Ok(brain)
    }

    pub(super) fn new_game(&mut self) -> Result<(), Failure> {
        if self.is_fresh {
            return Ok(());
        }
        let start = match (self.plan.size.width(), self.plan.size.height()) {
            (width, height) if width == height => format!("START {width}"),
            (width, height) => format!("RECTSTART {width},{height}"),
        };
        self.process.send(format!("{start}\n"));
        let is_answer = |reply: &Reply| matches!(reply, Reply::Ok | Reply::Refusal);
        let (reply, line) =
            self.await_reply(&start, START_TIME + self.clock.tolerance, is_answer)?;
        if reply != Reply::Ok {
            return Err(Failure::Fault(Reason::Crash, format!("answered {start} with {line:?}")));
        }

        let limits = self.entrant.limits;
        let mut info = format!("INFO rule {}\n", self.plan.rule.number());
        info.extend(limits.info().map(|(key, value)| format!("INFO {key} {value}\n")));
        info.extend(self.entrant.info.iter().map(|(key, value)| format!("INFO {key} {value}\n")));
        self.process.send(info);
        self.clock = Clock::new(limits, self.plan.tolerance_ms);
        (self.is_fresh, self.follows_game) = (true, false);
        Ok(())
    }

    /// Asks for the next move, and returns all the coordinates of the reply.
    pub(super) fn choose_move(&mut self, board: &Board) -> Result<Vec<Coordinates>, Failure> {
        let request = match board.stones().last() {
            None => "BEGIN\n".to_owned(),
            Some(&last) if self.follows_game => format!("TURN {}\n", text_of(last)),
            Some(_) => {
                let own = Content::Stone(board.side_to_move());
                let field = |point| if board.at(point) == own { 1 } else { 2 };
                let lines =
                    board.stones().iter().map(|&p| format!("{},{}\n", text_of(p), field(p)));
                format!("BOARD\n{}DONE\n", lines.collect::<String>())
            }
        };
        self.follows_game = true;
        match self.think(&request, |reply| matches!(reply, Reply::Moves(_) | Reply::Suggest(_)))? {
            Reply::Moves(moves) => Ok(moves),
            Reply::Suggest((x, y)) => {
                self.process.send(format!("PLAY {x},{y}\n"));
                let is_echo = |reply: &Reply| matches!(reply, Reply::Moves(_));
                self.await_reply("PLAY", START_TIME, is_echo)?;
                Ok(vec![(x, y)])
            }
            _ => Ok(Vec::new()),
        }
    }

    /// Asks for a turn of Swap2, and returns the stones to add: none for `SWAP`.
    pub(super) fn choose_swap2(&mut self, stones: &[Point]) -> Result<Vec<Coordinates>, Failure> {
        let lines: String = stones.iter().map(|&point| text_of(point) + "\n").collect();
        let is_choice = |reply: &Reply| matches!(reply, Reply::Moves(_) | Reply::Swap);
        match self.think(&format!("SWAP2BOARD\n{lines}DONE\n"), is_choice)? {
            Reply::Moves(moves) => Ok(moves),
            _ => Ok(Vec::new()),
        }
    }

    /// Sends a request on the engine's clocks.
    fn think(&mut self, request: &str, is_answer: fn(&Reply) -> bool) -> Result<Reply, Failure> {
        self.is_fresh = false;
        self.process.send(format!("INFO time_left {}\n{request}", self.clock.time_left_ms()));
        let command = request.split_whitespace().next().unwrap_or_default();
        let reply = self.await_reply(command, self.clock.allowance(), is_answer);
        self.clock.charge(self.last_time);
        Ok(reply?.0)
    }
}

impl Drop for Brain<'_> {
    fn drop(&mut self) {
        self.process.send("END\n".to_owned());
        if !self.owes_reply {
            self.process.close(END_TIME);
        }
    }
}

fn text_of(point: Point) -> String {
    format!("{},{}", point.x(), point.y())
}
