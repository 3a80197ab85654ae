//! Proofs in the book: keeping them, following them, checking them, and searching for large ones.

mod check;
mod following;
mod joining;
pub(super) mod proved;
mod prover;

pub(crate) use prover::{Goal, Progress};
