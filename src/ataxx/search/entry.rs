//! What the transposition table remembers of a position.

use super::Score;
use crate::ataxx::moves::Move;
use crate::ataxx::position::{Position, QUIET_PLY_LIMIT};

/// How a stored score relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    Upper,
    Lower,
    Exact,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub(super) best: Move,
    pub(super) score: Score,
    pub(super) depth: i32,
    pub(super) bound: Bound,
}

impl Entry {
    /// `age` is the number of the search that writes the entry.
    pub(super) fn pack(self, ply: usize, age: u8) -> u64 {
        u64::from(self.score.pack(ply) as u16)
            | (self.best.index() as u64) << 32
            | (self.bound as u64) << 44
            | u64::from(self.depth as u8) << 48
            | u64::from(age) << 56
    }

    pub(super) fn unpack(data: u64, ply: usize) -> Self {
        Self {
            score: Score::unpack(data as i16, ply),
            best: Move::from_index((data >> 32) as usize),
            bound: match data >> 44 & 3 {
                0 => Bound::Upper,
                1 => Bound::Lower,
                _ => Bound::Exact,
            },
            depth: i32::from((data >> 48) as u8),
        }
    }

    /// How much packed `data` deserves to stay: deep and recent entries do.
    pub(super) fn worth(data: u64, age: u8) -> i32 {
        let searches_ago = age.wrapping_sub((data >> 56) as u8);
        if data == 0 { -10_000 } else { Self::unpack(data, 0).depth - 4 * i32::from(searches_ago) }
    }

    /// Whether the score says on which side of the window the truth lies.
    pub(super) fn settles(&self, alpha: Score, beta: Score) -> bool {
        match self.bound {
            Bound::Upper => self.score <= alpha,
            Bound::Lower => self.score >= beta,
            Bound::Exact => true,
        }
    }
}

/// The table's key. Three bitboards hash faster afresh than stone by stone.
#[inline(always)]
pub(super) fn key(position: &Position) -> u64 {
    let mix = |state: u64, word: u64| {
        let product = u128::from(state ^ word) * 0x9e37_79b9_7f4a_7c15;
        (product >> 64) as u64 ^ product as u64
    };
    // The half-move clock tells positions apart only once the draw is in sight.
    let clock = position.quiet_plies.max(QUIET_PLY_LIMIT - 30);
    [position.own, position.enemy, position.empty, clock.into()]
        .into_iter()
        .fold(0x243f_6a88_85a3_08d3, mix)
}
