//! `fivefold convert`.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::options::GameOptions;
use super::output::{note, write_output};
use crate::game::Rows;
use crate::record::{Reader, Record};

/// Convert game records between psq, SGF and move strings
#[derive(clap::Args)]
pub(super) struct Options {
    /// A psq, rec or SGF file, or a list of move strings or openings; - reads stdin
    file: PathBuf,
    /// The format to write
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Format,
    /// Write to this file and not to stdout. An existing folder gets one file a game
    #[arg(long, value_name = "PATH")]
    out: Option<PathBuf>,
    /// Where row 1 is in the move strings that are read
    #[arg(long, value_name = "EDGE", default_value = "top")]
    read_rows: Rows,
    /// Where row 1 is in the move strings that are written
    #[arg(long, value_name = "EDGE", default_value = "top")]
    write_rows: Rows,
    #[command(flatten, next_help_heading = "For records that do not say")]
    game: GameOptions,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// One line a game, such as h8i9j12
    Moves,
    /// Piskvork's format
    Psq,
    /// The Smart Game Format
    Sgf,
}

impl Options {
    pub(super) fn run(&self) -> Result<()> {
        let reader = Reader::new().fallback_rule(self.game.rule).fallback_size(self.game.size);
        let records = reader.rows(self.read_rows).read_file(&self.file)?;
        match self.out.as_deref() {
            Some(folder) if folder.is_dir() => self.write_each(&records, folder),
            Some(out) if is_same_file(out, &self.file) => {
                bail!("--out is the input file, and converting in place could lose part of it")
            }
            out => {
                if self.to == Format::Psq && records.len() > 1 && out.is_some() {
                    note(
                        "Piskvork reads only a file's first game: --out FOLDER writes one file a game.",
                    );
                }
                write_output(out, &records.iter().map(|r| self.text(r)).collect::<String>())
            }
        }
    }

    fn write_each(&self, records: &[Record], folder: &Path) -> Result<()> {
        let stem = self.file.file_stem().filter(|&stem| stem != "-").unwrap_or("game".as_ref());
        let extension = match self.to {
            Format::Moves => "txt",
            Format::Psq => "psq",
            Format::Sgf => "sgf",
        };
        let digits = records.len().to_string().len();
        let paths = (1..=records.len())
            .map(|number| folder.join(format!("{}-{number:0digits$}.{extension}", stem.display())));
        for path in paths.clone() {
            ensure!(!path.exists(), "{} exists already, so nothing was written", path.display());
        }
        paths
            .zip(records)
            .try_for_each(|(path, record)| write_output(Some(&path), &self.text(record)))
    }

    fn text(&self, record: &Record) -> String {
        match self.to {
            Format::Moves => record.to_moves_counting(self.write_rows) + "\n",
            Format::Psq => record.to_psq(),
            Format::Sgf => record.to_sgf(),
        }
    }
}

fn is_same_file(a: &Path, b: &Path) -> bool {
    a.is_file() && a.canonicalize().is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
}
