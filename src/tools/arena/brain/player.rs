//! One engine's part in a match: its start, its settings and its moves.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use super::clock::Clock;
use crate::game::opening::Transcript;
use crate::game::{Board, Content, Point};
use crate::tools::arena::dialogue::Log;
use crate::tools::arena::entrant::Entrant;
use crate::tools::arena::plan::Plan;
use crate::tools::arena::process::{
    Connection, Coordinates, Evaluation, Failure, Fault, Reply, START_TIME, exceeds_limit,
};
use crate::util::clock::StopFlag;

/// How often memory is measured during a game. The system keeps the peak, so none is missed.
const MEMORY_INTERVAL: Duration = Duration::from_millis(100);

/// What all the brains of a match share.
#[derive(Clone, Copy)]
pub(crate) struct MatchContext<'a> {
    pub(crate) plan: &'a Plan,
    /// The user's wish to stop, which holds for any later match too.
    pub(crate) stop: &'a StopFlag,
    /// Raised when this match needs no more games.
    pub(crate) is_over: &'a StopFlag,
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
    /// In bytes, as last measured.
    pub(crate) peak_memory: Option<u64>,
    measured_at: Instant,
}

impl<'a> Brain<'a> {
    /// Starts the process, ready for the game of this number, or 0 if that is not known yet.
    pub(crate) fn launch(
        context: MatchContext<'a>,
        engine: usize,
        game: u64,
    ) -> Result<Self, Failure> {
        let MatchContext { plan, stop, is_over, log } = context;
        let (entrant, game) = (&plan.engines[engine], Arc::new(AtomicU64::new(game)));
        let listener = log.listener(&entrant.name, Arc::clone(&game));
        let mut brain = Self {
            connection: Connection::open(entrant.command(), listener, &[stop, is_over])?,
            entrant,
            plan,
            game,
            is_fresh: false,
            follows_game: false,
            clock: Clock::new(entrant.limits, plan.tolerance_ms, plan.tolerance_is_reserve),
            evaluation: Evaluation::default(),
            complaint: None,
            peak_memory: None,
            measured_at: Instant::now(),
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
        std::thread::sleep(Duration::from_millis(1));
        self.begin_game("RESTART")
    }

    fn begin_game(&mut self, command: &str) -> Result<(), Failure> {
        self.connection.confirm(command, START_TIME + self.clock.tolerance)?;
        let (rule, settings) = (self.plan.rule.number(), self.entrant.settings());
        self.connection.process.send(format!("INFO rule {rule}\n{settings}"));
        self.clock =
            Clock::new(self.entrant.limits, self.plan.tolerance_ms, self.plan.tolerance_is_reserve);
        (self.is_fresh, self.follows_game) = (true, false);
        Ok(())
    }

    /// Sends `INFO` lines for this game alone.
    pub(crate) fn adjust(&self, lines: &str) {
        if !lines.is_empty() {
            self.connection.process.send(lines.to_owned());
        }
    }

    /// Measures its memory, and fails if that is over its limit.
    pub(crate) fn check_memory(&mut self) -> Result<(), Failure> {
        self.peak_memory = self.peak_memory.max(self.connection.process.peak_memory());
        self.measured_at = Instant::now();
        let (peak, limit) = (self.peak_memory.unwrap_or(0), self.entrant.limits.memory_mb());
        if self.plan.enforces_memory && exceeds_limit(peak, limit) {
            let what =
                format!("used {} MB of memory, and was given {limit}", peak.div_ceil(1 << 20));
            return Err(Failure::Fault(Fault::Memory, what));
        }
        Ok(())
    }

    /// Its error about its settings, if it has one. `INFO` gets no reply, so a move is asked for.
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
        if self.measured_at.elapsed() >= MEMORY_INTERVAL {
            self.check_memory()?;
        }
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
