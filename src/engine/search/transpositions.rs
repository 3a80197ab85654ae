//! The transposition table: what the search remembers about positions.

use super::node::{Depth, Node};
use super::score::Score;
use super::stopping::Control;
use crate::engine::patterns::Cell;
use crate::util::table::Table;

/// How a stored score relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bound {
    /// Only the evaluation is known; the quiescence search has not run either.
    None,
    Upper,
    Lower,
    Exact,
}

/// The static evaluation: what is known of a position before any move is tried.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct StaticEval {
    pub(super) score: Score,
    /// The score before the correction history. The table keeps this one, since the correction changes.
    raw: i16,
    /// The network's doubt of it, in tens of points up to 31.
    doubt: u8,
    /// Whether the mover faces an open three.
    pub(super) is_threatened: bool,
}

impl StaticEval {
    pub(super) fn new(points: i32, doubt: i32, is_threatened: bool) -> Self {
        Self {
            score: Score::estimate(points),
            raw: points.clamp(i16::MIN.into(), i16::MAX.into()) as i16,
            doubt: (doubt / 10).clamp(0, 31) as u8,
            is_threatened,
        }
    }

    /// From -1 for no doubt, through 0 for the usual, to about 1.5.
    pub(super) fn excess_doubt(self) -> f32 {
        f32::from(self.doubt) * (1.0 / 12.0) - 1.0
    }

