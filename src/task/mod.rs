//! The things that can be asked of fivefold, each with one request and one answer.
//!
//! The command line, the batch mode, Python, WebAssembly and the rooms all fill in these requests
//! and hand them to a [`Runner`], so they share its defaults and its use of memory. Each task's
//! file also has the answer's form in JSON, from which the TypeScript types are generated.

mod analysis;
mod balance;
mod budget;
#[cfg(feature = "book")]
mod games;
mod json;
mod parallel;
mod proof;
mod review;
mod ruling;
mod runner;
#[cfg(feature = "html")]
mod sheet;
mod swaps;
mod tournament;
#[cfg(test)]
pub(crate) mod typescript;

pub(crate) use analysis::{Analysis, AnalysisRequest, RootMoves, ScoredLine};
pub(crate) use balance::BalanceRequest;
pub(crate) use budget::Budget;
#[cfg(feature = "book")]
pub(crate) use games::{Games, GamesRequest};
#[cfg(feature = "python")]
pub(crate) use json::ScoreJson;
pub(crate) use proof::{ProofAnswer, ProofRequest};
pub(crate) use review::{ReviewJson, ReviewRequest};
pub(crate) use ruling::RulingJson;
pub(crate) use runner::{Memory, Resources, Runner};
#[cfg(feature = "html")]
pub(crate) use sheet::{SheetJson, SheetRequest};
pub(crate) use swaps::{SwapRow, SwapTable, SwapsRequest};
pub(crate) use tournament::{Moment, Tournament, TournamentRequest};
