//! A game in progress: its seats, clocks, opening and history, on the tree of its record.

mod clock;
mod history;
mod legacy;
mod model;
mod open;
mod question;
mod record;
mod series;
mod setup;
mod stored;
#[cfg(test)]
mod tests;

pub(crate) use clock::TimeControl;
pub(super) use model::Ending;
pub(crate) use model::{Event, Exit, LiveGame, Step};
pub(crate) use open::Source;
pub(super) use question::{Answer, Question};
pub(crate) use series::Series;
pub(crate) use setup::{Player, Setup, SetupChoices};
pub(super) use stored::seat_numbered;
