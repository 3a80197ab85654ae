//! A move, and how it is written.

use std::fmt;

use super::cells::Cell;

/// A clone (both cells are the target), a jump or a pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Move(u16);

impl Move {
    /// How many values [`Move::index`] takes.
    pub(super) const COUNT: usize = 64 * 64;
    /// No jump goes from `b1` to `a1`, so that code is free.
    pub(super) const PASS: Self = Self::jump(Cell::new(1, 0), Cell::new(0, 0));

    pub(super) const fn clone_to(to: Cell) -> Self {
        Self::jump(to, to)
    }

    pub(super) const fn jump(from: Cell, to: Cell) -> Self {
        Self::from_index(from.index() * 64 + to.index())
    }

    pub(super) const fn from_index(index: usize) -> Self {
        Self((index % Self::COUNT) as u16)
    }

    pub(super) const fn index(self) -> usize {
        self.0 as usize % Self::COUNT
    }

    pub(super) const fn from(self) -> Cell {
        Cell::from_index(self.index() / 64)
    }

    pub(super) const fn to(self) -> Cell {
        Cell::from_index(self.index())
    }

    pub(super) fn is_clone(self) -> bool {
        self.from() == self.to()
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::PASS => f.write_str("0000"),
            clone if clone.is_clone() => write!(f, "{}", clone.to()),
            jump => write!(f, "{}{}", jump.from(), jump.to()),
        }
    }
}

/// `moves` with spaces between them.
pub(super) fn spell(moves: &[Move]) -> String {
    moves.iter().map(Move::to_string).collect::<Vec<_>>().join(" ")
}
