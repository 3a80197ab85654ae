//! The evaluation without learning, which plays the first games of a training run.
//!
//! An empty cell is worth the square of its four lines' summed worths, and a position the
//! mover's cells less the opponent's. That fits in the network's layers, so it needs no code of its own.

use super::layout::{CLASS_PAIRS, Dimensions, Part};
use super::network::{Network, VARIANTS};
use crate::engine::patterns::LineClass;

/// The worth of each [`LineClass`], weakest first.
const WORTHS: [f32; LineClass::COUNT] =
    [0.0, 0.015, 0.035, 0.07, 0.15, 0.18, 0.21, 0.2, 0.36, 0.4, 0.34, 0.8, 0.0, 1.0];

/// The weights of the mover's cells and the opponent's: in the value, and in a move's logit.
const VALUE_WEIGHTS: [f32; 2] = [1.3, -1.0];
const MOVE_WEIGHTS: [f32; 2] = [14.0, 10.0];

impl Network {
    pub(crate) fn handmade() -> Self {
        let dimensions = Dimensions { channels: 1, first: 2, second: 2, ..Dimensions::VERSION_1 };
        let mut network = Self { trained: (1 << VARIANTS) - 1, ..Self::zeroed(dimensions) };
        for variant in &mut network.variants {
            let mut set = |part: Part, row: usize, column: usize, weight: f32| {
                variant[part][row][column] = (weight * part.layout(dimensions).2 as f32) as i32;
            };
            for pair in 0..CLASS_PAIRS {
                set(Part::Classes, pair, 0, WORTHS[pair / LineClass::COUNT]);
            }
            // One unit carries a positive value through the rectifiers, and another a negative one.
            for (unit, sign) in [1.0, -1.0].into_iter().enumerate() {
                set(Part::FirstOwn, 0, unit, sign * VALUE_WEIGHTS[0]);
                set(Part::FirstEnemy, 0, unit, sign * VALUE_WEIGHTS[1]);
                set(Part::Second, unit, unit, 1.0);
                set(Part::Outputs, 0, unit, sign);
            }
            set(Part::OutputBias, 1, 0, 0.5);
            set(Part::PolicyOwnBias, 0, 0, MOVE_WEIGHTS[0]);
            set(Part::PolicyEnemyBias, 0, 0, MOVE_WEIGHTS[1]);
        }
        network
    }
}
