//! `fivefold play`.

use std::io::{IsTerminal, Write, stdin, stdout};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};

use super::input::{Input, Opened};
use crate::engine::Level;
use crate::frontends::terminal::kept::{self, KeptGame};
use crate::frontends::terminal::{self, RecordFiles, Start};
use crate::game::opening::OpeningRule;
use crate::session::language::Language;
use crate::session::{LiveGame, Player, SetupChoices, Source, TimeControl};
use crate::task::Resources;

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
    /// The engine's strength, from 0 to 100; each 20 is a level
    #[arg(long, value_name = "S", conflicts_with = "level", value_parser = strength)]
    strength: Option<Level>,
    /// The language: en, zh, ja, ru, vi or cs [default: the locale's on a terminal, else en]
    #[arg(long, value_name = "CODE")]
    lang: Option<Language>,
    /// The time for a move at level 6 [default: 1000, or as the clock allows]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=3_600_000))]
    time_ms: Option<u64>,
    /// Each player's minutes, and the seconds added after each move, such as 5+3 [default: none]
    #[arg(long, value_name = "M+S")]
    clock: Option<TimeControl>,
    /// A network file, or none for the hand-made evaluation
    #[arg(long, value_name = "FILE", default_value = "built-in")]
    network: PathBuf,
    #[command(flatten)]
    engine: super::options::EngineOption,
    /// Threads for the engine's search
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: u16,
    /// The opening rule: pro, long-pro, swap, swap2, or for renju rif, yamaguchi, soosorv-8, taraguchi-10
    #[arg(long, value_name = "NAME")]
    opening: Option<OpeningRule>,
    /// The same as --opening swap2
    #[arg(long, conflicts_with = "opening")]
    swap2: bool,
    /// Go on with the last unfinished game, or reopen a kept one, with its players and settings
    #[arg(long, value_name = "NAME", conflicts_with_all = ["input", "game", "after", "black", "white", "time_ms", "clock", "rule", "size", "opening", "swap2"])]
    resume: Option<Option<String>>,
    /// List the kept games
    #[arg(long, conflicts_with_all = ["input", "resume"])]
    list: bool,
    /// Delete these kept games
    #[arg(long, value_name = "NAME", num_args = 1.., conflicts_with_all = ["input", "resume", "list"])]
    delete: Vec<String>,
    /// Read and print plain lines, even on a terminal
    #[arg(long)]
    plain: bool,
}

/// Stays text, because a bare `engine` takes its level from another flag.
fn checked_player(text: &str) -> Result<String, String> {
    text.parse::<Player>().map(|_| text.to_owned())
}

fn strength(text: &str) -> Result<Level, String> {
    Level::of_strength(text.parse().map_err(|_| "use a whole number from 0 to 100")?)
}

/// A script that reads our output must find the same words on every machine.
fn usual_language() -> Language {
    let mut spoken = sys_locale::get_locales().filter_map(|locale| locale.parse().ok());
    if stdout().is_terminal() { spoken.next().unwrap_or_default() } else { Language::ENGLISH }
}

impl Options {
    pub(super) fn run(self) -> Result<()> {
        terminal::speak(self.lang.unwrap_or_else(usual_language));
        if self.list {
            return Ok(writeln!(stdout(), "{}", kept::list().join("\n"))?);
        }
        if !self.delete.is_empty() {
            for name in &self.delete {
                writeln!(stdout(), "{}", kept::delete(name, None)?)?;
            }
            return Ok(());
        }
        let (mut files, mut notes) = (RecordFiles::default(), Vec::new());
        let (kept, series) = match &self.resume {
            Some(name) => {
                let (file, mut series) = self.kept_game(name.as_deref())?.into_present()?;
                if let Some(level) = self.level.or(self.strength) {
                    series.present.set_level(level);
                }
                (Some(file), series)
            }
            None => {
                let game;
                (game, files, notes) = self.new_game()?;
                (None, game.into())
            }
        };
        let model = super::options::model(&self.network)?;
        model.weights(series.present.setup().rule)?;
        let (threads, outside) = (self.threads.into(), self.engine.start()?);
        let resources = Resources { model: Some(model), threads, outside, ..Resources::default() };
        let is_interactive = stdin().is_terminal();
        let start = Start { series, kept, files, resources, is_interactive };
        let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
        if self.plain || is_dumb || !is_interactive || !stdout().is_terminal() {
            terminal::run_plain(start, &notes)
        } else {
            terminal::run_full_screen(start, &notes)
        }
    }

    fn kept_game(&self, name: Option<&str>) -> Result<KeptGame> {
        match name {
            Some(name) => KeptGame::named(name, self.input.rows()),
            None => KeptGame::last_unfinished(None, self.input.rows())
                .context("there is no unfinished game to resume; --list shows the kept ones"),
        }
    }

    /// The game, its file, and what the player should know about that.
    fn new_game(&self) -> Result<(LiveGame, RecordFiles, Vec<String>)> {
        let opening = self.opening.or(self.swap2.then_some(OpeningRule::Swap2));
        let chosen_rule = self.input.setting.rule.or(opening.and_then(OpeningRule::usual_game));
        let choices = SetupChoices {
            size: self.input.setting.size,
            rule: chosen_rule.or(self.input.setting.default_rule),
            black: self.black.as_deref(),
            white: self.white.as_deref(),
            level: self.level.or(self.strength),
            opening,
            move_time: self.time_ms.map(Duration::from_millis),
            clock: self.clock,
            rows: self.input.rows(),
        };
        let setup = choices.into_setup().map_err(anyhow::Error::msg)?;
        if !self.input.is_given() {
            return Ok((LiveGame::new(setup), RecordFiles::default(), Vec::new()));
        }
        let Opened { mut trees, index, node, warnings, .. } = self.input.open_all()?;
        if let Some(rule) = chosen_rule
            && !trees[index].states_rule()
        {
            trees[index].set_rule(rule);
        }
        // One of the warnings says only that the file has several games.
        let is_whole = warnings.len() == usize::from(trees.len() > 1 && self.input.game.is_none());
        let mut files = RecordFiles::default();
        if let Some(path) = self.input.file() {
            files.opened(path, is_whole);
        }
        let (game, notes) = LiveGame::open(setup, Source { trees, index, node })?;
        Ok((game, files, [warnings, notes].concat()))
    }
}
