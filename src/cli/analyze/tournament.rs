//! `fivefold analyze --all-games`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::json;

use crate::book::Book;
use crate::cli::destination::{self, is_input, replace};
use crate::cli::input::Input;
use crate::cli::output::{note, print, stop_on_interrupt};
use crate::cli::position::warn;
use crate::record::files_in;
use crate::task::{Budget, Runner, Tournament, TournamentRequest};
use crate::util::progress;
use crate::util::text::one_line;

/// The text lists so many of the worst moments.
const MOMENTS_SHOWN: usize = 5;

#[derive(clap::Args)]
#[command(next_help_heading = "For a tournament")]
pub(super) struct TournamentOptions {
    /// Review every game of the files and folders. A run that was stopped goes on where it was
    #[arg(long, requires = "input")]
    #[arg(conflicts_with_all = ["lines", "only", "avoid", "stats", "static_scores", "balance", "after", "game", "side", "batch", "sgf", "svg"])]
    pub(super) all_games: bool,
    /// Write one HTML page with the players and the worst moments
    #[arg(long, value_name = "FILE", requires = "all_games")]
    report: Option<PathBuf>,
    /// Write the proved wins that were missed, as problems in SGF
    #[arg(long, value_name = "FILE", requires = "all_games")]
    puzzles: Option<PathBuf>,
    /// Further files and folders
    #[arg(value_name = "PATH", index = 2, requires = "all_games")]
    more: Vec<PathBuf>,
}

impl TournamentOptions {
    pub(super) fn run(
        &self,
        runner: impl FnOnce() -> Result<Runner>,
        input: &Input,
        budget: Budget,
        opening_moves: Option<usize>,
        json: bool,
    ) -> Result<()> {
        self.check_destinations(input)?;
        let mut games = input.games(input.reader(), &self.more)?;
        warn(&games.warnings);
        if let Some(rule) = input.setting.rule {
            games.trees.iter_mut().for_each(|tree| tree.set_rule(rule));
        }
        let mut runner = runner()?;
        if runner.book().is_none() {
            runner = runner.with_journal(journal().map_err(cannot_resume).ok());
        }
        let request =
            TournamentRequest { trees: &games.trees, budget, opening_moves, rows: input.rows() };
        let (stop, bar) = (stop_on_interrupt()?, progress::bar(games.trees.len() as u64));
        bar.set_message("games, Ctrl-C stops");
        let all = runner.tournament(&request, &stop, |all| bar.set_position(all.done() as u64));
        bar.finish_and_clear();
        let all = all?;
        for (game, reason) in &all.skipped {
            warn(&[format!("game {} is skipped: {reason}", game + 1)]);
        }
        ensure!(all.skipped.len() < all.trees.len(), "no game can be reviewed");
        // Each result is delivered even if another cannot be.
        let mut delivered = runner.finish();
        if runner.book().is_none() {
            delivered.unwrap_or_else(cannot_resume);
            delivered = Ok(());
        }
        if let Some(path) = &self.report {
            delivered =
                delivered.and(all.to_html().and_then(|page| replace(path, page.as_bytes())));
        }
        if let Some(path) = &self.puzzles {
            let puzzles = all.puzzles();
            delivered = delivered.and(replace(path, puzzles.concat().as_bytes()));
            if puzzles.is_empty() {
                note(format_args!("No proved win was missed, so {} is empty.", path.display()));
            }
        }
        delivered.and(print(if json { json!(all.to_json()).to_string() } else { to_text(&all) }))
    }

    fn check_destinations(&self, input: &Input) -> Result<()> {
        let same = self.report.is_some() && self.report == self.puzzles;
        ensure!(!same, "--report and --puzzles name the same file");
        let inputs: Vec<_> =
            input.file().map(Path::to_owned).into_iter().chain(self.more.clone()).collect();
        let inputs = files_in(&inputs)?;
        self.report.iter().chain(&self.puzzles).try_for_each(|path| {
            ensure!(!Book::is_sqlites(path), "{} is a book, so it is left alone", path.display());
            let read = inputs.iter().find(|file| is_input(path, &file.path));
            destination::check(path, read.map(|file| &*file.path))
        })
    }
}

fn cannot_resume(cause: anyhow::Error) {
    warn(&[format!("this review cannot resume: {cause:#}")]);
}

/// Holds the finished reviews where no book is named. Deleting it loses nothing but time.
fn journal() -> Result<Book> {
    let folder = std::env::var_os("FIVEFOLD_CACHE").map(PathBuf::from);
    let folder = folder.or_else(|| Some(dirs::cache_dir()?.join("fivefold")));
    let folder = folder.context("there is no folder for caches, so set FIVEFOLD_CACHE")?;
    std::fs::create_dir_all(&folder)
        .with_context(|| format!("cannot make {}", folder.display()))?;
    Ok(Book::open_or_create(folder.join("reviews.book"))?)
}

fn to_text(all: &Tournament) -> String {
    let players = all.players();
    let width = players.iter().map(|(name, _)| name.chars().count()).fold(6, usize::max).min(40);
    let mut lines = vec![format!(
        "{:<width$}  games  moves  accuracy  inaccuracies  mistakes  blunders  missed wins",
        "player"
    )];
    for (name, tally) in &players {
        let (games, moves, accuracy, [a, b, c, d]) =
            (tally.games, tally.moves, tally.accuracy(), tally.faults);
        lines.push(format!(
            "{name:<width$.width$} {games:>6} {moves:>6} {accuracy:>9.1} {a:>13} {b:>9} {c:>9} {d:>12}"
        ));
    }
    lines.push(String::new());
    for (game, moment) in all.worst().into_iter().take(MOMENTS_SHOWN) {
        lines.push(one_line(&format!("{}: {}", all.title(game), moment.remark)));
    }
    let mut count = format!("{} of {} game(s) are reviewed", all.reviews.len(), all.trees.len());
    if all.resumed > 0 {
        count += &format!(", {} of them by an earlier run", all.resumed);
    }
    lines.push(
        count + if all.is_complete() { "." } else { ". The same command goes on from here." },
    );
    lines.join("\n")
}
