//! A swap table in JSON. All its scores are for Black.

use serde::Serialize;

use super::table::{SwapRow, SwapTable};
use crate::game::{Rows, Rule, Stone};
use crate::task::analysis::ScoredLine;
use crate::task::json::{LineJson, ScoreJson};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "SwapTable"))]
pub(crate) struct SwapTableJson {
    rule: Rule,
    opening: &'static str,
    moves: Vec<SwapRowJson>,
    /// Black's score with 1, 2, … offers, against White's best fourth move.
    by_offers: Vec<ScoreJson>,
    /// Whether every candidate has had a search.
    complete: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "SwapRow"))]
struct SwapRowJson {
    /// The fourth move, or the three stones of Swap2 as one word.
    r#move: String,
    symmetric: Vec<String>,
    /// All the moves of the row's position.
    stones: Vec<String>,
    playable: bool,
    fifths: Vec<LineJson>,
    /// White's best moves after a Swap2 opening, and how many of them are good.
    replies: Vec<LineJson>,
    good_replies: Option<usize>,
    declare: Option<usize>,
    colour: Stone,
    depth: u32,
    nodes: u64,
    #[serde(flatten)]
    score: ScoreJson,
}

impl SwapTable {
    pub(crate) fn to_json(&self, rows: Rows) -> SwapTableJson {
        let (start, has_offers) = (&self.request.board, self.has_offers());
        let names = |points: &[_]| rows.names(points, start.size());
        let entry = |row: &SwapRow| {
            let line = |it: &ScoredLine| {
                LineJson::new(row.for_black(it.score), &it.moves, rows, start.size())
            };
            let lines = row.lines.iter().map(line).collect();
            let (fifths, replies) =
                if has_offers { (lines, Vec::new()) } else { (Vec::new(), lines) };
            SwapRowJson {
                r#move: names(self.stones(row)).concat(),
                symmetric: names(&self.mirror_images(row)),
                stones: names(row.board.stones()),
                playable: self.is_playable(row),
                fifths,
                replies,
                good_replies: (!has_offers).then(|| row.good_moves()),
                declare: self.declare(row),
                colour: self.colour(row),
                depth: row.depth,
                nodes: row.nodes,
                score: self.score(row).into(),
            }
        };
        SwapTableJson {
            rule: start.rule(),
            opening: self.request.opening.name(),
            moves: self.rows.iter().map(entry).collect(),
            by_offers: self.by_offers().into_iter().map(ScoreJson::from).collect(),
            complete: self.is_complete,
        }
    }
}
