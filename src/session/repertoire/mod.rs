//! Drilling a study as one side's repertoire, and finding where games left it.

mod lines;
mod round;
mod schedule;
#[cfg(test)]
mod tests;

pub(crate) use lines::{Departure, Repertoire};
pub(crate) use round::{Answer, Round};
pub(crate) use schedule::Schedule;
