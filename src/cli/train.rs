//! `fivefold train`.

use std::fmt::Display;
use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, ensure};

use super::destination;
use super::options::Threads;
use crate::engine::nnue::layout::Dimensions;
use crate::engine::nnue::{Model, Network};
use crate::tools::train::{Corpus, Training, games_file, validate};

/// Train a network on self-play games
#[derive(clap::Args)]
pub(super) struct Options {
    /// Files of self-play games, or folders that hold them
    #[arg(value_name = "GAMES", default_value = "training")]
    games: Vec<PathBuf>,
    /// Where to write the network. What was there is kept as FILE.N.bak
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// A network to go on from, in place of random weights: a file, or `built-in`
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Games that are not learned from. The old and the new network are judged by their searches, which should be deep
    #[arg(long, value_name = "GAMES")]
    validation: Vec<PathBuf>,
    /// Passes over the games
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = clap::value_parser!(u32).range(1..))]
    epochs: u32,
    /// Learn from this many of the games at most
    #[arg(long, value_name = "N")]
    most_games: Option<NonZeroUsize>,
    /// The highest learning rate
    #[arg(long, default_value_t = 0.005)]
    rate: f32,
    /// Sets the first weights and the order of the games
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    shape: ShapeOptions,
}

#[derive(clap::Args)]
#[command(
    next_help_heading = "The network's shape (by default that of --from, or of the built-in one)"
)]
struct ShapeOptions {
    /// The features of a cell, in each side's view
    #[arg(long, value_name = "N")]
    channels: Option<usize>,
    /// The units of a region, in each side's view; 0 for no regions
    #[arg(long, value_name = "N")]
    region_units: Option<usize>,
    /// Half the side of a region: 3, 4 or 5
    #[arg(long, value_name = "N")]
    block_side: Option<usize>,
    /// The units of the head's first layer
    #[arg(long, value_name = "N")]
    first: Option<usize>,
    /// The units of its second layer
    #[arg(long, value_name = "N")]
    second: Option<usize>,
    /// How often the cells that make a three or a four pass messages along their lines; 0 for never
    #[arg(long, value_name = "N")]
    link_layers: Option<usize>,
}

impl ShapeOptions {
    fn dimensions(&self, usual: Dimensions) -> anyhow::Result<Dimensions> {
        let asked = [
            self.channels,
            self.region_units,
            self.block_side,
            self.first,
            self.second,
            self.link_layers,
        ];
        let numbers = std::array::from_fn(|place| asked[place].unwrap_or(usual.numbers()[place]));
        Dimensions::from_numbers(numbers).with_context(|| {
            format!(
                "a width must be from 1 to {}, --block-side from 3 to 5, and --link-layers at most {}",
                Dimensions::MAX_WIDTH, Dimensions::MAX_LINK_LAYERS
            )
        })
    }
}

impl Options {
    pub(super) fn run(&self) -> anyhow::Result<()> {
        let cannot_write = || format!("cannot write {}", self.out.display());
        ensure!(self.rate > 0.0 && self.rate <= 1.0, "--rate must be above 0 and at most 1");
        // Find a bad destination now, and not after the work.
        destination::check(&self.out, None)?;
        ensure!(
            !games_file::is_games_file(&self.out),
            "{}: it holds self-play games",
            cannot_write()
        );

        let read = |name| Network::named(name).with_context(|| name.display().to_string());
        let start = self.from.as_deref().map(read).transpose()?;
        // The hand-made evaluation is far too narrow to learn in.
        let usual = match &start {
            Some(start) if *start != Network::handmade() => start.dimensions,
            _ => Network::built_in().dimensions,
        };
        let training = Training {
            dimensions: self.shape.dimensions(usual)?,
            epochs: self.epochs,
            rate: self.rate,
            seed: self.seed,
            threads: self.threads.count(),
            most_games: self.most_games.map(NonZeroUsize::get),
        };
        let (games, validation) = (Corpus::open(&self.games)?, Corpus::open(&self.validation)?);
        let (network, saturated) = training.run(start.as_ref(), &games, |report| say(report))?;
        for (part, count) in saturated {
            eprintln!(
                "warning: {count} weights of {part:?} are too large for the file, and were clamped"
            );
        }
        destination::replace(&self.out, &network.to_bytes())?;
        if !self.validation.is_empty() {
            let names = &["old", "new"][usize::from(start.is_none())..];
            let models = Vec::from_iter(start.into_iter().chain([network]).map(Model::new));
            for verdict in validate(&models, &validation)? {
                say(format_args!("validation, {} network | {verdict}", names[verdict.network]));
            }
        }
        Ok(())
    }
}

/// Nobody listening is no reason to lose the network.
fn say(line: impl Display) {
    let _ = writeln!(std::io::stdout(), "{line}");
}
