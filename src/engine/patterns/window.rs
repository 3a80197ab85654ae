//! The five cells on each side of a cell, along one line.
//!
//! ```text
//! # # . X O * X X . . O      # is a wall, * the cell itself
//! ```

use crate::game::Stone;

/// What a cell holds, in two bits. A wall is the edge or a dead stone.
pub(super) const EMPTY: u32 = 0;
pub(super) const WALL: u32 = 3;

#[inline]
pub(super) fn code(stone: Stone) -> u32 {
    stone as u32 + 1
}

/// Eleven cells of two bits. The centre and all higher bits are ignored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Window(pub(super) u32);

impl Window {
    pub(super) const REACH: i32 = 5;
    /// The number of bit patterns on one side.
    pub(super) const SIDE_PATTERNS: usize = 1 << (2 * Self::REACH);

    /// No stones, and walls behind this many cells on each side.
    pub(super) fn bare(before: usize, after: usize) -> Self {
        let [before, after] = [before, after].map(|cells| 2 * cells.min(Self::REACH as usize));
        Self(0x3ff >> before | 0x3ff << (12 + after))
    }

    /// The code of the cell `steps` from the centre.
    #[inline]
    pub(super) fn at(self, steps: i32) -> u32 {
        self.0 >> (2 * (steps + Self::REACH)) & 3
    }

    /// The window with an empty cell filled.
    #[inline]
    pub(super) fn with(self, steps: i32, code: u32) -> Self {
        Self(self.0 | code << (2 * (steps + Self::REACH)))
    }

    /// The steps to the empty cells that are at most `reach` from the centre.
    #[inline]
    pub(super) fn empty_steps(self, reach: i32) -> impl Iterator<Item = i32> {
        const LOW_BITS: u32 = 0b01_01_01_01_01_00_01_01_01_01_01;
        let beyond = 2 * (Self::REACH - reach);
        let within = (LOW_BITS >> beyond) & (LOW_BITS << beyond) | 1 << 8 | 1 << 12;
        let mut empty = !(self.0 | self.0 >> 1) & LOW_BITS & within;
        std::iter::from_fn(move || {
            let lowest = (empty != 0).then(|| empty.trailing_zeros())?;
            empty &= empty - 1;
            Some(lowest as i32 / 2 - Self::REACH)
        })
    }

    /// The bits before the centre and after it.
    #[inline]
    pub(super) fn sides(self) -> [usize; 2] {
        [self.0, self.0 >> 12].map(|bits| bits as usize % Self::SIDE_PATTERNS)
    }
}

/// One side of a window up to its first wall, as a number in bijective base 3
/// whose lowest digit is the nearest cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Side(pub(super) u16);

impl Side {
    /// How many sides there are of at most `reach` cells.
    pub(super) const fn count(reach: i32) -> usize {
        (3usize.pow(reach as u32 + 1) - 1) / 2
    }

    pub(super) fn from_codes(nearest_first: impl Iterator<Item = u32>) -> Self {
        let digits = nearest_first.take_while(|&code| code != WALL).zip(0..);
        Self(digits.map(|(code, place)| (code as u16 + 1) * 3u16.pow(place)).sum())
    }

    /// The cells from the nearest outwards, then walls without end.
    pub(super) fn codes(self) -> impl Iterator<Item = u32> {
        let mut rest = u32::from(self.0);
        std::iter::repeat_with(move || {
            let Some(lowered) = rest.checked_sub(1) else { return WALL };
            rest = lowered / 3;
            lowered % 3
        })
    }

    /// This side as the part of a window that lies before (-1) or after (1) the centre.
    pub(super) fn window(self, sign: i32) -> Window {
        let cells = (1..=Window::REACH).zip(self.codes());
        cells.fold(Window::default(), |window, (steps, code)| window.with(sign * steps, code))
    }
}
