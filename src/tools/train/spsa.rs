//! Tunes the search's margins by simultaneous perturbation, on games that are played anyway.

use rand::prelude::*;

use crate::engine::search::Params;
use crate::tools::arena::stats::spsa;

/// For each margin, a step up or down.
pub(super) struct Direction(spsa::Direction);

impl Direction {
    pub(super) fn random(rng: &mut impl Rng) -> Self {
        Self(spsa::Direction::random(Params::default().entries().len(), rng))
    }

    /// `params` moved this many steps along the direction.
    pub(super) fn shift(&self, mut params: Params, steps: f32) -> Params {
        let margins = params.entries();
        let offsets = self.0.offsets(steps.into(), margins.iter().map(|margin| margin.2.into()));
        for ((_, value, _), offset) in margins.into_iter().zip(offsets) {
            *value += offset as f32;
        }
        params
    }
}
