//! The forcing moves of a position, and the links between those that share a line.
//!
//! A side's move is forcing if it would make an open three or more. It is linked with each forcing
//! move that one of its side's fives can hold too. That side's stone on either cell strengthens
//! the other, and the opponent's stone weakens it.
//!
//! ```text
//! . a X b . .      X's three on `a` gives the row a second stone,
//! . X . X . .      and so turns the three on `b` into a double three.
//! . X . X . .
//! ```

use std::sync::LazyLock;

use super::cell::{Cell, CellSet};
use super::grid::{Grid, MARGIN};
use super::position::Position;
use super::threats::LineFlags;
use super::window::{EMPTY, Window, code};
use crate::game::Stone;

/// The forcing moves on further cells are left out. Only a crafted position has so many.
const MOST_CELLS: usize = 128;
pub(crate) const MOST_FORCING_MOVES: usize = 2 * MOST_CELLS;
/// How far apart two cells of one five can be.
const REACH: usize = 4;
const MOST_LINKS: usize = (MOST_CELLS * (4 * REACH * 2 + 1)).next_power_of_two();

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ForcingMove {
    pub(crate) cell: Cell,
    pub(crate) side: Stone,
}

/// Two forcing moves that a five of one side can hold, or both sides' moves on one cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(4))]
pub(crate) struct Link {
    /// Their places in [`Links::moves`].
    pub(crate) ends: [u8; 2],
    /// What the link is to each end: its [`layout`], whether the five is the mover's, and the [`Role`].
    pub(crate) kinds: [u8; 2],
}

/// Whose moves the ends of a link are. The five is that of at least one of them.
#[derive(Clone, Copy)]
enum Role {
    Allied,
    /// The other end is the opponent's move, and would spoil this one's five.
    Spoiled,
    Spoiling,
}

impl Link {
    /// Layout 0 is that of a single cell.
    const LAYOUTS: usize = 1 + 4 * 9;
    pub(crate) const KINDS: usize = 3 * 2 * Self::LAYOUTS;

    /// The kind that ties a side's move to itself.
    #[inline(always)]
    pub(crate) fn to_itself(side: Stone, mover: Stone) -> u8 {
        Self::first_kind(Role::Allied, side, mover)
    }

    /// The kind of layout 0, which the other layouts follow.
    #[inline(always)]
    fn first_kind(role: Role, owner: Stone, mover: Stone) -> u8 {
        (2 * role as u8 + u8::from(owner != mover)) * Self::LAYOUTS as u8
    }

    /// Adds all four bytes in one step.
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        let [a, b] = [self, other].map(bytemuck::cast::<_, u32>);
        bytemuck::cast(a.wrapping_add(b))
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Links<'a> {
    pub(crate) moves: &'a [ForcingMove],
    pub(crate) pairs: &'a [Link],
}

/// What a cell adds to its links in each side's fives, so that a link is a sum of three terms.
/// It takes part with that side's move if that is forcing, and otherwise with the opponent's.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Terms {
    as_first: [Link; 2],
    as_second: [Link; 2],
    /// For each side, all ones if its move is forcing.
    masks: [u8; 2],
}

impl Terms {
    /// For a cell whose moves are the first of the list.
    fn new(forces: [bool; 2], mover: Stone) -> Self {
        let mut terms = Self::default();
        for (index, side) in Stone::BOTH.into_iter().enumerate() {
            let is_foreign = u8::from(!forces[index]);
            let here = is_foreign * Link::first_kind(Role::Spoiling, mover, mover);
            let there = is_foreign * Link::first_kind(Role::Spoiled, mover, mover);
            let place = u8::from(side == Stone::White && forces == [true; 2]);
            let turn = Link::to_itself(side, mover);
            terms.as_first[index] = Link { ends: [place, 0], kinds: [here + turn, there + turn] };
            terms.as_second[index] = Link { ends: [0, place], kinds: [there, here] };
            terms.masks[index] = is_foreign.wrapping_sub(1);
        }
        terms
    }

    /// For a cell whose moves follow so many others.
    #[inline(always)]
    fn after(mut self, moves: usize) -> Self {
        for (links, ends) in [(&mut self.as_first, [1, 0]), (&mut self.as_second, [0, 1])] {
            let step: u64 = bytemuck::cast([Link { ends, kinds: [0; 2] }; 2]);
            *links = bytemuck::cast(bytemuck::cast::<_, u64>(*links) + moves as u64 * step);
        }
        self
    }
}

