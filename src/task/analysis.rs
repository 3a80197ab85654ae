//! The best moves of a position.

use std::time::Duration;

use anyhow::{Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::budget::Budget;
use super::json::{LineJson, rounded};
use super::runner::Runner;
use crate::engine::search::Statistics;
use crate::engine::{Report, Score, StopFlag};
use crate::game::{Board, Content, Point, Rows, Rule, Stone, Verdict};
use crate::review::{Candidate, candidates};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct AnalysisRequest {
    pub(crate) board: Board,
    pub(crate) budget: Budget,
    /// How many moves to score.
    pub(crate) lines: usize,
    /// Whether to add what the network makes of each move with no search.
    pub(crate) candidates: bool,
    pub(crate) moves: RootMoves,
}

impl AnalysisRequest {
    pub(crate) const USUAL_LINES: usize = 3;
    pub(super) const USUAL_TIME: Duration = Duration::from_secs(5);

    /// Of all moves, each with a line of its own.
    pub(crate) fn new(board: Board, budget: Budget, lines: usize) -> Self {
        Self { board, budget, lines, candidates: false, moves: RootMoves::default() }
    }
}

/// The first moves that an analysis chooses from.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct RootMoves {
    /// If there are any, no other move is scored.
    pub(crate) only: Vec<Point>,
    pub(crate) avoid: Vec<Point>,
    /// Whether the moves that a symmetry makes equal share one line.
    pub(crate) joins_symmetric: bool,
}

impl RootMoves {
    /// As a player asks for them. An error names the move that cannot be meant.
    pub(crate) fn new(
        board: &Board,
        only: Vec<Point>,
        avoid: Vec<Point>,
        rows: Rows,
    ) -> Result<Self> {
        let name = |point| rows.name(point, board.size());
        for &point in only.iter().chain(&avoid) {
            ensure!(board.at(point) == Content::Empty, "{} has a stone already", name(point));
        }
        for &point in &only {
            if let Verdict::Fouls(foul) = board.verdict(point, board.side_to_move()) {
                bail!("{} is forbidden to Black ({foul})", name(point));
            }
        }
        let moves = Self { only, avoid, joins_symmetric: true };
        ensure!(moves.is_free() || !moves.allowed(board).is_empty(), "no move is left to score");
        Ok(moves)
    }

    /// How many lines to show, unless that is stated.
    pub(crate) fn usual_lines(&self) -> usize {
        if self.only.is_empty() { AnalysisRequest::USUAL_LINES } else { self.only.len() }
    }

    fn is_free(&self) -> bool {
        self.only.is_empty() && self.avoid.is_empty()
    }

    fn allowed(&self, board: &Board) -> Vec<Point> {
        let mut points = self.only.clone();
        if points.is_empty() {
            points.extend(board.empty_points());
        }
        let is_foul =
            |point| matches!(board.verdict(point, board.side_to_move()), Verdict::Fouls(_));
        points.retain(|&point| !self.avoid.contains(&point) && !is_foul(point));
        points
    }

    /// The allowed moves, in the groups that share a line.
    fn groups(&self, board: &Board) -> Vec<Vec<Point>> {
        let allowed = self.allowed(board);
        if self.joins_symmetric {
            board.same_moves(&allowed)
        } else {
            allowed.into_iter().map(|point| vec![point]).collect()
        }
    }
}

/// At least one move, with the score for the side that makes the first.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
    /// For each line, the other moves that it stands for.
    pub(crate) symmetric: Vec<Vec<Point>>,
    /// The name of the outside engine that searched.
    pub(crate) engine: Option<String>,
    /// An outside engine may name a move and no score. The line's score then means nothing.
    pub(crate) is_scored: bool,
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
        let groups = request.moves.groups(board);
        // One line cannot repeat another, and so its search stays that of the library's engine.
        let searched_of = if request.lines > 1 { 1 } else { usize::MAX };
        let searched: Vec<_> = groups.iter().flat_map(|all| all.iter().take(searched_of)).collect();
        let limits =
            request.budget.limits(AnalysisRequest::USUAL_TIME).lines(request.lines).shorten_wins();
        let limits =
            limits.without(board.empty_points().filter(|point| !searched.contains(&point)));
        // An iteration that is cut short leaves scores from two depths, perhaps out of order.
        let is_ranked = |report: &Report| report.lines().is_sorted_by_key(|line| -line.score());
        let mut last_ranked = None;
        let last = self.engine.think_aloud(&limits, stop, |report| {
            if is_ranked(report) {
                progress(&Analysis::new(board, &groups, report, report));
                last_ranked = Some(report.clone());
            }
        })?;
        let ranking = match &last_ranked {
            Some(earlier) if !is_ranked(&last) => earlier,
            _ => &last,
        };
        #[cfg(feature = "book")]
        self.keep(|book| book.keep_search(board, ranking, request.moves.is_free()));
        Ok(Analysis { candidates, ..Analysis::new(board, &groups, ranking, &last) })
    }

    /// The network's chance that each plausible move is the best, likeliest first.
    pub(crate) fn policy(&mut self, board: &Board) -> Result<Vec<(Point, f64)>> {
        self.engine.set_board(board.clone());
        Ok(self.engine.move_chances()?)
    }
}

impl Analysis {
    /// The lines of `ranking`, and the counts of `last`, which may be a later report.
    fn new(board: &Board, groups: &[Vec<Point>], ranking: &Report, last: &Report) -> Self {
        let lines = ranking.lines().iter();
        let others = |first: Point| {
            let group = groups.iter().filter(|group| group.contains(&first)).flatten();
            group.copied().filter(|&point| point != first).collect()
        };
        Self {
            symmetric: lines.clone().map(|line| others(line.moves()[0])).collect(),
            engine: ranking.outside.clone(),
            is_scored: ranking.is_scored,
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
        let line = |(line, symmetric): (&ScoredLine, &Vec<Point>)| BestMoveJson {
            symmetric: rows.names(symmetric, size),
            line: LineJson::new(self.is_scored.then_some(line.score), &line.moves, rows, size),
        };
        let candidate = |found: &Candidate| CandidateJson {
            r#move: rows.name(found.point, size),
            score: found.score.points(),
            policy: rounded(found.policy),
        };
        AnalysisJson {
            rule: self.board.rule(),
            side: self.board.side_to_move(),
            depth: self.depth,
            engine: self.engine.clone(),
            lines: self.lines.iter().zip(&self.symmetric).map(line).collect(),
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
    /// The outside engine that the command line has named.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    engine: Option<String>,
    lines: Vec<BestMoveJson>,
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

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "BestMove"))]
struct BestMoveJson {
    /// The other moves that a symmetry makes equal to this one.
    symmetric: Vec<String>,
    #[serde(flatten)]
    line: LineJson,
}
