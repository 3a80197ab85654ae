//! Correction history: how far the network has been off, in the searches of this game, after the same moves.

use super::average::pull;
use super::node::Depth;
use super::params::Params;
use crate::engine::patterns::Position;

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
        let [last, previous] = places(position);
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
        for ((table, place), weight) in self.0.iter_mut().zip(places(position)).zip(weights) {
            let target =
                weight.clamp(-9.0, 9.0) * points.clamp(-LARGEST_ERROR, LARGEST_ERROR) as f32;
            pull(&mut table[place], rate, target);
        }
    }
}

#[inline]
fn places(position: &Position) -> [usize; 2] {
    position.recent_moves().map(|cell| position.crossing_hash(cell.unwrap_or_default()) % PLACES)
}
