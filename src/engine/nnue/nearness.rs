//! The part of a move's logit that comes from its offset to an earlier move, as one look-up.

use super::network::{OFFSETS, offset_kind};
use crate::engine::patterns::Cell;

/// Offsets run from -32 to 31 each way.
const SIDE: usize = 64;
const NO_OFFSET: usize = SIDE / 2 * (SIDE + 1);

pub(super) struct Nearness([i16; SIDE * SIDE]);

impl Nearness {
    pub(super) fn new(by_kind: [i16; OFFSETS]) -> Self {
        let distance = |coordinate: usize| coordinate.abs_diff(SIDE / 2).min(SIDE / 2 - 1);
        Self(std::array::from_fn(|place| {
            let cell = Cell::from_index(distance(place / SIDE) * 32 + distance(place % SIDE));
            by_kind[offset_kind(cell, Some(Cell::default()))]
        }))
    }

    /// Each cell's term, when the earlier move was this one.
    #[inline(always)]
    pub(super) fn to(&self, earlier: Option<Cell>) -> impl Fn(Cell) -> i32 {
        let place = |cell: Cell| cell.y() * SIDE + cell.x();
        let shift = NO_OFFSET - earlier.map_or(0, place);
        let mask = if earlier.is_some() { usize::MAX } else { 0 };
        move |cell| self.0[(shift + (place(cell) & mask)) % (SIDE * SIDE)].into()
    }
}
