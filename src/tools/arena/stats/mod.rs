//! The statistics: Elo between two engines, the sequential test, and ratings among many.

pub(super) mod bradley_terry;
pub(super) mod elo;
pub(super) mod sprt;

pub(crate) use sprt::Sprt;
