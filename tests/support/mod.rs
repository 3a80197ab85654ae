//! What several suites share.

pub mod command;
pub mod games;
pub mod public_data;
pub mod sandbox;
