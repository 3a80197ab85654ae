//! What a stone does to the lines of the cells around it.

use std::hint::{black_box, select_unpredictable};

use super::cell::Cell;
use super::grid::{Grid, MARGIN};
use super::lines::Lines;
use super::shapes::{Line, ShapeTable};
use super::threats::ThreatPair;
use super::window::EMPTY;

/// The four lines through an empty cell.
pub(crate) type Crossing = [Line; 4];

/// What a move did to one empty cell.
pub(crate) struct Change<'a> {
    pub(crate) before: &'a Crossing,
    /// The line that changed, as it was and as it is.
    pub(crate) old: Line,
    pub(crate) new: Line,
    pub(crate) cell: Cell,
}

/// The cells that a stone can change: five each way, in each direction.
const NEIGHBOURS: usize = 40;

const fn direction_and_steps(neighbour: usize) -> (usize, i32) {
    let place = (neighbour % 10) as i32;
    (neighbour / 10, if place < 5 { place - 5 } else { place - 4 })
}

/// Each neighbour's direction, and how far its index lies from the stone's.
static PLACES: [(u16, i16); 64] = {
    let (mut places, mut neighbour) = ([(0, 0); 64], 0);
    while neighbour < NEIGHBOURS {
        let (direction, steps) = direction_and_steps(neighbour);
        places[neighbour] = (direction as u16, Cell::offset(direction, steps) as i16);
        neighbour += 1;
    }
    places
};

/// Runs the code for each neighbour within the reach of four or five. Its number is a constant,
/// which a loop would not ensure.
macro_rules! each_neighbour {
    ($reach:expr, |$neighbour:ident| $body:expr) => {
        each_neighbour!(@ $neighbour, $body, 1 2 3 4 5 6 7 8 11 12 13 14 15 16 17 18);
        each_neighbour!(@ $neighbour, $body, 21 22 23 24 25 26 27 28 31 32 33 34 35 36 37 38);
        if $reach > 4 {
            each_neighbour!(@ $neighbour, $body, 0 9 10 19 20 29 30 39);
        }
    };
    (@ $neighbour:ident, $body:expr, $($number:literal)*) => {
        $({
            let $neighbour: usize = $number;
            $body;
        })*
    };
}

/// The changes of one move. They serve both undo and a lazy evaluation.
///
/// Stones and walls are treated like empty cells, with no effect. That is more work than to skip
/// them, but it needs no branch and no address arithmetic, and is quicker.
#[derive(Clone)]
#[repr(align(64))]
pub(super) struct Log {
    /// For each neighbour.
    before: [Crossing; NEIGHBOURS],
    new: [Line; NEIGHBOURS],
    /// A bit for each neighbour whose line really changed. The farthest stones seldom matter.
    changed: u64,
    stone: Cell,
}

impl Log {
    pub(super) fn new() -> Self {
        Self {
            before: [Crossing::default(); _],
            new: [Line::default(); _],
            changed: 0,
            stone: Cell::default(),
        }
    }

    /// Looks up the new line of every empty cell in reach of `stone`, and returns the cells whose
    /// threats that may have altered.
    #[inline(always)]
    pub(super) fn update(
        &mut self,
        table: &ShapeTable,
        lines: &Lines,
        crossings: &mut Grid<Crossing>,
        threats: &Grid<ThreatPair>,
        stone: Cell,
    ) -> impl Iterator<Item = Cell> + use<> {
        let (crossings, threats) = (crossings.around_mut(stone), threats.around(stone));
        let lines = [0, 1, 2, 3].map(|direction| lines.centred(stone, direction));
        let look_up = table.line_finder();
        let [changed, reflagged] = &mut [[false; NEIGHBOURS]; 2];
        // The opaque steps keep the flags in memory. Else the compiler hoards all that they need,
        // and works them out at the end.
        black_box((&*changed, &*reflagged));
        each_neighbour!(table.reach, |neighbour| {
            let (direction, steps) = direction_and_steps(neighbour);
            let (place, window) = (place_of(neighbour), lines[direction].window_at(steps));
            self.before[neighbour] = crossings[place];
            let old = crossings[place][direction];
            let new = select_unpredictable(window.at(0) == EMPTY, look_up(window), old);
            (crossings[place][direction], self.new[neighbour]) = (new, new);
            changed[neighbour] = old != new;
            reflagged[neighbour] = old.flags().matters_against(new.flags(), threats[place]);
            black_box(());
        });
        (self.changed, self.stone) = (bits(changed), stone);
        ones(bits(reflagged)).map(move |neighbour| stone.shifted(PLACES[neighbour].1.into()))
    }

    #[inline(always)]
    pub(super) fn undo(&self, table: &ShapeTable, crossings: &mut Grid<Crossing>) {
        let crossings = crossings.around_mut(self.stone);
        each_neighbour!(table.reach, |neighbour| {
            crossings[place_of(neighbour)] = self.before[neighbour];
        });
    }

    /// The cell that the move covered, and what it did to the others.
    #[inline(always)]
    pub(super) fn changes(&self) -> (Cell, impl Iterator<Item = Change<'_>>) {
        let change = |neighbour: usize| {
            let (before, (direction, offset)) = (&self.before[neighbour], PLACES[neighbour]);
            let (old, new) = (before[usize::from(direction) % 4], self.new[neighbour]);
            Change { before, old, new, cell: self.stone.shifted(offset.into()) }
        };
        (self.stone, ones(self.changed).map(change))
    }
}

/// A neighbour's place in what [`Grid::around`] gives for the stone.
#[inline(always)]
fn place_of(neighbour: usize) -> usize {
    let (direction, steps) = direction_and_steps(neighbour);
    (MARGIN as i32 + Cell::offset(direction, steps)) as usize
}

/// One multiplication gathers eight flags into a byte.
#[inline(always)]
fn bits(flags: &[bool; NEIGHBOURS]) -> u64 {
    let eights = bytemuck::cast_slice::<_, [u8; 8]>(flags).iter().rev();
    eights.fold(0, |bits, &eight| {
        bits << 8 | u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56
    })
}

/// The places of the set bits, lowest first.
#[inline(always)]
fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(lowest)
    })
}
