//! The network that values positions and ranks moves.

mod evaluator;
mod file;
mod handmade;
mod kernels;
mod model;
mod nearness;
pub(crate) mod network;
pub(crate) mod simd;

pub(crate) use evaluator::{Evaluator, LOGIT_SCALE, Weights};
pub use file::NetworkError;
pub(crate) use model::Model;
pub(crate) use network::Network;
