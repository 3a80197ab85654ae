//! What a stone does to the lines of the cells around it.

use super::cell::Cell;
use super::lines::Lines;
use super::shapes::{Line, ShapeTable};

/// The four lines through an empty cell.
pub(crate) type Spot = [Line; 4];

/// What a move did to one empty cell. It serves both undo and a lazy evaluation.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
pub(crate) struct Change {
    pub(crate) before: Spot,
    /// The line that changed, as it was and as it is.
    pub(crate) old: Line,
    pub(crate) new: Line,
    pub(super) cell: Cell,
}

/// A power of two above the 40 cells that one stone can change.
pub(super) const LOG_ROOM: usize = 64;

/// The changes of one move, as they are being made.
pub(super) struct Log<'a> {
    pub(super) room: &'a mut [Change],
    pub(super) count: usize,
    /// A bit for each change that altered a line's flags, and so perhaps its cell's threats.
    pub(super) reflagged: u64,
}

impl Log<'_> {
    /// Looks up the new line of every empty cell in reach of `stone`, with no branch on the result.
    #[inline(always)]
    pub(super) fn update_line<const DIRECTION: usize>(
        &mut self,
        table: &ShapeTable,
        lines: &Lines,
        spots: &mut [Spot; Cell::COUNT],
        stone: Cell,
    ) {
        let line = lines.centred(stone, DIRECTION);
        for steps in line.window_at(0).empty_steps(table.reach) {
            let cell = stone.step(DIRECTION, steps);
            let spot = &mut spots[cell.index()];
            let (old, new) = (spot[DIRECTION], table.line(line.window_at(steps)));
            self.room[self.count % LOG_ROOM] = Change { before: *spot, old, new, cell };
            spot[DIRECTION] = new;
            self.reflagged |= u64::from(old.flags() != new.flags()) << self.count;
            self.count += usize::from(old != new);
        }
    }
}
