//! The best moves of a position.

use std::time::Duration;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::budget::Budget;
use super::json::{LineJson, rounded};
use super::runner::Runner;
use crate::engine::search::Statistics;
use crate::engine::{Report, Score, StopFlag};
use crate::game::{Board, Point, Rows, Rule, Stone};
use crate::review::{Candidate, candidates};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct AnalysisRequest {
    pub(crate) board: Board,
    pub(crate) budget: Budget,
    /// How many moves to score.
    pub(crate) lines: usize,
    /// Whether to add what the network makes of each move with no search.
    pub(crate) candidates: bool,
}

impl AnalysisRequest {
    pub(crate) const USUAL_LINES: usize = 3;
    pub(super) const USUAL_TIME: Duration = Duration::from_secs(5);
}

/// At least one move, with the score for the side that makes the first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ScoredLine {
    pub(crate) score: Score,
    pub(crate) moves: Vec<Point>,
}

/// It is plain data and holds no part of our search, so another engine can fill it in too.
#[derive(Clone)]
pub(crate) struct Analysis {
    pub(crate) board: Board,
    /// At least one, the best first.
    pub(crate) lines: Vec<ScoredLine>,
    pub(crate) depth: u32,
    pub(crate) nodes: u64,
    pub(crate) elapsed: Duration,
    pub(crate) statistics: Statistics,
    pub(crate) candidates: Option<Vec<Candidate>>,
}

impl Runner {
    /// Calls `progress` after each iteration. Once `stop` is raised, it answers with what it has.
    pub(crate) fn analyze(
        &mut self,
        request: &AnalysisRequest,
        stop: &StopFlag,
        mut progress: impl FnMut(&Analysis),
    ) -> Result<Analysis> {
        let board = &request.board;
        self.engine.set_board(board.clone());
        let candidates = request.candidates.then(|| candidates(&mut self.engine)).transpose()?;
        let limits = request.budget.limits(AnalysisRequest::USUAL_TIME).lines(request.lines);
        // An iteration that is cut short leaves scores from two depths, perhaps out of order.
        let is_ranked = |report: &Report| report.lines().is_sorted_by_key(|line| -line.score());
        let mut last_ranked = None;
        let last = self.engine.think_aloud(&limits, stop, |report| {
            if is_ranked(report) {
                progress(&Analysis::new(board, report, report));
                last_ranked = Some(report.clone());
            }
        })?;
        let ranking = match &last_ranked {
            Some(earlier) if !is_ranked(&last) => earlier,
            _ => &last,
        };
        #[cfg(feature = "book")]
        self.keep(|book| book.keep_search(board, ranking, true));
        Ok(Analysis { candidates, ..Analysis::new(board, ranking, &last) })
    }

    /// The network's chance that each plausible move is the best, likeliest first.
    pub(crate) fn policy(&mut self, board: &Board) -> Result<Vec<(Point, f64)>> {
        self.engine.set_board(board.clone());
        Ok(self.engine.move_chances()?)
    }
}

impl Analysis {
    /// The lines of `ranking`, and the counts of `last`, which may be a later report.
    fn new(board: &Board, ranking: &Report, last: &Report) -> Self {
        let lines = ranking.lines().iter();
        Self {
            board: board.clone(),
            lines: lines
                .map(|l| ScoredLine { score: l.score(), moves: l.moves().into() })
                .collect(),
            depth: ranking.depth(),
            nodes: last.nodes(),
            elapsed: last.elapsed(),
            statistics: last.statistics(),
            candidates: None,
        }
    }

    pub(crate) fn nodes_per_second(&self) -> u64 {
        (self.nodes as f64 / self.elapsed.as_secs_f64().max(1e-6)) as u64
    }

    pub(crate) fn to_json(&self, rows: Rows) -> AnalysisJson {
        let size = self.board.size();
        let line = |line: &ScoredLine| LineJson::new(line.score, &line.moves, rows, size);
        let candidate = |found: &Candidate| CandidateJson {
            r#move: rows.name(found.point, size),
            score: found.score.points(),
            policy: rounded(found.policy),
        };
        AnalysisJson {
            rule: self.board.rule(),
            side: self.board.side_to_move(),
            depth: self.depth,
            lines: self.lines.iter().map(line).collect(),
            candidates: self.candidates.as_ref().map(|all| all.iter().map(candidate).collect()),
            nodes: self.nodes,
            time_ms: self.elapsed.as_millis() as u64,
            nodes_per_second: self.nodes_per_second(),
            deepest_ply: self.statistics.deepest_ply,
            cutoffs: self.statistics.cutoffs,
            first_move_cutoffs: self.statistics.first_move_cutoffs,
            table_probes: self.statistics.table_probes,
            table_hits: self.statistics.table_hits,
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Analysis"))]
pub(crate) struct AnalysisJson {
    rule: Rule,
    side: Stone,
    depth: u32,
    lines: Vec<LineJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    candidates: Option<Vec<CandidateJson>>,
    nodes: u64,
    time_ms: u64,
    nodes_per_second: u64,
    deepest_ply: usize,
    cutoffs: u64,
    first_move_cutoffs: u64,
    table_probes: u64,
    table_hits: u64,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Candidate"))]
struct CandidateJson {
    r#move: String,
    score: i32,
    policy: f64,
}
