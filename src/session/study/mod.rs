//! A study: the games of a file, a place in one of them, and edits that can be taken back.

mod document;
mod drill;
mod edits;
mod list;
mod model;
mod problems;
mod rehearsal;
mod window;

pub(super) use document::Document;
pub(crate) use document::Games;
pub(super) use drill::Drill;
pub(super) use list::title;
pub(super) use model::Study;
pub(super) use problems::{DrillKind, DrillRecord, ProblemDrill};
pub(super) use rehearsal::Rehearsal;
