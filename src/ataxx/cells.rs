//! Cells, and sets of them as bitboards. Every board lies in the lower left of an 8x8 grid.

use std::fmt;

/// A set of cells: bit `8 * rank + file`.
pub(super) type Cells = u64;

const FILE_A: Cells = 0x0101_0101_0101_0101;
const FILE_H: Cells = FILE_A << 7;

/// One cell of the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Cell(u8);

impl Cell {
    pub(super) const fn new(file: usize, rank: usize) -> Self {
        Self::from_index(8 * rank + file)
    }

    pub(super) const fn from_index(index: usize) -> Self {
        Self(index as u8 % 64)
    }

    /// Reads a name such as `c4`.
    pub(super) fn from_name(name: [u8; 2]) -> Option<Self> {
        let [file @ b'a'..=b'h', rank @ b'1'..=b'8'] = name else { return None };
        Some(Self::new(usize::from(file - b'a'), usize::from(rank - b'1')))
    }

    pub(super) const fn index(self) -> usize {
        // The remainder spares every table look-up its bounds check.
        self.0 as usize % 64
    }

    pub(super) const fn file(self) -> usize {
        self.index() % 8
    }

    pub(super) const fn rank(self) -> usize {
        self.index() / 8
    }

    pub(super) const fn bit(self) -> Cells {
        1 << self.index()
    }

    /// The cells one step away.
    pub(super) fn neighbours(self) -> Cells {
        RINGS[0][self.index()]
    }

    /// The cells exactly two steps away.
    pub(super) fn jumps(self) -> Cells {
        RINGS[1][self.index()]
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.file() as u8), self.rank() + 1)
    }
}

static RINGS: [[Cells; 64]; 2] = {
    let mut rings = [[0; 64]; 2];
    let mut index = 0;
    while index < 64 {
        let near = grow(1 << index);
        rings[0][index] = near ^ (1 << index);
        rings[1][index] = grow(near) ^ near;
        index += 1;
    }
    rings
};

/// `cells` and every cell next to one of them.
pub(super) const fn grow(cells: Cells) -> Cells {
    let wide = cells | (cells & !FILE_H) << 1 | (cells & !FILE_A) >> 1;
    wide | wide << 8 | wide >> 8
}

/// Every cell of a square board.
pub(super) const fn board(width: usize) -> Cells {
    (FILE_A * ((1 << width) - 1)) >> (8 * (8 - width))
}

/// The members of `cells`, from `a1` up.
pub(super) fn each(mut cells: Cells) -> impl Iterator<Item = Cell> {
    std::iter::from_fn(move || {
        (cells != 0).then(|| {
            let cell = Cell::from_index(cells.trailing_zeros() as usize);
            cells &= cells - 1;
            cell
        })
    })
}

/// `cells` under one of the eight symmetries of a square board, numbered from 0.
pub(super) fn reflect(mut cells: Cells, symmetry: u8, width: usize) -> Cells {
    if symmetry & 1 != 0 {
        cells = cells.swap_bytes() >> (8 * (8 - width));
    }
    if symmetry & 2 != 0 {
        cells = cells.reverse_bits().swap_bytes() >> (8 - width);
    }
    if symmetry & 4 != 0 {
        for (mask, shift) in
            [(0x0f0f_0f0f_0000_0000, 28), (0x3333_0000_3333_0000, 14), (0x5500_5500_5500_5500, 7)]
        {
            let swapped = mask & (cells ^ cells << shift);
            cells ^= swapped ^ swapped >> shift;
        }
    }
    cells
}
