//! The state of a search: its limits, its node count, and what is kept for the next one.

use std::time::{Duration, Instant};

use super::ordering::{History, MoveList};
use super::score::{MAX_PLY, Score};
use crate::ataxx::moves::Move;
use crate::ataxx::network::Network;
use crate::util::clock::{Budget, StopFlag};
use crate::util::table::Table;

const NODES_BETWEEN_CHECKS: u64 = 512;

/// When a search ends. With no limit it runs until `stop` is raised or it can go no deeper.
#[derive(Clone, Debug, Default)]
pub(in crate::ataxx) struct Limits {
    pub(in crate::ataxx) depth: Option<u64>,
    pub(in crate::ataxx) nodes: Option<u64>,
    pub(in crate::ataxx) time: Option<Budget>,
    pub(in crate::ataxx) stop: StopFlag,
}

/// What a search has found so far.
#[derive(Clone, Debug)]
pub(in crate::ataxx) struct Report {
    pub(in crate::ataxx) depth: i32,
    pub(in crate::ataxx) score: Score,
    /// The best move and the play expected after it. Empty when the game is over.
    pub(in crate::ataxx) line: Vec<Move>,
    pub(in crate::ataxx) nodes: u64,
    pub(in crate::ataxx) elapsed: Duration,
}

/// What is kept from one search to the next.
pub(in crate::ataxx) struct Searcher {
    pub(super) table: Table,
    pub(super) age: u8,
    /// Part of every key, so that changing it empties the table at no cost.
    pub(super) salt: u64,
    pub(super) history: History,
    pub(super) lists: Vec<MoveList>,
}

impl Searcher {
    pub(in crate::ataxx) fn new(table_bytes: usize) -> Self {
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
    pub(in crate::ataxx) fn forget(&mut self) {
        self.salt += 1;
        self.age = self.age.wrapping_add(16);
        self.history = History::new();
    }
}

/// A limit ended the search.
pub(super) struct Stopped;

pub(super) struct Search<'a> {
    pub(super) memory: &'a mut Searcher,
    pub(super) network: &'a Network,
    pub(super) limits: &'a Limits,
    pub(super) started: Instant,
    pub(super) nodes: u64,
    pub(super) next_check: u64,
    /// The best line from each ply of the path being searched.
    pub(super) lines: Vec<Vec<Move>>,
    pub(super) best_line: Vec<Move>,
    pub(super) best_score: Score,
}

impl Search<'_> {
    #[inline(always)]
    pub(super) fn count_node(&mut self) -> Result<(), Stopped> {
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
    pub(super) fn extend_line(&mut self, ply: usize, best: Move, score: Score) {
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
}
