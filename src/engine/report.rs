//! What a search has found.

use std::time::Duration;

use crate::engine::search::{Control, RootLine, RootResult, Score, Statistics};
use crate::game::Point;

/// A move with its score and the play that is expected to follow.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Line {
    pub(super) score: Score,
    pub(super) moves: Vec<Point>,
}

impl Line {
    /// The score for the side that makes the first move.
    pub fn score(&self) -> Score {
        self.score
    }

    /// At least one move. A winning line may end where the rest is obvious.
    pub fn moves(&self) -> &[Point] {
        &self.moves
    }
}

/// The state of a search, in its course or at its end.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Report {
    pub(super) lines: Vec<Line>,
    pub(super) depth: u32,
    pub(super) nodes: u64,
    pub(super) elapsed: Duration,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(super) statistics: Statistics,
    pub(super) fault: Option<String>,
    /// The name of the outside engine that searched, if it was not ours.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) outside: Option<String>,
    /// An outside engine may name a move and no score. The lines' scores then mean nothing.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) is_scored: bool,
}

impl Report {
    pub(super) fn new(result: &RootResult, control: &Control) -> Self {
        let line = |line: &RootLine| Line {
            score: line.score,
            moves: line.moves.iter().map(|cell| cell.point()).collect(),
        };
        Self {
            lines: result.lines.iter().map(line).collect(),
            depth: result.depth,
            nodes: control.nodes(),
            elapsed: control.elapsed(),
            statistics: result.statistics,
            fault: None,
            outside: None,
            is_scored: true,
        }
    }

    /// With nothing spent, for an outside engine to fill in.
    pub(super) fn of_lines(lines: Vec<Line>) -> Self {
        let (depth, nodes, elapsed, statistics, fault, outside) = Default::default();
        Self { lines, depth, nodes, elapsed, statistics, fault, outside, is_scored: true }
    }

    /// The move to play.
    pub fn best_move(&self) -> Point {
        self.lines[0].moves[0]
    }

    /// The score of the best move, for the side to move.
    pub fn score(&self) -> Score {
        self.lines[0].score
    }

    /// At least one line, the best first.
    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    /// The iteration that the best line comes from; 0 if there was no time to search.
    pub fn depth(&self) -> u32 {
        self.depth
    }

    /// The positions searched by all threads.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The time since the clock started.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }

    /// Nodes per second.
    pub fn speed(&self) -> u64 {
        (self.nodes as f64 / self.elapsed.as_secs_f64().max(1e-6)) as u64
    }

    /// The message of a panic that cut the search short. The move is legal all the same.
    pub fn fault(&self) -> Option<&str> {
        self.fault.as_deref()
    }

    /// The report of one line alone.
    pub(crate) fn narrowed_to(&self, line: &Line) -> Self {
        Self { lines: vec![line.clone()], ..self.clone() }
    }

    /// This report, for work that cannot do without scores.
    pub(crate) fn scored(self) -> anyhow::Result<Self> {
        let name = self.outside.as_deref().unwrap_or_default();
        anyhow::ensure!(self.is_scored, "the engine {name} gave no score, which this work needs");
        Ok(self)
    }

    pub(crate) fn statistics(&self) -> Statistics {
        self.statistics
    }
}
