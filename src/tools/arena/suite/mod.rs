//! Position suites: problems with their answers, put to any engine.

mod problem;
mod run;
mod scores;

pub(crate) use problem::Problem;
pub(crate) use run::Exam;
