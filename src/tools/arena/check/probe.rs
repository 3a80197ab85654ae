//! One process of the engine under test, and the referee's copy of its board.

use std::time::Duration;

use super::result::{Status, Transcript};
use crate::game::{Board, Point, Rule, Size};
use crate::tools::arena::brain::board_request;
use crate::tools::arena::entrant::Entrant;
use crate::tools::arena::process::{Connection, Failure, Fault, Reply, START_TIME};

/// In a game the opponent thinks between two requests. Rapfi relies on that, and drops a command
/// that comes on the heels of its move.
const OPPONENTS_TIME: Duration = Duration::from_millis(30);

/// Why a case did not pass.
pub(super) struct Objection {
    pub(super) status: Status,
    pub(super) detail: String,
    /// The engine said `ERROR` or `UNKNOWN`.
    is_refusal: bool,
}

pub(super) type Outcome<T = ()> = Result<T, Objection>;

pub(super) fn objection<T>(status: Status, detail: impl Into<String>) -> Outcome<T> {
    Err(Objection { status, detail: detail.into(), is_refusal: false })
}

pub(super) fn fault<T>(detail: impl Into<String>) -> Outcome<T> {
    objection(Status::Fault, detail)
}

/// Lets the engine refuse a step. Silence and crashes are still faults.
pub(super) fn optional<T>(step: Outcome<T>) -> Outcome<T> {
    step.map_err(|o| if o.is_refusal { Objection { status: Status::Unsupported, ..o } } else { o })
}

impl From<Failure> for Objection {
    fn from(failure: Failure) -> Self {
        let (is_refusal, detail) = match failure {
            Failure::Fault(fault, detail) => (fault == Fault::Refusal, detail),
            Failure::Stopped => (false, "was stopped".to_owned()),
        };
        Self { status: Status::Fault, detail, is_refusal }
    }
}

pub(super) struct Probe<'a> {
    pub(super) connection: Connection,
    pub(super) entrant: &'a Entrant,
    pub(super) board: Board,
    pub(super) transcript: Transcript,
    /// How long a reply may take. Only the cases about clocks are strict.
    pub(super) patience: Duration,
    pub(super) tolerance: Duration,
}

impl<'a> Probe<'a> {
    pub(super) fn launch(
        entrant: &'a Entrant,
        size: Size,
        tolerance: Duration,
        transcript: &Transcript,
    ) -> Outcome<Self> {
        let connection = Connection::open(entrant.command(), transcript.listener(), &[])?;
        let patience =
            START_TIME + tolerance + Duration::from_millis(entrant.limits.turn_ms().into());
        let (board, transcript) = (Board::new(size, Rule::Freestyle), transcript.clone());
        Ok(Self { connection, entrant, board, transcript, patience, tolerance })
    }

    pub(super) fn send(&self, lines: &str) {
        self.connection.process.send(format!("{}\n", lines.trim_end()));
    }

    pub(super) fn confirm(&mut self, command: &str) -> Outcome {
        Ok(self.connection.confirm(command, self.patience)?)
    }

    /// `START`, and the settings that a match would send. A second game gets a new process,
    /// because the protocol empties a board only by `RESTART`, which is optional.
    pub(super) fn start(&mut self, rule: Rule) -> Outcome {
        if !self.board.stones().is_empty() {
            *self =
                Self::launch(self.entrant, self.board.size(), self.tolerance, &self.transcript)?;
        }
        self.confirm(&format!("START {}", self.board.size().width()))?;
        self.configure(rule);
        Ok(())
    }

    pub(super) fn configure(&mut self, rule: Rule) {
        self.board = Board::new(self.board.size(), rule);
        self.send(&format!(
            "INFO rule {}\n{}INFO time_left {}",
            rule.number(),
            self.entrant.settings(),
            i32::MAX
        ));
    }

    /// Sends a request, and waits for the line in which `answer` finds the answer.
    pub(super) fn ask<T>(
        &mut self,
        request: &str,
        answer: impl FnMut(Reply, &str) -> Option<T>,
    ) -> Outcome<T> {
        self.send(request);
        let command = request.split_whitespace().next().unwrap_or_default();
        let answer = self.connection.await_reply(command, self.patience, answer)?;
        std::thread::sleep(OPPONENTS_TIME);
        Ok(answer)
    }

    /// Sends a request for a move, which must be on a free point.
    pub(super) fn ask_move(&mut self, request: &str) -> Outcome<Point> {
        let is_move = |reply: &Reply| matches!(reply, Reply::Moves(_) | Reply::Suggest(_));
        let mut reply = self.ask(request, |reply, _| is_move(&reply).then_some(reply))?;
        if let Reply::Suggest((x, y)) = reply {
            reply =
                self.ask(&format!("PLAY {x},{y}"), |reply, _| is_move(&reply).then_some(reply))?;
        }
        match reply {
            Reply::Moves(points) => self.play(points[0]),
            _ => fault("answered PLAY with SUGGEST"),
        }
    }

    /// Puts a stone of the engine's on the referee's board.
    pub(super) fn play(&mut self, (x, y): (i64, i64)) -> Outcome<Point> {
        match self.board.size().point(x, y) {
            Some(point) if self.board.play(point).is_ok() => Ok(point),
            Some(_) => fault(format!("played {x},{y}, which is taken")),
            None => fault(format!("played {x},{y}, which is off the board")),
        }
    }

    /// Plays a free point for us, and gets the engine's answer.
    pub(super) fn turn(&mut self, point: Point) -> Outcome<Point> {
        self.board.play(point).expect("the point is free");
        self.ask_move(&format!("TURN {},{}", point.x(), point.y()))
    }

    /// Plays these moves on the empty board, and gets the engine's answer through `BOARD`.
    pub(super) fn set_up(&mut self, moves: &[Point]) -> Outcome<Point> {
        moves.iter().for_each(|&point| self.board.play(point).expect("the points differ"));
        self.ask_move(&board_request(&self.board))
    }
}
