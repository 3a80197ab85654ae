//! Playing planned games: where they are kept, and what is shown meanwhile.

use std::io::IsTerminal;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use tempfile::TempDir;

use crate::cli::output::note;
use crate::tools::arena::openings::Book;
use crate::tools::arena::watch::{self, Live};
use crate::tools::arena::{self, FinishedGame, Log, Plan, Runner, Scoreboard, Summary};
use crate::util::clock::StopFlag;
use crate::util::progress;

/// How often the score is written to a stderr that is no terminal, such as a cluster's log.
const LOG_INTERVAL: Duration = Duration::from_secs(60);
/// What shells report for Ctrl-C.
const INTERRUPTED_STATUS: i32 = 130;

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Output")]
pub(in crate::cli) struct Outputs {
    /// Keep records and results in this folder; the same command again resumes, and a larger --games extends
    #[arg(long, value_name = "DIR")]
    pub(in crate::cli) out: Option<PathBuf>,
    /// Add the whole dialogue to this file, with times and stderr, for `fivefold replay`
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Write one HTML page with the tables, the curves and the games
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    /// Serve a page with the games in progress on 127.0.0.1 [default: a free port]
    #[arg(long, value_name = "PORT", num_args = 0..=1, default_missing_value = "0")]
    watch: Option<u16>,
    /// Print the result as one JSON object
    #[arg(long)]
    pub(in crate::cli) json: bool,
}

impl Outputs {
    /// The places for one of several leagues: a folder inside `--out`, and files with its name.
    pub(super) fn of_league(&self, league: &str) -> Self {
        let named = |path: &PathBuf| {
            let mut name = path.file_stem().unwrap_or_default().to_owned();
            name.push(format!("-{league}"));
            path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default())
        };
        Self {
            out: self.out.as_ref().map(|out| out.join(league)),
            log: self.log.as_ref().map(named),
            report: self.report.as_ref().map(named),
            ..*self
        }
    }

    /// Refuses the report's place before any game, unless it is in a folder that the match makes.
    pub(in crate::cli) fn check(&self) -> Result<()> {
        let Some(path) = &self.report else { return Ok(()) };
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        match (folder, &self.out) {
            (Some(folder), Some(out)) if !folder.exists() && out.starts_with(folder) => Ok(()),
            _ => arena::check_report(path),
        }
    }

    /// Says what is not kept, and starts the page of `--watch`.
    pub(in crate::cli) fn begin(&self) -> Result<Option<Arc<Live>>> {
        if self.out.is_none() && std::io::stderr().is_terminal() {
            note("The games are not kept: --out DIR saves them, and lets the command resume.");
        }
        let Some(port) = self.watch else { return Ok(None) };
        let live = Arc::<Live>::default();
        note(format_args!("Watch the games at http://{}/", watch::serve(Arc::clone(&live), port)?));
        Ok(Some(live))
    }

    /// Plays the games, and writes the report.
    pub(in crate::cli) fn play(
        &self,
        plan: &Plan,
        book: &Book,
        concurrency: usize,
        live: Option<&Live>,
        stop: &StopFlag,
    ) -> Result<Summary> {
        // A report is made from a folder.
        let scratch =
            (self.report.is_some() && self.out.is_none()).then(TempDir::new).transpose()?;
        let out = self.out.as_deref().or(scratch.as_ref().map(TempDir::path));
        let log = &Log::open(self.log.as_deref())?;
        let summary =
            Runner { plan, book, out, log, live, concurrency, stop }.run(progress_watcher())?;
        if let Some((path, folder)) = self.report.as_ref().zip(out) {
            arena::save_report(path, &[folder.to_owned()])?;
        }
        Ok(summary)
    }

    /// Ends the program with the status of Ctrl-C, if games are left.
    pub(in crate::cli) fn exit_if_interrupted(&self, summary: &Summary) {
        if !summary.finished {
            let hint = if self.out.is_some() { " The same command resumes." } else { "" };
            note(format_args!("Interrupted.{hint}"));
            std::process::exit(INTERRUPTED_STATUS);
        }
    }
}

/// Shows the running score, and each forfeit as it happens.
fn progress_watcher() -> impl FnMut(&Scoreboard, Option<&FinishedGame>) {
    let bar = progress::bar(0).with_finish(indicatif::ProgressFinish::AndClear);
    let mut last_logged = Instant::now();
    move |scoreboard, played| {
        let Scoreboard { games, planned, .. } = *scoreboard;
        bar.set_length(planned);
        bar.set_position(games);
        bar.set_message(scoreboard.brief());
        match played {
            None if games > 0 => {
                bar.reset_eta();
                bar.suspend(|| note(format!("Resuming after {games} games.")));
            }
            Some(played) if played.is_forfeit() => bar.suspend(|| note(played)),
            _ => {}
        }
        if bar.is_hidden() && last_logged.elapsed() > LOG_INTERVAL {
            last_logged = Instant::now();
            note(format!("{games}/{planned} games: {}", scoreboard.brief()));
        }
    }
}
