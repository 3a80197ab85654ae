//! Explaining positions and games: static scores, and a judgement of every move.

mod annotation;
mod candidates;
mod chart;
mod judgement;
mod opening;
mod reviewer;

pub(crate) use candidates::{Candidate, candidates};
pub(crate) use judgement::{Fault, MoveReview, Review, percent};
pub(crate) use opening::opening_length;
pub(crate) use reviewer::Reviewer;
