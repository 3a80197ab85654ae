//! The things that can be asked of fivefold, each with one request and one answer.
//!
//! The command line, the batch mode, Python, WebAssembly and the rooms all fill in these requests
//! and hand them to a [`Runner`], so they share its defaults and its use of memory. Each task's
//! file also has the answer's form in JSON, from which the TypeScript types are generated.

mod analysis;
mod balance;
mod budget;
mod json;
mod proof;
mod review;
mod ruling;
mod runner;
#[cfg(test)]
pub(crate) mod typescript;

pub(crate) use analysis::{Analysis, AnalysisRequest, RootMoves, ScoredLine};
pub(crate) use balance::BalanceRequest;
pub(crate) use budget::Budget;
#[cfg(feature = "python")]
pub(crate) use json::ScoreJson;
pub(crate) use proof::{ProofAnswer, ProofRequest};
pub(crate) use review::{ReviewJson, ReviewRequest};
pub(crate) use ruling::RulingJson;
pub(crate) use runner::{Memory, Resources, Runner};
