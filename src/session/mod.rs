//! What the terminal and the browser share: a game between people and the engine, with its
//! opening, undo, levels and records. Nothing here reads input or draws.

mod greed;
mod history;
mod level;
mod model;
mod opening;
mod question;
mod records;
mod setup;
#[cfg(test)]
mod tests;
#[cfg(feature = "cli")]
mod unfinished;
mod worker;

pub(crate) use level::Level;
pub(crate) use model::{Action, Refusal, Session};
pub(crate) use opening::{Choice, Task};
pub(crate) use question::{Answer, Question, black_chance};
pub(crate) use records::{Format, first_game};
pub(crate) use setup::{Player, Setup};
#[cfg(feature = "cli")]
pub(crate) use unfinished::Unfinished;
pub(crate) use worker::Worker;

/// A point as the front ends write it: `H8`.
pub(crate) fn label(point: crate::game::Point) -> String {
    point.to_string().to_uppercase()
}
