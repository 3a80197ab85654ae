//! `fivefold replay`.

use std::path::PathBuf;

use anyhow::{Result, bail};

use super::output::print;
use crate::tools::arena::{self, Entrant};

/// Send an engine one game of a match's log again, to reproduce a crash or a bad move
#[derive(clap::Args)]
pub(super) struct Options {
    /// A file that `fivefold match --log` wrote
    log: PathBuf,
    /// The game's number
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    game: u64,
    /// The engine's path or quoted command line, and its dir=FOLDER if it has one
    #[arg(long, value_names = ["CMD", "KEY=VALUE"], num_args = 1.., required = true)]
    engine: Vec<String>,
    /// The engine of the log whose part it takes [default: the one of the same name]
    #[arg(long = "as", value_name = "NAME")]
    name: Option<String>,
}

impl Options {
    pub(super) fn run(&self) -> Result<()> {
        let entrant = Entrant::new(&self.engine[0], &self.engine[1..], &Default::default())?;
        let show = |line: &str| drop(print(line));
        match arena::replay(&self.log, self.game, self.name.as_deref(), &entrant, show)? {
            Some(what) => bail!("{} {what}", entrant.name),
            None => print("Every reply is the same as in the log."),
        }
    }
}
