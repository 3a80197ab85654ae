//! Where a move lies from an earlier one, which tells the policy what the fight is about.

use crate::engine::patterns::Cell;

/// Offsets run from -32 to 31 each way.
const SIDE: usize = 64;
const NO_OFFSET: usize = SIDE / 2 * (SIDE + 1);

/// An offset's kind is its shorter and its longer distance, each up to seven.
static KINDS: [u8; SIDE * SIDE] = {
    let mut kinds = [0; SIDE * SIDE];
    let mut place = 0;
    while place < kinds.len() {
        let (x, y) = (distance(place % SIDE), distance(place / SIDE));
        kinds[place] = if x < y { 8 * x + y } else { 8 * y + x };
        place += 1;
    }
    kinds
};

const fn distance(coordinate: usize) -> u8 {
    let distance = coordinate.abs_diff(SIDE / 2);
    if distance < 7 { distance as u8 } else { 7 }
}

/// The kind of each cell's offset from an earlier move. With no such move it is 0.
#[inline(always)]
pub(crate) fn offsets_from(earlier: Option<Cell>) -> impl Fn(Cell) -> usize {
    let place = |cell: Cell| cell.y() * SIDE + cell.x();
    let shift = NO_OFFSET - earlier.map_or(0, place);
    let mask = if earlier.is_some() { usize::MAX } else { 0 };
    move |cell| usize::from(KINDS[(shift + (place(cell) & mask)) % KINDS.len()] % 64)
}
