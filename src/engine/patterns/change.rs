//! What a stone does to the lines of the cells around it.

use super::cell::Cell;
use super::lines::Lines;
use super::shapes::{Line, ShapeTable};
use super::threats::ThreatPair;

/// The four lines through an empty cell.
pub(crate) type Crossing = [Line; 4];

/// What a move did to one empty cell. It serves both undo and a lazy evaluation.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
pub(crate) struct Change {
    pub(crate) before: Crossing,
    /// The line that changed, as it was and as it is.
    pub(crate) old: Line,
    pub(crate) new: Line,
    pub(crate) cell: Cell,
}

/// A power of two above the 40 cells that one stone can change.
pub(super) const LOG_ROOM: usize = 64;

/// The changes of one move, as they are being made.
pub(super) struct Log<'a> {
    pub(super) room: &'a mut [Change; LOG_ROOM],
    pub(super) count: usize,
    /// A bit for each entry whose line really changed. The farthest stones seldom matter.
    pub(super) changed: u64,
    /// A bit for each change that may have altered its cell's threats.
    pub(super) reflagged: u64,
}

impl Log<'_> {
    /// Looks up the new line of every empty cell in reach of `stone`.
    ///
    /// Neither a branch nor a store's address depends on a result, so the look-ups overlap.
    #[inline(always)]
    pub(super) fn update_line<const DIRECTION: usize>(
        &mut self,
        table: &ShapeTable,
        lines: &Lines,
        crossings: &mut [Crossing; Cell::COUNT],
        threats: &[ThreatPair; Cell::COUNT],
        stone: Cell,
    ) {
        let (line, look_up) = (lines.centred(stone, DIRECTION), table.line_finder());
        for steps in line.window_at(0).empty_steps(table.reach) {
            let cell = stone.step(DIRECTION, steps);
            let crossing = &mut crossings[cell.index()];
            let (old, new) = (crossing[DIRECTION], look_up(line.window_at(steps)));
            let matters = old.flags().matters_against(new.flags(), threats[cell.index()]);
            self.room[self.count % LOG_ROOM] = Change { before: *crossing, old, new, cell };
            crossing[DIRECTION] = new;
            self.changed |= u64::from(old != new) << self.count;
            self.reflagged |= u64::from(matters) << self.count;
            self.count += 1;
        }
    }
}

/// The places of the set bits, lowest first.
#[inline(always)]
pub(super) fn places_in(mut bits: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize % LOG_ROOM)?;
        bits &= bits - 1;
        Some(lowest)
    })
}
