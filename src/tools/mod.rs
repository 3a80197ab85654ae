//! What measures and improves engines: the match runner and the trainer.

pub(crate) mod arena;
mod spsa;
pub(crate) mod train;
