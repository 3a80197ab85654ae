//! What the search remembers about positions.

use super::control::Control;
use super::node::{Depth, Node};
use super::score::Score;
use crate::common::table::Table;
use crate::patterns::Cell;

/// How a stored score relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    /// Only the evaluation is known; the fours have not been tried either.
    None,
    Upper,
    Lower,
    Exact,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Entry {
    pub(super) score: Score,
    pub(super) bound: Bound,
    pub(super) depth: Depth,
    pub(super) eval: Score,
    pub(super) best: Option<Cell>,
}

impl Entry {
    /// A position that has been evaluated and nothing more.
    pub(super) fn unsearched(eval: Score) -> Self {
        Self { score: eval, bound: Bound::None, depth: Depth::LEAF, eval, best: None }
    }

    pub(super) fn is_at_least(&self, score: Score) -> bool {
        matches!(self.bound, Bound::Lower | Bound::Exact) && self.score >= score
    }

    fn is_at_most(&self, score: Score) -> bool {
        matches!(self.bound, Bound::Upper | Bound::Exact) && self.score <= score
    }

    /// Whether the stored score answers the node. A forced five holds at any depth.
    pub(super) fn settles(&self, node: &Node) -> bool {
        let deep = self.depth + 1.0 / DEPTH_STEPS > node.depth
            && self.depth.is_leaf() <= node.depth.is_leaf();
        self.is_at_least(node.beta) && (deep || self.score.is_win())
            || self.is_at_most(node.alpha) && (deep || self.score.is_loss())
    }

    /// The best guess at the position's worth, short of a win or a loss.
    pub(super) fn estimate(&self) -> Score {
        let sharper = self.is_at_least(self.eval) || self.is_at_most(self.eval);
        if sharper { Score::estimate(self.score.points()) } else { self.eval }
    }
}

/// Depths are stored in these parts of a ply.
const DEPTH_STEPS: f32 = 8.0;
/// No board has this cell.
const NO_MOVE: usize = Cell::COUNT - 1;

/// The transposition table. An entry's fields, from the lowest bit:
/// score 16, evaluation 16, move 10, bound 2, depth 12, generation 8.
pub(crate) struct Transpositions {
    table: Table,
    generation: u8,
}

impl Transpositions {
    pub(crate) fn reserving(bytes: usize) -> Self {
        Self { table: Table::reserving(bytes), generation: 0 }
    }

    /// Makes the entries so far the first to be replaced, and takes memory while the clock allows.
    pub(crate) fn prepare(&mut self, control: &Control) {
        self.generation = self.generation.wrapping_add(1);
        self.table.grow_while(|| control.has_time_to_prepare());
    }

    #[inline]
    pub(super) fn prefetch(&self, hash: u64) {
        self.table.prefetch(hash);
    }

    #[inline]
    pub(super) fn get(&self, hash: u64, ply: usize) -> Option<Entry> {
        let data = self.table.get(hash)?;
        let best = Cell::from_index((data >> 32) as usize);
        Some(Entry {
            score: Score::from_stored(data as u16, ply),
            eval: Score::from_stored((data >> 16) as u16, ply),
            best: (best.index() != NO_MOVE).then_some(best),
            bound: [Bound::None, Bound::Upper, Bound::Lower, Bound::Exact]
                [(data >> 42 & 3) as usize],
            depth: Depth(depth_steps(data) as f32 / DEPTH_STEPS),
        })
    }

    #[inline]
    pub(super) fn put(&self, hash: u64, ply: usize, entry: Entry) {
        let data = u64::from(entry.score.to_stored(ply))
            | u64::from(entry.eval.to_stored(ply)) << 16
            | (entry.best.map_or(NO_MOVE, Cell::index) as u64) << 32
            | (entry.bound as u64) << 42
            | u64::from(((entry.depth.0 * DEPTH_STEPS) as u16).min(0xfff)) << 44
            | u64::from(self.generation) << 56;
        self.table.put(hash, data, |old| {
            let age = self.generation.wrapping_sub((old >> 56) as u8);
            depth_steps(old) - i32::from(age) * 4 * DEPTH_STEPS as i32
        });
    }
}

#[inline]
fn depth_steps(data: u64) -> i32 {
    (data >> 44 & 0xfff) as i32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_entry_reads_back() {
        let table = Transpositions::reserving(1024);
        let entry = Entry {
            score: Score::loss_at(12),
            bound: Bound::Upper,
            depth: Depth(99.5),
            eval: Score::estimate(-300),
            best: Some(Cell::from_index(0)),
        };
        table.put(7, 3, entry);
        table.put(8, 3, Entry::unsearched(Score::DRAW));
        assert_eq!(table.get(7, 3), Some(entry));
        assert_eq!(table.get(8, 3), Some(Entry::unsearched(Score::DRAW)));
        assert_eq!(table.get(9, 3), None);
    }
}
