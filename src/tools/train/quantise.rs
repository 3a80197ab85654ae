//! From a network's integers to the trainer's floats, and back.

use std::collections::BTreeMap;

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use crate::engine::nnue::Network;
use crate::engine::nnue::layout::{Dimensions, Part};

/// The floats to start from: those of `start`, and new units wherever `dimensions` are wider.
///
/// A new unit has random inputs, so that it can learn, and no effect yet on the old ones.
pub(super) fn import(start: Option<&Network>, dimensions: Dimensions, seed: u64) -> Network<f32> {
    let padded = dimensions.padded();
    let to_float = |part: Part, weight| weight as f32 / part.layout(padded).2 as f32;
    let mut network = start
        .map_or_else(|| Network::zeroed(dimensions), |start| start.reshaped(dimensions, to_float));
    // Which weights `start` has.
    let known = start.map_or_else(
        || Network::zeroed(dimensions),
        |start| start.reshaped(dimensions, |_, _| true),
    );
    for ((part, matrix), (_, known)) in network.parts_mut().zip(known.parts()) {
        let range = match part {
            Part::Classes => -0.06..0.14,
            Part::RegionSum | Part::RegionDifference => -0.07..0.07,
            Part::FirstOwn | Part::FirstEnemy => -0.04..0.04,
            Part::Messages => -0.3..0.3,
            Part::Links if start.is_none_or(|start| start.dimensions.link_layers == 0) => {
                -0.3..0.35
            }
            Part::Second => -0.3..0.3,
            _ => continue,
        };
        // The variants learn together, so their units must mean the same.
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        rng.set_stream(part as u64);
        // The first row is known wherever the column's unit is old.
        for row in matrix.values.chunks_mut(matrix.columns.max(1)) {
            for (weight, _) in row.iter_mut().zip(&known.values).filter(|(_, known)| !**known) {
                *weight = rng.random_range(range.clone());
            }
        }
    }
    network.reshaped(padded, |_, weight| weight)
}

impl Network<f32> {
    pub(super) fn is_finite(&self) -> bool {
        self.parts().all(|(_, matrix)| matrix.values.iter().all(|weight| weight.is_finite()))
    }
}

/// The network in integers, and how many weights of each part were too large for them.
pub(super) fn export(
    network: &Network<f32>,
    dimensions: Dimensions,
) -> (Network, BTreeMap<Part, usize>) {
    let mut saturated = BTreeMap::new();
    let integers = network.reshaped(dimensions, |part, weight| {
        let exact = (weight * part.layout(dimensions).2 as f32).round();
        let most = if part.is_wide() { i32::MAX } else { i16::MAX.into() };
        if exact.abs() > most as f32 {
            *saturated.entry(part).or_default() += 1;
        }
        (exact as i32).clamp(-most, most)
    });
    (integers, saturated)
}
