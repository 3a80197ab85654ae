//! `fivefold play`.

use std::io::{IsTerminal, stdin, stdout};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Context;

use super::input::{Input, Opened};
use crate::engine::Engine;
use crate::frontends::terminal::{self, Console, Unfinished};
use crate::game::opening::OpeningRule;
use crate::session::{Level, Player, Session, Setup, Source, TimeControl};

/// Play in the terminal, against the engine or a friend
#[derive(clap::Args)]
pub(super) struct Options {
    #[command(flatten)]
    input: Input,
    /// Who has Black, or opens under an opening rule: human, engine or engine:LEVEL [default: human]
    #[arg(long, value_name = "PLAYER", value_parser = checked_player)]
    black: Option<String>,
    /// Who has White [default: engine, or human if only --black engine is given]
    #[arg(long, value_name = "PLAYER", value_parser = checked_player)]
    white: Option<String>,
    /// 1 random, 2 greedy, 3 easy, 4 medium, 5 hard, 6 full [default: 4, or 6 with --time-ms]
    #[arg(long, value_name = "L")]
    level: Option<Level>,
    /// The time for a move at level 6 [default: 1000, or as the clock allows]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=3_600_000))]
    time_ms: Option<u64>,
    /// Each player's minutes, and the seconds added after each move, such as 5+3 [default: none]
    #[arg(long, value_name = "M+S")]
    clock: Option<TimeControl>,
    /// A network file, or none for the hand-made evaluation
    #[arg(long, value_name = "FILE", default_value = "built-in")]
    network: PathBuf,
    /// Threads for the engine's search
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: u16,
    /// The opening rule: pro, long-pro, swap, swap2, or for renju rif, yamaguchi, soosorv-8, taraguchi-10
    #[arg(long, value_name = "NAME")]
    opening: Option<OpeningRule>,
    /// The same as --opening swap2
    #[arg(long, conflicts_with = "opening")]
    swap2: bool,
    /// Go on with the last unfinished game, with its players and settings
    #[arg(long, conflicts_with_all = ["input", "game", "after", "black", "white", "time_ms", "clock", "rule", "size", "opening", "swap2"])]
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
        let is_interactive = stdin().is_terminal();
        let (console, notes) = if self.resume {
            let file = Unfinished::latest(None).context("there is no unfinished game to resume")?;
            let mut session = file.read(self.input.rows())?;
            self.level.inspect(|&level| session.set_level(level));
            (Console::resumed(session, file, is_interactive), Vec::new())
        } else {
            let (session, notes) = self.start(self.setup().map_err(anyhow::Error::msg)?)?;
            (Console::new(session, self.input.file(), is_interactive), notes)
        };
        let mut engine = Engine::new();
        let model = super::options::model(&self.network)?;
        model.weights(console.rule())?;
        engine.set_model(model);
        engine.set_threads(self.threads.into());
        let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
        if self.plain || is_dumb || !is_interactive || !stdout().is_terminal() {
            terminal::run_plain(console, engine, &notes)
        } else {
            terminal::run_full_screen(console, engine, &notes)
        }
    }

    fn setup(&self) -> Result<Setup, String> {
        let level = self.level.or(self.time_ms.map(|_| Level::Full)).unwrap_or_default();
        let black = Player::parse(self.black.as_deref().unwrap_or("human"), level)?;
        let opponent = if black == Player::Human { "engine" } else { "human" };
        let white = Player::parse(self.white.as_deref().unwrap_or(opponent), level)?;
        let opening = self.opening.or(self.swap2.then_some(OpeningRule::Swap2));
        let game = self.input.setting;
        Ok(Setup {
            size: game.size(),
            rule: game.rule.or(opening.and_then(OpeningRule::usual_game)).unwrap_or_default(),
            players: [black, white],
            opening,
            move_time: self
                .time_ms
                .map_or(Setup::usual_move_time(self.clock), Duration::from_millis),
            clock: self.clock,
            rows: self.input.rows(),
        })
    }

    /// The game, and what the player should know about the record that it goes on from.
    fn start(&self, setup: Setup) -> anyhow::Result<(Session, Vec<String>)> {
        if !self.input.is_given() {
            let fits = setup.opening.map_or(Ok(()), |rule| rule.check_size(setup.size));
            return fits.map(|()| (Session::new(setup), Vec::new())).map_err(anyhow::Error::msg);
        }
        let Opened { mut trees, index, node, warnings } = self.input.open_all()?;
        if !trees[index].states_rule() && setup.rule != trees[index].rule() {
            trees[index].set_rule(setup.rule);
        }
        let (session, notes) = Session::open(setup, Source { trees, index, node })?;
        Ok((session, [warnings, notes].concat()))
    }
}
