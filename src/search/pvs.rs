//! A node of the principal variation search, step by step.

use super::node::{Depth, Node, NodeKind, Stopped};
use super::score::Score;
use super::searcher::{MAX_PLY, Searcher};
use super::transpositions::{Bound, Entry};

impl Searcher<'_> {
    /// The position's score if it lies inside the node's window, and otherwise a bound on it.
    pub(super) fn search<N: NodeKind>(&mut self, mut node: Node) -> Result<Score, Stopped> {
        if let Some(score) = self.decided().or_else(|| node.narrow_to_possible(self.ply())) {
            return Ok(score);
        }
        if self.position.faces_four() {
            return self.block_four::<N>(node);
        }
        node.depth = node.depth + self.extension();
        let stored = self.probe();
        if let Some(entry) = stored.filter(|entry| !N::IS_PV && entry.settles(&node)) {
            return Ok(entry.score);
        }
        let mut entry = stored.unwrap_or_else(|| Entry::unsearched(self.evaluate()));
        self.level().eval = entry.eval;
        if self.stands_above_beta::<N>(&node, &entry) {
            if stored.is_none() {
                self.store(entry);
            }
            return Ok(entry.estimate());
        }
        if entry.bound == Bound::None {
            entry = self.try_fours(entry.eval)?;
            self.store(entry);
            if entry.score.is_win() {
                return Ok(entry.score);
            }
        }
        if node.depth.is_leaf() || self.is_hopeless::<N>(&node, &entry) {
            return Ok(if entry.settles(&node) { entry.score } else { entry.estimate() });
        }
        let depth = self.trimmed(node.depth, self.trim::<N>(&node, &entry));
        self.search_moves::<N>(Node { depth, ..node }, &entry, node.depth)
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
        self.levels[ply].eval = -self.levels[ply - 1].eval;
        let mut best = Score::loss_at(ply + 2);
        for block in self.position.blocks().iter() {
            if self.position.is_foul(block) {
                continue;
            }
            self.table.prefetch(self.position.hash_after(block));
            let score =
                -self.with_move(block, |s| s.search::<N::Heir>(node.heir::<N>(node.depth)))?;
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
    fn try_fours(&mut self, eval: Score) -> Result<Entry, Stopped> {
        let leaf = Entry { bound: Bound::Exact, ..Entry::unsearched(eval) };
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
    fn probe(&mut self) -> Option<Entry> {
        let entry = self.table.get(self.position.hash(), self.ply());
        self.statistics.table_probes += 1;
        self.statistics.table_hits += u64::from(entry.is_some());
        entry
    }

    #[inline]
    pub(super) fn store(&self, entry: Entry) {
        self.table.put(self.position.hash(), self.ply(), entry);
    }
}
