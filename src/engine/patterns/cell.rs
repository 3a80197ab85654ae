//! Points as array indices, and sets of them.

use std::ops::{BitAndAssign, BitOrAssign, SubAssign};

use crate::game::Point;

/// A point as an index into rows of 32.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Cell(u16);

impl Cell {
    pub(crate) const BITS: u32 = 10;
    pub(crate) const COUNT: usize = 1 << Self::BITS;

    /// The cell in the low [`Cell::BITS`] bits.
    #[inline]
    pub(crate) fn from_index(index: usize) -> Self {
        Self((index % Self::COUNT) as u16)
    }

    /// Always below [`Cell::COUNT`], which spares arrays of that length their bounds check.
    #[inline]
    pub(crate) fn index(self) -> usize {
        usize::from(self.0) % Self::COUNT
    }

    #[inline]
    pub(crate) fn x(self) -> usize {
        self.index() % 32
    }

    #[inline]
    pub(crate) fn y(self) -> usize {
        self.index() / 32
    }

    pub(crate) fn point(self) -> Point {
        Point::new(self.x(), self.y())
    }

    /// By how much the index grows in `steps` along a row, column, diagonal or antidiagonal.
    #[inline]
    pub(super) const fn offset(direction: usize, steps: i32) -> i32 {
        [1, 32, 33, -31][direction] * steps
    }

    #[inline]
    pub(super) fn shifted(self, offset: i32) -> Self {
        Self((i32::from(self.0) + offset) as u16)
    }

    #[inline]
    pub(super) fn step(self, direction: usize, steps: i32) -> Self {
        self.shifted(Self::offset(direction, steps))
    }

    /// The shorter and the longer of the two distances to `other`, along x and along y.
    #[inline]
    pub(crate) fn distances(self, other: Self) -> (usize, usize) {
        let (dx, dy) = (self.x().abs_diff(other.x()), self.y().abs_diff(other.y()));
        (dx.min(dy), dx.max(dy))
    }
}

impl From<Point> for Cell {
    fn from(point: Point) -> Self {
        Self::from_index(point.y() * 32 + point.x())
    }
}

/// A set of cells, one word a row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct CellSet([u32; 32]);

impl CellSet {
    #[inline]
    pub(crate) fn insert(&mut self, cell: Cell) {
        self.0[cell.y()] |= 1 << cell.x();
    }

    #[inline]
    pub(crate) fn remove(&mut self, cell: Cell) {
        self.0[cell.y()] &= !(1 << cell.x());
    }

    /// Inserts or removes, without a branch.
    #[inline]
    pub(super) fn set(&mut self, cell: Cell, is_member: bool) {
        let row = &mut self.0[cell.y()];
        *row = *row & !(1 << cell.x()) | u32::from(is_member) << cell.x();
    }

    #[inline]
    pub(crate) fn contains(&self, cell: Cell) -> bool {
        self.0[cell.y()] >> cell.x() & 1 != 0
    }

    pub(crate) fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.0.iter().map(|row| row.count_ones()).sum::<u32>() as usize
    }

    /// The cells, row by row.
    #[inline]
    pub(crate) fn iter(&self) -> impl Iterator<Item = Cell> + use<> {
        let words: [u64; 16] =
            std::array::from_fn(|i| u64::from(self.0[2 * i]) | u64::from(self.0[2 * i + 1]) << 32);
        let mut filled = (0..16).fold(0u32, |mask, i| mask | u32::from(words[i] != 0) << i);
        let (mut base, mut word) = (0, 0u64);
        std::iter::from_fn(move || {
            if word == 0 {
                let index = filled.trailing_zeros() as usize;
                (base, word) = (index * 64, *words.get(index)?);
                filled &= filled - 1;
            }
            let cell = Cell::from_index(base + word.trailing_zeros() as usize);
            word &= word - 1;
            Some(cell)
        })
    }

    /// Every cell within two steps of a member, or three steps along a line.
    #[inline]
    pub(super) fn surroundings(&self) -> Self {
        let (mut near, mut rays) = ([0; 38], [0; 38]);
        for (y, &row) in self.0.iter().enumerate() {
            near[y + 3] = row | row << 1 | row >> 1 | row << 2 | row >> 2;
            rays[y + 3] = row | row << 3 | row >> 3;
        }
        Self(std::array::from_fn(|y| {
            let square = near[y + 1] | near[y + 2] | near[y + 3] | near[y + 4] | near[y + 5];
            square | rays[y] | rays[y + 3] | rays[y + 6]
        }))
    }

    #[inline]
    fn combine(&mut self, other: &Self, rule: impl Fn(u32, u32) -> u32) {
        self.0.iter_mut().zip(&other.0).for_each(|(ours, &theirs)| *ours = rule(*ours, theirs));
    }
}

impl BitAndAssign<&Self> for CellSet {
    #[inline]
    fn bitand_assign(&mut self, other: &Self) {
        self.combine(other, |a, b| a & b);
    }
}

impl BitOrAssign<&Self> for CellSet {
    #[inline]
    fn bitor_assign(&mut self, other: &Self) {
        self.combine(other, |a, b| a | b);
    }
}

impl SubAssign<&Self> for CellSet {
    #[inline]
    fn sub_assign(&mut self, other: &Self) {
        self.combine(other, |a, b| a & !b);
    }
}

impl Extend<Cell> for CellSet {
    #[inline]
    fn extend<I: IntoIterator<Item = Cell>>(&mut self, cells: I) {
        cells.into_iter().for_each(|cell| self.insert(cell));
    }
}

impl FromIterator<Cell> for CellSet {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut set = Self::default();
        set.extend(cells);
        set
    }
}
