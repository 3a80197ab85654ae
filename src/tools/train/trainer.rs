//! Fits a network to self-play games.

use std::collections::BTreeMap;
use std::fmt;

use anyhow::{Result, ensure};
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::corpus::{Corpus, Stored};
use super::loss::Losses;
use super::openings::game_rng;
use super::optimiser::{Optimiser, Step};
use super::passes::Passes;
use super::quantise::{export, import};
use super::samples::{Sample, samples};
use super::workers::{on_threads, shares};
use crate::engine::nnue::Network;
use crate::engine::nnue::layout::{Dimensions, Part};
use crate::util::progress;

const BATCH: usize = 2048;
/// An epoch goes through the games this many times, each time for another share of their labels.
/// That spreads the labels of one game, which are alike, and yet few of them need a replay.
const ROUNDS: usize = 6;
/// The games whose positions are in memory at one time.
const GAMES_AT_ONCE: usize = 2048;
/// One game in this many is held out, chosen by its moves so that it stays out in later trainings.
const HOLD_OUT_EVERY: usize = 50;
const MOST_HELD_OUT: usize = 3000;

pub(crate) struct Training {
    pub(crate) dimensions: Dimensions,
    pub(crate) epochs: u32,
    pub(crate) rate: f32,
    pub(crate) seed: u64,
    pub(crate) threads: usize,
    pub(crate) most_games: Option<usize>,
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

impl Training {
    /// Goes on from `start` if there is one, and otherwise from random weights.
    /// Also returns how many weights of each part were too large for the network's integers.
    pub(crate) fn run(
        &self,
        start: Option<&Network>,
        corpus: &Corpus,
        report: impl FnMut(&EpochReport),
    ) -> Result<(Network, BTreeMap<Part, usize>)> {
        let mut network = self.fit(import(start, self.dimensions, self.seed), corpus, report)?;
        network.trained = corpus.variants;
        Ok(export(&network, self.dimensions))
    }

    pub(super) fn fit(
        &self,
        start: Network<f32>,
        corpus: &Corpus,
        mut report: impl FnMut(&EpochReport),
    ) -> Result<Network<f32>> {
        let (held_out, mut games) = self.split(corpus)?;
        let mut rng = ChaCha8Rng::seed_from_u64(self.seed);
        let mut passes = Passes::new(self.threads, start.dimensions);
        let mut optimiser = Optimiser::new(start);
        let visits = (games.len() * ROUNDS) as u64 * u64::from(self.epochs);
        let bar = progress::bar(visits);
        for epoch in 1..=self.epochs {
            let mut training = Losses::default();
            for round in 0..ROUNDS {
                games.shuffle(&mut rng);
                for games in games.chunks(GAMES_AT_ONCE) {
                    let mut samples = self.samples_of(corpus, games, epoch, round)?;
                    self.shuffle(&mut samples, &mut rng);
                    let step = (BATCH * games.len()) as f64 / samples.len() as f64;
                    for (index, batch) in samples.chunks_mut(BATCH).enumerate() {
                        batch.sort_by_key(|sample| sample.rule as usize);
                        let gradient = Some(&mut optimiser.gradient.own);
                        training.add(passes.run(&optimiser.network, batch, gradient));
                        let done = bar.position() as f64 + step * index as f64;
                        let rate = self.rate_at((done / visits as f64) as f32);
                        passes.simd.run(Step { optimiser: &mut optimiser, rate });
                    }
                    ensure!(
                        training.is_finite() && optimiser.network.is_finite(),
                        "the weights left the range of numbers in epoch {epoch}; try a lower --rate"
                    );
                    bar.inc(games.len() as u64);
                }
            }
            let mut losses = Losses::default();
            for round in 0..ROUNDS {
                let samples = self.samples_of(corpus, &held_out, 0, round)?;
                losses.add(passes.run(&optimiser.network, &samples, None));
            }
            bar.suspend(|| report(&EpochReport { epoch, training, held_out: losses }));
        }
        bar.finish_and_clear();
        Ok(optimiser.network)
    }

    /// The games to hold out, and those to learn from.
    fn split(&self, corpus: &Corpus) -> Result<(Vec<Stored>, Vec<Stored>)> {
        let mut held_out = corpus.games.clone();
        let count = held_out.len();
        ensure!(count >= 2, "training needs at least two games, and found {count}");
        held_out.sort_by_key(|game| game.fingerprint);
        let mut games = held_out.split_off(count.div_ceil(HOLD_OUT_EVERY).min(MOST_HELD_OUT));
        games.truncate(self.most_games.unwrap_or(count));
        Ok((held_out, games))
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

    /// One round's share of the labels that an epoch draws from these games.
    fn samples_of(
        &self,
        corpus: &Corpus,
        games: &[Stored],
        epoch: u32,
        round: usize,
    ) -> Result<Vec<Sample>> {
        let mut games = games.to_vec();
        games.sort_unstable();
        let of_share = |games: &[Stored]| {
            let mut all = Vec::new();
            corpus.read(games, |stored, game| {
                let rng = &mut game_rng(self.seed ^ u64::from(epoch) << 32, stored.fingerprint);
                let mut places = game.draw_places(rng);
                places.sort_unstable();
                let share = places.into_iter().skip((round + rng.random_range(0..ROUNDS)) % ROUNDS);
                all.extend(samples(&game, game.labels(share.step_by(ROUNDS))));
            })?;
            Ok(all)
        };
        let shares = on_threads(shares(&games, self.threads), of_share);
        Ok(shares.into_iter().collect::<Result<Vec<_>>>()?.into_iter().flatten().collect())
    }
}
