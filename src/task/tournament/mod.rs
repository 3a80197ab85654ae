//! The review of many games: each player's accuracy and faults, the worst moments, and the wins
//! that were missed.

mod json;
#[cfg(feature = "html")]
mod report;
mod reviewing;
mod summary;

#[cfg(test)]
pub(super) use json::TournamentJson;
pub(crate) use reviewing::TournamentRequest;
pub(crate) use summary::{Moment, Tournament};
