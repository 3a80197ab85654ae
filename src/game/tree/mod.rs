//! The game tree: a game, a problem, a proof or a whole library, with all that is said about it.
//!
//! A node holds at most one move. All else is a named property, in the vocabulary of SGF, so that
//! what we do not understand is kept too. `notes`, `info` and `lines` give the known ones types.

mod info;
mod lines;
mod nodes;
mod notes;
mod patch;
mod properties;
mod replay;
mod transform;

pub use info::GameResult;
pub(crate) use info::{ANALYSIS, GAME_INFO, NAMES, OPENING_LENGTH, OPENING_STEPS};
pub(crate) use lines::Turn;
pub(crate) use nodes::{GameTree, NodeId, Ply};
pub(crate) use notes::{MARKS, SETUP};
pub(crate) use patch::Patch;
pub(crate) use properties::{letter, parse_point, point_value};
pub(crate) use replay::{LineError, Replay};
