//! `fivefold rate`.

use std::path::PathBuf;

use anyhow::Result;

use super::input::CodePage;
use super::output::print_text_or_json;
use super::position::warn;
use crate::record::Reader;
use crate::tools::arena::rating::{Anchor, Games, PGN_START, RatingList};
use crate::util::save::{Otherwise, Ours, save};

/// Fit one rating list to match folders and game records
#[derive(clap::Args)]
pub(super) struct Options {
    /// Match folders, records, or folders that hold either
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Give this engine this rating [default: the mean is 0]
    #[arg(long, value_name = "NAME=ELO")]
    anchor: Vec<Anchor>,
    /// Also write the results for Ordo or BayesElo
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    #[command(flatten)]
    encoding: CodePage,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
}

impl Options {
    pub(super) fn run(&self) -> Result<()> {
        let games = Games::read(&self.paths, Reader::new().code_page(self.encoding.code_page))?;
        warn(&games.warnings);
        let list = RatingList::new(&games, &self.anchor)?;
        if let Some(path) = &self.pgn {
            save(path, games.to_pgn().as_bytes(), Ours::Marked(PGN_START), Otherwise::Refuse)?;
        }
        print_text_or_json(&list, self.json)
    }
}
