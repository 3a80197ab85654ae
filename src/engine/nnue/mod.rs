//! The efficiently updatable neural network (NNUE) that values positions and ranks moves.
//!
//! Each line through an empty cell picks a row of channels, once from each side's view. A cell's
//! features are the sum of its four rows, clamped to 0..1 and squared, so that crossing lines
//! multiply. The features are summed over the board, and over overlapping regions, each of which
//! has a small layer of its own. Forcing moves have a second set of features, which pass messages
//! along the lines that they share. A head turns all that into the value, and into the weights
//! that make a cell's features its move's logit.

mod accumulator;
pub(crate) mod context;
mod evaluator;
mod file;
mod handmade;
mod heads;
mod layer;
pub(crate) mod layout;
mod links;
mod model;
pub(crate) mod network;
pub(crate) mod offsets;
mod rows;
pub(crate) mod simd;
mod weights;

pub(crate) use evaluator::{Evaluator, LOGIT_SCALE};
pub use file::NetworkError;
pub(crate) use model::Model;
pub(crate) use network::Network;
pub(crate) use weights::Weights;
