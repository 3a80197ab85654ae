//! The forcing cells of a position, and the links between those that share a line.
//!
//! A cell is forcing if either side would make an open three or more on it. Two are linked for a
//! side if one of its fives can still hold both, so that a stone on one strengthens the other.
//!
//! ```text
//! . a X b . .      X's three on `a` gives the row a second stone,
//! . X . X . .      and so turns the three on `b` into a double three.
//! . X . X . .
//! ```

use std::sync::LazyLock;

use super::cell::{Cell, CellSet};
use super::position::Position;
use super::window::{EMPTY, Window, code};
use crate::game::Stone;

/// Further forcing cells are left out. Only a crafted position has so many.
const MOST_CELLS: usize = 128;
/// How far apart two cells of one five can be.
const REACH: usize = 4;
const MOST_LINKS: usize = MOST_CELLS * 4 * REACH * 2;

/// Two forcing cells that a five of one side can hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(4))]
pub(crate) struct Link {
    /// For each, twice its place in [`Links::cells`], plus the side.
    pub(crate) ends: [u8; 2],
    /// It tells the cells' distance, the most stones that such a five has, whether one, two or more
    /// fives have as many, and whether the side is to move.
    pub(crate) kind: u8,
}

impl Link {
    const KINDS_A_SIDE: usize = 1 + REACH * 4 * 3;
    pub(crate) const KINDS: usize = 2 * Self::KINDS_A_SIDE;

    /// The kind that ties a cell to itself in this side's view. The side's other kinds follow it.
    #[inline(always)]
    pub(crate) fn to_itself(side: usize, mover: Stone) -> usize {
        (side ^ mover as usize) * Self::KINDS_A_SIDE
    }
}

/// The forcing cells of a position, and their links.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Links<'a> {
    pub(crate) cells: &'a [Cell],
    pub(crate) pairs: &'a [Link],
}

/// Room for finding links. Its arrays are as long as the indices allow, which spares the bounds checks.
pub(crate) struct LinkFinder {
    cells: [Cell; MOST_CELLS],
    /// For each forcing cell, twice its place in `cells`.
    ends: [u8; Cell::COUNT],
    /// For each of `cells`, a bit for each direction and step that leads to another one.
    partners: [u16; MOST_CELLS],
    /// For each of `cells` and each direction, the line from three cells before it to four after it.
    lines: [[u16; 4]; MOST_CELLS],
    pairs: [Link; MOST_LINKS],
}

impl LinkFinder {
    pub(crate) fn new() -> Box<Self> {
        Box::new(Self {
            cells: [Cell::default(); _],
            ends: [0; _],
            partners: [0; _],
            lines: [[0; 4]; _],
            pairs: [Link::default(); _],
        })
    }

    /// `forcing` is what [`Position::forcing_cells`] gives.
    #[inline(always)]
    pub(crate) fn find(&mut self, position: &Position, forcing: &CellSet) -> Links<'_> {
        let mut cell_count = 0;
        for cell in forcing.iter().take(MOST_CELLS) {
            self.cells[cell_count % MOST_CELLS] = cell;
            cell_count += 1;
        }
        let cells = &self.cells[..cell_count];
        let fewer: CellSet;
        let forcing = if cell_count < MOST_CELLS {
            forcing
        } else {
            fewer = cells.iter().copied().collect();
            &fewer
        };
        // Four cells' bits in one word make for fewer loops, whose ends the CPU cannot foresee.
        let words = &mut self.partners.as_chunks_mut::<4>().0[..cell_count.div_ceil(4)];
        if let Some(last) = words.last_mut() {
            *last = [0; 4];
        }
        for (place, (&cell, partners)) in cells.iter().zip(words.as_flattened_mut()).enumerate() {
            self.ends[cell.index()] = 2 * place as u8;
            *partners = forcing.ahead_of(cell);
            for direction in 0..4 {
                let window = position.lines.window(cell, direction);
                self.lines[place % MOST_CELLS][direction] = (window.0 >> LINE_SHIFT) as u16;
            }
        }
        let (kinds, mut count) = (&**KINDS, 0);
        let firsts = [0, 1].map(|side| Link::to_itself(side, position.side_to_move()) as u8);
        for (word, &partners) in words.iter().enumerate() {
            let mut bits = partners.iter().rev().fold(0, |bits, &of| bits << 16 | u64::from(of));
            while bits != 0 {
                let bit = (64 * word + bits.trailing_zeros() as usize) % (16 * MOST_CELLS);
                bits &= bits - 1;
                let (offset, distance) = PARTNERS[bit % 16];
                let other = self.cells[bit / 16].shifted(offset.into());
                let ends = u16::from_le_bytes([(bit / 16 * 2) as u8, self.ends[other.index()]]);
                let kinds = kinds[usize::from(self.lines.as_flattened()[bit / 4] | distance)];
                for side in 0..2 {
                    let ends = (ends + 0x101 * side as u16).to_le_bytes();
                    self.pairs[count % MOST_LINKS] =
                        Link { ends, kind: firsts[side] + kinds[side] };
                    count += usize::from(kinds[side] != 0);
                }
            }
        }
        Links { cells, pairs: &self.pairs[..count] }
    }
}

/// A window less the two cells at its start, which share no five with a cell after the centre.
const LINE_SHIFT: u32 = 4;
/// A line's own cell is empty, so its two bits are free to tell the distance to a partner.
const DISTANCE_SHIFT: u32 = 2 * Window::REACH as u32 - LINE_SHIFT;