/// Room for finding links. Its arrays are as long as the indices allow, which spares the bounds checks.
pub(crate) struct LinkFinder {
    /// By the mover, and by whether Black's move and White's are forcing.
    first_terms: [[[Terms; 2]; 2]; 2],
    cells: [Cell; MOST_CELLS],
    /// 1 for each of `cells`. It is zero between calls.
    marks: Grid<u8>,
    /// For each of `cells`, its place there.
    places: [u8; Cell::COUNT],
    terms: [Terms; MOST_CELLS],
    /// For each of `cells`, a bit for each of [`PARTNERS`] that is another one.
    partners: [u16; MOST_CELLS],
    /// For each of `cells` and each direction, the line from three cells before it to four after it.
    lines: [[u16; 4]; MOST_CELLS],
    moves: [ForcingMove; MOST_FORCING_MOVES],
    pairs: [Link; MOST_LINKS],
}

impl LinkFinder {
    pub(crate) fn new() -> Box<Self> {
        let for_mover = |mover| {
            [false, true].map(|black| [false, true].map(|white| Terms::new([black, white], mover)))
        };
        Box::new(Self {
            first_terms: Stone::BOTH.map(for_mover),
            cells: [Cell::default(); _],
            marks: Grid::new(),
            places: [0; _],
            terms: [Terms::default(); _],
            partners: [0; _],
            lines: [[0; 4]; _],
            moves: [ForcingMove { cell: Cell::default(), side: Stone::Black }; _],
            pairs: [Link::default(); _],
        })
    }

    /// `forcing` is what [`Position::forcing_cells`] gives.
    #[inline(always)]
    pub(crate) fn find(&mut self, position: &Position, forcing: &CellSet) -> Links<'_> {
        let mut cell_count = 0;
        for cell in forcing.iter().take(MOST_CELLS) {
            self.cells[cell_count % MOST_CELLS] = cell;
            (self.marks[cell], self.places[cell.index()]) = (1, cell_count as u8);
            cell_count += 1;
        }
        self.note_lines(position, cell_count);
        let (moves, twins) = self.list_moves(position, cell_count);
        let pairs = self.list_pairs(cell_count, twins);
        Links { moves: &self.moves[..moves], pairs: &self.pairs[..pairs] }
    }

    #[inline(always)]
    fn note_lines(&mut self, position: &Position, cell_count: usize) {
        self.partners.as_chunks_mut().0[cell_count / 4 % (MOST_CELLS / 4)] = [0; 4];
        for (place, &cell) in self.cells[..cell_count].iter().enumerate() {
            let (marks, mut partners) = (self.marks.around(cell), 0);
            for (offset, _) in PARTNERS.into_iter().rev() {
                partners =
                    2 * partners + u32::from(marks[MARGIN.wrapping_add_signed(offset.into())]);
            }
            self.partners[place] = partners as u16;
            for direction in 0..4 {
                let window = position.lines.window(cell, direction);
                self.lines[place][direction] = (window.0 >> LINE_SHIFT) as u16;
            }
        }
    }

    /// Also links the two moves on a cell where both sides have one. Returns the two counts.
    #[inline(always)]
    fn list_moves(&mut self, position: &Position, cell_count: usize) -> (usize, usize) {
        let (mover, mut moves, mut twins) = (position.side_to_move(), 0, 0);
        let first_terms = &self.first_terms[mover as usize];
        let kinds = Stone::BOTH.map(|side| Link::first_kind(Role::Spoiled, side, mover));
        for (&cell, terms) in self.cells[..cell_count].iter().zip(&mut self.terms) {
            self.marks[cell] = 0;
            let [black, white] = position.flags(cell).forcing_sides().map(usize::from);
            *terms = first_terms[black][white].after(moves);
            self.pairs[twins % MOST_LINKS] = Link { ends: [moves as u8, moves as u8 + 1], kinds };
            twins += black & white;
            for (side, count) in [(Stone::Black, black), (Stone::White, white)] {
                self.moves[moves % MOST_FORCING_MOVES] = ForcingMove { cell, side };
                moves += count;
            }
        }
        (moves, twins)
    }

    /// Adds the links along lines to the `count` that there are, and returns the new count.
    #[inline(always)]
    fn list_pairs(&mut self, cell_count: usize, mut count: usize) -> usize {
        let layouts = &**LAYOUTS;
        // Four cells' bits in one word make for fewer loops, whose ends the CPU cannot foresee.
        let words = &self.partners.as_chunks::<4>().0[..cell_count.div_ceil(4)];
        for (word, &partners) in words.iter().enumerate() {
            let mut bits = partners.iter().rev().fold(0, |bits, &of| bits << 16 | u64::from(of));
            while bits != 0 {
                let bit = (64 * word + bits.trailing_zeros() as usize) % (16 * MOST_CELLS);
                bits &= bits - 1;
                let (offset, distance) = PARTNERS[bit % 16];
                let other = self.places[self.cells[bit / 16].shifted(offset.into()).index()];
                let (first, second) =
                    (&self.terms[bit / 16], &self.terms[usize::from(other) % MOST_CELLS]);
                let layouts = layouts[usize::from(self.lines.as_flattened()[bit / 4] | distance)];
                for (side, layout) in layouts.into_iter().enumerate() {
                    let ends = first.as_first[side].plus(second.as_second[side]);
                    self.pairs[count % MOST_LINKS] =
                        ends.plus(Link { ends: [0; 2], kinds: [layout; 2] });
                    count += usize::from(layout & (first.masks[side] | second.masks[side]) != 0);
                }
            }
        }
        count
    }
}

