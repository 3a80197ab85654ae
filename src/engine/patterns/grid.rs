//! A value for every cell, with room beyond the first row and the last.

use std::ops::{Index, IndexMut};

use super::cell::Cell;
use super::window::Window;

/// The most by which the indices of two cells in one window differ.
pub(super) const MARGIN: usize = Cell::offset(2, Window::REACH) as usize;

#[derive(Clone)]
#[repr(align(64))]
pub(super) struct Grid<T>([T; Cell::COUNT + 2 * MARGIN]);

impl<T: Copy + Default> Grid<T> {
    pub(super) fn new() -> Self {
        Self([T::default(); _])
    }

    /// The part whose middle is `cell`, in which its neighbours have fixed places.
    #[inline(always)]
    pub(super) fn around(&self, cell: Cell) -> &[T; 2 * MARGIN + 1] {
        self.0[cell.index()..].first_chunk().expect("the margins leave room")
    }

    #[inline(always)]
    pub(super) fn around_mut(&mut self, cell: Cell) -> &mut [T; 2 * MARGIN + 1] {
        self.0[cell.index()..].first_chunk_mut().expect("the margins leave room")
    }
}

impl<T> Index<Cell> for Grid<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, cell: Cell) -> &T {
        &self.0[MARGIN + cell.index()]
    }
}

impl<T> IndexMut<Cell> for Grid<T> {
    #[inline(always)]
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        &mut self.0[MARGIN + cell.index()]
    }
}
