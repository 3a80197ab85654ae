//! What the engine has found about positions, kept for as long as their game or study.

mod cache;
mod course;
mod key;
mod result;

pub(super) use cache::{Advice, Cache};
pub(super) use course::{Course, Position, outcome_chance};
pub(crate) use key::Key;
pub(crate) use result::{Aim, Analysis};
pub(super) use result::{GRAPH_NODES, Origin, Variation, one_move_earlier};
