//! Iterative deepening over an alpha-beta search.

mod deepening;
mod entry;
mod node;
mod ordering;
mod score;
mod searcher;

pub(super) use score::Score;
pub(super) use searcher::{Limits, Report, Searcher};
