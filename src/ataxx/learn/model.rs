//! The network in floating point, and its fitting by Adam.

use rand::{Rng, RngExt};

use super::selfplay::Sample;
use crate::ataxx::cpu;
use crate::ataxx::features;
use crate::ataxx::network::{HIDDEN, INPUT_UNIT, Network, OUTPUT_UNIT, ROWS, SCORE_UNIT, STONE};
use crate::ataxx::position::Position;

/// Keeps the whole-number network's products inside 16 bits.
const MAX_WEIGHT: f32 = 1.98;
const WEIGHT_DECAY: f32 = 0.02;

type Rows = Vec<[f32; HIDDEN]>;

pub(super) struct Model {
    weights: Rows,
    gradient: Rows,
    momentum: Rows,
    variance: Rows,
}

impl Model {
    pub(super) fn random(rng: &mut impl Rng) -> Self {
        Self::from_fn(|row, _| match row {
            ..features::COUNT => rng.random_range(-0.02..0.03),
            _ => 0.0,
        })
    }

    pub(super) fn from_network(network: &Network) -> Self {
        Self::from_fn(|row, unit| f32::from(network.rows[row].0[unit]) / unit_of(row))
    }

    fn from_fn(mut weight: impl FnMut(usize, usize) -> f32) -> Self {
        let zeros = vec![[0.0; HIDDEN]; ROWS];
        Self {
            weights: (0..ROWS).map(|row| std::array::from_fn(|unit| weight(row, unit))).collect(),
            gradient: zeros.clone(),
            momentum: zeros.clone(),
            variance: zeros,
        }
    }

    pub(super) fn to_network(&self) -> Network {
        Network::from_fn(|row, unit| (self.weights[row][unit] * unit_of(row)).round() as i16)
    }

    /// Takes one step down the cross-entropy of `batch`, and returns its mean squared error.
    pub(super) fn fit(&mut self, batch: &[Sample], rate: f32) -> f32 {
        cpu::run(
            #[inline(always)]
            || {
                let mut squares = 0.0;
                for sample in batch {
                    squares += self.add_gradient(sample).powi(2);
                }
                self.step(rate);
                squares / batch.len() as f32
            },
        )
    }

    /// The hidden units, and the log-odds of a win.
    #[inline(always)]
    fn forward(&self, position: &Position) -> ([f32; HIDDEN], f32) {
        let mut hidden = [0.0; HIDDEN];
        features::for_each(
            position,
            #[inline(always)]
            |input| add(&mut hidden, &self.weights[input]),
        );
        let output = &self.weights[features::COUNT + features::stage(position)];
        let mut logit = (STONE * position.lead()) as f32 / SCORE_UNIT as f32;
        for (active, weight) in hidden.iter_mut().zip(output) {
            *active = active.clamp(0.0, 1.0);
            logit += *active * *active * weight;
        }
        (hidden, logit)
    }

    /// Returns the error of the prediction.
    #[inline(always)]
    fn add_gradient(&mut self, Sample { position, win_chance }: &Sample) -> f32 {
        let (hidden, logit) = self.forward(position);
        let error = 1.0 / (1.0 + (-logit).exp()) - win_chance;
        let output = features::COUNT + features::stage(position);
        let mut slopes = [0.0; HIDDEN];
        for (unit, active) in hidden.into_iter().enumerate() {
            self.gradient[output][unit] += error * active * active;
            let slope = 2.0 * error * active * self.weights[output][unit];
            slopes[unit] = if active < 1.0 { slope } else { 0.0 };
        }
        features::for_each(
            position,
            #[inline(always)]
            |input| add(&mut self.gradient[input], &slopes),
        );
        error
    }

    #[inline(always)]
    fn step(&mut self, rate: f32) {
        // Subnormal numbers are slow, and an input that is never seen would decay into them.
        const FLOOR: f32 = 1e-12;
        let weights = self.weights.as_flattened_mut().iter_mut();
        let moments =
            self.momentum.as_flattened_mut().iter_mut().zip(self.variance.as_flattened_mut());
        for ((weight, gradient), (momentum, variance)) in
            weights.zip(self.gradient.as_flattened_mut()).zip(moments)
        {
            let slope = std::mem::take(gradient) + FLOOR;
            *momentum += 0.1 * (slope - *momentum);
            *variance += 0.005 * (slope * slope - *variance);
            let change = *momentum / (variance.sqrt() + 1e-3) + WEIGHT_DECAY * *weight;
            *weight = (*weight - rate * change).clamp(-MAX_WEIGHT, MAX_WEIGHT);
        }
    }
}

fn unit_of(row: usize) -> f32 {
    f32::from(if row < features::COUNT { INPUT_UNIT } else { OUTPUT_UNIT })
}

#[inline(always)]
fn add(sums: &mut [f32; HIDDEN], terms: &[f32; HIDDEN]) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += term;
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;
    use crate::ataxx::tests::random_positions;

    #[test]
    fn whole_numbers_give_the_score_that_floats_give() {
        let network = Network::built_in();
        let model = Model::from_network(network);
        assert!(model.to_network().to_bytes() == network.to_bytes());
        for position in random_positions(1000) {
            let plain = model.forward(&position).1 * SCORE_UNIT as f32;
            assert!((plain - network.evaluate(&position) as f32).abs() < 2.0, "{position}");
        }
    }

    #[test]
    fn fitting_lowers_the_error() {
        let label =
            |position: Position| Sample { position, win_chance: f32::from(position.own % 2 == 1) };
        let batch: Vec<_> = random_positions(200).map(label).collect();
        let mut model = Model::random(&mut rand_chacha::ChaCha8Rng::seed_from_u64(1));
        let errors: Vec<_> = (0..60).map(|_| model.fit(&batch, 0.002)).collect();
        assert!(errors[59] < errors[0] / 4.0, "{errors:?}");
    }
}
