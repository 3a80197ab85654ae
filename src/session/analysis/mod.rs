//! What the engine has found about positions, kept for as long as their game or study.

mod branch;
mod cache;
mod findings;
mod key;
mod result;

pub(super) use branch::{Branch, Position, outcome_chance};
pub(super) use cache::{Advice, Cache};
pub(super) use findings::Wins;
pub(super) use key::Key;
pub(crate) use result::{Analysis, AnalysisKind};
pub(super) use result::{GRAPH_NODES, Origin, Variation, one_move_earlier};
