//! Which cells have refuted moves elsewhere in this search.

use super::node::Depth;
use crate::game::Stone;
use crate::patterns::Cell;

/// For each side and cell, a running average from -1 (always failed) to 1 (always refuted).
pub(super) struct History(Box<[[f32; Cell::COUNT]; 2]>);

impl History {
    pub(super) fn new() -> Self {
        Self(bytemuck::zeroed_box())
    }

    #[inline]
    pub(super) fn get(&self, side: Stone, cell: Cell) -> f32 {
        self.0[side as usize][cell.index()]
    }

    /// Deeper results move the average more.
    pub(super) fn note_cutoff(
        &mut self,
        side: Stone,
        depth: Depth,
        refutation: Cell,
        failed: &[Cell],
    ) {
        let rate = (0.02 * (1.0 + depth.0)).min(0.3);
        let mut pull = |cell: Cell, target: f32| {
            let average = &mut self.0[side as usize][cell.index()];
            *average += rate * (target - *average);
        };
        pull(refutation, 1.0);
        failed.iter().for_each(|&cell| pull(cell, -1.0));
    }
}
