//! What measures and improves engines: the match runner and the trainer.

pub(crate) mod arena;
pub(crate) mod train;
