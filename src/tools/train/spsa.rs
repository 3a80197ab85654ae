//! Tunes the search's margins by simultaneous perturbation, on games that are played anyway.

use rand::prelude::*;

use crate::engine::search::Params;

/// For each margin, a step up or down.
pub(super) struct Direction(Vec<f32>);

impl Direction {
    pub(super) fn random(rng: &mut impl Rng) -> Self {
        let signs = Params::default()
            .entries()
            .into_iter()
            .map(|_| if rng.random() { 1.0 } else { -1.0 })
            .collect();
        Self(signs)
    }

    /// `params` moved this many steps along the direction.
    pub(super) fn shift(&self, mut params: Params, steps: f32) -> Params {
        for ((_, value, step), sign) in params.entries().into_iter().zip(&self.0) {
            *value += steps * sign * step;
        }
        params
    }
}
