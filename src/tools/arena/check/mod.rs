//! Tries any brain against the protocol: in built-in cases, or with scripts and expected replies.

mod cases;
mod expected;
mod finding;
mod probe;
mod script;

pub(crate) use cases::run_cases;
pub(crate) use finding::{Finding, Status};
pub(crate) use script::run_scripts;
