//! From games to a verdict: counts, Elo and the sequential test.

mod elo;
mod sprt;
mod summary;
mod tally;

pub(crate) use sprt::Sprt;
pub(crate) use summary::Summary;
pub(crate) use tally::Tally;
