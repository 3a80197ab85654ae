//! The playing search: principal variation search, guided by the network's policy.

mod average;
mod correction;
mod deepening;
mod histories;
mod history;
mod move_list;
mod move_picker;
mod moves;
mod node;
mod pace;
mod params;
mod pruning;
mod pvs;
mod score;
mod searcher;
mod stopping;
mod transpositions;
mod tree;
mod vcf;

pub(crate) use deepening::{RootLine, RootResult, RootTask};
pub(crate) use histories::Histories;
pub(crate) use params::Params;
pub use score::Score;
pub(crate) use searcher::{Searcher, Statistics};
pub(crate) use stopping::{Bounds, Control};
pub(crate) use transpositions::{Bound, TranspositionTable};
pub(crate) use tree::{NodeResult, TreeNode};
