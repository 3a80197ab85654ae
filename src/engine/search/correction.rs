//! Correction history: how far the network has been off, in the searches of this game, after the same moves.

use super::average::pull;
use super::node::Depth;
use super::params::Params;
use crate::engine::patterns::{Cell, Position};
use crate::game::Stone;

const PLACES: usize = 1 << 13;
/// A larger error is a tactical accident, and says no more about similar positions.
const LARGEST_ERROR: i32 = 250;

/// Points to add to the evaluation: by the last move with its lines, and by the one before.
pub(super) struct CorrectionHistory(Box<[[i16; PLACES]; 2]>);

impl CorrectionHistory {
    pub(super) fn new() -> Self {
        Self(bytemuck::zeroed_box())
    }

    #[inline]
    pub(super) fn points(&self, position: &Position) -> i32 {
        self.points_at(places(position, position.recent_moves(), position.side_to_move()))
    }

    /// The points for the position after a move that has not been made.
    #[inline]
    pub(super) fn points_after(&self, position: &Position, cell: Cell) -> i32 {
        let moves = [Some(cell), position.recent_moves()[0]];
        self.points_at(places(position, moves, position.side_to_move().opponent()))
    }

    #[inline]
    fn points_at(&self, [last, previous]: [usize; 2]) -> i32 {
        i32::from(self.0[0][last]) + i32::from(self.0[1][previous])
    }

    /// Notes that a search found the position this many points better than its evaluation.
    #[inline]
    pub(super) fn note_error(
        &mut self,
        position: &Position,
        params: &Params,
        depth: Depth,
        points: i32,
    ) {
        let rate = (params.correction_rate * (1.0 + depth.0)).clamp(0.0, 0.5);
        let weights = [params.correction_last, params.correction_previous];
        let places = places(position, position.recent_moves(), position.side_to_move());
        for ((table, place), weight) in self.0.iter_mut().zip(places).zip(weights) {
            let target =
                weight.clamp(-9.0, 9.0) * points.clamp(-LARGEST_ERROR, LARGEST_ERROR) as f32;
            pull(&mut table[place], rate, target);
        }
    }
}

#[inline]
fn places(position: &Position, moves: [Option<Cell>; 2], mover: Stone) -> [usize; 2] {
    moves.map(|cell| position.crossing_hash(cell.unwrap_or_default(), mover) % PLACES)
}
