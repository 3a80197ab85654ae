//! The quick test for Black's fouls in renju.
//!
//! A three counts only if Black could legally make it a straight four, which is the same test
//! again, one stone later. Here `*` looks like a double three. But the row's only straight four
//! is on `a`, which would make an overline in its column, so `*` is allowed.
//!
//! ```text
//! . . . X . . .
//! . . . X . . .
//! . . . X . . .
//! . X * a X . .
//! . . X X . . .
//! . . X X . . .
//! . . . . . . .
//! ```

use super::cell::Cell;
use super::class::LineClass;
use super::lines::steps_between;
use super::position::Position;
use super::threats::Threats;
use super::window::{Window, code};
use crate::game::Stone;

/// Black stones that are being tried, newest first.
struct Tried<'a> {
    cell: Cell,
    earlier: Option<&'a Tried<'a>>,
}

impl Position {
    /// Whether the side to move would foul on this empty cell.
    ///
    /// Distant stones can decide that, so the answer is never stored.
    #[inline]
    pub(crate) fn is_foul(&self, cell: Cell) -> bool {
        self.threats_at(cell, self.side_to_move()).has(Threats::MAYBE_FOUL)
            && !self.is_ordinary_move(&Tried { cell, earlier: None })
    }

    /// Whether the newest stone makes neither a five nor a foul.
    fn is_ordinary_move(&self, tried: &Tried) -> bool {
        let windows = [0, 1, 2, 3].map(|direction| self.window_with(tried, direction));
        let classes = windows.map(|window| self.table.class_in(window, Stone::Black));
        let fours = classes.iter().filter(|&&class| class >= LineClass::SimpleFour).count();
        if fours >= 2 || classes.iter().any(|&class| class >= LineClass::Foul) {
            return false;
        }
        let threes = || (0..4).filter(|&direction| classes[direction].is_open_three());
        let is_real = |&direction: &usize| {
            self.straight_four_steps(windows[direction]).any(|steps| {
                let cell = tried.cell.step(direction, steps);
                self.is_ordinary_move(&Tried { cell, earlier: Some(tried) })
            })
        };
        threes().count() < 2 || threes().filter(is_real).nth(1).is_none()
    }

    /// Where Black turns a three through the window's centre into a straight four.
    pub(super) fn straight_four_steps(&self, window: Window) -> impl Iterator<Item = i32> {
        window.empty_steps(4).filter(move |&steps| {
            self.table.class_in(window.with(steps, code(Stone::Black)), Stone::Black)
                == LineClass::OpenFour
        })
    }

    fn window_with(&self, tried: &Tried, direction: usize) -> Window {
        std::iter::successors(tried.earlier, |stone| stone.earlier)
            .filter_map(|stone| steps_between(tried.cell, stone.cell, direction))
            .filter(|steps| steps.abs() <= Window::REACH)
            .fold(self.lines.window(tried.cell, direction), |window, steps| {
                window.with(steps, code(Stone::Black))
            })
    }
}
