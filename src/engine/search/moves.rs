//! The loop over a node's moves.

use super::move_picker::{MovePicker, Pick};
use super::node::{Depth, Node, NodeKind, NonPv, Pv, Stopped};
use super::score::Score;
use super::searcher::Searcher;
use super::transpositions::{Bound, Entry};
use crate::engine::patterns::Cell;

/// What the moves of a node have shown so far.
struct MoveLoop {
    score: Score,
    /// The last move that raised alpha.
    best: Option<Cell>,
    tried: u32,
    /// The first few moves that were tried, whose history falls if a later one cuts off.
    earliest: [Cell; 8],
}

impl Searcher<'_> {
    /// The result is stored at the depth that the parent `asked` for, before any reduction here,
    /// so that the same request hits it again.
    pub(super) fn search_moves<N: NodeKind>(
        &mut self,
        node: Node,
        entry: &Entry,
        asked: Depth,
    ) -> Result<Score, Stopped> {
        let first = entry.best.filter(|&cell| self.position.is_empty(cell));
        self.prefetch_after(first);
        let extension = match first {
            Some(cell) if self.may_be_singular::<N>(&node, entry) => {
                match self.test_singular(&node, entry, cell)? {
                    Singular::Yes => self.params().singular_extension,
                    Singular::No => 0.0,
                    Singular::OthersReach(score) => return Ok(score),
                }
            }
            _ => 0.0,
        };
        let progress = self.try_moves::<N>(node, &mut MovePicker::new(first), extension)?;
        if node.excluded_move.is_none() && (!N::IS_ROOT || self.root.excluded.is_empty()) {
            let bound = match progress.best {
                None => Bound::Upper,
                Some(_) if progress.score >= node.beta => Bound::Lower,
                Some(_) => Bound::Exact,
            };
            let best = progress.best.or(first);
            let result = Entry { score: progress.score, bound, depth: asked, best, ..*entry };
            if let Some(error) = result.known_error() {
                self.correction.note_error(&self.position, &self.params[0], node.depth, error);
            }
            self.store(result);
        }
        Ok(progress.score)
    }

    #[inline]
    fn try_moves<N: NodeKind>(
        &mut self,
        mut node: Node,
        picker: &mut MovePicker,
        extension: f32,
    ) -> Result<MoveLoop, Stopped> {
        let mut progress = MoveLoop {
            score: -Score::INFINITE,
            best: None,
            tried: 0,
            earliest: Default::default(),
        };
        let ply = self.ply();
        self.stack[ply + 2].cutoffs = 0;
        // Dropping the defender's moves would invent wins, so a node that looks lost drops none.
        while let Some(pick) = picker.next(self, progress.score.is_loss(), N::IS_ROOT) {
            if progress.tried > 0
                && !progress.score.is_loss()
                && self.late_move_pruning::<N>(
                    &node,
                    &pick,
                    progress.tried,
                    picker.least_surprise(),
                )
            {
                self.root.playable += u32::from(N::IS_ROOT);
                break;
            }
            let left_out = node.excluded_move == Some(pick.cell)
                || N::IS_ROOT && self.root.excluded.contains(pick.cell);
            if left_out || self.position.is_foul(pick.cell) {
                continue;
            }
            let extension = if progress.tried == 0 { extension } else { 0.0 };
            let before = self.statistics.table_probes;
            let score = self.search_move::<N>(&node, &pick, progress.tried, extension)?;
            if N::IS_ROOT {
                self.root.pace.note_effort(pick.cell, self.statistics.table_probes - before);
            }
            self.record::<N>(&mut node, &mut progress, pick.cell, score);
            if score >= node.beta {
                break;
            }
        }
        if let Some(plies) = picker.omitted_moves_lose_in() {
            progress.score = progress.score.max(Score::loss_at(ply + plies));
        }
        // With no legal move Black must foul.
        progress.score = progress.score.max(Score::loss_at(ply + 2));
        Ok(progress)
    }

    /// PVS: the first move gets the whole window. A later one must beat alpha in a null window,
    /// at a reduced depth and then at the full one, before it is searched again for its score.
    #[inline]
    fn search_move<N: NodeKind>(
        &mut self,
        node: &Node,
        pick: &Pick,
        tried: u32,
        extension: f32,
    ) -> Result<Score, Stopped> {
        let depth = node.depth - self.cost(node, pick.cell) + extension;
        if tried == 0 {
            return self.search_after::<N::FirstChild>(pick.cell, node.first_child::<N>(depth));
        }
        let reduction = self.late_move_reduction::<N>(node, pick, tried);
        let is_leaf = depth.0 - reduction < self.params().leaf_below.min(0.0);
        let reduced = if is_leaf { depth - reduction } else { self.reduced_by(depth, reduction) };
        let mut score =
            self.search_after::<NonPv>(pick.cell, node.null_window_child(reduced, true))?;
        if score > node.alpha && reduced < depth && !score.is_win() {
            score = self.search_after::<NonPv>(
                pick.cell,
                node.null_window_child(depth, !node.is_cut_node),
            )?;
        }
        if N::IS_PV && score > node.alpha && (N::IS_ROOT || score < node.beta) {
            score = self.search_after::<Pv>(pick.cell, node.first_child::<N>(depth))?;
        }
        Ok(score)
    }

    #[inline]
    fn record<N: NodeKind>(
        &mut self,
        node: &mut Node,
        progress: &mut MoveLoop,
        cell: Cell,
        score: Score,
    ) {
        let earlier = (progress.tried as usize).min(progress.earliest.len() - 1);
        progress.earliest[earlier] = cell;
        progress.tried += 1;
        progress.score = progress.score.max(score);
        self.root.playable += u32::from(N::IS_ROOT && !score.is_loss());
        if score <= node.alpha {
            return;
        }
        progress.best = Some(cell);
        node.alpha = score;
        if N::IS_PV {
            self.update_pv(cell);
        }
        if N::IS_ROOT {
            self.root.raised_to = Some(score);
        } else if score >= node.beta {
            self.frame().cutoffs += 1;
            self.history.note_cutoff(
                &self.position,
                &self.params[0],
                node.depth,
                cell,
                &progress.earliest[..earlier],
            );
            self.statistics.cutoffs += 1;
            self.statistics.first_move_cutoffs += u64::from(progress.tried == 1);
        } else {
            node.depth = self.reduced_by(node.depth, self.params().trim_raised);
        }
    }

    fn may_be_singular<N: NodeKind>(&self, node: &Node, entry: &Entry) -> bool {
        !N::IS_ROOT
            && node.depth.0 >= self.params().singular_depth
            && self.ply() < 2 * self.root.depth as usize
            && entry.depth + 3.0 >= node.depth
            && entry.is_at_least(entry.score)
            && !entry.score.is_decided()
    }

    /// Singular extension: the table's move gains depth if all others, at half depth, stay below
    /// a bound under its score.
    fn test_singular(
        &mut self,
        node: &Node,
        entry: &Entry,
        cell: Cell,
    ) -> Result<Singular, Stopped> {
        let bound = entry.score.plus(-(self.params().singular_per_ply * node.depth.0) as i32);
        let test = Node {
            excluded_move: Some(cell),
            is_cut_node: node.is_cut_node,
            ..Node::new(bound.plus(-1), bound, Depth(node.depth.0 / 2.0))
        };
        let score =
            self.search_moves::<NonPv>(test, &Entry { best: None, ..*entry }, test.depth)?;
        Ok(if score < bound {
            Singular::Yes
        } else if bound >= node.beta && !node.beta.is_loss() {
            Singular::OthersReach(bound)
        } else {
            Singular::No
        })
    }
}

enum Singular {
    Yes,
    No,
    /// Multi-cut: a second move reaches this score too, which is enough for a cutoff.
    OthersReach(Score),
}
