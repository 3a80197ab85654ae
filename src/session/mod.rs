//! One game or study in progress: its seats, clocks, undo, records and messages.
//!
//! Nothing here does I/O, starts a thread or reads a clock. A front end passes in what the players
//! do and how much time has gone by, runs the searches that it is handed, and shows the result.
//! The terminal drives a [`Session`]. A page talks to a [`Room`], which holds one, or a study.

mod analysis;
mod clock;
mod history;
mod job;
pub(crate) mod messages;
mod model;
mod open;
mod question;
mod refusal;
mod request;
mod room;
mod save;
mod setup;
mod source;
mod study;
mod suspend;
#[cfg(test)]
mod tests;

pub(crate) use crate::engine::Level;
pub(crate) use analysis::{Aim, Analysis, Key};
pub(crate) use clock::TimeControl;
pub(crate) use job::{Finding, Job, Lane, Runner};
pub(crate) use model::Session;
pub(crate) use question::{Answer, Question, black_chance};
pub(crate) use refusal::Refusal;
pub(crate) use request::{Envelope, Request, Start};
pub(crate) use room::{Effect, Head, Room, Snapshot};
pub(crate) use setup::{Player, Setup};
pub(crate) use source::Source;
