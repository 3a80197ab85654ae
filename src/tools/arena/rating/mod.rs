//! One rating list from any number of match folders and game records.

mod games;
mod list;

pub(crate) use games::{Games, PGN_START};
pub(crate) use list::{Anchor, RatingList};
