//! The board as one word for every row, column and diagonal.

use super::cell::Cell;
use super::window::{WALL, Window};

/// A word has 32 cells of two bits. At least six are walls, so a rotation
/// brings enough of them to either end of the longest line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Lines([[u64; 64]; 4]);

/// A line turned so that its lowest bits are the window of one cell.
#[derive(Clone, Copy)]
pub(super) struct Centred(u64);

impl Centred {
    /// The window of the cell `steps` further along.
    #[inline]
    pub(super) fn window_at(self, steps: i32) -> Window {
        Window(self.0.rotate_right((2 * steps) as u32) as u32)
    }
}

impl Lines {
    pub(super) fn all_walls() -> Self {
        Self([[u64::MAX; 64]; 4])
    }

    pub(super) fn open(&mut self, cell: Cell) {
        self.toggle(cell, WALL);
    }

    /// Puts a stone's code on an empty cell, or takes it off again.
    #[inline]
    pub(super) fn toggle(&mut self, cell: Cell, code: u32) {
        for direction in 0..4 {
            let (line, place) = locate(cell, direction);
            self.0[direction][line] ^= u64::from(code) << (2 * place);
        }
    }

    #[inline]
    pub(super) fn centred(&self, cell: Cell, direction: usize) -> Centred {
        let (line, place) = locate(cell, direction);
        Centred(self.0[direction][line].rotate_right((2 * (place - Window::REACH)) as u32))
    }

    #[inline]
    pub(super) fn window(&self, cell: Cell, direction: usize) -> Window {
        self.centred(cell, direction).window_at(0)
    }
}

/// The steps from `from` to `to`, if both lie on one line in this direction.
pub(super) fn steps_between(from: Cell, to: Cell, direction: usize) -> Option<i32> {
    let ((line, start), (other_line, end)) = (locate(from, direction), locate(to, direction));
    (line == other_line).then_some(end - start)
}

/// The line through a cell, and the cell's place on it.
#[inline]
fn locate(cell: Cell, direction: usize) -> (usize, i32) {
    let (x, y) = (cell.x(), cell.y());
    match direction {
        0 => (y, x as i32),
        1 => (x, y as i32),
        2 => (x + 31 - y, x as i32),
        _ => (x + y, x as i32),
    }
}
