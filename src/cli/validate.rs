//! `fivefold validate`.

use std::io::Write;
use std::path::PathBuf;

use super::options::model;
use crate::tools::train::{Corpus, validate};

/// Compare networks by how well they predict the searches of self-play games
#[derive(clap::Args)]
pub(super) struct Options {
    /// Files or folders of games that none of the networks has learned from
    #[arg(value_name = "GAMES", required = true)]
    games: Vec<PathBuf>,
    /// A network file, `built-in` or `none`. Repeat it to compare others with the first
    #[arg(long, value_name = "FILE", default_value = "built-in")]
    network: Vec<PathBuf>,
}

impl Options {
    pub(super) fn run(&self) -> anyhow::Result<()> {
        let models = self.network.iter().map(|name| model(name)).collect::<Result<Vec<_>, _>>()?;
        for verdict in validate(&models, &Corpus::open(&self.games)?)? {
            writeln!(std::io::stdout(), "{} | {verdict}", self.network[verdict.network].display())?;
        }
        Ok(())
    }
}
