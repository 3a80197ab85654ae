//! `fivefold book import`.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use serde_json::json;

use crate::book::{Book, Importer};
use crate::cli::options::{GameOptions, RowOptions};
use crate::cli::output::{note, print, spinner};
use crate::cli::position::warn;
use crate::record::Reader;

/// Add records of any format, Rapfi databases, match folders and other books
#[derive(clap::Args)]
pub(super) struct Import {
    /// Files and folders (- reads a record from stdin)
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten, next_help_heading = "For records that do not say")]
    setting: GameOptions,
    #[command(flatten)]
    rows: RowOptions,
}

impl Import {
    pub(super) fn run(&self, path: &Path) -> Result<()> {
        for file in &self.files {
            ensure!(file.exists() || file == Path::new("-"), "there is no file {}", file.display());
        }
        let book = Book::open_or_create(path)?;
        let reader =
            Reader::new().fallback_rule(self.setting.rule).fallback_size(self.setting.size);
        let bar = spinner("reading");
        let progress = |count| bar.set_message(format!("{count} new positions"));
        let mut importer = Importer::new(&book, reader.rows(self.rows.rows), &progress);
        let added = self.files.iter().try_for_each(|file| importer.add(file));
        bar.finish_and_clear();
        let report = importer.report;
        warn(&report.warnings);
        report.failures.iter().for_each(|failure| note(format_args!("error: {failure}")));
        added?;
        let positions = book.position_count()?;
        if self.json {
            print(json!({
                "files": report.files,
                "new_positions": report.new_positions,
                "new_games": report.new_games,
                "known_games": report.known_games,
                "positions": positions,
            }))?;
        } else {
            print(format_args!(
                "{} file(s) added {} position(s) and {} game(s). The book has {positions} position(s).",
                report.files, report.new_positions, report.new_games
            ))?;
            if report.known_games > 0 {
                print(format_args!("{} game(s) had been counted before.", report.known_games))?;
            }
            if report.without_rule > 0 {
                let count = report.without_rule;
                print(format_args!(
                    "{count} record(s) state no rule and went in as freestyle: --rule names another."
                ))?;
            }
        }
        ensure!(
            report.failures.is_empty(),
            "{} file(s) could not be imported",
            report.failures.len()
        );
        Ok(())
    }
}
