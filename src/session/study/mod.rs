//! A study: the games of a file, a place in one of them, and edits that can be taken back.

mod catalogue;
mod drill;
mod edits;
mod model;
mod window;

pub(super) use drill::{Drill, DrillKind, DrillRecord};
pub(super) use model::Study;
