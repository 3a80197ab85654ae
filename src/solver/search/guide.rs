//! The guide: the playing search, which tells the prover which move is likely to win.

use std::collections::HashMap;
use std::sync::Arc;

use crate::engine::nnue::Model;
use crate::engine::search::Params;
use crate::engine::{Engine, Limits, Report, Score};
use crate::game::{Board, Point};
use crate::solver::budget::Allowance;
use crate::util::clock::{Instant, StopFlag};

/// A search of this many nodes is over before anyone who asks for a stop could notice, and
/// before more threads could help.
const BRIEF_SEARCH: u64 = 200_000;
const DEEPEST: u32 = 90;

#[derive(Clone, Copy)]
pub(super) struct Advice {
    pub(super) best: Point,
    pub(super) score: Score,
    pub(super) budget: u64,
    /// Whether the search ended before its budget did.
    pub(super) is_final: bool,
}

pub(super) struct Guide<'a> {
    engine: Engine,
    pub(super) threads: usize,
    allowance: Allowance<'a>,
    nodes: u64,
    given: HashMap<u64, Advice>,
}

impl<'a> Guide<'a> {
    pub(super) fn new(
        model: &Arc<Model>,
        margins: [Params; 2],
        table_bytes: usize,
        allowance: Allowance<'a>,
    ) -> Self {
        let mut engine = Engine::new();
        engine.set_model(Arc::clone(model));
        engine.set_table_limit(Some(table_bytes));
        engine.set_params_by_side(margins);
        Self { engine, threads: 1, allowance, nodes: 0, given: HashMap::new() }
    }

    pub(super) fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The bytes that grow with the search.
    pub(super) fn bytes(&self) -> usize {
        self.given.capacity() * size_of::<(u64, Advice)>()
    }

    /// The advice given under this key, unless the budget could improve on it.
    pub(super) fn recall(&self, key: u64, budget: u64) -> Option<Advice> {
        self.given.get(&key).copied().filter(|advice| advice.budget >= budget || advice.is_final)
    }

    /// What a search of at most `budget` nodes makes of a position that has an empty point.
    pub(super) fn advise(
        &mut self,
        key: u64,
        board: Board,
        without: &[Point],
        budget: u64,
    ) -> Option<Advice> {
        if self.given.is_empty() {
            self.reserve_table();
        }
        let advice = self.advice(board, without, budget)?;
        self.given.insert(key, advice);
        Some(advice)
    }

    fn advice(&mut self, mut board: Board, without: &[Point], budget: u64) -> Option<Advice> {
        // A nearly full board is soon seen to its end, and further iterations only repeat that.
        let depth = (2 * board.empty_points().count() as u32 + 2).min(DEEPEST);
        let mut limits = Limits::new().nodes(budget).depth(depth).without(without.iter().copied());
        let time = self.allowance.deadline.map(|end| end.saturating_duration_since(Instant::now()));
        if let Some(time) = time {
            limits = limits.turn_time(time);
        }
        let report = self.think(&board, &limits, budget <= BRIEF_SEARCH)?;
        let (best, score) = (report.best_move(), report.score());
        let was_hurried = time.is_some_and(|time| report.elapsed() >= time / 2);
        let is_final = report.nodes() < budget && report.depth() > 0 && !was_hurried;
        // With a clock running the engine plays an only move at once, so look beyond it.
        if is_final && !score.is_decided() && report.depth() < depth {
            board.play(best).ok()?;
            if let Some(next) = self.advice(board, &[], budget - report.nodes()) {
                return Some(Advice { best, score: -next.score, budget, ..next });
            }
        }
        Some(Advice { best, score, budget, is_final })
    }

    fn think(&mut self, board: &Board, limits: &Limits, is_brief: bool) -> Option<Report> {
        self.engine.set_board(board.clone());
        self.engine.set_threads(if is_brief { 1 } else { self.threads });
        // A brief search ends at its first win. A long one watches the user's stop flag instead.
        let decided = StopFlag::new();
        let stop = if is_brief { &decided } else { self.allowance.stop };
        let watch = |report: &Report| {
            if report.score().is_decided() {
                decided.raise();
            }
        };
        let report = self.engine.think_aloud(limits, stop, watch).ok()?;
        self.nodes += report.nodes();
        Some(report)
    }

    /// An engine sizes its table by a search's limits, and keeps a larger one.
    /// So a first search with no limits, stopped at once, gives all later ones one table to share.
    fn reserve_table(&mut self) {
        let stop = StopFlag::new();
        stop.raise();
        let _ = self.engine.think_aloud(&Limits::new().lines(2), &stop, |_| {});
    }
}
