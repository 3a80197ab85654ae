//! The commands that measure and improve the engine itself.

mod bench;
mod selfplay;
mod train;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Context;

use crate::engine::nnue::Model;
use crate::game::{Rule, Size};
use crate::tools::train::Mix;
use crate::util::cores;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Search fixed positions in every rule, and print the speed and a node-count signature
    Bench(bench::Args),
    /// Let the engine play itself, and store the games for training
    Selfplay(Box<selfplay::Args>),
    /// Train a network on self-play games
    Train(train::Args),
}

impl Command {
    pub(super) fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Bench(args) => bench::run(&args),
            Self::Selfplay(args) => selfplay::run(&args),
            Self::Train(args) => train::run(&args),
        }
    }
}

/// Which games the engine plays against itself.
#[derive(clap::Args)]
struct MixOptions {
    /// The rules to draw from, such as freestyle,renju; name one twice to draw it twice as often
    #[arg(long, value_delimiter = ',', default_value = "freestyle")]
    rule: Vec<Rule>,
    /// The board sizes to draw from, such as 15,15,20
    #[arg(long, value_name = "N", value_delimiter = ',', default_value = "15")]
    size: Vec<Size>,
    /// A network file, `built-in`, or `none` for the hand-made evaluation
    #[arg(long, value_name = "FILE", default_value = "built-in")]
    network: PathBuf,
    /// The same seed gives the same games; give each machine its own
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

impl MixOptions {
    fn mix(&self) -> Mix {
        Mix { rules: self.rule.clone(), sizes: self.size.clone() }
    }
}

#[derive(clap::Args)]
struct Threads {
    /// Threads to work on [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Threads {
    fn count(&self) -> usize {
        self.threads.map_or_else(cores, usize::from)
    }
}

fn model(name: &Path) -> anyhow::Result<Arc<Model>> {
    Model::named(name).with_context(|| name.display().to_string())
}
