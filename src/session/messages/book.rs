//! What a server's position book knows of a studied position.

use serde::Serialize;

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
