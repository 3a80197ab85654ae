//! How far the network's outputs are from a sample's targets.

use std::fmt;

use super::labels::Target;
use crate::engine::search::Bound;

/// The value's loss is its cross-entropy and the cube of its error, with these weights. A large
/// error misleads the search far more than many small ones do.
const ENTROPY_WEIGHT: f32 = 0.24;
const CUBE_WEIGHT: f32 = 10.8;
/// A root's value counts for less than an inner node's, which is more like what a search evaluates.
const ROOT_WEIGHT: f32 = 0.46;
/// The weight of the policy's cross-entropy, and what it gains with the chance by which the search
/// beat the value. A search loses most by missing such a move.
const POLICY_WEIGHT: f32 = 0.06;
const GAIN_WEIGHT: f32 = 1.8;
const LARGEST_GAIN: f32 = 0.3;
/// The weight of the doubt's squared error.
pub(super) const DOUBT_WEIGHT: f32 = 0.02;
/// Beyond this logit a game is as good as decided, and errors no longer count towards the doubt.
const DECISIVE: f32 = 5.0;

/// Sums over some samples.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Losses {
    pub(super) samples: f64,
    /// The cross-entropy, less that of a perfect prediction.
    pub(super) value: f64,
    /// The value's whole loss, as it is minimised.
    pub(super) weighted_value: f64,
    pub(super) doubt: f64,
    choices: f64,
    /// The cross-entropy, and the same as it is minimised.
    pub(super) policy: f64,
    pub(super) weighted_policy: f64,
    best_moves_found: f64,
}

impl Losses {
    pub(super) fn add(&mut self, other: Self) {
        self.samples += other.samples;
        self.value += other.value;
        self.weighted_value += other.weighted_value;
        self.doubt += other.doubt;
        self.choices += other.choices;
        self.policy += other.policy;
        self.weighted_policy += other.weighted_policy;
        self.best_moves_found += other.best_moves_found;
    }

    pub(super) fn is_finite(&self) -> bool {
        (self.weighted_value + self.doubt + self.policy).is_finite()
    }

    /// Adds the losses of a value and its doubt, and returns the slopes by the two.
    #[inline(always)]
    pub(super) fn add_value(&mut self, [logit, doubt]: [f32; 2], target: Target) -> [f32; 2] {
        let (predicted, wanted) = (sigmoid(logit), target.value);
        self.samples += 1.0;
        // A bound is a hinge: it costs nothing while the value is on its right side.
        match target.bound {
            Bound::Lower if predicted >= wanted => return [0.0; 2],
            Bound::Upper if predicted <= wanted => return [0.0; 2],
            _ => {}
        }
        let divergence = |p: f32, q: f32| if p > 0.0 { p * (p / q.max(1e-12)).ln() } else { 0.0 };
        let entropy = divergence(wanted, predicted) + divergence(1.0 - wanted, sigmoid(-logit));
        let miss = predicted - wanted;
        self.value += f64::from(entropy);
        let weight = if target.is_root { ROOT_WEIGHT } else { 1.0 };
        self.weighted_value +=
            f64::from(weight * (ENTROPY_WEIGHT * entropy + CUBE_WEIGHT * miss.abs().powi(3)));
        let of_cube = 3.0 * miss.abs() * predicted * (1.0 - predicted);
        // Only a root shows the value's whole error. It counts as a constant here, or the value
        // would move to suit its doubt.
        let clamped = |logit: f32| logit.clamp(-DECISIVE, DECISIVE);
        let error = (clamped((wanted / (1.0 - wanted)).ln()) - clamped(logit)).abs();
        let excess = if target.is_root { doubt - error } else { 0.0 };
        self.doubt += f64::from(excess * excess);
        [weight * (ENTROPY_WEIGHT + CUBE_WEIGHT * of_cube) * miss, 2.0 * DOUBT_WEIGHT * excess]
    }

    /// Adds the policy's loss, and writes the slopes by the logits.
    #[inline(always)]
    pub(super) fn add_policy(
        &mut self,
        logits: &[f32],
        choices: &[(usize, f32)],
        weight: f32,
        slopes: &mut Vec<f32>,
    ) {
        slopes.clear();
        let Some(&(best, _)) = choices.first() else { return };
        let top = logits.iter().copied().fold(f32::MIN, f32::max);
        slopes.extend(logits.iter().map(|logit| (logit - top).max(-30.0).exp()));
        let total: f32 = slopes.iter().sum();
        self.choices += 1.0;
        self.best_moves_found += f64::from(logits[best] == top);
        // The slope of a softmax's cross-entropy is the chances less the target.
        slopes.iter_mut().for_each(|slope| *slope *= weight / total);
        for &(place, chance) in choices {
            let entropy = chance * (total.ln() + top - logits[place]);
            self.policy += f64::from(entropy);
            self.weighted_policy += f64::from(weight * entropy);
            slopes[place] -= weight * chance;
        }
    }
}

impl fmt::Display for Losses {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (samples, choices) = (self.samples.max(1.0), self.choices.max(1.0));
        write!(
            f,
            "{} positions, value {:.4}, doubt {:.3}, policy {:.3}, best move {:.1}%",
            self.samples,
            self.value / samples,
            self.doubt / samples,
            self.policy / choices,
            100.0 * self.best_moves_found / choices
        )
    }
}

/// It counts as a constant, or the value would move to lighten the policy's loss.
#[inline(always)]
pub(super) fn policy_weight(value_logit: f32, target: Target) -> f32 {
    POLICY_WEIGHT + GAIN_WEIGHT * (target.searched - sigmoid(value_logit)).clamp(0.0, LARGEST_GAIN)
}

fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}
