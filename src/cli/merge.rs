//! `fivefold merge`.

use std::path::PathBuf;

use anyhow::Result;

use super::matches::print_summary;
use crate::tools::arena;

/// Add up the folders of a match's shards, or show the score in one folder
#[derive(clap::Args)]
pub(super) struct Options {
    /// Folders that `fivefold match --out` wrote
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,
    /// Also copy the records and results into this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
}

impl Options {
    pub(super) fn run(&self) -> Result<()> {
        print_summary(&arena::merge(&self.folders, self.out.as_deref())?, self.json)
    }
}
