//! What a client is sent.

use serde::Serialize;

use super::error::Error;
use super::request::RecordFormat;
use super::state::{State, Xy};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "lowercase")]
pub(crate) enum Reply {
    Hello { protocol: u32 },
    Joined { game: String, token: Option<String> },
    State(Box<State>),
    Chances { chances: Vec<Option<f64>> },
    Thinking(Thinking),
    Heat(Heat),
    Hint { text: String, points: Vec<Xy> },
    Proof(Proof),
    Record { format: RecordFormat, text: String },
    Notice { text: String },
    Error(Error),
}

impl Reply {
    /// The first message on every connection.
    pub(crate) const HELLO: Self = Self::Hello { protocol: 1 };

    pub(crate) fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a reply has only string keys")
    }
}

/// Three digits say all that a chance has to say.
pub(crate) fn rounded(chance: f64) -> f64 {
    (chance * 1000.0).round() / 1000.0
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Thinking {
    pub(crate) depth: u32,
    pub(crate) nodes: u64,
    pub(crate) done: bool,
    pub(crate) lines: Vec<Line>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Line {
    /// For the side to move.
    pub(crate) chance: f64,
    /// The plies to a forced five, below zero if it is the opponent's.
    pub(crate) five_in: Option<i64>,
    pub(crate) moves: Vec<Xy>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Heat {
    pub(crate) points: Vec<HeatPoint>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct HeatPoint {
    pub(crate) x: usize,
    pub(crate) y: usize,
    /// The policy's chance that this is the best move.
    pub(crate) chance: f64,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Proof {
    /// `win`, `loss` or `unknown`, for the side to move.
    pub(crate) result: &'static str,
    pub(crate) text: String,
    pub(crate) line: Vec<Xy>,
}