    /// From the other side, for a forced block that has none of its own.
    pub(super) fn for_opponent(self) -> Self {
        Self { score: -self.score, ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Entry {
    pub(super) score: Score,
    pub(super) bound: Bound,
    pub(super) depth: Depth,
    pub(super) static_eval: StaticEval,
    pub(super) best: Option<Cell>,
}

impl Entry {
    /// A position that has been evaluated and nothing more.
    pub(super) fn unsearched(static_eval: StaticEval) -> Self {
        Self {
            score: static_eval.score,
            bound: Bound::None,
            depth: Depth::LEAF,
            static_eval,
            best: None,
        }
    }

    /// With these points added to the raw evaluation, and to a score that is nothing more.
    #[inline]
    pub(super) fn corrected(self, points: i32) -> Self {
        let eval = Score::estimate(i32::from(self.static_eval.raw) + points);
        let is_static = self.depth.is_leaf() && matches!(self.bound, Bound::None | Bound::Exact);
        Self {
            score: if is_static && !self.score.is_decided() { eval } else { self.score },
            static_eval: StaticEval { score: eval, ..self.static_eval },
            ..self
        }
    }

    /// Whether the entry shows a forced five for either side. That holds at any depth.
    #[inline]
    pub(super) fn is_proof(&self) -> bool {
        self.score.is_win() && self.is_at_least(self.score)
            || self.score.is_loss() && self.is_at_most(self.score)
    }

    /// Whether the entry proves more than a search that ended with this score.
    #[inline]
    pub(super) fn outproves(&self, score: Score) -> bool {
        self.is_proof() && if self.score.is_win() { self.score > score } else { self.score < score }
    }

    /// Whether the entry should stay when its position has a new result.
    #[inline]
    fn outranks(&self, new: &Self) -> bool {
        if self.is_proof() {
            !new.is_proof() || self.outproves(new.score)
        } else {
            !new.is_proof() && new.bound != Bound::Exact && self.depth > new.depth + KEPT_IF_DEEPER
        }
    }

    pub(super) fn is_at_least(&self, score: Score) -> bool {
        matches!(self.bound, Bound::Lower | Bound::Exact) && self.score >= score
    }

    fn is_at_most(&self, score: Score) -> bool {
        matches!(self.bound, Bound::Upper | Bound::Exact) && self.score <= score
    }

    /// Whether the stored score is deep enough and outside the node's window. A forced five holds at any depth.
    pub(super) fn gives_cutoff(&self, node: &Node) -> bool {
        let deep = self.depth + 1.0 / DEPTH_STEPS > node.depth
            && self.depth.is_leaf() <= node.depth.is_leaf();
        self.is_at_least(node.beta) && (deep || self.score.is_win())
            || self.is_at_most(node.alpha) && (deep || self.score.is_loss())
    }

    /// The points by which the evaluation is at least too low, if the bound shows which way it errs.
    pub(super) fn known_error(&self) -> Option<i32> {
        let eval = self.static_eval.score;
        (self.is_at_least(eval) || self.is_at_most(eval))
            .then(|| self.score.points() - eval.points())
    }

    /// The best guess at the position's worth, short of a win or a loss.
    pub(super) fn estimate(&self) -> Score {
        Score::estimate(self.static_eval.score.points() + self.known_error().unwrap_or(0))
    }
}

/// Depths are stored in these parts of a ply.
const DEPTH_STEPS: f32 = 8.0;
/// A bound replaces the entry of its position, unless that is this many plies deeper.
const KEPT_IF_DEEPER: f32 = 4.0;
const GENERATIONS: u8 = 16;
/// No board has this cell.
const NO_MOVE: usize = Cell::COUNT - 1;

/// The transposition table. An entry's fields, from the lowest bit:
/// score 16, evaluation 16, move 10, bound 2, depth 10, doubt 5, threatened 1, generation 4.
pub(crate) struct TranspositionTable {
    table: Table,
    generation: u8,
}

impl TranspositionTable {
    pub(crate) fn reserving(bytes: usize) -> Self {
        Self { table: Table::reserving(bytes), generation: 0 }
    }

    /// Makes the entries so far the first to be replaced, and takes memory while the clock allows.
    pub(crate) fn prepare(&mut self, control: &Control) {
        self.generation = (self.generation + 1) % GENERATIONS;
        self.table.grow_while(|| control.has_time_to_prepare());
    }

    #[inline]
    pub(super) fn prefetch(&self, hash: u64) {
        self.table.prefetch(hash);
    }

    #[inline]
    pub(super) fn get(&self, hash: u64, ply: usize) -> Option<Entry> {
        self.table.get(hash).map(|data| unpack(data, ply))
    }

    /// The entry, if the latest search wrote it.
    pub(super) fn get_fresh(&self, hash: u64) -> Option<Entry> {
        let is_fresh = (self.table.get(hash)? >> 60) as u8 == self.generation;
        if is_fresh { self.get(hash, 0) } else { None }
    }

    #[inline]
    pub(super) fn put(&self, hash: u64, ply: usize, entry: Entry) {
        let stamped = |data: u64| data << 4 >> 4 | u64::from(self.generation) << 60;
        let new = stamped(pack(&entry, ply));
        let worth = |old| {
            let age = self.generation.wrapping_sub((old >> 60) as u8) % GENERATIONS;
            depth_steps(old) - i32::from(age) * 4 * DEPTH_STEPS as i32
        };
        let merged = |old| if unpack(old, ply).outranks(&entry) { stamped(old) } else { new };
        self.table.merge(hash, new, worth, merged);
    }
}

#[inline]
fn pack(entry: &Entry, ply: usize) -> u64 {
    u64::from(entry.score.to_stored(ply))
        | u64::from(entry.static_eval.raw as u16) << 16
        | (entry.best.map_or(NO_MOVE, Cell::index) as u64) << 32
        | (entry.bound as u64) << 42
        | u64::from(((entry.depth.0 * DEPTH_STEPS) as u16).min(0x3ff)) << 44
        | u64::from(entry.static_eval.doubt) << 54
        | u64::from(entry.static_eval.is_threatened) << 59
}

#[inline]
fn unpack(data: u64, ply: usize) -> Entry {
    let best = Cell::from_index((data >> 32) as usize);
    let raw = (data >> 16) as i16;
    Entry {
        score: Score::from_stored(data as u16, ply),
        static_eval: StaticEval {
            score: Score::estimate(raw.into()),
            raw,
            doubt: (data >> 54 & 31) as u8,
            is_threatened: data >> 59 & 1 != 0,
        },
        best: (best.index() != NO_MOVE).then_some(best),
        bound: [Bound::None, Bound::Upper, Bound::Lower, Bound::Exact][(data >> 42 & 3) as usize],
        depth: Depth(depth_steps(data) as f32 / DEPTH_STEPS),
    }
}

#[inline]
fn depth_steps(data: u64) -> i32 {
    (data >> 44 & 0x3ff) as i32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_entry_reads_back() {
        let table = TranspositionTable::reserving(1024);
        let entry = Entry {
            score: Score::loss_at(12),
            bound: Bound::Upper,
            depth: Depth(99.5),
            static_eval: StaticEval::new(-300, 999, true),
            best: Some(Cell::from_index(0)),
        };
        table.put(7, 3, entry);
        table.put(8, 3, Entry::unsearched(StaticEval::default()));
        assert_eq!(table.get(7, 3), Some(entry));
        assert_eq!(table.get(8, 3), Some(Entry::unsearched(StaticEval::default())));
        assert_eq!(table.get(9, 3), None);
    }

    fn searched(score: Score, bound: Bound, depth: f32) -> Entry {
        Entry { score, bound, depth: Depth(depth), ..Entry::unsearched(StaticEval::default()) }
    }

    #[test]
    fn a_shallow_result_replaces_neither_a_deep_one_nor_a_proof() {
        let estimate = |depth| searched(Score::estimate(50), Bound::Lower, depth);
        let win = |ply| searched(Score::win_at(ply), Bound::Lower, 1.0);
        let loss = searched(Score::loss_at(8), Bound::Upper, 1.0);
        for (old, new, kept) in [
            (estimate(12.0), estimate(2.0), estimate(12.0)),
            (estimate(4.0), estimate(2.0), estimate(2.0)),
            (estimate(12.0), win(9), win(9)),
            (win(9), estimate(20.0), win(9)),
            (loss, estimate(20.0), loss),
            (win(9), win(15), win(9)),
            (win(9), win(7), win(7)),
        ] {
            let table = TranspositionTable::reserving(1024);
            [old, new].into_iter().for_each(|entry| table.put(7, 0, entry));
            assert_eq!(table.get(7, 0), Some(kept));
        }
    }

    #[test]
    fn a_stored_evaluation_takes_the_latest_correction() {
        let table = TranspositionTable::reserving(1024);
        table.put(7, 0, Entry::unsearched(StaticEval::new(100, 0, false)).corrected(30));
        let entry = table.get(7, 0).unwrap().corrected(-20);
        assert_eq!([entry.score, entry.static_eval.score], [Score::estimate(80); 2]);
    }
}
