//! Matches between Gomocup brains: running them, keeping their games, and judging the score.

mod brain;
mod command;
mod entrant;
mod folder;
mod merge;
pub(crate) mod openings;
mod plan;
mod pool;
mod referee;
mod results;
mod runner;
mod score;

pub(crate) use entrant::{Entrant, Limits};
use folder::Folder;
pub(crate) use merge::merge;
pub(crate) use plan::{Plan, RecordFormat, Shard};
pub(crate) use results::Played;
pub(crate) use runner::Runner;
pub(crate) use score::{Sprt, Summary, Tally};
