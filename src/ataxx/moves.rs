//! A move and its notation.

use std::fmt;

use anyhow::{Context, Result, bail, ensure};

use super::cells::{self, Cell};
use super::input::quoted;
use super::position::Position;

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

    /// Reads `b2`, `a1c3` or `0000` as a legal move. A clone may name its source, as in `a1b2`.
    pub(super) fn read(text: &str, position: &Position) -> Result<Self> {
        Self::read_lower_case(&text.to_ascii_lowercase(), position)
            .with_context(|| format!("cannot play {}", quoted(text)))
    }

    fn read_lower_case(text: &str, position: &Position) -> Result<Self> {
        const FORMS: &str = "a move looks like b2 (clone), a1c3 (jump) or 0000 (pass)";
        ensure!(position.outcome().is_none(), "the game is over");
        let side = position.turn;
        let cell = |name| Cell::from_name(name).context(FORMS);
        let (from, to) = match *text.as_bytes() {
            [b'0', b'0', b'0', b'0'] | [b'p', b'a', b's', b's'] => {
                ensure!(position.is_stuck(), "{side} has a move, and so may not pass");
                return Ok(Self::PASS);
            }
            [file, rank] => (None, cell([file, rank])?),
            [a, b, file, rank] => (Some(cell([a, b])?), cell([file, rank])?),
            _ => bail!(FORMS),
        };
        ensure!(cells::board(position.width()) & to.bit() != 0, "{to} is off the board");
        ensure!(position.gaps() & to.bit() == 0, "{to} is a gap");
        ensure!(position.empty & to.bit() != 0, "{to} is taken");
        let Some(from) = from else {
            ensure!(position.own & to.neighbours() != 0, "{side} has no stone next to {to}");
            return Ok(Self::clone_to(to));
        };
        ensure!(position.own & from.bit() != 0, "{side} has no stone on {from}");
        if from.neighbours() & to.bit() != 0 {
            return Ok(Self::clone_to(to));
        }
        ensure!(from.jumps() & to.bit() != 0, "{to} is more than two cells from {from}");
        Ok(Self::jump(from, to))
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
