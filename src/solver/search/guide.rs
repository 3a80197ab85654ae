//! The playing search, asked which move wins.

use std::sync::Arc;
use std::time::Instant;

use crate::engine::nnue::Model;
use crate::engine::{Engine, Limits, Report, Score};
use crate::game::{Board, Point};
use crate::solver::budget::Allowance;
use crate::util::clock::StopFlag;

/// A search of this many nodes is over before anyone who asks for a stop could notice.
const BRIEF_SEARCH: u64 = 200_000;
const DEEPEST: u32 = 90;

pub(super) struct Advice {
    pub(super) best: Point,
    pub(super) score: Score,
    /// Whether the search ended before its budget did.
    pub(super) is_final: bool,
}

pub(super) struct Guide<'a> {
    pub(super) model: Arc<Model>,
    engine: Option<Engine>,
    table_bytes: usize,
    allowance: Allowance<'a>,
    nodes: u64,
}

impl<'a> Guide<'a> {
    pub(super) fn new(table_bytes: usize, allowance: Allowance<'a>) -> Self {
        Self { model: Model::built_in(), engine: None, table_bytes, allowance, nodes: 0 }
    }

    pub(super) fn nodes(&self) -> u64 {
        self.nodes
    }

    /// What a search of at most `budget` nodes makes of a position that has an empty point.
    pub(super) fn advice(&mut self, mut board: Board, budget: u64) -> Option<Advice> {
        // A nearly full board is soon seen to its end, and further iterations only repeat that.
        let depth = (2 * board.empty_points().count() as u32 + 2).min(DEEPEST);
        let report = self.think(&board, budget, depth)?;
        let (best, score) = (report.best_move(), report.score());
        let is_final = report.nodes() < budget && report.depth() > 0;
        // With a clock running the engine plays an only move at once, so look beyond it.
        if is_final && !score.is_decided() && report.depth() < depth {
            board.play(best).ok()?;
            if let Some(next) = self.advice(board, budget - report.nodes()) {
                return Some(Advice { best, score: -next.score, is_final: next.is_final });
            }
        }
        Some(Advice { best, score, is_final })
    }

    fn think(&mut self, board: &Board, budget: u64, depth: u32) -> Option<Report> {
        let engine =
            self.engine.get_or_insert_with(|| engine_with_table(&self.model, self.table_bytes));
        engine.set_board(board.clone());
        let mut limits = Limits::new().nodes(budget).depth(depth);
        if let Some(deadline) = self.allowance.deadline {
            limits = limits.turn_time(deadline.saturating_duration_since(Instant::now()));
        }
        // A brief search ends at its first win. A long one must heed the user's flag instead.
        let decided = StopFlag::new();
        let stop = if budget > BRIEF_SEARCH { self.allowance.stop } else { &decided };
        let watch = |report: &Report| {
            if report.score().is_decided() {
                decided.raise();
            }
        };
        let report = engine.think_aloud(&limits, stop, watch).ok()?;
        self.nodes += report.nodes();
        Some(report)
    }
}

/// An engine sizes its table by a search's limits, and keeps a larger one.
/// So a first search with no limits, stopped at once, gives all later ones one table to share.
fn engine_with_table(model: &Arc<Model>, bytes: usize) -> Engine {
    let (mut engine, stop) = (Engine::new(), StopFlag::new());
    engine.set_model(Arc::clone(model));
    engine.set_table_limit(Some(bytes));
    stop.raise();
    let _ = engine.think_aloud(&Limits::new().lines(2), &stop, |_| {});
    engine
}
