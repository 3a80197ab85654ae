//! Iterative deepening over an alpha-beta search.

mod entry;
mod node;
mod ordering;
mod score;

use std::time::{Duration, Instant};

use super::cpu::Cpu;
use super::moves::Move;
use super::network::Network;
use super::position::Position;
use crate::util::clock::{Budget, StopFlag};
use crate::util::table::Table;
use node::Node;
use ordering::{History, MoveList};
pub(super) use score::Score;

const MAX_PLY: usize = 100;
const NODES_BETWEEN_CHECKS: u64 = 512;
/// Searched even on an empty clock: a third of a millisecond avoids the worst blunders.
const FEWEST_NODES: u64 = 1000;

/// When a search ends. With no limit it runs until `stop` is raised or it can go no deeper.
#[derive(Clone, Debug, Default)]
pub(super) struct Limits {
    pub(super) depth: Option<u64>,
    pub(super) nodes: Option<u64>,
    pub(super) time: Option<Budget>,
    pub(super) stop: StopFlag,
}

/// What a search has found so far.
#[derive(Clone, Debug)]
pub(super) struct Report {
    pub(super) depth: i32,
    pub(super) score: Score,
    /// The best move and the play expected after it. Empty when the game is over.
    pub(super) line: Vec<Move>,
    pub(super) nodes: u64,
    pub(super) elapsed: Duration,
}

/// What is kept from one search to the next.
pub(super) struct Searcher {
    table: Table,
    age: u8,
    /// Part of every key, so that changing it empties the table at no cost.
    salt: u64,
    history: History,
    lists: Vec<MoveList>,
}

impl Searcher {
    pub(super) fn new(table_bytes: usize) -> Self {
        let table = Table::with_bytes(table_bytes);
        // The first write to a page can take milliseconds; spend them before a clock runs.
        let pages = table_bytes as u64 / 4096 + 1;
        for page in 0..pages {
            table.put(page * (u64::MAX / pages), 0, |_| 0);
        }
        Self {
            table,
            age: 0,
            salt: 0,
            history: History::new(),
            lists: (0..MAX_PLY).map(|_| MoveList::new()).collect(),
        }
    }

    /// Forgets what earlier searches found.
    pub(super) fn forget(&mut self) {
        self.salt += 1;
        self.age = self.age.wrapping_add(16);
        self.history = History::new();
    }

    /// Searches `position`, and calls `on_depth` after each depth that it completes.
    pub(super) fn search(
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
            cpu: Cpu::detect(),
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

/// A limit ended the search.
struct Stopped;

struct Search<'a> {
    memory: &'a mut Searcher,
    network: &'a Network,
    limits: &'a Limits,
    cpu: Cpu,
    started: Instant,
    nodes: u64,
    next_check: u64,
    /// The best line from each ply of the path being searched.
    lines: Vec<Vec<Move>>,
    best_line: Vec<Move>,
    best_score: Score,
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

    /// Tries a narrow window around the last score, and widens it until the score fits.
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

    #[inline(always)]
    fn count_node(&mut self) -> Result<(), Stopped> {
        if self.nodes >= self.next_check {
            self.check_limits()?;
        }
        self.nodes += 1;
        Ok(())
    }

    #[cold]
    fn check_limits(&mut self) -> Result<(), Stopped> {
        let most_nodes = self.limits.nodes.unwrap_or(u64::MAX);
        self.next_check = most_nodes.min(self.nodes + NODES_BETWEEN_CHECKS);
        let is_late = self.limits.time.is_some_and(|time| self.started.elapsed() >= time.hard);
        if is_late || self.nodes >= most_nodes || self.limits.stop.is_raised() {
            return Err(Stopped);
        }
        Ok(())
    }

    /// Makes `best`, followed by its child's line, the line of `ply`.
    fn extend_line(&mut self, ply: usize, best: Move, score: Score) {
        let (parents, children) = self.lines.split_at_mut(ply + 1);
        let line = &mut parents[ply];
        line.clear();
        line.push(best);
        line.extend(&children[0]);
        if ply == 0 {
            self.best_line.clone_from(line);
            self.best_score = score;
        }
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
