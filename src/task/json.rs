//! The parts that several answers have in JSON.

use serde::Serialize;

use crate::engine::Score;
use crate::game::{Point, Rows, Size};

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Score"))]
pub(crate) struct ScoreJson {
    // Only an outside engine leaves these two null, and only the command line can name one.
    #[cfg_attr(test, ts(as = "i32"))]
    score: Option<i32>,
    plies_to_five: Option<u32>,
    #[cfg_attr(test, ts(as = "f64"))]
    winning_chance: Option<f64>,
}

impl From<Score> for ScoreJson {
    fn from(score: Score) -> Self {
        Self {
            score: Some(score.points()),
            plies_to_five: score.plies_to_five(),
            winning_chance: Some(rounded(score.winning_chance())),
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
    pub(super) fn new(
        score: impl Into<Option<Score>>,
        moves: &[Point],
        rows: Rows,
        size: Size,
    ) -> Self {
        let line = rows.names(moves, size);
        Self {
            r#move: line[0].clone(),
            line,
            score: score.into().map(ScoreJson::from).unwrap_or_default(),
        }
    }
}

/// A chance to four places.
pub(super) fn rounded(chance: f64) -> f64 {
    (chance * 1e4).round() / 1e4
}
