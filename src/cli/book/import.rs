//! `fivefold book import`.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use serde_json::json;

use crate::book::{Book, Files, Imported, Importer};
use crate::cli::input::CodePage;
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
    #[command(flatten)]
    encoding: CodePage,
}

impl Import {
    pub(super) fn run(&self, path: &Path) -> Result<()> {
        for file in &self.files {
            ensure!(file.exists() || file == Path::new("-"), "there is no file {}", file.display());
        }
        let GameOptions { rule, default_rule, size } = self.setting;
        let reader = Reader::new().fallback_rule(rule).usual_rule(default_rule).fallback_size(size);
        let reader = reader.rows(self.rows.rows).code_page(self.encoding.code_page);
        let bar = spinner("reading");
        let inputs = self.files.iter().map(|path| Files::list(path)).collect::<Result<Vec<_>>>()?;
        if rule.or(default_rule).is_none()
            && let Some(file) = inputs.iter().find_map(|files| files.first_without_rule(&reader))
        {
            bar.finish_and_clear();
            bail!(
                "{} states no rule, so nothing is imported: name one with --rule or FIVEFOLD_RULE",
                file.display()
            );
        }
        let book = Book::open_or_create(path)?;
        let progress = |so_far: &Imported| {
            bar.set_message(format!(
                "{} new positions, {} new games",
                so_far.new_positions, so_far.new_games
            ));
        };
        let mut importer = Importer::new(&book, reader, &progress);
        importer.code_page = self.encoding.code_page;
        let added = inputs.iter().try_for_each(|files| importer.add(files));
        bar.finish_and_clear();
        let report = importer.report;
        warn(&report.warnings);
        report.failures.iter().for_each(|failure| note(format_args!("error: {failure}")));
        added?;
        let (positions, games) = (book.position_count()?, book.games_held()?);
        if self.json {
            print(json!({
                "files": report.files,
                "new_positions": report.new_positions,
                "new_games": report.new_games,
                "known_games": report.known_games,
                "corrections": report.corrections,
                "positions": positions,
                "games": games,
            }))?;
        } else {
            print(format_args!(
                "{} file(s) added {} position(s) and {} game(s). The book has {positions} position(s) and {games} game(s).",
                report.files, report.new_positions, report.new_games
            ))?;
            if report.known_games > 0 {
                print(format_args!("{} game(s) had been counted before.", report.known_games))?;
            }
            if report.corrections > 0 {
                print(format_args!(
                    "{} text(s) and value(s) are taken out, because their files no longer give them.",
                    report.corrections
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
