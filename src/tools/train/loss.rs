//! How far the network's outputs are from a sample's targets.

use std::fmt;

use super::labels::Target;
use crate::engine::search::Bound;

/// The value's loss is its cross-entropy and the cube of its error, with these weights. A large
/// error misleads the search far more than many small ones do.
const ENTROPY_WEIGHT: f32 = 0.2;
const CUBE_WEIGHT: f32 = 9.0;
/// The weight of the policy's cross-entropy.
pub(super) const POLICY_WEIGHT: f32 = 0.1;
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
    pub(super) policy: f64,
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
        self.weighted_value +=
            f64::from(ENTROPY_WEIGHT * entropy + CUBE_WEIGHT * miss.abs().powi(3));
        let of_cube = 3.0 * miss.abs() * predicted * (1.0 - predicted);
        // Only a root shows the value's whole error. It counts as a constant here, or the value
        // would move to suit its doubt.
        let clamped = |logit: f32| logit.clamp(-DECISIVE, DECISIVE);
        let error = (clamped((wanted / (1.0 - wanted)).ln()) - clamped(logit)).abs();
        let excess = if target.is_root { doubt - error } else { 0.0 };
        self.doubt += f64::from(excess * excess);
        [(ENTROPY_WEIGHT + CUBE_WEIGHT * of_cube) * miss, 2.0 * DOUBT_WEIGHT * excess]
    }

    /// Adds the policy's loss, and writes the slopes by the logits.
    #[inline(always)]
    pub(super) fn add_policy(
        &mut self,
        logits: &[f32],
        choices: &[(usize, f32)],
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
        slopes.iter_mut().for_each(|slope| *slope *= POLICY_WEIGHT / total);
        for &(place, chance) in choices {
            self.policy += f64::from(chance * (total.ln() + top - logits[place]));
            slopes[place] -= POLICY_WEIGHT * chance;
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

fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}
