//! What the engine knows so far, and what it is working on.

use serde::Serialize;

use super::basics::{Remark, Xy, xy};
use crate::session::analysis::{Analysis, AnalysisKind, Origin, Variation};
use crate::session::language::Phrase;

/// Three digits say all that a chance has to say.
pub(crate) fn rounded(chance: f64) -> f64 {
    (chance * 1000.0).round() / 1000.0
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Progress {
    /// Black's chance at each step of the line.
    pub(crate) graph: Vec<Option<f64>>,
    /// Of the position on the board, at most one for each aim.
    pub(crate) analyses: Vec<KeptAnalysis>,
    pub(crate) work: Option<Work>,
    pub(crate) review: Option<ReviewProgress>,
    /// What is wrong with the move on the board, if a review has found fault with it.
    pub(crate) remark: Option<Remark>,
    /// Once the line has been reviewed.
    pub(crate) turning_point: Option<TurningPoint>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct TurningPoint {
    /// Its place in the line, unless no one move turned the game.
    pub(crate) at: Option<usize>,
    pub(crate) phrase: Phrase,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Analysis"))]
pub(crate) struct KeptAnalysis {
    aim: AnalysisKind,
    origin: Origin,
    depth: u32,
    nodes: u64,
    lines: Vec<Line>,
}

impl KeptAnalysis {
    pub(crate) fn new(aim: AnalysisKind, analysis: &Analysis) -> Self {
        let &Analysis { origin, depth, nodes, .. } = analysis;
        Self { aim, origin, depth, nodes, lines: analysis.lines.iter().map(Line::from).collect() }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Line {
    /// For the side to move.
    chance: f64,
    score: i32,
    /// The plies to a forced five, below zero if it is the opponent's.
    five_in: Option<i64>,
    moves: Vec<Xy>,
}

impl From<&Variation> for Line {
    fn from(Variation { score, moves }: &Variation) -> Self {
        let sign = if score.is_win() { 1 } else { -1 };
        Self {
            chance: rounded(score.winning_chance()),
            score: score.points(),
            five_in: score.plies_to_five().map(|plies| sign * i64::from(plies)),
            moves: xy(moves.iter().copied()),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Work {
    Analysis,
    Proof,
}

#[derive(Clone, Copy, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct ReviewProgress {
    pub(crate) done: usize,
    pub(crate) total: usize,
    /// For each move.
    pub(crate) time_ms: u64,
}
