//! Making and undoing moves.

use super::cell::{Cell, CellSet};
use super::change::{Change, Crossing, Log};
use super::grid::Grid;
use super::lines::Lines;
use super::shapes::{Line, ShapeTable};
use super::threats::{ThreatPair, Threats};
use super::window::{Window, code};
use super::zobrist;
use crate::game::{Board, Content, Rule, Size, Stone};

/// The state after a move.
#[derive(Clone, Copy, Debug, Default)]
struct Frame {
    hash: u64,
    /// The last move, and the one before it.
    recent: [Option<Cell>; 2],
    all_threats: ThreatPair,
    old_threats_end: u32,
    listed_end: u16,
}

/// A position that knows every empty cell's lines and threats.
///
/// An occupied cell is never updated, so its lines are right again when its stone leaves.
#[derive(Clone)]
pub(crate) struct Position {
    pub(super) table: &'static ShapeTable,
    pub(super) lines: Lines,
    crossings: Box<Grid<Crossing>>,
    threats: Grid<ThreatPair>,
    /// The cells that hold a threat, or have held one since the root.
    listed: [Cell; Cell::COUNT],
    stones: CellSet,
    empty: CellSet,
    empty_count: usize,
    size: Size,
    rule: Rule,
    side: Stone,
    now: Frame,
    earlier: Vec<Frame>,
    /// For each move. It is not shortened, so that its memory need not be cleared again.
    logs: Vec<Log>,
    old_threats: Vec<(Cell, ThreatPair)>,
}

impl Position {
    pub(crate) fn new(board: &Board) -> Self {
        let mut latest = board.stones().iter().rev().map(|&point| Cell::from(point));
        let mut position = Self {
            table: ShapeTable::of(board.rule()),
            lines: Lines::all_walls(),
            crossings: Box::new(Grid::new()),
            threats: Grid::new(),
            listed: [Cell::default(); Cell::COUNT],
            stones: board.stones().iter().map(|&point| point.into()).collect(),
            empty: board.empty_points().map(Cell::from).collect(),
            empty_count: board.empty_points().count(),
            size: board.size(),
            rule: board.rule(),
            side: board.side_to_move(),
            now: Frame { recent: [latest.next(), latest.next()], ..Frame::default() },
            earlier: Vec::new(),
            logs: Vec::new(),
            old_threats: Vec::new(),
        };
        position.set_up_stones(board);
        position.set_up_crossings();
        position
    }

    fn set_up_stones(&mut self, board: &Board) {
        self.now.hash = zobrist::setting(self.rule, self.size) ^ (zobrist::TURN * self.side as u64);
        for point in board.size().points() {
            let cell = Cell::from(point);
            match board.at(point) {
                Content::Empty => self.lines.open(cell),
                Content::Stone(stone) => {
                    self.lines.open(cell);
                    self.lines.toggle(cell, code(stone));
                    self.now.hash ^= zobrist::stone(stone, cell);
                }
                Content::Dead => self.now.hash ^= zobrist::dead_stone(cell),
            }
        }
    }

    fn set_up_crossings(&mut self) {
        for cell in self.empty.iter() {
            let crossing = [0, 1, 2, 3].map(|d| self.table.line(self.lines.window(cell, d)));
            let threats = self.table.threats.combine(crossing.map(Line::flags));
            self.crossings[cell] = crossing;
            self.threats[cell] = threats;
            self.listed[usize::from(self.now.listed_end)] = cell;
            self.now.listed_end += u16::from(threats.is_listed());
            self.now.all_threats = self.now.all_threats | threats;
        }
    }

    /// Puts the mover's stone on an empty cell. Fives and fouls are the caller's concern.
    pub(crate) fn play(&mut self, cell: Cell) {
        debug_assert!(self.is_empty(cell));
        self.earlier.push(self.now);
        self.now.hash = self.hash_after(cell);
        self.now.recent = [Some(cell), self.now.recent[0]];
        self.set_threats(cell, self.threats[cell].cleared());
        self.lines.toggle(cell, code(self.side));
        self.stones.insert(cell);
        self.empty.remove(cell);
        self.empty_count -= 1;
        self.side = self.side.opponent();
        self.update_crossings_around(cell);
        let all = |all, &cell: &Cell| all | self.threats[cell];
        self.now.all_threats = self.listed_cells().iter().fold(ThreatPair::default(), all);
    }

    /// Few lines change their flags, and only their cells get their threats anew.
    #[inline]
    fn update_crossings_around(&mut self, stone: Cell) {
        let ply = self.ply();
        let Self { table, lines, crossings, threats, logs, .. } = self;
        if logs.len() < ply {
            logs.resize(ply, Log::new());
        }
        for cell in logs[ply - 1].update(table, lines, crossings, threats, stone) {
            self.update_threats(cell);
        }
    }

    #[inline]
    fn update_threats(&mut self, cell: Cell) {
        let before = self.threats[cell];
        let now = self.table.threats.combine(self.crossing(cell).map(Line::flags));
        self.set_threats(cell, now | before.cleared());
        if now.is_listed() && !before.is_listed() {
            self.listed[usize::from(self.now.listed_end)] = cell;
            self.now.listed_end += 1;
        }
    }

    #[inline]
    fn set_threats(&mut self, cell: Cell, threats: ThreatPair) {
        self.old_threats.push((cell, std::mem::replace(&mut self.threats[cell], threats)));
        self.now.old_threats_end += 1;
    }

