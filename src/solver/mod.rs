//! Forced wins with proofs.
//!
//! [`search`] proposes a [`Proof`], and may be as clever as it likes. Only [`check`], which
//! knows nothing but the plain referee, turns one into a result.

mod budget;
mod check;
mod main_line;
mod proof;
mod search;
mod sgf;
mod solution;
#[cfg(test)]
mod tests;

pub(crate) use budget::Doubt;
pub(crate) use check::five_on_board;
pub(crate) use proof::Proof;
pub(crate) use solution::{Method, Solution, SolveLimits, SolveResult, confirm, solve};
