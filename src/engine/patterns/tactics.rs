//! What the threats decide without a search: quick wins, and the only defences.

use super::cell::{Cell, CellSet};
use super::class::LineClass;
use super::lines::steps_between;
use super::position::Position;
use super::threats::Threats;
use super::window::code;
use crate::game::{Rule, Stone};

/// The moves worth a look. Black's fouls are still among them.
pub(crate) enum Replies {
    /// Every other move loses to a five within this many plies from now.
    Forced { cells: CellSet, loss_in: usize },
    /// Nothing is forced; these are the cells near the stones.
    Free(CellSet),
}

impl Replies {
    #[inline]
    pub(crate) fn cells(&self) -> &CellSet {
        match self {
            Self::Forced { cells, .. } | Self::Free(cells) => cells,
        }
    }
}

impl Position {
    /// The plies within which the side to move surely makes five, if its threats show that.
    #[inline]
    pub(crate) fn quick_win(&self) -> Option<usize> {
        let us = self.side_to_move();
        let (ours, theirs) = (self.threats(us), self.threats(us.opponent()));
        if ours.has(Threats::FIVE) {
            Some(1)
        } else if theirs.has(Threats::FIVE) {
            None
        } else if ours.has(Threats::WINNING_FOUR) {
            Some(3)
        } else {
            let by_threes = ours.has(Threats::DOUBLE_THREE) && !theirs.has(Threats::FOUR);
            let by_four_three =
                || ours.has(Threats::FOUR_THREE) && self.sure_four_threes(us).next().is_some();
            (by_threes || by_four_three()).then_some(5)
        }
    }

    /// Whether the opponent is about to make five.
    #[inline]
    pub(crate) fn faces_four(&self) -> bool {
        self.threats(self.side_to_move().opponent()).has(Threats::FIVE)
    }

    /// Whether the threats leave the position open. The search asks the network about no other.
    pub(crate) fn needs_evaluation(&self) -> bool {
        self.quick_win().is_none() && !self.faces_four()
    }

    /// The mover's fours that no block stops. There are none while it faces a four itself.
    #[inline]
    pub(crate) fn winning_fours(&self) -> impl Iterator<Item = Cell> {
        let us = self.side_to_move();
        let has_one = self.threats(us).has(Threats::WINNING_FOUR) && !self.faces_four();
        has_one.then(|| self.cells_with(us, Threats::WINNING_FOUR)).into_iter().flatten()
    }

    /// Whether the side to move would make a four on this cell.
    #[inline]
    pub(crate) fn makes_four(&self, cell: Cell) -> bool {
        self.threats_at(cell, self.side_to_move()).has(Threats::FOUR)
    }

    /// The moves of a side that cannot make five at once. Against a broken three, for example,
    /// `X` would make an open four on `*`, so the mover must take `*` or an `a`, or make a four.
    ///
    /// ```text
    /// . a X X * X a .
    /// ```
    pub(crate) fn replies(&self) -> Replies {
        let (us, them) = (self.side_to_move(), self.side_to_move().opponent());
        let or_fours = |mut cells: CellSet, loss_in| {
            cells.extend(self.cells_with(us, Threats::FOUR));
            Replies::Forced { cells, loss_in }
        };
        if self.faces_four() {
            return Replies::Forced { cells: self.blocks(), loss_in: 2 };
        }
        let winning_fours = self.cells_with(them, Threats::WINNING_FOUR);
        if let Some(cells) = common(winning_fours.map(|c| self.spoilers(c, LineClass::SimpleFour)))
        {
            return or_fours(cells, 4);
        }
        // In caro a quiet stone can give a four a new block, which this list would miss.
        if !self.rule().is_caro()
            && let Some(cells) =
                common(self.sure_four_threes(them).map(|c| self.against_four_three(c)))
        {
            return or_fours(cells, 6);
        }
        Replies::Free(self.candidates())
    }

    /// [`Position::replies`] without the fouls.
    pub(crate) fn legal_replies(&self) -> CellSet {
        let mut cells = *self.replies().cells();
        let us = self.side_to_move();
        cells -= &self.cells_with(us, Threats::MAYBE_FOUL).filter(|&c| self.is_foul(c)).collect();
        cells
    }

    /// The cells that stop all the opponent's fives. Only caro can have more than one.
    #[inline]
    pub(crate) fn blocks(&self) -> CellSet {
        let mut fives = self.cells_with(self.side_to_move().opponent(), Threats::FIVE);
        if self.rule().is_caro() {
            common(fives.map(|cell| self.spoilers(cell, LineClass::Five))).unwrap_or_default()
        } else {
            fives.next().filter(|_| fives.next().is_none()).into_iter().collect()
        }
    }

