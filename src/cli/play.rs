//! `fivefold play`.

use std::io::{IsTerminal, stdin, stdout};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, ensure};

use super::options::GameOptions;
use crate::engine::Engine;
use crate::frontends::terminal::{self, Console};
use crate::record::Reader;
use crate::session::{Level, Player, Session, Setup, Unfinished, first_game};

/// Play in the terminal, against the engine or a friend
#[derive(clap::Args)]
pub(super) struct Options {
    /// A psq, rec, SGF or move-string record to go on from
    file: Option<PathBuf>,
    /// Who has Black, or opens in Swap2: human, engine or engine:LEVEL [default: human]
    #[arg(long, value_name = "PLAYER", value_parser = checked_player)]
    black: Option<String>,
    /// Who has White [default: engine, or human if only --black engine is given]
    #[arg(long, value_name = "PLAYER", value_parser = checked_player)]
    white: Option<String>,
    /// 1 random, 2 greedy, 3 easy, 4 medium, 5 hard, 6 full [default: 4, or 6 with --time-ms]
    #[arg(long, value_name = "L")]
    level: Option<Level>,
    /// The time for a move at level 6 [default: 1000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=3_600_000))]
    time_ms: Option<u64>,
    /// Threads for the engine's search
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: u16,
    #[command(flatten)]
    game: GameOptions,
    /// Open with Swap2: one player puts down three stones, and the other chooses a colour
    #[arg(long, conflicts_with = "file")]
    swap2: bool,
    /// Go on with the last unfinished game, with its players and settings
    #[arg(long, conflicts_with_all = ["file", "black", "white", "time_ms", "rule", "size", "swap2"])]
    resume: bool,
    /// Read and print plain lines, even on a terminal
    #[arg(long)]
    plain: bool,
}

/// Stays text, because a bare `engine` takes its level from another flag.
fn checked_player(text: &str) -> Result<String, String> {
    text.parse::<Player>().map(|_| text.to_owned())
}

impl Options {
    pub(super) fn run(self) -> anyhow::Result<()> {
        let (console, notes) = if self.resume {
            let file = Unfinished::latest(None).context("there is no unfinished game to resume")?;
            let mut session = file.read()?;
            self.level.inspect(|&level| session.set_level(level));
            (Console::new(session, Some(file)), Vec::new())
        } else {
            let setup = self.setup().map_err(anyhow::Error::msg)?;
            let (session, notes) = match &self.file {
                Some(file) => open(file, setup, self.game)?,
                None => (Session::new(setup), Vec::new()),
            };
            (Console::new(session, stdin().is_terminal().then(Unfinished::new)), notes)
        };
        let mut engine = Engine::new();
        engine.set_threads(self.threads.into());
        let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
        if self.plain || is_dumb || !stdin().is_terminal() || !stdout().is_terminal() {
            terminal::run_plain(console, engine, &notes)
        } else {
            terminal::run_full_screen(console, engine, &notes)
        }
    }
}

impl Options {
    fn setup(&self) -> Result<Setup, String> {
        let level = self.level.or(self.time_ms.map(|_| Level::Full)).unwrap_or_default();
        let black = Player::parse(self.black.as_deref().unwrap_or("human"), level)?;
        let opponent = if black == Player::Human { "engine" } else { "human" };
        let white = Player::parse(self.white.as_deref().unwrap_or(opponent), level)?;
        Ok(Setup {
            size: self.game.size(),
            rule: self.game.rule(),
            players: [black, white],
            swap2: self.swap2,
            move_time: self.time_ms.map_or(Setup::default().move_time, Duration::from_millis),
        })
    }
}

/// `--rule` replaces the record's rule. `--size` cannot replace its size.
fn open(file: &Path, setup: Setup, flags: GameOptions) -> anyhow::Result<(Session, Vec<String>)> {
    let mut records = Reader::new().fallback_size(flags.size).read_file(file)?;
    let size = records[0].size();
    ensure!(
        flags.size.is_none_or(|wanted| wanted == size),
        "{}: the game is on a {size} board, and --size asks for {}",
        file.display(),
        setup.size
    );
    flags.rule.inspect(|&rule| records[0].set_rule(rule));
    Ok(first_game(setup, &records))
}
