//! A node of the principal variation search, step by step.

use super::node::{Depth, Node, NodeKind, Stopped};
use super::score::Score;
use super::searcher::{MAX_PLY, Searcher};
use super::transpositions::{Bound, Entry};
use crate::engine::patterns::Cell;

impl Searcher<'_> {
    /// The score of a move, where `node` is the question for the position after it.
    #[inline]
    pub(super) fn search_after<N: NodeKind>(
        &mut self,
        cell: Cell,
        node: Node,
    ) -> Result<Score, Stopped> {
        // Many moves are answered by the table, and need not even be made.
        let ply = self.ply() + 1;
        let stored = self.probe(self.position.hash_after(cell), ply);
        if let Some(entry) = &stored
            && let Some(score) = self.answer::<N>(&self.extended(node, entry, ply), entry, ply)
        {
            self.count_node()?;
            return Ok(-score);
        }
        self.with_move(cell, |s| Ok(-s.search::<N>(node, stored)?))
    }

    /// The position's score if it lies inside the node's window, and otherwise a bound on it.
    fn search<N: NodeKind>(
        &mut self,
        mut node: Node,
        stored: Option<Entry>,
    ) -> Result<Score, Stopped> {
        let ply = self.ply();
        if let Some(score) = self.decided().or_else(|| node.narrow_to_possible(ply)) {
            return Ok(score);
        }
        if self.position.faces_four() {
            return self.block_four::<N>(node);
        }
        let mut entry = stored.unwrap_or_else(|| self.evaluate());
        self.level().glance = entry.glance;
        node = self.extended(node, &entry, ply);
        if stored.is_none()
            && let Some(score) = self.stand_pat::<N>(&node, &entry, ply)
        {
            self.store(entry);
            return Ok(score);
        }
        if entry.bound == Bound::None {
            entry = self.try_fours(&entry)?;
            self.store(entry);
            if entry.score.is_win() {
                return Ok(entry.score);
            }
        }
        if let Some(score) = self.give_up::<N>(&node, &entry) {
            return Ok(score);
        }
        let depth = if entry.best.is_some() {
            node.depth
        } else {
            self.trimmed(node.depth, self.params.trim_unknown.max(0.0))
        };
        self.search_moves::<N>(Node { depth, ..node }, &entry, node.depth)
    }

    /// The node's score, if an entry is enough to tell it.
    #[inline]
    fn answer<N: NodeKind>(&self, node: &Node, entry: &Entry, ply: usize) -> Option<Score> {
        if N::IS_PV {
            None
        } else if entry.settles(node) {
            Some(entry.score)
        } else {
            let gives_up = || self.give_up::<N>(node, entry).filter(|_| entry.bound != Bound::None);
            self.stand_pat::<N>(node, entry, ply).or_else(gives_up)
        }
    }

    /// The score of a position that needs no search.
    #[inline]
    fn decided(&mut self) -> Option<Score> {
        let ply = self.ply();
        self.statistics.deepest_ply = self.statistics.deepest_ply.max(ply);
        match self.position.quick_win() {
            Some(plies) => Some(Score::win_at(ply + plies)),
            None => (self.position.is_full() || ply >= MAX_PLY).then_some(Score::DRAW),
        }
    }

    /// A forced block costs no depth, and its position is neither evaluated nor stored.
    fn block_four<N: NodeKind>(&mut self, mut node: Node) -> Result<Score, Stopped> {
        let ply = self.ply();
        self.levels[ply].glance = self.levels[ply - 1].glance.for_opponent();
        let mut best = Score::loss_at(ply + 2);
        for block in self.position.blocks().iter() {
            if self.position.is_foul(block) {
                continue;
            }
            let score = self.search_after::<N::Heir>(block, node.heir::<N>(node.depth))?;
            if N::IS_PV && score > best {
                self.extend_line(block);
            }
            best = best.max(score);
            node.alpha = node.alpha.max(score);
            if score >= node.beta {
                break;
            }
        }
        Ok(best)
    }

    /// The result of a leaf: a win by fours, or else the evaluation.
    fn try_fours(&mut self, unsearched: &Entry) -> Result<Entry, Stopped> {
        let leaf = Entry { bound: Bound::Exact, ..*unsearched };
        Ok(match self.win_by_fours()? {
            Some(score) => Entry {
                score,
                bound: Bound::Lower,
                best: self.level().line.first().copied(),
                ..leaf
            },
            None => leaf,
        })
    }

    /// A shallower depth that still searches the moves.
    pub(super) fn trimmed(&self, depth: Depth, plies: f32) -> Depth {
        Depth((depth.0 - plies).max(depth.0.min(1.0)))
    }

    #[inline]
    fn probe(&mut self, hash: u64, ply: usize) -> Option<Entry> {
        let entry = self.table.get(hash, ply);
        self.statistics.table_probes += 1;
        self.statistics.table_hits += u64::from(entry.is_some());
        entry
    }

    #[inline]
    pub(super) fn store(&self, entry: Entry) {
        self.table.put(self.position.hash(), self.ply(), entry);
    }
}