    /// Whether the mover's four on `cell` leaves it a new four, or adds an open two to another of its fours.
    #[inline]
    pub(crate) fn four_leads_on(&self, cell: Cell) -> bool {
        let us = self.side_to_move();
        let classes = self.classes(cell, us);
        let crosses_four = |direction: usize| {
            let in_line = |other| {
                steps_between(cell, other, direction).is_some_and(|n| n != 0 && n.abs() <= 3)
            };
            classes[direction].is_open_two() && self.cells_with(us, Threats::FOUR).any(in_line)
        };
        classes.iter().filter(|&&class| class >= LineClass::BlockedThree).count() >= 2
            || (0..4).any(crosses_four)
    }

    /// What `stone` would make along each line through an empty cell.
    #[inline]
    pub(crate) fn classes(&self, cell: Cell, stone: Stone) -> [LineClass; 4] {
        self.crossing(cell).map(|line| self.table.class(line, stone))
    }

    /// The cell itself, and each cell where the mover weakens one of the
    /// opponent's lines through it that is `at_least` this strong.
    fn spoilers(&self, cell: Cell, at_least: LineClass) -> CellSet {
        let attacker = self.side_to_move().opponent();
        let mut cells = CellSet::from_iter([cell]);
        for (direction, class) in self.classes(cell, attacker).into_iter().enumerate() {
            if class >= at_least {
                cells.extend(self.weakening_cells(cell, direction, attacker));
            }
        }
        cells
    }

    /// Where the other side's stone lowers the class of one of the attacker's lines.
    #[inline]
    fn weakening_cells(
        &self,
        cell: Cell,
        direction: usize,
        attacker: Stone,
    ) -> impl Iterator<Item = Cell> {
        let class = self.table.class(self.crossing(cell)[direction], attacker);
        self.answers_where(cell, direction, attacker, move |classes| {
            classes[attacker as usize] < class
        })
    }

    /// Where a stone against `attacker` leaves one line through `cell` with classes that pass `test`.
    #[inline]
    fn answers_where(
        &self,
        cell: Cell,
        direction: usize,
        attacker: Stone,
        test: impl Fn([LineClass; 2]) -> bool,
    ) -> impl Iterator<Item = Cell> {
        let window = self.lines.window(cell, direction);
        let passes = move |&steps: &i32| {
            let line = self.table.line(window.with(steps, code(attacker.opponent())));
            test(self.table.shapes()[line.shape()].classes)
        };
        window.empty_steps(self.table.reach).filter(passes).map(move |n| cell.step(direction, n))
    }

    /// The blocks of the simple four that the attacker would make on `cell`.
    #[inline]
    fn blocks_after(&self, cell: Cell, attacker: Stone) -> impl Iterator<Item = Cell> {
        let classes = self.classes(cell, attacker);
        let direction = classes.iter().position(|&class| class >= LineClass::SimpleFour);
        self.weakening_cells(cell, direction.unwrap_or_default(), attacker)
    }

    /// The four-threes that win: no block is a four, and the straight four is legal.
    fn sure_four_threes(&self, attacker: Stone) -> impl Iterator<Item = Cell> {
        let defender = attacker.opponent();
        let counters = move |cell| {
            self.threats(defender).has(Threats::FOUR)
                && self
                    .blocks_after(cell, attacker)
                    .any(|b| self.threats_at(b, defender).has(Threats::FOUR))
        };
        let can_foul = self.rule() == Rule::Renju && attacker == Stone::Black;
        self.cells_with(attacker, Threats::FOUR_THREE)
            .filter(move |&cell| !counters(cell) && (!can_foul || self.three_extends_safely(cell)))
    }

    /// Whether Black's three through `cell` has a straight-four point that no white stone makes a foul.
    fn three_extends_safely(&self, cell: Cell) -> bool {
        let classes = self.classes(cell, Stone::Black);
        let Some(along) = classes.iter().position(|class| class.is_open_three()) else {
            return false;
        };
        self.straight_four_steps(self.lines.window(cell, along)).any(|steps| {
            let mut crossing = self.classes(cell.step(along, steps), Stone::Black);
            crossing[along] = LineClass::Dead;
            crossing.iter().all(|&class| class < LineClass::SimpleFour)
                && crossing.iter().filter(|class| class.is_open_three()).count() < 2
        })
    }

    /// Spoil the four or the three, or prepare a four on the cell where the block will go.
    fn against_four_three(&self, cell: Cell) -> CellSet {
        let (us, them) = (self.side_to_move(), self.side_to_move().opponent());
        let makes_four = |classes: [LineClass; 2]| classes[us as usize] >= LineClass::SimpleFour;
        let mut cells = self.spoilers(cell, LineClass::OpenThree);
        for block in self.blocks_after(cell, them) {
            for (direction, class) in self.classes(block, us).into_iter().enumerate() {
                if class >= LineClass::BlockedThree || self.rule() == Rule::Renju {
                    cells.extend(self.answers_where(block, direction, them, makes_four));
                }
            }
        }
        cells
    }
}

/// The cells in all the sets, or `None` if there is no set.
#[inline]
fn common(sets: impl Iterator<Item = CellSet>) -> Option<CellSet> {
    sets.reduce(|mut all, set| {
        all &= &set;
        all
    })
}
