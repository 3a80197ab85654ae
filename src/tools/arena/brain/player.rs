//! One engine's part in a match: its start, its settings and its moves.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::clock::Clock;
use crate::game::opening::Transcript;
use crate::game::{Board, Content, Point};
use crate::tools::arena::dialogue::Log;
use crate::tools::arena::entrant::Entrant;
use crate::tools::arena::plan::Plan;
use crate::tools::arena::process::{
    Connection, Coordinates, Evaluation, Failure, Fault, Reply, START_TIME,
};
use crate::util::clock::StopFlag;

/// What all the brains of a match share.
#[derive(Clone, Copy)]
pub(crate) struct MatchContext<'a> {
    pub(crate) plan: &'a Plan,
    pub(crate) stop: &'a StopFlag,
    pub(crate) log: &'a Log,
}

/// A running engine.
pub(crate) struct Brain<'a> {
    connection: Connection,
    entrant: &'a Entrant,
    plan: &'a Plan,
    /// The number that its lines have in the log.
    game: Arc<AtomicU64>,
    /// Whether it has had no request since the start of a game.
    is_fresh: bool,
    /// Whether its board lacks only the opponent's next move.
    follows_game: bool,
    pub(crate) clock: Clock,
    /// Of its last move.
    pub(crate) evaluation: Evaluation,
    /// Its first message that reports an error.
    complaint: Option<String>,
}

impl<'a> Brain<'a> {
    /// Starts the process, ready for the game of this number, or 0 if that is not known yet.
    pub(crate) fn launch(
        context: MatchContext<'a>,
        engine: usize,
        game: u64,
    ) -> Result<Self, Failure> {
        let MatchContext { plan, stop, log } = context;
        let (entrant, game) = (&plan.engines[engine], Arc::new(AtomicU64::new(game)));
        let listener = log.listener(&entrant.name, Arc::clone(&game));
        let mut brain = Self {
            connection: Connection::open(entrant.command(), listener, stop)?,
            entrant,
            plan,
            game,
            is_fresh: false,
            follows_game: false,
            clock: Clock::new(entrant.limits, plan.tolerance_ms),
            evaluation: Evaluation::default(),
            complaint: None,
        };
        brain.begin_game(&match (plan.size.width(), plan.size.height()) {
            (width, height) if width == height => format!("START {width}"),
            (width, height) => format!("RECTSTART {width},{height}"),
        })?;
        Ok(brain)
    }

    /// Sends `RESTART` as Piskvork does, because some brains keep their stones at a second `START`.
    pub(crate) fn new_game(&mut self, game: u64) -> Result<(), Failure> {
        self.game.store(game, Ordering::Relaxed);
        if self.is_fresh {
            return Ok(());
        }
        // Rapfi drops a command that comes before the thread that wrote its move has run on.
        std::thread::sleep(std::time::Duration::from_millis(1));
        self.begin_game("RESTART")
    }

    fn begin_game(&mut self, command: &str) -> Result<(), Failure> {
        self.connection.confirm(command, START_TIME + self.clock.tolerance)?;
        let (rule, settings) = (self.plan.rule.number(), self.entrant.settings());
        self.connection.process.send(format!("INFO rule {rule}\n{settings}"));
        self.clock = Clock::new(self.entrant.limits, self.plan.tolerance_ms);
        (self.is_fresh, self.follows_game) = (true, false);
        Ok(())
    }

    /// What it has against its settings. `INFO` gets no reply, so that takes a move request.
    pub(crate) fn complaint(mut self) -> Option<String> {
        self.connection.process.send("INFO timeout_turn 0\n".to_owned());
        self.clock.shorten_turn(START_TIME);
        match self.choose_move(&Board::new(self.plan.size, self.plan.rule)) {
            Err(Failure::Fault(Fault::Refusal, what)) => Some(what),
            _ => self.complaint.take().map(|line| format!("wrote {line:?}")),
        }
    }

    pub(crate) fn choose_move(&mut self, board: &Board) -> Result<Coordinates, Failure> {
        let request = match board.stones().last() {
            None => "BEGIN\n".to_owned(),
            Some(&last) if self.follows_game => format!("TURN {}\n", text_of(last)),
            Some(_) => board_request(board),
        };
        self.follows_game = true;
        let (mut point, is_played) = self.think(&request, |reply| match reply {
            Reply::Moves(points) => Some((points[0], true)),
            Reply::Suggest(point) => Some((point, false)),
            _ => None,
        })?;
        if !is_played {
            // The brain may answer `PLAY` with another point, and that is the one on its board.
            self.connection.process.send(format!("PLAY {},{}\n", point.0, point.1));
            point = self.wait("PLAY", |reply| match reply {
                Reply::Moves(points) => Some(points[0]),
                _ => None,
            })?;
        }
        self.clock.end_move();
        Ok(point)
    }

    /// Asks for a turn of Swap2, and returns the stones to add: none for `SWAP`.
    pub(crate) fn choose_swap2(&mut self, stones: &[Point]) -> Result<Vec<Coordinates>, Failure> {
        let lines: String = stones.iter().map(|&point| text_of(point) + "\n").collect();
        let points = self.think(&format!("SWAP2BOARD\n{lines}DONE\n"), |reply| match reply {
            Reply::Moves(points) => Some(points),
            Reply::Swap => Some(Vec::new()),
            _ => None,
        })?;
        self.clock.end_move();
        Ok(points)
    }

    /// Asks for a turn of any other opening rule, and returns the text of the longer transcript.
    pub(crate) fn continue_opening(&mut self, so_far: &Transcript) -> Result<String, Failure> {
        let text = self.think(&format!("OPENING {so_far}\n"), |reply| match reply {
            Reply::Opening(text) => Some(text),
            _ => None,
        })?;
        self.clock.end_move();
        Ok(text)
    }

    /// Sends a request, and starts the engine's clock.
    fn think<T>(&mut self, request: &str, answer: fn(Reply) -> Option<T>) -> Result<T, Failure> {
        (self.is_fresh, self.evaluation) = (false, Evaluation::default());
        let time_left = self.clock.start_move();
        self.connection.process.send(format!("INFO time_left {time_left}\n{request}"));
        self.wait(request.split_whitespace().next().unwrap_or_default(), answer)
    }

    fn wait<T>(&mut self, command: &str, answer: fn(Reply) -> Option<T>) -> Result<T, Failure> {
        let result = self.connection.await_reply(command, self.clock.allowance(), |reply, line| {
            if reply == Reply::Remark {
                self.evaluation.read(line);
                if line.to_ascii_uppercase().starts_with("MESSAGE ERROR") {
                    self.complaint.get_or_insert_with(|| line.to_owned());
                }
            }
            answer(reply)
        });
        self.clock.charge(self.connection.waited);
        result
    }
}

/// The `BOARD` command for the side to move.
pub(crate) fn board_request(board: &Board) -> String {
    let own = Content::Stone(board.side_to_move());
    let field = |point| if board.at(point) == own { 1 } else { 2 };
    let lines = board.stones().iter().map(|&p| format!("{},{}\n", text_of(p), field(p)));
    format!("BOARD\n{}DONE\n", lines.collect::<String>())
}

fn text_of(point: Point) -> String {
    format!("{},{}", point.x(), point.y())
}