    /// Takes back the latest move of [`Position::play`].
    pub(crate) fn undo(&mut self) {
        let (Some(before), Some(cell)) = (self.earlier.pop(), self.now.recent[0]) else {
            panic!("there is no move to undo");
        };
        self.logs[self.earlier.len()].undo(self.table, &mut self.crossings);
        for (cell, threats) in self.old_threats.drain(before.old_threats_end as usize..) {
            self.threats[cell] = threats;
        }
        self.side = self.side.opponent();
        self.lines.toggle(cell, code(self.side));
        self.stones.remove(cell);
        self.empty.insert(cell);
        self.empty_count += 1;
        self.now = before;
    }

    /// Gives the turn away, or takes that back. Undo a move only with the turn as it left it.
    pub(crate) fn pass(&mut self) {
        self.side = self.side.opponent();
        self.now.hash ^= zobrist::TURN;
    }

    pub(crate) fn size(&self) -> Size {
        self.size
    }

    #[inline]
    pub(crate) fn rule(&self) -> Rule {
        self.rule
    }

    #[inline]
    pub(crate) fn side_to_move(&self) -> Stone {
        self.side
    }

    /// The number of moves played since [`Position::new`].
    #[inline]
    pub(crate) fn ply(&self) -> usize {
        self.earlier.len()
    }

    #[inline]
    pub(crate) fn hash(&self) -> u64 {
        self.now.hash
    }

    #[inline]
    pub(crate) fn hash_after(&self, cell: Cell) -> u64 {
        self.now.hash ^ zobrist::stone(self.side, cell) ^ zobrist::TURN
    }

    #[inline]
    pub(crate) fn hash_at(&self, ply: usize) -> u64 {
        self.earlier.get(ply).unwrap_or(&self.now).hash
    }

    /// The last move, and the one before it.
    #[inline]
    pub(crate) fn recent_moves(&self) -> [Option<Cell>; 2] {
        self.now.recent
    }

    /// The cell that the move into `ply` covered, and what it did to the others.
    #[inline(always)]
    pub(crate) fn changes_into(&self, ply: usize) -> (Cell, impl Iterator<Item = Change<'_>>) {
        self.logs[ply - 1].changes()
    }

    /// The cells whose threats the moves after this ply may have changed, some of them twice.
    #[inline(always)]
    pub(super) fn threats_changed_since(&self, ply: usize) -> impl Iterator<Item = Cell> {
        let start = self.earlier.get(ply).unwrap_or(&self.now).old_threats_end;
        self.old_threats[start as usize..].iter().map(|&(cell, _)| cell)
    }

    /// Dead stones count too.
    #[inline]
    pub(crate) fn stone_count(&self) -> usize {
        self.size.area() - self.empty_count
    }

    #[inline]
    pub(crate) fn is_empty(&self, cell: Cell) -> bool {
        self.empty.contains(cell)
    }

    #[inline]
    pub(crate) fn is_full(&self) -> bool {
        self.empty_count == 0
    }

    #[inline]
    pub(crate) fn empty_cells(&self) -> &CellSet {
        &self.empty
    }

    /// The empty cells near a stone: where a quiet move is worth looking for.
    #[inline]
    pub(crate) fn candidates(&self) -> CellSet {
        let mut near = self.stones.surroundings();
        near &= &self.empty;
        near
    }

    #[inline]
    pub(crate) fn crossing(&self, cell: Cell) -> &Crossing {
        &self.crossings[cell]
    }

    /// A hash of the cell, its lines and a side. An occupied cell keeps the lines that it had.
    #[inline]
    pub(crate) fn crossing_hash(&self, cell: Cell, side: Stone) -> usize {
        let [a, b, c, d] = self.crossing(cell).map(|line| u64::from(line.0));
        let place = (cell.index() * 2 + side as usize) as u64;
        let mixed = (a | b << 32) ^ (c | d << 32).rotate_left(13) ^ place << 20;
        (mixed.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 48) as usize
    }

    /// The lines that the cell has on an empty board of this size.
    pub(crate) fn bare_crossing(&self, cell: Cell) -> Crossing {
        let (left, up) = (cell.x(), cell.y());
        let (right, down) = (self.size.width() - 1 - left, self.size.height() - 1 - up);
        [
            (left, right),
            (up, down),
            (left.min(up), right.min(down)),
            (left.min(down), right.min(up)),
        ]
        .map(|(before, after)| self.table.line(Window::bare(before, after)))
    }

    /// What `stone` would make on this cell; nothing if it is occupied.
    #[inline]
    pub(crate) fn threats_at(&self, cell: Cell, stone: Stone) -> Threats {
        self.threats[cell].of(stone)
    }

    /// All that `stone` could make with one move somewhere.
    #[inline]
    pub(crate) fn threats(&self, stone: Stone) -> Threats {
        self.now.all_threats.of(stone)
    }

    /// [`Position::threats`] two plies ago, if that is not before the root.
    #[inline]
    pub(crate) fn threats_at_last_turn(&self, stone: Stone) -> Option<Threats> {
        self.earlier.last_chunk::<2>().map(|[frame, _]| frame.all_threats.of(stone))
    }

    /// The cells on which `stone` would make any of `kinds`.
    #[inline]
    pub(crate) fn cells_with(&self, stone: Stone, kinds: Threats) -> impl Iterator<Item = Cell> {
        let makes = move |&cell: &Cell| self.threats_at(cell, stone).has(kinds);
        self.listed_cells().iter().copied().filter(makes)
    }

    #[inline]
    fn listed_cells(&self) -> &[Cell] {
        &self.listed[..usize::from(self.now.listed_end)]
    }
}
