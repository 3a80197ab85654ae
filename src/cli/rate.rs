//! `fivefold rate`.

use std::path::PathBuf;

use anyhow::Result;

use super::derived;
use super::output::print_text_or_json;
use crate::tools::arena::rating::{Anchor, Games, PGN_START, RatingList};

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
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
}

impl Options {
    pub(super) fn run(&self) -> Result<()> {
        let games = Games::read(&self.paths)?;
        let list = RatingList::new(&games, &self.anchor)?;
        if let Some(path) = &self.pgn {
            derived::save(path, PGN_START, &games.to_pgn())?;
        }
        print_text_or_json(&list, self.json)
    }
}
