//! Forced wins with proofs.
//!
//! The search proposes a [`Proof`], and may be as clever as it likes. Only the checker, which
//! knows nothing but the plain referee, turns one into a result.
//!
//! ```
//! use fivefold::game::Stone;
//! use fivefold::record::Reader;
//! use fivefold::solver::{Proof, Solver};
//!
//! let game = Reader::new().read_bytes(b"h8 a1 i8 a3 j8 a5")?[0].to_game()?;
//! let solution = Solver::new().nodes(100_000).solve(game.board());
//! assert_eq!(solution.winner(), Some(Stone::Black));
//!
//! // Whoever gets the file need not trust the search.
//! let file = solution.proof().ok_or("no proof")?.to_sgf();
//! let checked = Solver::new().check(Proof::from_sgf(file.as_bytes())?);
//! assert_eq!((checked.winner(), checked.line().len()), (Some(Stone::Black), 3));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod alternatives;
mod api;
mod budget;
mod check;
mod compacting;
mod joining;
mod main_line;
mod proof;
mod search;
mod sgf;
mod shortest;
mod solution;
mod strategy;
#[cfg(test)]
mod tests;
mod transposing;
mod walk;

pub(crate) use alternatives::Alternatives;
pub use api::Solver;
pub(crate) use budget::NoProof;
pub(crate) use check::step::check_step;
pub use proof::Proof;
pub(crate) use shortest::Length;
pub use solution::Solution;
#[cfg(test)]
pub(crate) use solution::solve;
pub(crate) use solution::{Method, SolveLimits, SolveResult, confirm, verify};
pub(crate) use walk::ProofWalk;
