//! What a server's position book knows of a studied position.

use serde::{Deserialize, Serialize};

use super::basics::{Colour, Xy};

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct BookPage {
    pub(crate) comment: String,
    // The best first.
    pub(crate) moves: Vec<BookMove>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct BookMove {
    pub(crate) x: usize,
    pub(crate) y: usize,
    // Whether an earlier point of the list is the same move by symmetry.
    pub(crate) mirrored: bool,
    // `win`, `draw` or `loss`, for the side that makes the move.
    pub(crate) result: Option<&'static str>,
    pub(crate) proved: bool,
    pub(crate) chance: Option<f64>,
    pub(crate) depth: Option<u32>,
    pub(crate) label: String,
    pub(crate) comment: String,
    // Won, drawn and lost.
    pub(crate) games: Vec<u64>,
}

/// Which of the book's games to find, among those that reach the studied position.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub(crate) struct GameSearch {
    pub(crate) player: Option<String>,
    pub(crate) colour: Option<Colour>,
    pub(crate) event: Option<String>,
    pub(crate) from: Option<String>,
    pub(crate) to: Option<String>,
    /// Take the stones as a shape, anywhere on the board.
    pub(crate) pattern: Option<bool>,
    pub(crate) limit: Option<usize>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct BookGames {
    pub(crate) total: usize,
    /// How many of them Black won, drew and lost.
    pub(crate) results: Vec<u64>,
    /// What they played next, the most frequent first.
    pub(crate) moves: Vec<PlayedMove>,
    /// The newest first.
    pub(crate) games: Vec<BookGame>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct PlayedMove {
    pub(crate) point: Xy,
    pub(crate) games: u64,
    /// How many of them its mover won, drew and lost.
    pub(crate) results: Vec<u64>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct BookGame {
    pub(crate) black: Option<String>,
    pub(crate) white: Option<String>,
    pub(crate) event: Option<String>,
    pub(crate) date: Option<String>,
    /// `win`, `draw` or `loss`, for Black.
    pub(crate) result: Option<&'static str>,
    /// So many moves lead to the position or the shape.
    pub(crate) after: usize,
    pub(crate) sgf: String,
}
