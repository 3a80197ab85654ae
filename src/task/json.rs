//! The parts that several answers have in JSON.

use serde::Serialize;

use crate::engine::Score;
use crate::game::{Point, Rows, Size};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Score"))]
pub(crate) struct ScoreJson {
    score: i32,
    plies_to_five: Option<u32>,
    winning_chance: f64,
}

impl From<Score> for ScoreJson {
    fn from(score: Score) -> Self {
        Self {
            score: score.points(),
            plies_to_five: score.plies_to_five(),
            winning_chance: rounded(score.winning_chance()),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Line"))]
pub(super) struct LineJson {
    r#move: String,
    line: Vec<String>,
    #[serde(flatten)]
    score: ScoreJson,
}

impl LineJson {
    /// There is at least one move.
    pub(super) fn new(score: Score, moves: &[Point], rows: Rows, size: Size) -> Self {
        let line = rows.names(moves, size);
        Self { r#move: line[0].clone(), line, score: score.into() }
    }
}

/// A chance to four places.
pub(super) fn rounded(chance: f64) -> f64 {
    (chance * 1e4).round() / 1e4
}
