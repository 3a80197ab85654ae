//! `fivefold merge`.

use std::path::PathBuf;

use anyhow::Result;

use super::output::print_text_or_json;
use crate::tools::arena;

/// Add up the folders of a match's shards, or show the score in one folder
#[derive(clap::Args)]
pub(super) struct Options {
    /// Folders that `fivefold match --out` or `fivefold tune --out` wrote
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,
    /// Also copy the records and results into this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Also write one HTML page with the tables, the curves and the games
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
}

impl Options {
    pub(super) fn run(&self) -> Result<()> {
        let summary = arena::merge(&self.folders, self.out.as_deref())?;
        if let Some(path) = &self.report {
            arena::save_report(path, &self.folders)?;
        }
        print_text_or_json(&summary, self.json)
    }
}
