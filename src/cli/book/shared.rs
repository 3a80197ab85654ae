//! What several of the book's commands take.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::value_parser;

use crate::book::{Book, Day, GameFilter, Workers};
use crate::cli::options::{Threads, bytes};
use crate::cli::output::{note, stop_on_interrupt};
use crate::cli::position::{PositionOptions, Side};
use crate::game::{Board, Size};
use crate::tools::arena::Shard;

/// The limits of `grow` and `prove`.
#[derive(clap::Args)]
pub(super) struct WorkOptions {
    /// Stop after this time [default: at Ctrl-C]
    #[arg(long, value_name = "N")]
    time_ms: Option<u64>,
    /// The nodes of each search that scores the moves of a position
    #[arg(long, value_name = "N", default_value_t = 500_000, value_parser = value_parser!(u64).range(1..))]
    nodes: u64,
    #[command(flatten)]
    threads: Threads,
    /// The most memory for each thread, at least 64
    #[arg(long, value_name = "N", default_value_t = 512, value_parser = value_parser!(u64).range(64..))]
    memory_mb: u64,
    /// Do only part K of N. `book import` adds up the books of the parts
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
}

impl WorkOptions {
    /// Opens or makes the book. Shards start side by side, so each makes their folder if need be.
    pub(super) fn open(&self, path: &Path) -> Result<Book> {
        if self.shard.is_some()
            && let Some(folder) = path.parent()
        {
            std::fs::create_dir_all(folder)
                .with_context(|| format!("cannot make the folder {}", folder.display()))?;
        }
        Ok(Book::open_or_create(path)?)
    }

    /// Runs a task, which Ctrl-C and the time limit stop.
    pub(super) fn run<T>(&self, task: impl FnOnce(Workers) -> Result<T>) -> Result<T> {
        let stop = stop_on_interrupt()?;
        if let Some(time) = self.time_ms.map(Duration::from_millis) {
            let stop = stop.clone();
            std::thread::Builder::new().spawn(move || {
                std::thread::sleep(time);
                stop.raise();
            })?;
        }
        let holds = self.shard.map(|shard| move |number| shard.holds(number));
        let shard = holds.as_ref().map(|holds| holds as _);
        task(Workers {
            threads: self.threads.count(),
            memory: bytes(self.memory_mb),
            nodes: self.nodes,
            shard,
            stop: &stop,
        })
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Which games")]
pub(super) struct FilterOptions {
    /// A player's name, or a part of it
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// The colour that this player had, after all swaps
    #[arg(long, alias = "color", requires = "player", ignore_case = true)]
    colour: Option<Side>,
    /// A part of the event's name
    #[arg(long, value_name = "NAME")]
    event: Option<String>,
    /// The first year, month or day, such as 2020 or 2020-05-31
    #[arg(long, value_name = "DATE")]
    from: Option<Day>,
    /// The last one
    #[arg(long, value_name = "DATE")]
    to: Option<Day>,
}

impl FilterOptions {
    pub(super) fn filter(&self) -> GameFilter {
        let (player, event) = (self.player.clone(), self.event.clone());
        GameFilter {
            player,
            colour: self.colour.map(Side::stone),
            event,
            from: self.from,
            to: self.to,
        }
    }
}

/// The position that is named, or else the empty board.
pub(super) fn board(options: &PositionOptions) -> Result<Board> {
    if options.is_given() {
        return options.board(options.open()?);
    }
    Ok(Board::new(options.input.setting.size(), options.input.setting.rule()))
}

/// Says so if the book has nothing under the board's rule and size, but something under others.
pub(super) fn hint_at_other_rules(book: &Book, board: &Board) -> Result<()> {
    let held = book.rules_and_sizes()?;
    let sides = |size: Size| (size.area(), size.width().max(size.height()));
    if !held.is_empty()
        && !held
            .iter()
            .any(|&(rule, size)| rule == board.rule() && sides(size) == sides(board.size()))
    {
        let held: Vec<_> =
            held.iter().map(|(rule, size)| format!("--rule {rule} --size {size}")).collect();
        note(format_args!(
            "The book has no {} {}. It has positions for {}.",
            board.rule(),
            board.size(),
            held.join(", and ")
        ));
    }
    Ok(())
}
