//! Iterative deepening with aspiration windows.

use std::time::Instant;

use super::node::Node;
use super::score::{MAX_PLY, Score};
use super::searcher::{Limits, Report, Search, Searcher, Stopped};
use crate::ataxx::network::Network;
use crate::ataxx::position::Position;
use crate::util::clock::Budget;

/// Searched even on an empty clock: a third of a millisecond avoids the worst blunders.
const FEWEST_NODES: u64 = 1000;

impl Searcher {
    /// Searches `position`, and calls `on_depth` after each depth that it completes.
    pub(in crate::ataxx) fn search(
        &mut self,
        network: &Network,
        position: &Position,
        limits: &Limits,
        on_depth: impl FnMut(&Report),
    ) -> Report {
        self.age = self.age.wrapping_add(1);
        let mut search = Search {
            memory: self,
            network,
            limits,
            started: Instant::now(),
            nodes: 0,
            next_check: u64::MAX,
            lines: vec![Vec::new(); MAX_PLY + 1],
            best_line: Vec::new(),
            best_score: Score::DRAW,
        };
        search.deepen(position, on_depth)
    }
}

impl Search<'_> {
    fn deepen(&mut self, position: &Position, mut on_depth: impl FnMut(&Report)) -> Report {
        if let Some(outcome) = position.outcome() {
            self.best_score = Score::of_outcome(outcome, position.turn, 0);
            return self.report(0);
        }
        let deepest = self.limits.depth.unwrap_or(u64::MAX).clamp(1, MAX_PLY as u64) as i32;
        let is_forced = self.limits.time.is_some() && position.legal_moves().len() == 1;
        let mut steady_depths = 0;
        for depth in 1..=deepest {
            let before = self.best_line.first().copied();
            if self.search_root(position, depth).is_err() {
                return self.report(depth - 1);
            }
            // No limit is checked before depth 1 is done, so there is always a move.
            self.next_check = self.limits.nodes.unwrap_or(u64::MAX).min(FEWEST_NODES);
            steady_depths =
                if before == self.best_line.first().copied() { steady_depths + 1 } else { 0 };
            let report = self.report(depth);
            on_depth(&report);
            if is_forced || self.has_thought_enough(depth, steady_depths) {
                return report;
            }
        }
        self.report(deepest)
    }

    /// Aspiration: tries a narrow window around the last score, and widens it until the score fits.
    fn search_root(&mut self, position: &Position, depth: i32) -> Result<(), Stopped> {
        let mut margin = if depth < 4 { 100_000 } else { 50 };
        let mut guess = self.best_score;
        loop {
            let alpha = (guess - margin).max(-Score::INFINITE);
            let beta = (guess + margin).min(Score::INFINITE);
            guess = self.visit(position, Node { depth, ply: 0, alpha, beta })?;
            if alpha < guess && guess < beta {
                return Ok(());
            }
            margin *= 2;
        }
    }

    /// Whether a timed search should save its time: sooner when the best move keeps its place.
    fn has_thought_enough(&self, depth: i32, steady_depths: u32) -> bool {
        let Some(Budget { soft, hard }) = self.limits.time else { return false };
        let is_settled = self.best_score.plies_to_end().is_some_and(|plies| 2 * plies + 4 <= depth);
        let wanted = soft / 10 * (13 - steady_depths.min(6));
        is_settled
            || (soft < hard && self.nodes >= FEWEST_NODES && self.started.elapsed() >= wanted)
    }

    fn report(&self, depth: i32) -> Report {
        Report {
            depth,
            score: self.best_score,
            line: self.best_line.clone(),
            nodes: self.nodes,
            elapsed: self.started.elapsed(),
        }
    }
}
