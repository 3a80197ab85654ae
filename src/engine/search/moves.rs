//! The loop over a node's moves.

use super::node::{Depth, Node, NodeKind, Pv, Scout, Stopped};
use super::picker::{Pick, Picker};
use super::score::Score;
use super::searcher::Searcher;
use super::transpositions::{Bound, Entry};
use crate::engine::patterns::Cell;

/// What the moves of a node have shown so far.
struct Tally {
    score: Score,
    /// The last move that raised alpha.
    best: Option<Cell>,
    tried: u32,
    /// The first few moves that were tried.
    earliest: [Cell; 8],
}

impl Searcher<'_> {
    /// The result is stored at the depth that was `asked`, so that it answers the same question again.
    pub(super) fn search_moves<N: NodeKind>(
        &mut self,
        node: Node,
        entry: &Entry,
        asked: Depth,
    ) -> Result<Score, Stopped> {
        let first = entry.best.filter(|&cell| self.position.is_empty(cell));
        self.prefetch_after(first);
        let extension = match first.filter(|_| self.may_be_singular::<N>(&node, entry)) {
            Some(cell) => match self.test_singular(&node, entry, cell)? {
                Singular::Yes => self.params.singular_extension,
                Singular::No => 0.0,
                Singular::OthersReach(score) => return Ok(score),
            },
            None => 0.0,
        };
        let tally = self.try_moves::<N>(node, &mut Picker::new(first), extension)?;
        if node.without.is_none() && (!N::IS_ROOT || self.root.excluded.is_empty()) {
            let bound = match tally.best {
                None => Bound::Upper,
                Some(_) if tally.score >= node.beta => Bound::Lower,
                Some(_) => Bound::Exact,
            };
            let best = tally.best.or(first);
            let result = Entry { score: tally.score, bound, depth: asked, best, ..*entry };
            if let Some(error) = result.known_error() {
                self.correction.note_error(&self.position, &self.params, node.depth, error);
            }
            self.store(result);
        }
        Ok(tally.score)
    }

    #[inline]
    fn try_moves<N: NodeKind>(
        &mut self,
        mut node: Node,
        picker: &mut Picker,
        extension: f32,
    ) -> Result<Tally, Stopped> {
        let mut tally =
            Tally { score: -Score::INFINITE, best: None, tried: 0, earliest: Default::default() };
        let ply = self.ply();
        self.levels[ply + 2].killer = None;
        // Dropping the defender's moves would invent wins, so a node that looks lost drops none.
        while let Some(pick) = picker.next(self, tally.score.is_loss(), N::IS_ROOT) {
            if tally.tried > 0
                && !tally.score.is_loss()
                && self.is_too_late::<N>(&node, &pick, tally.tried)
            {
                self.root.playable += u32::from(N::IS_ROOT);
                break;
            }
            let left_out = node.without == Some(pick.cell)
                || N::IS_ROOT && self.root.excluded.contains(pick.cell);
            if left_out || self.position.is_foul(pick.cell) {
                continue;
            }
            let extension = if tally.tried == 0 { extension } else { 0.0 };
            let score = self.search_move::<N>(&node, &pick, tally.tried, extension)?;
            self.record::<N>(&mut node, &mut tally, pick.cell, score);
            if score >= node.beta {
                break;
            }
        }
        if let Some(plies) = picker.omitted_moves_lose_in() {
            tally.score = tally.score.max(Score::loss_at(ply + plies));
        }
        // With no legal move Black must foul.
        tally.score = tally.score.max(Score::loss_at(ply + 2));
        Ok(tally)
    }

    /// Searches the first move in full. A later one must first beat alpha at a reduced depth.
    #[inline]
    fn search_move<N: NodeKind>(
        &mut self,
        node: &Node,
        pick: &Pick,
        tried: u32,
        extension: f32,
    ) -> Result<Score, Stopped> {
        let depth = node.depth - self.cost(pick.cell) + extension;
        if tried == 0 {
            return self.search_after::<N::Heir>(pick.cell, node.heir::<N>(depth));
        }
        let reduction = self.reduction::<N>(node, pick, tried);
        let is_leaf = depth.0 - reduction < self.params.leaf_below.min(0.0);
        let reduced = if is_leaf { depth - reduction } else { self.trimmed(depth, reduction) };
        let mut score = self.search_after::<Scout>(pick.cell, node.scout(reduced, true))?;
        if score > node.alpha && reduced < depth && !score.is_win() {
            score =
                self.search_after::<Scout>(pick.cell, node.scout(depth, !node.expects_cutoff))?;
        }
        if N::IS_PV && score > node.alpha && (N::IS_ROOT || score < node.beta) {
            score = self.search_after::<Pv>(pick.cell, node.heir::<N>(depth))?;
        }
        Ok(score)
    }

    #[inline]
    fn record<N: NodeKind>(
        &mut self,
        node: &mut Node,
        tally: &mut Tally,
        cell: Cell,
        score: Score,
    ) {
        let earlier = (tally.tried as usize).min(tally.earliest.len() - 1);
        tally.earliest[earlier] = cell;
        tally.tried += 1;
        tally.score = tally.score.max(score);
        self.root.playable += u32::from(N::IS_ROOT && !score.is_loss());
        if score <= node.alpha {
            return;
        }
        tally.best = Some(cell);
        node.alpha = score;
        if N::IS_PV {
            self.extend_line(cell);
        }
        if N::IS_ROOT {
            self.root.raised_to = Some(score);
        } else if score >= node.beta {
            self.level().killer = Some(cell);
            self.history.note_cutoff(
                &self.position,
                &self.params,
                node.depth,
                cell,
                &tally.earliest[..earlier],
            );
            self.statistics.cutoffs += 1;
            self.statistics.first_move_cutoffs += u64::from(tally.tried == 1);
        } else {
            node.depth = self.trimmed(node.depth, self.params.trim_raised);
        }
    }

    fn may_be_singular<N: NodeKind>(&self, node: &Node, entry: &Entry) -> bool {
        !N::IS_ROOT
            && node.depth.0 >= self.params.singular_depth
            && self.ply() < 2 * self.root.depth as usize
            && entry.depth + 3.0 >= node.depth
            && entry.is_at_least(entry.score)
            && !entry.score.is_decided()
    }

    /// Searches all moves but the table's at half depth, against a bound below its score.
    fn test_singular(
        &mut self,
        node: &Node,
        entry: &Entry,
        cell: Cell,
    ) -> Result<Singular, Stopped> {
        let bound = entry.score.plus(-(self.params.singular_per_ply * node.depth.0) as i32);
        let test = Node {
            without: Some(cell),
            expects_cutoff: node.expects_cutoff,
            ..Node::new(bound.plus(-1), bound, Depth(node.depth.0 / 2.0))
        };
        let score =
            self.search_moves::<Scout>(test, &Entry { best: None, ..*entry }, test.depth)?;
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
    /// A second move reaches this score too, which is enough for a cutoff.
    OthersReach(Score),
}
