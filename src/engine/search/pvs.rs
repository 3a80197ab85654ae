//! A node of the principal variation search (PVS), step by step.

use super::node::{Depth, Node, NodeKind, Stopped};
use super::score::Score;
use super::searcher::{MAX_PLY, Searcher};
use super::transpositions::{Bound, Entry};
use crate::engine::patterns::Cell;

impl Searcher<'_> {
    /// The score of a move, where `node` has the window and the depth for the position after it.
    #[inline]
    pub(super) fn search_after<N: NodeKind>(
        &mut self,
        cell: Cell,
        node: Node,
    ) -> Result<Score, Stopped> {
        // Many moves are answered by the table, and need not even be made.
        let ply = self.ply() + 1;
        let stored = self.probe_after(cell);
        if let Some(entry) = &stored
            && let Some(score) =
                self.table_cutoff::<N>(&self.extended(node, entry, ply), entry, ply)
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
        if let Some(score) = self.decided().or_else(|| node.prune_by_mate_distance(ply)) {
            return Ok(score);
        }
        if self.position.faces_four() {
            return self.block_four::<N>(node);
        }
        let mut entry = stored.unwrap_or_else(|| self.evaluate());
        self.frame().static_eval = entry.static_eval;
        node = self.extended(node, &entry, ply);
        if stored.is_none()
            && let Some(score) = self.static_cutoff::<N>(&node, &entry, ply)
        {
            self.store(entry);
            return Ok(score);
        }
        if entry.bound == Bound::None {
            entry = self.quiescence(&entry)?;
            self.store(entry);
            if entry.score.is_win() {
                return Ok(entry.score);
            }
        }
        if let Some(score) = self.razor::<N>(&node, &entry, ply) {
            return Ok(score);
        }
        let depth = self.reduced_by(node.depth, self.iterative_reduction::<N>(&node, &entry));
        let score = self.search_moves::<N>(Node { depth, ..node }, &entry, node.depth)?;
        // A shallow search can miss the five that a deeper one has proved.
        if entry.outproves(score) {
            self.frame().pv = Vec::from_iter(entry.best);
            return Ok(entry.score);
        }
        Ok(score)
    }

    /// The node's score, if its transposition table entry cuts it off or prunes it.
    #[inline]
    fn table_cutoff<N: NodeKind>(&self, node: &Node, entry: &Entry, ply: usize) -> Option<Score> {
        if N::IS_PV {
            None
        } else if entry.gives_cutoff(node) {
            Some(entry.score)
        } else if entry.bound == Bound::None {
            // Razoring needs the quiescence search.
            self.static_cutoff::<N>(node, entry, ply)
        } else {
            self.static_cutoff::<N>(node, entry, ply).or_else(|| self.razor::<N>(node, entry, ply))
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
        self.stack[ply].static_eval = self.stack[ply - 1].static_eval.for_opponent();
        let mut best = Score::loss_at(ply + 2);
        for block in self.position.blocks().iter() {
            if self.position.is_foul(block) {
                continue;
            }
            let score =
                self.search_after::<N::FirstChild>(block, node.first_child::<N>(node.depth))?;
            if N::IS_PV && score > best {
                self.update_pv(block);
            }
            best = best.max(score);
            node.alpha = node.alpha.max(score);
            if score >= node.beta {
                break;
            }
        }
        Ok(best)
    }

    /// The quiescence search: a win by continuous fours, or else the static evaluation.
    fn quiescence(&mut self, unsearched: &Entry) -> Result<Entry, Stopped> {
        let leaf = Entry { bound: Bound::Exact, ..*unsearched };
        Ok(match self.vcf()? {
            Some(score) => {
                Entry { score, bound: Bound::Lower, best: self.frame().pv.first().copied(), ..leaf }
            }
            None => leaf,
        })
    }

    /// A shallower depth, but one that still searches the moves.
    pub(super) fn reduced_by(&self, depth: Depth, plies: f32) -> Depth {
        Depth((depth.0 - plies).max(depth.0.min(1.0)))
    }

    #[inline]
    fn probe_after(&mut self, cell: Cell) -> Option<Entry> {
        let entry = self.table.get(self.position.hash_after(cell), self.ply() + 1);
        self.statistics.table_probes += 1;
        self.statistics.table_hits += u64::from(entry.is_some());
        entry.map(|entry| entry.corrected(self.correction.points_after(&self.position, cell)))
    }

    #[inline]
    pub(super) fn store(&self, entry: Entry) {
        self.table.put(self.position.hash(), self.ply(), entry);
    }
}
