//! What the network is told about the whole position: its stage, its board, and its worst threats.

use crate::engine::patterns::{Position, Threats};

const STAGES: usize = 20;
const SIZES: usize = 3;
/// The threats that a side can have, gravest last.
const LEVELS: [Threats; 5] = [
    Threats::FOUR,
    Threats::FOUR_PLUS,
    Threats::DOUBLE_THREE,
    Threats::FOUR_THREE,
    Threats::WINNING_FOUR,
];
pub(crate) const CONTEXTS: usize = STAGES + SIZES + (LEVELS.len() + 1).pow(2);

/// The rows that are added to the first layer's biases.
#[inline(always)]
pub(crate) fn context(position: &Position) -> [usize; 3] {
    let level = |side| {
        let (threats, mut level) = (position.threats(side), 0);
        for (place, &kind) in LEVELS.iter().enumerate() {
            level = if threats.has(kind) { place + 1 } else { level };
        }
        level
    };
    let (area, mover) = (position.size().area(), position.side_to_move());
    let stage = (2 * position.stone_count()).isqrt().min(STAGES - 1);
    // The middle one is 15x15 and its like.
    let size = usize::from(area >= 200) + usize::from(area >= 300);
    let threats = level(mover.opponent()) * (LEVELS.len() + 1) + level(mover);
    [stage, STAGES + size, STAGES + SIZES + threats]
}
