//! The rules: a position, its moves and its result.

use std::cmp::Ordering;
use std::fmt;

use super::cells::{self, Cell, Cells, each, grow};
use super::moves::Move;

/// The game is drawn after this many plies in a row without a clone.
pub(super) const QUIET_PLY_LIMIT: u32 = 100;

/// A player. Black, `x`, moves first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Black,
    White,
}

impl Side {
    pub(crate) fn other(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
        }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Black => "Black",
            Self::White => "White",
        })
    }
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Outcome {
    Win(Side),
    Draw,
}

/// A board and whose turn it is. A cell in none of the three sets is a gap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Position {
    /// The stones of the side to move.
    pub(super) own: Cells,
    pub(super) enemy: Cells,
    pub(super) empty: Cells,
    pub(super) turn: Side,
    pub(super) width: u8,
    /// Plies since the last clone: the half-move clock.
    pub(super) quiet_plies: u32,
    pub(super) move_number: u32,
}

impl Position {
    pub(super) fn width(&self) -> usize {
        self.width.into()
    }

    pub(super) fn stones(&self, side: Side) -> Cells {
        if side == self.turn { self.own } else { self.enemy }
    }

    pub(super) fn gaps(&self) -> Cells {
        cells::board(self.width()) & !(self.own | self.enemy | self.empty)
    }

    /// How many more stones the side to move has.
    #[inline(always)]
    pub(super) fn lead(&self) -> i32 {
        self.own.count_ones() as i32 - self.enemy.count_ones() as i32
    }

    #[inline(always)]
    pub(super) fn clone_targets(&self) -> Cells {
        grow(self.own) & self.empty
    }

    /// The result, once the game is over. A board on which nobody can move is
    /// counted even if the half-move clock ran out with the same move.
    #[inline(always)]
    pub(super) fn outcome(&self) -> Option<Outcome> {
        if self.own == 0 || self.enemy == 0 || grow(grow(self.own | self.enemy)) & self.empty == 0 {
            return Some(match self.lead().cmp(&0) {
                Ordering::Greater => Outcome::Win(self.turn),
                Ordering::Less => Outcome::Win(self.turn.other()),
                Ordering::Equal => Outcome::Draw,
            });
        }
        (self.quiet_plies >= QUIET_PLY_LIMIT).then_some(Outcome::Draw)
    }

    /// Whether the side to move has neither a clone nor a jump.
    #[inline(always)]
    pub(super) fn is_stuck(&self) -> bool {
        grow(grow(self.own)) & self.empty == 0
    }

    /// Visits every move of a game that is not over.
    #[inline(always)]
    pub(super) fn for_each_move(&self, mut visit: impl FnMut(Move)) {
        if self.is_stuck() {
            return visit(Move::PASS);
        }
        for to in each(self.clone_targets()) {
            visit(Move::clone_to(to));
        }
        for from in each(self.own & grow(grow(self.empty))) {
            for to in each(from.jumps() & self.empty) {
                visit(Move::jump(from, to));
            }
        }
    }

    pub(super) fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        if self.outcome().is_none() {
            self.for_each_move(|found| moves.push(found));
        }
        moves
    }

    /// Whether `candidate` is a move of a game that is not over.
    #[inline(always)]
    pub(super) fn allows(&self, candidate: Move) -> bool {
        if candidate == Move::PASS {
            return self.is_stuck();
        }
        let (from, to) = (candidate.from(), candidate.to());
        let sources = if candidate.is_clone() { to.neighbours() } else { from.bit() & to.jumps() };
        self.empty & to.bit() != 0 && self.own & sources != 0
    }

    /// The stones that landing on `cell` would convert.
    #[inline(always)]
    pub(super) fn captures(&self, cell: Cell) -> Cells {
        cell.neighbours() & self.enemy
    }

    /// The position after a legal move.
    #[inline(always)]
    pub(super) fn after(&self, played: Move) -> Self {
        let (moved, captured) = match played {
            Move::PASS => (0, 0),
            _ => (played.from().bit() | played.to().bit(), self.captures(played.to())),
        };
        Self {
            own: self.enemy ^ captured,
            enemy: self.own ^ moved ^ captured,
            empty: self.empty ^ moved,
            turn: self.turn.other(),
            width: self.width,
            quiet_plies: if played.is_clone() { 0 } else { self.quiet_plies + 1 },
            move_number: self.move_number.saturating_add(u32::from(self.turn == Side::White)),
        }
    }

    /// This position under one of the board's eight symmetries.
    pub(super) fn reflected(&self, symmetry: u8) -> Self {
        let [own, enemy, empty] = [self.own, self.enemy, self.empty]
            .map(|cells| cells::reflect(cells, symmetry, self.width()));
        Self { own, enemy, empty, ..*self }
    }
}
