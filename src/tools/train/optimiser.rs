//! The optimiser: SOAP for the layers that all rules share, and AdamW for the sparse rest.

use super::factors::{Factors, Scope, Segments};
use super::soap::Rotation;
use crate::engine::nnue::Network;
use crate::engine::nnue::layout::{Dimensions, Part};
use crate::engine::nnue::network::Matrix;
use crate::engine::nnue::simd::{Kernel, Lanes};

const MOMENTUM_DECAY: f32 = 0.9;
/// A rare row needs a long memory, whereas an eigenbasis drifts.
const POWER_DECAY: f32 = 0.998;
const ROTATED_POWER_DECAY: f32 = 0.99;

/// A factor's share of the learning rate, and its weight decay. The factors of one window or
/// rule have little data and would learn single games by heart, so they are held near zero.
fn pace(scope: Scope) -> (f32, f32) {
    match scope {
        Scope::AllRules => (1.0, 0.01),
        Scope::Segment => (0.1, 0.02),
        Scope::OneRule => (0.25, 0.3),
        Scope::Window => (0.04, 0.5),
    }
}

/// The usual size of a part's weights. Sums over many cells need small ones.
fn scale(part: Part) -> f32 {
    use Part::*;
    match part {
        FirstOwn | FirstEnemy | FirstOwnRegions | FirstEnemyRegions => 0.2,
        RegionSum | RegionDifference => 0.4,
        Messages => 0.7,
        PolicyOwn | PolicyEnemy | PolicyOwnBias | PolicyEnemyBias => 2.0,
        _ => 1.0,
    }
}

/// The largest factor, which leaves room in the file's integers for the others that add to it.
fn limit(part: Part) -> f32 {
    let one = part.layout(Dimensions::VERSION_1).2 as f32;
    if part.is_wide() { f32::INFINITY } else { 0.95 * f32::from(i16::MAX) / one }
}

pub(super) struct Optimiser {
    weights: Factors,
    /// Its `own` part takes the gradient of the sums before each step.
    pub(super) gradient: Factors,
    /// The sums of the weights, after each step.
    pub(super) network: Network<f32>,
    /// For each of the factors' groups.
    moments: Vec<Moments>,
    segments: Segments,
    steps: i32,
}

impl Optimiser {
    pub(super) fn new(network: Network<f32>) -> Self {
        let (weights, mut gradient) =
            (Factors::of(network.clone()), Factors::zeroed(network.dimensions));
        let moments = |(scope, part, zeros): (_, _, &mut _)| Moments::new(scope, part, zeros);
        let moments = gradient.groups().into_iter().map(moments).collect();
        Self { weights, gradient, network, moments, segments: Segments::new(), steps: 0 }
    }
}

/// The running means of one matrix's gradient, and of its square.
struct Moments {
    momentum: Matrix<f32>,
    /// In the eigenbases, if there are any.
    power: Matrix<f32>,
    rotation: Option<Rotation>,
}

impl Moments {
    fn new(scope: Scope, part: Part, zeros: &Matrix<f32>) -> Self {
        let rotates = scope == Scope::AllRules && !matches!(part, Part::Offsets | Part::OutputBias);
        let rotation = || Rotation::new(zeros.values.len() / zeros.columns, zeros.columns);
        Self { momentum: zeros.clone(), power: zeros.clone(), rotation: rotates.then(rotation) }
    }

    /// Takes in a gradient, and replaces it by the direction to step against.
    #[inline(always)]
    fn direct(&mut self, gradient: &mut Matrix<f32>, steps: i32) {
        for (momentum, slope) in self.momentum.values.iter_mut().zip(&gradient.values) {
            // The small term keeps idle means from fading into slow subnormal numbers.
            *momentum += (1.0 - MOMENTUM_DECAY) * (slope + 1e-12 - *momentum);
        }
        let Some(rotation) = &mut self.rotation else {
            return adam(gradient, &self.momentum, &mut self.power, POWER_DECAY, steps);
        };
        rotation.observe(gradient, steps);
        let (mut turned, momentum) = (rotation.forth(gradient), rotation.forth(&self.momentum));
        adam(&mut turned, &momentum, &mut self.power, ROTATED_POWER_DECAY, steps);
        *gradient = rotation.back(&turned);
    }
}

/// Updates the power by the slopes, and replaces them by the momentum over the power's root.
#[inline(always)]
fn adam(
    slopes: &mut Matrix<f32>,
    momentum: &Matrix<f32>,
    power: &mut Matrix<f32>,
    decay: f32,
    steps: i32,
) {
    let correction = (1.0 - decay.powi(steps)).sqrt() / (1.0 - MOMENTUM_DECAY.powi(steps));
    let means = momentum.values.iter().zip(&mut power.values);
    for (slope, (momentum, power)) in slopes.values.iter_mut().zip(means) {
        *power += (1.0 - decay) * (*slope * *slope + 1e-24 - *power);
        // When a basis turns, an old momentum can meet a power that knows nothing of it.
        *slope = (correction * momentum / (power.sqrt() + 1e-3)).clamp(-3.0, 3.0);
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
        let Optimiser { weights, gradient, network, moments, segments, steps } = self.optimiser;
        *steps += 1;
        gradient.spread_gradient(segments);
        let groups = weights.groups().into_iter().zip(gradient.groups()).zip(moments);
        for (((scope, part, weights), (.., gradient)), moments) in groups {
            let (share, decay) = pace(scope);
            let (stride, kept) = (self.rate * share * scale(part), 1.0 - self.rate * share * decay);
            let most = limit(part);
            moments.direct(gradient, *steps);
            for (weight, direction) in weights.values.iter_mut().zip(&mut gradient.values) {
                *weight = (*weight * kept - stride * std::mem::take(direction)).clamp(-most, most);
            }
        }
        weights.sum_into(segments, network);
    }
}
