//! The lab commands: matches, openings and records.

mod convert;
mod engines;
mod matches;
mod openings;

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};

use crate::util::files::write_atomically;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Play Gomocup engines against each other
    Match(Box<matches::MatchOptions>),
    /// Add up the folders of a match's shards, or show the score in one folder
    Merge(matches::MergeOptions),
    /// Generate balanced openings
    Openings(openings::Options),
    /// Convert game records between psq, SGF and move strings
    Convert(convert::Options),
}

impl Command {
    pub(super) fn run(self) -> Result<()> {
        match self {
            Self::Match(options) => options.run(),
            Self::Merge(options) => options.run(),
            Self::Openings(options) => options.run(),
            Self::Convert(options) => options.run(),
        }
    }
}

/// Writes a command's output to a file, or to stdout when there is none or it is `-`.
fn write_output(out: Option<&Path>, text: &str) -> Result<()> {
    match out.filter(|&path| path != Path::new("-")) {
        Some(path) => write_atomically(path, text.as_bytes())
            .with_context(|| format!("cannot write {}", path.display())),
        None => Ok(std::io::stdout().write_all(text.as_bytes())?),
    }
}

/// Says something on stderr. If nobody listens any more, the work goes on.
fn note(text: impl std::fmt::Display) {
    writeln!(std::io::stderr(), "{text}").ok();
}
