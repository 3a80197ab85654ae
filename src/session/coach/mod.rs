//! The coach: one plain sentence on a hint, a mistake or a threat, with the points that it is about.
//!
//! Threes, fours and fouls are found with the referee. That a side wins is taken from a search or
//! a proof, whose line is then replayed to name the way in which it wins.

mod remarks;
#[cfg(test)]
mod tests;
mod threats;

pub(super) use remarks::{JudgedMove, on_hint, on_mistake, on_threats, turning_point};
pub(super) use threats::defences;
