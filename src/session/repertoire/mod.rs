//! Drilling a study as one side's repertoire, and finding where games left it.

mod departures;
mod lines;
mod round;
mod schedule;
#[cfg(test)]
mod tests;

pub(crate) use lines::Repertoire;
pub(crate) use round::Round;
pub(crate) use schedule::Schedule;
