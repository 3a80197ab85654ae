//! What the server sends.

use std::fmt::Display;

use axum::extract::ws::Utf8Bytes;
use serde::Serialize;

use super::state::State;
use crate::game::{Point, Stone};
use crate::session::{Format, Refusal};

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub(super) enum Reply {
    Hello { protocol: u32 },
    Joined { game: String, token: Option<String> },
    State(Box<State>),
    Chances { chances: Vec<Option<f64>> },
    Thinking { depth: u32, nodes: u64, done: bool, lines: Vec<Line> },
    Heat { points: Vec<Warmth> },
    Hint { text: String, points: Vec<Xy> },
    Proof { result: &'static str, text: String, line: Vec<Xy> },
    Record { format: Format, text: String },
    Notice { text: String },
    Error(Error),
}

impl Reply {
    pub(super) fn encode(&self) -> Utf8Bytes {
        serde_json::to_string(self).expect("a reply has only string keys").into()
    }
}

#[derive(Serialize)]
pub(super) struct Xy {
    x: usize,
    y: usize,
}

pub(super) fn xy(points: impl IntoIterator<Item = Point>) -> Vec<Xy> {
    points.into_iter().map(|point| Xy { x: point.x(), y: point.y() }).collect()
}

pub(super) fn colour(side: Stone) -> &'static str {
    if side == Stone::Black { "black" } else { "white" }
}

/// Three digits say all that a chance has to say.
pub(super) fn rounded(chance: f64) -> f64 {
    (chance * 1000.0).round() / 1000.0
}

#[derive(Serialize)]
pub(super) struct Line {
    /// For the side to move.
    pub(super) chance: f64,
    /// The plies to a forced five, below zero if it is the opponent's.
    pub(super) five_in: Option<i64>,
    pub(super) moves: Vec<Xy>,
}

#[derive(Serialize)]
pub(super) struct Warmth {
    pub(super) x: usize,
    pub(super) y: usize,
    pub(super) chance: f64,
}

#[derive(Debug, Serialize)]
pub(super) struct Error {
    code: &'static str,
    message: String,
}

impl Error {
    /// A message may quote what the client sent, which can be long.
    const MAX_CHARS: usize = 300;

    fn new(code: &'static str, message: &dyn Display) -> Self {
        Self { code, message: message.to_string().chars().take(Self::MAX_CHARS).collect() }
    }

    pub(super) fn bad_message(message: impl Display) -> Self {
        Self::new("bad_message", &message)
    }

    pub(super) fn refused(message: impl Display) -> Self {
        Self::new("refused", &message)
    }

    pub(super) fn limit(message: impl Display) -> Self {
        Self::new("limit", &message)
    }

    pub(super) fn no_game() -> Self {
        Self::new("no_game", &"The server has no such game")
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        Self::refused(refusal)
    }
}

impl From<serde_json::Error> for Error {
    fn from(cause: serde_json::Error) -> Self {
        Self::bad_message(format!("Cannot read the message: {cause}"))
    }
}

impl From<std::io::Error> for Error {
    fn from(cause: std::io::Error) -> Self {
        Self::limit(format!("Cannot start a search: {cause}"))
    }
}
