//! What a position is worth to the side to move.

use std::fmt;
use std::ops::{Add, Neg, Sub};

use crate::ataxx::network::SCORE_UNIT;
use crate::ataxx::position::{Outcome, Side};

pub(super) const MAX_PLY: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::ataxx) struct Score(i32);

impl Score {
    pub(super) const DRAW: Self = Self(0);
    pub(super) const INFINITE: Self = Self(Self::WIN + 1);
    const WIN: i32 = 30_000;
    const MAX_ESTIMATE: i32 = 20_000;

    pub(super) fn estimate(value: i32) -> Self {
        Self(value.clamp(-Self::MAX_ESTIMATE, Self::MAX_ESTIMATE))
    }

    /// A nearer win scores higher, so the engine finishes a won game.
    pub(super) fn of_outcome(outcome: Outcome, side: Side, ply: usize) -> Self {
        match outcome {
            Outcome::Draw => Self::DRAW,
            Outcome::Win(winner) if winner == side => Self(Self::WIN - ply as i32),
            Outcome::Win(_) => Self(ply as i32 - Self::WIN),
        }
    }

    /// The plies to the end of the game, if this is a win or a loss.
    pub(super) fn plies_to_end(self) -> Option<i32> {
        Some(Self::WIN - self.0.abs()).filter(|&plies| plies <= 4 * MAX_PLY as i32)
    }

    pub(in crate::ataxx) fn is_decided(self) -> bool {
        self.plies_to_end().is_some()
    }

    pub(super) fn is_loss(self) -> bool {
        self.0 < 0 && self.is_decided()
    }

    pub(in crate::ataxx) fn win_chance(self) -> f32 {
        1.0 / (1.0 + (-self.0 as f32 / SCORE_UNIT as f32).exp())
    }

    /// For the table, where a win counts from its own node and not from the root.
    pub(super) fn pack(self, ply: usize) -> i16 {
        self.nearer_by(ply as i32).0 as i16
    }

    pub(super) fn unpack(packed: i16, ply: usize) -> Self {
        Self(packed.into()).nearer_by(-(ply as i32))
    }

    fn nearer_by(self, plies: i32) -> Self {
        if self.is_decided() { self + self.0.signum() * plies } else { self }
    }
}

impl Neg for Score {
    type Output = Self;
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Add<i32> for Score {
    type Output = Self;
    fn add(self, margin: i32) -> Self {
        Self(self.0 + margin)
    }
}

impl Sub<i32> for Score {
    type Output = Self;
    fn sub(self, margin: i32) -> Self {
        Self(self.0 - margin)
    }
}

/// As UAI spells it: `cp 35`, or `mate -2` in moves.
impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.plies_to_end() {
            Some(plies) => write!(f, "mate {}", self.0.signum() * ((plies + 1) / 2)),
            None => write!(f, "cp {}", self.0),
        }
    }
}
