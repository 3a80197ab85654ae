//! `fivefold solve`, as a user sees it.

mod announced;
mod proofs;
mod solve;
