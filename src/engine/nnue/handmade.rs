//! The evaluation without learning, which plays the first games of a training run.
//!
//! An empty cell is worth the square of its four lines' summed worths, and a position the
//! mover's cells less the opponent's. That fits in the network's layers, so it needs no code of its own.

use super::network::{BIAS_ONE, CHANNELS, Network, ROW_ONE, VARIANTS, WEIGHT_ONE};
use crate::engine::patterns::LineClass;

/// The worth of each [`LineClass`], weakest first.
const WORTHS: [f32; LineClass::COUNT] =
    [0.0, 0.015, 0.035, 0.07, 0.15, 0.18, 0.21, 0.2, 0.36, 0.4, 0.34, 0.8, 0.0, 1.0];

/// The weights of the mover's cells and the opponent's: in the value, and in a move's logit.
const VALUE_WEIGHTS: [f32; 2] = [1.3, -1.0];
const MOVE_WEIGHTS: [f32; 2] = [14.0, 10.0];

impl Network {
    pub(crate) fn handmade() -> Box<Self> {
        let mut network = Self::zeroed();
        network.trained = (1 << VARIANTS) - 1;
        for variant in &mut network.variants {
            for (pair, row) in variant.classes.iter_mut().enumerate() {
                row[0] = (WORTHS[pair / LineClass::COUNT] * f32::from(ROW_ONE)) as i16;
            }
            let head = &mut variant.head;
            // One unit carries a positive value through the rectifiers, and another a negative one.
            for (unit, sign) in [1.0, -1.0].into_iter().enumerate() {
                for (view, weight) in VALUE_WEIGHTS.into_iter().enumerate() {
                    *head.first.weight_mut(view * CHANNELS, unit) =
                        (sign * weight * WEIGHT_ONE as f32) as i16;
                }
                *head.second.weight_mut(unit, unit) = WEIGHT_ONE as i16;
                head.outputs[0].weights[unit] = (sign * WEIGHT_ONE as f32) as i16;
            }
            head.outputs[1].bias = BIAS_ONE / 2;
            for (view, weight) in MOVE_WEIGHTS.into_iter().enumerate() {
                *head.policy.bias_mut(view * CHANNELS) = (weight * BIAS_ONE as f32) as i32;
            }
        }
        network
    }
}
