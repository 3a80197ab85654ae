//! Job-level proof search (Wu and others, 2010): a proof too large for one run of the solver.
//!
//! A job is one position, and the solver has a short time for it. Where that fails, the position
//! is split: into the winner's best moves by the playing search, or into all the loser's replies.
//! Each proof and each attempt is in the book at once, so a later run repeats no job.

mod attempts;
mod job;
mod run;
mod tree;

pub(crate) use job::Goal;
pub(crate) use run::Progress;
