//! The playing search: principal variation search, guided by the network's policy.

mod average;
mod control;
mod correction;
mod deepening;
mod experience;
mod history;
mod moves;
mod node;
mod params;
mod picker;
mod pruning;
mod pvs;
mod ranking;
mod score;
mod searcher;
mod transpositions;
mod vcf;

pub(crate) use control::{Bounds, Control};
pub(crate) use deepening::{Findings, RootLine, Task};
pub(crate) use experience::Experience;
pub(crate) use params::Params;
pub use score::Score;
pub(crate) use searcher::{Searcher, Statistics};
pub(crate) use transpositions::Transpositions;
