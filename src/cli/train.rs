//! `fivefold train`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, ensure};

use super::options::Threads;
use crate::engine::nnue::Network;
use crate::tools::train::{Training, games};
use crate::util::files::write_atomically;

/// Train a network on self-play games
#[derive(clap::Args)]
pub(super) struct Options {
    /// Files of self-play games, or folders that hold them
    #[arg(value_name = "GAMES", default_value = "training")]
    games: Vec<PathBuf>,
    /// Where to write the network
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// A network to go on from, in place of random weights: a file, or `built-in`
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Passes over the games
    #[arg(long, value_name = "N", default_value_t = 6, value_parser = clap::value_parser!(u32).range(1..))]
    epochs: u32,
    /// The highest learning rate
    #[arg(long, default_value_t = 0.005)]
    rate: f32,
    /// Sets the first weights and the order of the games
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    threads: Threads,
}

impl Options {
    pub(super) fn run(&self) -> anyhow::Result<()> {
        let cannot_write = || format!("cannot write {}", self.out.display());
        ensure!(self.rate > 0.0 && self.rate <= 1.0, "--rate must be above 0 and at most 1");
        // Find a bad destination now, and not after the work.
        ensure!(!self.out.is_dir(), "{}: it is a folder", cannot_write());
        let destination = std::path::absolute(&self.out).with_context(cannot_write)?;
        destination.parent().map(tempfile::tempfile_in).transpose().with_context(cannot_write)?;

        let training = Training {
            epochs: self.epochs,
            rate: self.rate,
            seed: self.seed,
            threads: self.threads.count(),
        };
        let read = |name| Network::named(name).with_context(|| name.display().to_string());
        let start = self.from.as_deref().map(read).transpose()?;
        let network = training.run(start, &games::load(&self.games)?, |report| {
            // Nobody listening is no reason to lose the network.
            let _ = writeln!(std::io::stdout(), "{report}");
        })?;
        write_atomically(&self.out, &network.into_bytes()).with_context(cannot_write)
    }
}