/// For each bit of [`CellSet::ahead_of`], how far its cell's index lies ahead, and its distance for a line.
static PARTNERS: [(i16, u16); 16] = {
    let (mut partners, mut bit) = ([(0, 0); 16], 0);
    while bit < 16 {
        let offset = Cell::offset(bit / REACH, (bit % REACH) as i32 + 1);
        partners[bit] = (offset as i16, ((bit % REACH) as u16) << DISTANCE_SHIFT);
        bit += 1;
    }
    partners
};

/// Each side's [`kind`], by a line with a distance.
static KINDS: LazyLock<Box<[[u8; 2]; 1 << u16::BITS]>> = LazyLock::new(|| {
    let mut all: Box<[[u8; 2]; _]> = bytemuck::zeroed_box();
    for (bits, kinds) in (0u32..).zip(all.iter_mut()) {
        let steps = (bits >> DISTANCE_SHIFT & 3) + 1;
        let window = Window((bits & !(3 << DISTANCE_SHIFT)) << LINE_SHIFT);
        if window.at(steps as i32) == EMPTY {
            *kinds = Stone::BOTH.map(|side| kind(|step| window.at(step), steps as usize, side));
        }
    }
    all
});

/// The kind of a link on a line whose cells have these codes, by their steps from its first end.
/// It is 0 if there is none.
fn kind(code_at: impl Fn(i32) -> u32, steps: usize, side: Stone) -> u8 {
    let mut fives_with = [0; 6];
    for start in steps as i32 - 4..=0 {
        let five = [0, 1, 2, 3, 4].map(|step| code_at(start + step));
        if five.iter().all(|&cell| cell == EMPTY || cell == code(side)) {
            fives_with[five.iter().filter(|&&cell| cell != EMPTY).count()] += 1;
        }
    }
    let most = fives_with[..4].iter().rposition(|&fives| fives > 0);
    most.map_or(0, |stones| steps + REACH * (stones + 4 * (fives_with[stones].min(3) - 1))) as u8
}

impl Position {
    pub(crate) fn forcing_cells(&self) -> CellSet {
        self.empty_cells().iter().filter(|&cell| self.is_forcing(cell)).collect()
    }

    /// Turns the forcing cells of an earlier ply on the line to this position into its own.
    #[inline(always)]
    pub(crate) fn update_forcing_cells(&self, cells: &mut CellSet, earlier: usize) {
        for cell in self.threats_changed_since(earlier) {
            cells.set(cell, self.is_empty(cell) & self.is_forcing(cell));
        }
    }

    #[inline(always)]
    fn is_forcing(&self, cell: Cell) -> bool {
        let [a, b, c, d] = self.crossing(cell);
        a.flags().forces() | b.flags().forces() | c.flags().forces() | d.flags().forces()
    }
}

#[cfg(test)]
mod tests {
    use super::super::class::LineClass;
    use super::super::tests::random_board;
    use super::super::window::WALL;
    use super::*;
    use crate::game::{Board, Content};

    /// Every pair of cells, tried on the plain board.
    fn plain_links(board: &Board, cells: &[Cell]) -> Vec<Link> {
        let mut links = Vec::new();
        for (a, from) in cells.iter().map(|cell| cell.point()).enumerate() {
            for direction in [(1, 0), (0, 1), (1, 1), (1, -1)] {
                let point = |steps| board.size().step(from, direction, steps);
                let code_at = |steps| match point(steps).map(|point| board.at(point)) {
                    Some(Content::Empty) => EMPTY,
                    Some(Content::Stone(stone)) => code(stone),
                    _ => WALL,
                };
                for steps in 1..=REACH {
                    let b = cells.iter().position(|cell| Some(cell.point()) == point(steps as i32));
                    for side in Stone::BOTH {
                        let kind = kind(code_at, steps, side);
                        if let Some(b) = b
                            && kind != 0
                        {
                            let ends = [a, b].map(|place| (2 * place + side as usize) as u8);
                            let first = Link::to_itself(side as usize, board.side_to_move());
                            links.push(Link { ends, kind: first as u8 + kind });
                        }
                    }
                }
            }
        }
        links
    }

    #[test]
    fn the_links_are_those_of_the_plain_board() {
        let (mut finder, mut count) = (LinkFinder::new(), 0);
        for board in (0..500).map(|seed| random_board(seed, 26)) {
            let position = Position::new(&board);
            let links = finder.find(&position, &position.forcing_cells());
            let classes = |cell| Stone::BOTH.map(|side| position.classes(cell, side));
            let forces = |&cell: &Cell| {
                classes(cell).as_flattened().iter().any(|&class| class >= LineClass::OpenThree)
            };
            assert_eq!(links.cells, Vec::from_iter(position.empty_cells().iter().filter(forces)));
            assert_eq!(links.pairs, plain_links(&board, links.cells), "\n{board}");
            count += links.pairs.len();
        }
        assert!(count > 5000, "only {count} links were checked");
    }

    #[test]
    fn a_link_tells_distance_stones_and_room() {
        // The ends are the first `*` and the last.
        let kind_of = |line: &str| {
            let (first, last) = (line.find('*').unwrap(), line.rfind('*').unwrap());
            let code_at = |step: i32| match line.as_bytes().get((first as i32 + step) as usize) {
                Some(b'X') => code(Stone::Black),
                Some(b'.' | b'*') => EMPTY,
                _ => WALL,
            };
            kind(code_at, last - first, Stone::Black)
        };
        let kinds = ["*#*....", "#*X*#", "...**...", "*...*", "*X*..", "..*X*..", "*XXX*"];
        assert_eq!(kinds.map(kind_of), [0, 0, 33, 4, 6, 38, 16]);
    }
}
