//! Adam, with weight decay.

use super::factors::{Factors, Segments};
use super::floats::FloatNetwork;
use crate::engine::nnue::simd::{Kernel, Lanes};

const MOMENTUM_DECAY: f32 = 0.9;
const POWER_DECAY: f32 = 0.998;
/// For each of [`Factors::groups`], its share of the learning rate and its weight decay.
/// The parts that belong to one window or rule have little data, so they are held near zero.
const GROUPS: [(f32, f32); 4] = [(0.3, 0.02), (1.0, 0.01), (0.15, 0.5), (0.2, 0.3)];

pub(super) struct Optimiser {
    /// What the weights are added to, and so what they decay towards.
    base: Box<FloatNetwork>,
    weights: Box<Factors>,
    /// Its `own` part takes the gradient of the sums before each step.
    pub(super) gradient: Box<Factors>,
    /// The sums of the weights, after each step.
    pub(super) network: Box<FloatNetwork>,
    momentum: Box<Factors>,
    power: Box<Factors>,
    segments: Segments,
    steps: i32,
}

impl Optimiser {
    pub(super) fn new(base: Box<FloatNetwork>, weights: Box<Factors>) -> Self {
        let (segments, mut network) = (Segments::new(), bytemuck::zeroed_box());
        weights.sum_into(&base, &segments, &mut network);
        let [gradient, momentum, power] = [(); 3].map(|()| bytemuck::zeroed_box());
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
        for (((weights, gradient), (momentum, power)), (share, decay)) in groups.zip(GROUPS) {
            let (stride, kept) = (self.rate * share * correction, 1.0 - self.rate * share * decay);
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
