//! `fivefold book check`.

use std::path::Path;

use anyhow::Result;
use serde_json::json;

use crate::book::{Book, move_string};
use crate::cli::options::{RowOptions, Threads, bytes};
use crate::cli::output::{print, spinner};

/// Check the file, and have the independent checker verify every proof in it
#[derive(clap::Args)]
pub(super) struct Check {
    #[command(flatten)]
    threads: Threads,
    /// The most memory to use, at least 64
    #[arg(long, value_name = "N", default_value_t = 1024, value_parser = clap::value_parser!(u64).range(64..))]
    memory_mb: u64,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rows: RowOptions,
}

impl Check {
    pub(super) fn run(&self, path: &Path) -> Result<()> {
        let (book, rows, bar) = (Book::open(path)?, self.rows.rows, spinner("checking"));
        let progress = |proved| bar.set_message(format!("{proved} proved positions checked"));
        let checked = book.check_all(self.threads.count(), bytes(self.memory_mb), rows, &progress);
        bar.finish_and_clear();
        let checked = checked?;
        if self.json {
            let earliest = checked.earliest.map(|(board, winner)| {
                let (rule, size) = (board.rule().name(), board.size().to_string());
                json!({ "moves": move_string(&board, rows), "rule": rule, "size": size, "winner": winner.name() })
            });
            return print(json!({
                "positions": checked.positions,
                "proved": checked.proved,
                "claimed": checked.claimed,
                "replies_checked": checked.replies,
                "earliest": earliest,
            }));
        }
        print(format_args!(
            "The book is sound. Of {} position(s), {} are proved, and the checker accepted them after playing out {} replies.",
            checked.positions, checked.proved, checked.replies
        ))?;
        if let Some((board, winner)) = checked.earliest {
            let place = match move_string(&board, rows) {
                moves if moves.is_empty() => "from the empty board".to_owned(),
                moves => format!("after {moves}"),
            };
            print(format_args!(
                "The earliest: {winner} wins {} {} {place}.",
                board.rule(),
                board.size()
            ))?;
        }
        if checked.claimed > 0 {
            print(format_args!(
                "{} result(s) are only claimed, and cannot be checked.",
                checked.claimed
            ))?;
        }
        Ok(())
    }
}
