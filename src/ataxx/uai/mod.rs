//! UAI, the Universal Ataxx Interface, on standard input and output.

mod command;
mod go;
mod reader;

use std::io::{self, Write};
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use anyhow::{Result, anyhow};

use super::moves::{self, Move};
use super::network::Network;
use super::search::{Limits, Report, Searcher};
use super::{Layout, Position};
use command::{Command, MAX_HASH_MEGABYTES};
use go::Go;

const DEFAULT_HASH_MEGABYTES: usize = 16;
/// Each line wakes the manager at our clock's expense, so a timed search skips the first ones.
const QUIET_START: Duration = Duration::from_millis(10);

/// Answers commands until `quit` or the end of input.
pub(crate) fn serve() -> Result<()> {
    let (sender, commands) = mpsc::channel();
    thread::spawn(move || reader::read_commands(io::stdin().lock(), &sender));
    let mut engine = Engine::new();
    for command in commands {
        match command {
            Ok(command) => engine.apply(command)?,
            Err(error) => refuse(&error)?,
        }
    }
    engine.wait_for_search()
}

struct Engine {
    position: Position,
    network: &'static Network,
    is_new_game: bool,
    /// A running search keeps the one that it started with.
    searcher: Arc<Mutex<Searcher>>,
    search: Option<JoinHandle<io::Result<()>>>,
}

impl Engine {
    fn new() -> Self {
        Self {
            position: Layout::Standard.position(),
            network: Network::built_in(),
            is_new_game: false,
            searcher: new_searcher(DEFAULT_HASH_MEGABYTES),
            search: None,
        }
    }

    fn apply(&mut self, command: Command) -> Result<()> {
        match command {
            Command::Uai => say(&format!(
                "id name fivefold-ataxx {}\nid author the fivefold project\n\
                 option name Hash type spin default {DEFAULT_HASH_MEGABYTES} min 1 max {MAX_HASH_MEGABYTES}\n\
                 uaiok",
                env!("CARGO_PKG_VERSION")
            ))?,
            Command::IsReady => say("readyok")?,
            Command::SetHash { megabytes } => self.searcher = new_searcher(megabytes),
            Command::NewGame => {
                self.position = Layout::Standard.position();
                self.is_new_game = true;
            }
            Command::Position(position) => self.position = position,
            Command::Go(go) => self.start_search(&go)?,
            // The reader has acted on these.
            Command::Stop | Command::Quit => {}
        }
        Ok(())
    }

    fn start_search(&mut self, go: &Go) -> Result<()> {
        let limits = match go.limits(self.position.turn) {
            Ok(limits) => limits,
            Err(error) => return Ok(refuse(&error)?),
        };
        self.wait_for_search()?;
        let Self { position, network, .. } = *self;
        let (searcher, is_infinite) = (Arc::clone(&self.searcher), go.is_infinite());
        let is_new_game = std::mem::take(&mut self.is_new_game);
        self.search = Some(thread::spawn(move || {
            let mut searcher = searcher.lock().unwrap_or_else(PoisonError::into_inner);
            if is_new_game {
                searcher.forget();
            }
            let best = think(&mut searcher, network, &position, &limits)?;
            // An infinite search may run out of things to learn, but answers only when told to.
            while is_infinite && !limits.stop.is_raised() {
                thread::sleep(Duration::from_millis(2));
            }
            // This lets the reader forget the search.
            limits.stop.raise();
            say(&format!("bestmove {best}"))
        }));
        Ok(())
    }

    fn wait_for_search(&mut self) -> Result<()> {
        let Some(search) = self.search.take() else { return Ok(()) };
        Ok(search.join().map_err(|_| anyhow!("the search failed"))??)
    }
}

fn new_searcher(megabytes: usize) -> Arc<Mutex<Searcher>> {
    Arc::new(Mutex::new(Searcher::new(megabytes.saturating_mul(1 << 20))))
}

/// Searches, with an `info` line for each depth. The last one shows the move to be played.
fn think(
    searcher: &mut Searcher,
    network: &Network,
    position: &Position,
    limits: &Limits,
) -> io::Result<Move> {
    let mut nodes_shown = 0;
    let report = searcher.search(network, position, limits, |report| {
        if limits.time.is_some() && report.elapsed < QUIET_START {
            return;
        }
        nodes_shown = report.nodes;
        if say(&info(report)).is_err() {
            limits.stop.raise();
        }
    });
    let Some(&best) = report.line.first() else {
        say("info string the game is over")?;
        return Ok(Move::PASS);
    };
    if report.nodes > nodes_shown {
        say(&info(&report))?;
    }
    Ok(best)
}

fn info(Report { depth, score, line, nodes, elapsed }: &Report) -> String {
    let speed = u128::from(*nodes) * 1_000_000 / elapsed.as_micros().max(1);
    let (time, line) = (elapsed.as_millis(), moves::spell(line));
    format!("info depth {depth} score {score} time {time} nodes {nodes} nps {speed} pv {line}")
}

fn refuse(error: &anyhow::Error) -> io::Result<()> {
    say(&format!("info string error: {error:#}"))
}

fn say(text: &str) -> io::Result<()> {
    io::stdout().write_all(format!("{text}\n").as_bytes())
}
