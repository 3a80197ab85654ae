//! The game database: every imported game whole, found by position, player, date or shape.
//!
//! A game's positions get no entries. They are in an index, which is a tenth of the size and
//! only ever grows at its end.

mod filter;
mod game;
mod index;
mod pattern;
mod search;
mod storing;

pub(crate) use filter::{Day, GameFilter};
pub(super) use game::NewGame;
pub(crate) use pattern::Pattern;
pub(crate) use search::{FoundGames, GameQuery};
