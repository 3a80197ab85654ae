//! The manager's side of the Gomocup protocol in a match.

mod clock;
mod player;

pub(super) use clock::Clock;
pub(super) use player::{Brain, MatchContext, board_request};