/// A window less the two cells at its start, which share no five with a cell after the centre.
const LINE_SHIFT: u32 = 4;
/// A line's own cell is empty, so its two bits are free to tell the distance to a partner.
const DISTANCE_SHIFT: u32 = 2 * Window::REACH as u32 - LINE_SHIFT;

/// For the cells one to four steps ahead in each direction: the offset of the index, and the distance for a line.
const PARTNERS: [(i16, u16); 16] = {
    let (mut partners, mut bit) = ([(0, 0); 16], 0);
    while bit < 16 {
        let offset = Cell::offset(bit / REACH, (bit % REACH) as i32 + 1);
        partners[bit] = (offset as i16, ((bit % REACH) as u16) << DISTANCE_SHIFT);
        bit += 1;
    }
    partners
};

/// Each side's [`layout`], by a line with a distance.
static LAYOUTS: LazyLock<Box<[[u8; 2]; 1 << u16::BITS]>> = LazyLock::new(|| {
    let mut all: Box<[[u8; 2]; _]> = bytemuck::zeroed_box();
    for (bits, layouts) in (0u32..).zip(all.iter_mut()) {
        let steps = (bits >> DISTANCE_SHIFT & 3) + 1;
        let window = Window((bits & !(3 << DISTANCE_SHIFT)) << LINE_SHIFT);
        if window.at(steps as i32) == EMPTY {
            *layouts = Stone::BOTH.map(|side| layout(|step| window.at(step), steps as usize, side));
        }
    }
    all
});

/// A number for two cells' distance, the most stones in a five of `side` that holds both, and
/// whether one, two or more fives have as many. It is 0 if there is no such five. The line's cells
/// have these codes, by their steps from the first of the two.
fn layout(code_at: impl Fn(i32) -> u32, steps: usize, side: Stone) -> u8 {
    // Cells that lie far apart share few fives.
    const BY_DISTANCE: [usize; REACH] = [0, 3, 6, 8];
    let mut fives_with = [0; 6];
    for start in steps as i32 - 4..=0 {
        let five = [0, 1, 2, 3, 4].map(|step| code_at(start + step));
        if five.iter().all(|&cell| cell == EMPTY || cell == code(side)) {
            fives_with[five.iter().filter(|&&cell| cell != EMPTY).count()] += 1;
        }
    }
    let most = fives_with[..4].iter().rposition(|&fives| fives > 0);
    most.map_or(0, |stones| 9 * stones + BY_DISTANCE[steps - 1] + fives_with[stones].min(3)) as u8
}

impl Position {
    /// The cells on which either side has a forcing move.
    pub(crate) fn forcing_cells(&self) -> CellSet {
        self.empty_cells().iter().filter(|&cell| self.flags(cell).forces()).collect()
    }

    /// Turns the forcing cells of an earlier ply on the line to this position into its own.
    #[inline(always)]
    pub(crate) fn update_forcing_cells(&self, cells: &mut CellSet, earlier: usize) {
        for cell in self.threats_changed_since(earlier) {
            cells.set(cell, self.is_empty(cell) & self.flags(cell).forces());
        }
    }

