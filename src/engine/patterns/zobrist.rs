//! Zobrist hashing: a position's key is the xor of a random number for each stone, so a move
//! updates it in one step.

use super::cell::Cell;
use crate::game::{Rule, Size, Stone};

#[inline]
pub(super) fn stone(stone: Stone, cell: Cell) -> u64 {
    STONES[stone as usize][cell.index()]
}

pub(super) fn dead_stone(cell: Cell) -> u64 {
    mix((3 * Cell::COUNT + cell.index()) as u64)
}

/// With these in the hash too, one table can serve any position.
pub(super) fn setting(rule: Rule, size: Size) -> u64 {
    mix((4 * Cell::COUNT + (rule as usize * 32 + size.width()) * 32 + size.height()) as u64)
}

/// In the hash while White is to move.
pub(super) const TURN: u64 = mix(2 * Cell::COUNT as u64);

static STONES: [[u64; Cell::COUNT]; 2] = {
    let mut keys = [[0; Cell::COUNT]; 2];
    let mut index = 0;
    while index < 2 * Cell::COUNT {
        keys[index / Cell::COUNT][index % Cell::COUNT] = mix(index as u64);
        index += 1;
    }
    keys
};

/// The output of the SplitMix64 generator at this step.
const fn mix(step: u64) -> u64 {
    let x = (step + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let x = (x ^ x >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let x = (x ^ x >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    x ^ x >> 31
}
