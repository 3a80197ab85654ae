//! Fits a network to self-play games.

use std::collections::BTreeMap;
use std::fmt;

use anyhow::{Result, ensure};
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::game::PlayedGame;
use super::labels::Place;
use super::loss::Losses;
use super::optimiser::{Optimiser, Step};
use super::passes::Passes;
use super::quantise::{export, import};
use super::samples::{Sample, samples};
use super::workers::{on_threads, shares};
use crate::engine::nnue::Network;
use crate::engine::nnue::layout::{Dimensions, Part};
use crate::engine::nnue::network::variant;
use crate::game::Stone;
use crate::util::progress;

const BATCH: usize = 2048;
/// The positions that are in memory at one time.
const SAMPLES_AT_ONCE: usize = 32 * BATCH;
/// The labels of one game that stay together in the shuffle, and so share one replay of it.
const LABELS_IN_HAND: usize = 16;
/// One game in this many is held out, chosen by its moves so that it stays out in later rounds.
const HOLD_OUT_EVERY: usize = 50;

pub(crate) struct Training {
    pub(crate) dimensions: Dimensions,
    pub(crate) epochs: u32,
    pub(crate) rate: f32,
    pub(crate) seed: u64,
    pub(crate) threads: usize,
}

pub(crate) struct EpochReport {
    epoch: u32,
    training: Losses,
    held_out: Losses,
}

impl fmt::Display for EpochReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "epoch {:>2} | training: {} | held out: {}",
            self.epoch, self.training, self.held_out
        )
    }
}

/// A label: its game's place in a list, and its own in the game.
type Pick = (u32, Place);

impl Training {
    /// Goes on from `start` if there is one, and otherwise from random weights.
    /// Also returns how many weights of each part were too large for the network's integers.
    pub(crate) fn run(
        &self,
        start: Option<&Network>,
        games: &[PlayedGame],
        report: impl FnMut(&EpochReport),
    ) -> Result<(Network, BTreeMap<Part, usize>)> {
        let mut network = self.fit(import(start, self.dimensions, self.seed), games, report)?;
        let variants =
            games.iter().flat_map(|game| Stone::BOTH.map(|side| variant(game.rule, side)));
        network.trained = variants.fold(0, |bits, variant| bits | 1 << variant);
        Ok(export(&network, self.dimensions))
    }

    pub(super) fn fit(
        &self,
        start: Network<f32>,
        games: &[PlayedGame],
        mut report: impl FnMut(&EpochReport),
    ) -> Result<Network<f32>> {
        ensure!(games.len() >= 2, "training needs at least two games, and found {}", games.len());
        let mut games: Vec<_> = games.iter().collect();
        games.sort_by_cached_key(|game| game.fingerprint());
        let (held_out, training) = games.split_at(games.len().div_ceil(HOLD_OUT_EVERY));
        let mut rng = ChaCha8Rng::seed_from_u64(self.seed);
        let held_out = self.samples_of(held_out, &mut draw(held_out, &mut rng));

        let mut passes = Passes::new(self.threads, start.dimensions);
        let mut optimiser = Optimiser::new(start);
        let bar = progress::bar(0);
        for epoch in 1..=self.epochs {
            let (mut losses, mut picks) = (Losses::default(), draw(training, &mut rng));
            bar.set_length(picks.len() as u64 * u64::from(self.epochs));
            for picks in picks.chunks_mut(SAMPLES_AT_ONCE) {
                let mut samples = self.samples_of(training, picks);
                self.shuffle(&mut samples, &mut rng);
                let (before, step) = (bar.position(), picks.len() as f32 / samples.len() as f32);
                for (index, batch) in samples.chunks_mut(BATCH).enumerate() {
                    batch.sort_by_key(|sample| sample.rule as usize);
                    let gradient = Some(&mut optimiser.gradient.own);
                    losses.add(passes.run(&optimiser.network, batch, gradient));
                    let done = before as f32 + step * (index * BATCH) as f32;
                    let rate = self.rate_at(done / bar.length().unwrap_or(1) as f32);
                    passes.simd.run(Step { optimiser: &mut optimiser, rate });
                }
                bar.inc(picks.len() as u64);
            }
            let held_out = passes.run(&optimiser.network, &held_out, None);
            bar.suspend(|| report(&EpochReport { epoch, training: losses, held_out }));
        }
        bar.finish_and_clear();
        Ok(optimiser.network)
    }

    /// A short warm-up, and then a straight fall to zero.
    fn rate_at(&self, progress: f32) -> f32 {
        self.rate * (0.1 + 50.0 * progress).min(1.0 - progress)
    }

    /// Also moves each sample's grid of blocks, so that a game looks new each time.
    fn shuffle(&self, samples: &mut [Sample], rng: &mut impl Rng) {
        samples.shuffle(rng);
        for sample in samples {
            sample.shift = [(); 2].map(|()| rng.random_range(0..self.dimensions.block_side as u8));
        }
    }

    fn samples_of(&self, games: &[&PlayedGame], picks: &mut [Pick]) -> Vec<Sample> {
        picks.sort_unstable();
        let of_game = |picks: &[Pick]| {
            let game = games[picks[0].0 as usize];
            samples(game, game.labels(picks.iter().map(|pick| pick.1)))
        };
        let of_share =
            |picks: &[Pick]| Vec::from_iter(picks.chunk_by(|a, b| a.0 == b.0).flat_map(of_game));
        on_threads(shares(picks, self.threads), of_share).into_iter().flatten().collect()
    }
}

/// The labels of one epoch, shuffled.
fn draw(games: &[&PlayedGame], rng: &mut impl Rng) -> Vec<Pick> {
    let mut picks = Vec::new();
    for (number, game) in (0..).zip(games) {
        let mut places = game.draw_places(rng);
        places.shuffle(rng);
        picks.extend(places.into_iter().map(|place| (number, place)));
    }
    picks.as_chunks_mut::<LABELS_IN_HAND>().0.shuffle(rng);
    picks
}
