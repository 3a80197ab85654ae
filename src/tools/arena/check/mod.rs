//! Tries any brain against the protocol: in built-in cases, or with scripts and expected replies.

mod cases;
mod expected;
mod probe;
mod result;
mod script;

pub(crate) use cases::run_cases;
pub(crate) use result::{CaseResult, Status};
pub(crate) use script::run_scripts;
