//! Fits a new network to self-play games.

use std::fmt;

use anyhow::{Result, ensure};
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::backprop::{Losses, Pass, Trace};
use super::factors::Factors;
use super::floats::{FloatNetwork, add_scaled, floats_mut};
use super::games::PlayedGame;
use super::optimiser::{Optimiser, Step};
use super::samples::{Sample, samples};
use super::workers::on_threads;
use crate::engine::nnue::Network;
use crate::engine::nnue::network::variant;
use crate::engine::nnue::simd::Simd;
use crate::game::Stone;
use crate::util::progress;

const BATCH: usize = 512;
/// The games whose positions are in memory, and shuffled, at one time.
const GAMES_AT_ONCE: usize = 4000;
/// One game in this many is held out, chosen by its content so that it stays out in later rounds.
const HOLD_OUT_EVERY: u32 = 50;

pub(crate) struct Training {
    pub(crate) epochs: u32,
    pub(crate) rate: f32,
    pub(crate) seed: u64,
    pub(crate) threads: usize,
}

pub(crate) struct EpochReport {
    epoch: u32,
    pub(super) training: Losses,
    pub(super) held_out: Losses,
}

impl fmt::Display for EpochReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "epoch {:>2}", self.epoch)?;
        for (name, losses) in [("training", self.training), ("held out", self.held_out)] {
            let (value, policy) = (losses.value / losses.samples, losses.policy / losses.choices);
            let doubt = losses.doubt / losses.samples;
            let found = 100.0 * losses.best_moves_found / losses.choices;
            write!(
                f,
                " | {name}: {} positions, value {value:.4}, doubt {doubt:.3}, policy {policy:.3}, best move {found:.1}%",
                losses.samples
            )?;
        }
        Ok(())
    }
}

impl Training {
    /// Goes on from `start` if there is one, and otherwise from random weights.
    pub(crate) fn run(
        &self,
        start: Option<Box<Network>>,
        games: &[PlayedGame],
        report: impl FnMut(&EpochReport),
    ) -> Result<Box<Network>> {
        let variants =
            games.iter().flat_map(|game| Stone::BOTH.map(|side| variant(game.rule, side)));
        let start = start.map(|mut network| FloatNetwork::import(&mut network));
        Ok(self
            .fit(start, games, report)?
            .export(variants.fold(0, |bits, variant| bits | 1 << variant)))
    }

    pub(super) fn fit(
        &self,
        start: Option<Box<FloatNetwork>>,
        games: &[PlayedGame],
        mut report: impl FnMut(&EpochReport),
    ) -> Result<Box<FloatNetwork>> {
        ensure!(games.len() >= 2, "training needs at least two games, and found {}", games.len());
        let mut games: Vec<_> = games.iter().collect();
        games.sort_by_cached_key(|game| crc32fast::hash(&game.body()));
        let held_out_count = games.len().div_ceil(HOLD_OUT_EVERY as usize);
        let (held_out, training) = games.split_at_mut(held_out_count);

        let mut rng = ChaCha8Rng::seed_from_u64(self.seed);
        let mut optimiser = match start {
            Some(network) => Optimiser::new(network, bytemuck::zeroed_box()),
            None => Optimiser::new(bytemuck::zeroed_box(), Factors::random(&mut rng)),
        };
        let mut spare_gradients: Vec<_> =
            (1..self.threads).map(|_| bytemuck::zeroed_box()).collect();
        let mut traces: Vec<_> = (0..self.threads).map(|_| Trace::new()).collect();
        let (simd, total) = (Simd::chosen(), training.len() as u64 * u64::from(self.epochs));
        let bar = progress::bar(total);
        for epoch in 1..=self.epochs {
            let mut losses = Losses::default();
            training.shuffle(&mut rng);
            for games in training.chunks(GAMES_AT_ONCE) {
                let mut samples = self.samples_of(games);
                samples.shuffle(&mut rng);
                for (index, batch) in samples.chunks(BATCH).enumerate() {
                    let games_done = bar.position() as f32
                        + (games.len() * index * BATCH) as f32 / samples.len() as f32;
                    losses.add(self.add_gradient(
                        simd,
                        batch,
                        &mut optimiser,
                        &mut spare_gradients,
                        &mut traces,
                    ));
                    simd.run(Step {
                        optimiser: &mut optimiser,
                        rate: self.rate_at(games_done / total as f32),
                    });
                }
                bar.inc(games.len() as u64);
            }
            let held_out = self.losses(simd, &optimiser.network, held_out);
            bar.suspend(|| report(&EpochReport { epoch, training: losses, held_out }));
        }
        bar.finish_and_clear();
        Ok(optimiser.network)
    }

    /// A short warm-up, and then a straight fall to zero.
    fn rate_at(&self, progress: f32) -> f32 {
        self.rate * (0.1 + 100.0 * progress).min(1.0 - progress)
    }

    fn shares<'a, T>(&self, items: &'a [T]) -> std::slice::Chunks<'a, T> {
        items.chunks(items.len().div_ceil(self.threads).max(1))
    }

    fn samples_of(&self, games: &[&PlayedGame]) -> Vec<Sample> {
        let of_share =
            |games: &[&PlayedGame]| games.iter().flat_map(|game| samples(game)).collect::<Vec<_>>();
        on_threads(self.shares(games), of_share).into_iter().flatten().collect()
    }

    fn add_gradient(
        &self,
        simd: Simd,
        batch: &[Sample],
        optimiser: &mut Optimiser,
        spares: &mut [Box<FloatNetwork>],
        traces: &mut [Trace],
    ) -> Losses {
        let (network, gradient) = (&*optimiser.network, &mut optimiser.gradient.own);
        let gradients = std::iter::once(&mut *gradient).chain(spares.iter_mut().map(Box::as_mut));
        let losses = on_threads(
            self.shares(batch).zip(gradients).zip(traces),
            |((samples, gradient), trace)| {
                simd.run(Pass { network, samples, trace, gradient: Some(gradient) })
            },
        );
        for spare in spares.iter_mut().map(|spare| floats_mut(&mut **spare)) {
            add_scaled(floats_mut(gradient), 1.0, spare);
            spare.fill(0.0);
        }
        total(losses)
    }

    fn losses(&self, simd: Simd, network: &FloatNetwork, games: &[&PlayedGame]) -> Losses {
        total(on_threads(self.shares(games), |games| {
            let trace = &mut Trace::new();
            total(games.iter().map(|game| {
                simd.run(Pass { network, samples: &samples(game), trace, gradient: None })
            }))
        }))
    }
}

fn total(parts: impl IntoIterator<Item = Losses>) -> Losses {
    let mut total = Losses::default();
    parts.into_iter().for_each(|part| total.add(part));
    total
}
