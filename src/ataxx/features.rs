//! What the network sees of a position: a few dozen active inputs out of [`COUNT`].

use super::cells::{each, grow};
use super::position::Position;

/// Each 2x2 window of the 7x7 board, by its stones.
const WINDOWS: usize = 0;
/// An empty cell within reach, by its neighbours and by who can jump to it.
const HOLES: usize = WINDOWS + 36 * 81;
/// A gap, by its cell.
const GAPS: usize = HOLES + 9 * 9 * 3 * 4;
/// The difference in stones.
const LEAD: usize = GAPS + 64;
/// The number of empty cells.
const EMPTIES: usize = LEAD + 2 * MAX_LEAD as usize + 1;
pub(super) const COUNT: usize = EMPTIES + MAX_EMPTIES + 1;

const MAX_LEAD: i32 = 24;
const MAX_EMPTIES: usize = 45;

/// How many stages of the game have output weights of their own.
pub(super) const STAGES: usize = 8;

/// A window's own stones (low four bits) and enemy stones (high four), as a number in base 3.
static TERNARY: [u8; 256] = {
    let mut table = [0; 256];
    let mut bits = 0;
    while bits < 256 {
        let mut cell = 0;
        while cell < 4 {
            let digit = if bits >> cell & 1 != 0 { 1 } else { 2 * (bits >> (cell + 4) & 1) };
            table[bits] = 3 * table[bits] + digit as u8;
            cell += 1;
        }
        bits += 1;
    }
    table
};

#[inline(always)]
pub(super) fn stage(position: &Position) -> usize {
    (position.empty.count_ones() as usize / 4).min(STAGES - 1)
}

/// Visits the active inputs. One that is visited twice counts twice.
#[inline(always)]
pub(super) fn for_each(position: &Position, mut visit: impl FnMut(usize)) {
    let Position { own, enemy, empty, .. } = *position;
    // The 8x8 board leaves out its middle row and column of windows, and so looks like 7x7.
    let far = position.width() - 4;
    for (row, rank) in [0, 1, 2, far, far + 1, far + 2].into_iter().enumerate() {
        let strip = window_strip(own >> (8 * rank)) | window_strip(enemy >> (8 * rank)) << 4;
        for (column, file) in [0, 1, 2, far, far + 1, far + 2].into_iter().enumerate() {
            let content = TERNARY[usize::from((strip >> (8 * file)) as u8)];
            visit(WINDOWS + (6 * row + column) * 81 + usize::from(content));
        }
    }
    for hole in each(empty & grow(own | enemy)) {
        let [friends, foes, open] =
            [own, enemy, empty].map(|cells| (cells & hole.neighbours()).count_ones() as usize);
        let jumpers =
            usize::from(own & hole.jumps() != 0) + 2 * usize::from(enemy & hole.jumps() != 0);
        visit(HOLES + ((9 * friends + foes) * 3 + open.min(2)) * 4 + jumpers);
    }
    for gap in each(position.gaps()) {
        visit(GAPS + gap.index());
    }
    visit(LEAD + (position.lead().clamp(-MAX_LEAD, MAX_LEAD) + MAX_LEAD) as usize);
    visit(EMPTIES + (empty.count_ones() as usize).min(MAX_EMPTIES));
}

/// For the two lowest ranks of `cells`: byte `file` holds the four cells of the window there.
#[inline(always)]
fn window_strip(cells: u64) -> u64 {
    /// For a rank: byte `file` holds the cells `file` and `file + 1`.
    static PAIRS: [u64; 256] = {
        let mut table = [0; 256];
        let mut index = 0;
        while index < 256 * 8 {
            let (rank, file) = (index / 8, index % 8);
            table[rank] |= ((rank as u64 >> file) & 3) << (8 * file);
            index += 1;
        }
        table
    };
    PAIRS[usize::from(cells as u8)] | PAIRS[usize::from((cells >> 8) as u8)] << 2
}