    /// Those of any of the cell's lines.
    #[inline(always)]
    fn flags(&self, cell: Cell) -> LineFlags {
        let [a, b, c, d] = self.crossing(cell);
        LineFlags(a.flags().0 | b.flags().0 | c.flags().0 | d.flags().0)
    }
}

#[cfg(test)]
mod tests {
    use super::super::class::LineClass;
    use super::super::tests::random_board;
    use super::super::window::WALL;
    use super::*;
    use crate::game::{Board, Content};

    fn plain_moves(position: &Position) -> Vec<ForcingMove> {
        let of_cell = |cell| Stone::BOTH.map(|side| ForcingMove { cell, side });
        let forces = |&ForcingMove { cell, side }: &_| {
            position.classes(cell, side).iter().any(|&class| class >= LineClass::OpenThree)
        };
        position.empty_cells().iter().flat_map(of_cell).filter(forces).collect()
    }

    /// Every pair of moves, tried on the plain board.
    fn plain_links(board: &Board, moves: &[ForcingMove]) -> Vec<Link> {
        let kind = |role, owner| Link::first_kind(role, owner, board.side_to_move());
        let stands_for = |end: ForcingMove, side| {
            end.side == side || !moves.contains(&ForcingMove { side, ..end })
        };
        let mut links = Vec::new();
        for (a, &from) in (0..).zip(moves) {
            for (b, &to) in (0..).zip(moves) {
                if from.cell == to.cell && a < b {
                    let kinds = [from, to].map(|end| kind(Role::Spoiled, end.side));
                    links.push(Link { ends: [a, b], kinds });
                }
                for side in Stone::BOTH {
                    let roles = match (from.side == side, to.side == side) {
                        (true, true) => [Role::Allied; 2],
                        (true, false) => [Role::Spoiled, Role::Spoiling],
                        (false, true) => [Role::Spoiling, Role::Spoiled],
                        (false, false) => continue,
                    };
                    let layout = plain_layout(board, [from.cell, to.cell], side);
                    if layout != 0 && stands_for(from, side) && stands_for(to, side) {
                        let kinds = roles.map(|role| kind(role, side) + layout);
                        links.push(Link { ends: [a, b], kinds });
                    }
                }
            }
        }
        links
    }

    fn plain_layout(board: &Board, [from, to]: [Cell; 2], side: Stone) -> u8 {
        for direction in [(1, 0), (0, 1), (1, 1), (1, -1)] {
            let point = |steps| board.size().step(from.point(), direction, steps);
            let code_at = |steps| match point(steps).map(|point| board.at(point)) {
                Some(Content::Empty) => EMPTY,
                Some(Content::Stone(stone)) => code(stone),
                _ => WALL,
            };
            if let Some(steps) = (1..=REACH).find(|&n| point(n as i32) == Some(to.point())) {
                return layout(code_at, steps, side);
            }
        }
        0
    }

    #[test]
    fn the_links_are_those_of_the_plain_board() {
        let (mut finder, mut count) = (LinkFinder::new(), 0);
        let sorted = |links: &[Link]| {
            let mut links = Vec::from_iter(links.iter().map(|link| (link.ends, link.kinds)));
            links.sort_unstable();
            links
        };
        for board in (0..500).map(|seed| random_board(seed, 26)) {
            let position = Position::new(&board);
            let links = finder.find(&position, &position.forcing_cells());
            assert_eq!(links.moves, plain_moves(&position), "\n{board}");
            assert_eq!(sorted(links.pairs), sorted(&plain_links(&board, links.moves)), "\n{board}");
            count += links.pairs.len();
        }
        assert!(count > 5000, "only {count} links were checked");
    }

    #[test]
    fn a_layout_tells_distance_stones_and_room() {
        // The ends are the first `*` and the last.
        let layout_of = |line: &str| {
            let (first, last) = (line.find('*').unwrap(), line.rfind('*').unwrap());
            let code_at = |step: i32| match line.as_bytes().get((first as i32 + step) as usize) {
                Some(b'X') => code(Stone::Black),
                Some(b'.' | b'*') => EMPTY,
                _ => WALL,
            };
            layout(code_at, last - first, Stone::Black)
        };
        let lines = ["*#*....", "#*X*#", "...**...", "*...*", "*X*..", "..*X*..", "*XXX*"];
        assert_eq!(lines.map(layout_of), [0, 0, 3, 9, 13, 15, 36]);
    }
}
