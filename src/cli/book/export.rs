//! `fivefold book export`.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::shared::{board, hint_at_other_rules};
use crate::book::{Book, ExportFormat};
use crate::cli::destination;
use crate::cli::output::{note, print, spinner};
use crate::cli::position::PositionOptions;

/// Write a position and all that follows it as SGF, RenLib or Rapfi's database
#[derive(clap::Args)]
pub(super) struct Export {
    /// sgf, lib or db [default: as the name of --out ends, and sgf on stdout]
    #[arg(long, value_name = "FORMAT", value_parser = format)]
    to: Option<ExportFormat>,
    /// Write to this file and not to stdout
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    position: PositionOptions,
}

fn format(name: &str) -> Result<ExportFormat, &'static str> {
    ExportFormat::named(name).ok_or("use sgf, lib or db")
}

impl Export {
    pub(super) fn run(&self, path: &Path) -> Result<()> {
        let out = self.out.as_deref().filter(|&out| out != Path::new("-"));
        let format = self.to.or(out.map_or(Some(ExportFormat::Sgf), ExportFormat::of_path));
        let format = format.context("name the format with --to sgf, lib or db")?;
        if let Some(out) = out {
            ensure!(!Book::is_sqlites(out), "{} is a book, so it is left alone", out.display());
            destination::check(out, self.position.input.file())?;
        }
        let (book, root, setting) =
            (Book::open(path)?, board(&self.position)?, self.position.input.setting);
        let is_whole =
            !self.position.is_given() && setting.rule.is_none() && setting.size.is_none();
        let bar = spinner("reading");
        let exported = if is_whole && format == ExportFormat::Db {
            book.export_all()
        } else {
            hint_at_other_rules(&book, &root).and_then(|()| book.export(&root, format))
        };
        bar.finish_and_clear();
        let exported = exported?;
        exported.notes.iter().for_each(note);
        let Some(out) = out else { return Ok(std::io::stdout().write_all(&exported.bytes)?) };
        destination::replace(out, &exported.bytes)?;
        let (written, held) = (exported.positions, book.position_count()?);
        print(format_args!(
            "Wrote {written} position(s) to {}. The book has {held}.",
            out.display()
        ))
    }
}
