//! Which cells have refuted moves elsewhere in this search.

use super::node::Depth;
use crate::game::Stone;
use crate::patterns::{Cell, Position};

pub(super) struct History {
    /// For each side and cell, a running average from -1 (always failed) to 1 (always refuted).
    averages: Box<[[f32; Cell::COUNT]; 2]>,
    /// For each side, its latest refutation of a move on each cell.
    counters: Box<[[Option<Cell>; Cell::COUNT]; 2]>,
}

impl History {
    pub(super) fn new() -> Self {
        Self { averages: bytemuck::zeroed_box(), counters: Box::new([[None; _]; _]) }
    }

    #[inline]
    pub(super) fn get(&self, side: Stone, cell: Cell) -> f32 {
        self.averages[side as usize][cell.index()]
    }

    #[inline]
    pub(super) fn counter(&self, position: &Position) -> Option<Cell> {
        self.counters[position.side_to_move() as usize][position.recent_moves()[0]?.index()]
    }

    /// Deeper results move the average more.
    pub(super) fn note_cutoff(
        &mut self,
        position: &Position,
        depth: Depth,
        refutation: Cell,
        failed: &[Cell],
    ) {
        let side = position.side_to_move();
        if let Some(last) = position.recent_moves()[0] {
            self.counters[side as usize][last.index()] = Some(refutation);
        }
        let rate = (0.02 * (1.0 + depth.0)).min(0.3);
        let mut pull = |cell: Cell, target: f32| {
            let average = &mut self.averages[side as usize][cell.index()];
            *average += rate * (target - *average);
        };
        pull(refutation, 1.0);
        failed.iter().for_each(|&cell| pull(cell, -1.0));
    }
}
