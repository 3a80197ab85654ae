//! One game or study in progress: its seats, clocks, undo, records and messages.
//!
//! Nothing here does I/O, starts a thread or reads a clock. A front end passes in what the players
//! do and how much time has gone by, runs the searches that it is handed, and shows the result.
//! The terminal drives a [`Session`]; a page talks to a [`Room`], which holds one.

mod graph;
mod greedy;
mod job;
mod level;
pub(crate) mod messages;
mod model;
mod open;
mod question;
mod refusal;
mod room;
mod save;
mod setup;
mod source;
mod suspend;
#[cfg(test)]
mod tests;

pub(crate) use job::{Finding, Job};
pub(crate) use level::Level;
pub(crate) use model::Session;
pub(crate) use question::{Answer, Question, black_chance};
pub(crate) use refusal::Refusal;
pub(crate) use room::{Effect, Room};
pub(crate) use setup::{Player, Setup};
pub(crate) use source::Source;
