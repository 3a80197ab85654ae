//! Fits the network by self-play: rounds of games, each followed by training on the newer ones.

mod model;
mod selfplay;

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::Result;
use rand::{Rng, RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::network::{HEADER, Network};
use super::search::{Limits, Searcher};
use crate::util::progress;
use crate::util::save::{self, Otherwise, Ours};
use model::Model;
use selfplay::Sample;

const SAMPLES_PER_ROUND: usize = 50_000;
const BATCHES_PER_ROUND: usize = 200;
const BATCH: usize = 4096;

/// How to train.
pub(crate) struct Training {
    pub(crate) duration: Duration,
    /// The size of the search behind each move.
    pub(crate) nodes: u64,
    /// Whether to improve the built-in network, and not start from nothing.
    pub(crate) refine: bool,
}

/// Trains a network, and writes it to `output` after every round. An earlier network there is
/// kept as a backup, and any other file is refused.
pub(crate) fn train(training: &Training, output: &Path) -> Result<()> {
    save::check(output, Ours::Marked(HEADER), Otherwise::Refuse)?;
    let mut rng = ChaCha8Rng::seed_from_u64(training.nodes);
    let (mut model, first_rate) = match training.refine {
        true => (Model::from_network(Network::built_in()), 0.0004),
        false => (Model::random(&mut rng), 0.002),
    };
    let limits = Limits { nodes: Some(training.nodes), ..Limits::default() };
    let mut samples = Vec::new();
    let bar = progress::bar(training.duration.as_secs());
    let started = Instant::now();
    let (mut network, mut written) = (model.to_network(), Ours::Nothing);
    loop {
        let left = 1.0 - started.elapsed().div_duration_f32(training.duration);
        let mut searcher = Searcher::new(1 << 19);
        let wanted = samples.len() + SAMPLES_PER_ROUND;
        while samples.len() < wanted {
            selfplay::play_game(&mut searcher, &network, &limits, &mut rng, &mut samples);
        }
        // Early games by a network that started from nothing are soon out of date.
        let newer = &samples[if training.refine { 0 } else { samples.len() / 3 }..];
        let error = fit(&mut model, newer, first_rate * left.max(0.02), &mut rng);
        let status = format!("{} positions, mean squared error {error:.5}", samples.len());
        log::info!("{status}");
        bar.set_message(status);
        bar.set_position(started.elapsed().as_secs());
        network = model.to_network();
        let saved = save::save(output, &network.to_bytes(), written, Otherwise::Backup)?;
        written = Ours::Unchanged(saved.fingerprint);
        if let Some(note) = saved.note {
            bar.suspend(|| eprintln!("{note}"));
        }
        if started.elapsed() >= training.duration {
            bar.finish();
            return Ok(());
        }
    }
}

/// One round of training. Returns its mean squared error.
fn fit(model: &mut Model, samples: &[Sample], rate: f32, rng: &mut impl Rng) -> f32 {
    let batches = BATCHES_PER_ROUND.min(samples.len() / BATCH);
    let mut error = 0.0;
    for _ in 0..batches {
        let mut batch: Vec<_> =
            (0..BATCH).map(|_| samples[rng.random_range(0..samples.len())]).collect();
        for sample in &mut batch {
            sample.position = sample.position.reflected(rng.random_range(0..8));
        }
        error += model.fit(&batch, rate);
    }
    error / batches as f32
}
