//! Testing Gomocup brains: matches, their folders and statistics, ratings, and protocol checks.

mod adjudication;
mod brain;
pub(crate) mod check;
mod command;
mod dialogue;
mod entrant;
mod folder;
mod merge;
pub(crate) mod openings;
mod plan;
mod pool;
mod process;
pub(crate) mod rating;
mod referee;
mod replay;
mod report;
mod results;
mod runner;
mod scoreboard;
mod stats;
mod summary;
mod table;

pub(crate) use adjudication::{DrawRule, ResignRule};
pub(crate) use dialogue::Log;
pub(crate) use entrant::{Entrant, Limits};
pub(crate) use folder::stored_plan;
pub(crate) use merge::merge;
pub(crate) use plan::{Plan, RecordFormat, Shard};
pub(crate) use replay::replay;
pub(crate) use report::{REPORT_START, report};
pub(crate) use results::FinishedGame;
pub(crate) use runner::Runner;
pub(crate) use scoreboard::Scoreboard;
pub(crate) use stats::Sprt;
pub(crate) use summary::Summary;
