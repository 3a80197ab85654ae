//! Adam, with decoupled weight decay (AdamW).

use super::factors::{Factors, Scope, Segments};
use crate::engine::nnue::Network;
use crate::engine::nnue::layout::Part;
use crate::engine::nnue::simd::{Kernel, Lanes};

const MOMENTUM_DECAY: f32 = 0.9;
const POWER_DECAY: f32 = 0.998;

/// A factor's share of the learning rate, and its weight decay. The factors of one window or
/// rule have little data and would learn single games by heart, so they are held near zero.
fn pace(scope: Scope) -> (f32, f32) {
    match scope {
        Scope::AllRules => (1.0, 0.01),
        Scope::Segment => (0.1, 0.02),
        Scope::OneRule => (0.07, 0.3),
        Scope::Window => (0.02, 0.5),
    }
}

/// The usual size of a part's weights. Sums over many cells need small ones.
fn scale(part: Part) -> f32 {
    use Part::*;
    match part {
        FirstOwn | FirstEnemy | FirstOwnRegions | FirstEnemyRegions => 0.2,
        RegionSum | RegionDifference => 0.4,
        PolicyOwn | PolicyEnemy | PolicyOwnBias | PolicyEnemyBias => 2.0,
        _ => 1.0,
    }
}

pub(super) struct Optimiser {
    /// What the weights are added to, and so what they decay towards.
    base: Network<f32>,
    weights: Factors,
    /// Its `own` part takes the gradient of the sums before each step.
    pub(super) gradient: Factors,
    /// The sums of the weights, after each step.
    pub(super) network: Network<f32>,
    momentum: Factors,
    power: Factors,
    segments: Segments,
    steps: i32,
}

impl Optimiser {
    pub(super) fn new(base: Network<f32>) -> Self {
        let [weights, gradient, momentum, power] = [base.dimensions; 4].map(Factors::zeroed);
        let (network, segments) = (base.clone(), Segments::new());
        Self { base, weights, gradient, network, momentum, power, segments, steps: 0 }
    }
}

/// Moves the weights against the gradient, and clears it.
pub(super) struct Step<'a> {
    pub(super) optimiser: &'a mut Optimiser,
    pub(super) rate: f32,
}

impl Kernel for Step<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self) {
        let Optimiser { base, weights, gradient, network, momentum, power, segments, steps } =
            self.optimiser;
        *steps += 1;
        let correction =
            (1.0 - POWER_DECAY.powi(*steps)).sqrt() / (1.0 - MOMENTUM_DECAY.powi(*steps));
        gradient.spread_gradient(segments);
        let averages = momentum.groups().into_iter().zip(power.groups());
        let groups = weights.groups().into_iter().zip(gradient.groups()).zip(averages);
        for (((scope, part, weights), (.., gradient)), ((.., momentum), (.., power))) in groups {
            let (share, decay) = pace(scope);
            let stride = self.rate * share * scale(part) * correction;
            let kept = 1.0 - self.rate * share * decay;
            for (((weight, slope), momentum), power) in
                weights.iter_mut().zip(gradient).zip(momentum).zip(power)
            {
                // The small term keeps idle averages from fading into slow subnormal numbers.
                let slope = std::mem::take(slope) + 1e-12;
                *momentum += (1.0 - MOMENTUM_DECAY) * (slope - *momentum);
                *power += (1.0 - POWER_DECAY) * (slope * slope - *power);
                *weight = *weight * kept - stride * *momentum / (power.sqrt() + 1e-3);
            }
        }
        weights.sum_into(base, segments, network);
    }
}
