//! Opening rules: who puts down the first stones and where, and who then gets which colour.
//!
//! Each rule is a table of steps in [`rule`], and one state machine, [`Opening`], walks them all.

mod machine;
mod names;
mod rule;
mod step;
mod swap2;
mod symmetry;
#[cfg(test)]
mod tests;
mod transcript;

pub(crate) use machine::{Opening, OpeningError};
pub(crate) use names::OpeningName;
pub(crate) use rule::OpeningRule;
pub(crate) use step::{Action, Area, Choice, Seat, Task};
pub(crate) use swap2::Swap2Action;
pub(crate) use symmetry::equivalent_points;
pub(crate) use transcript::Transcript;
