//! Pruning, reductions and extensions. None of these guesses can produce a win or a loss.

use super::move_picker::Pick;
use super::node::{Node, NodeKind, ln};
use super::score::Score;
use super::searcher::Searcher;
use super::transpositions::{Entry, StaticEval};
use crate::engine::patterns::Cell;

/// Whatever the margins, a move uses up some depth.
const LEAST_COST: f32 = 0.25;

impl Searcher<'_> {
    /// Extensions: a node gains depth when it faces an open three, or the network doubts its value.
    #[inline]
    pub(super) fn extended(&self, node: Node, entry: &Entry, ply: usize) -> Node {
        let (p, doubt) = (self.params_at(ply), entry.static_eval.excess_doubt());
        let plies = when(entry.static_eval.is_threatened, p.extend_threatened)
            + p.extend_doubt * doubt
            + p.extend_new_doubt * (doubt - self.stack[ply - 1].static_eval.excess_doubt());
        Node { depth: node.depth + plies, ..node }
    }

    /// The score of a position whose static evaluation is enough to reach beta, with no move tried.
    /// It is never a win, so announced wins stay sound.
    #[inline]
    pub(super) fn static_cutoff<N: NodeKind>(
        &self,
        node: &Node,
        entry: &Entry,
        ply: usize,
    ) -> Option<Score> {
        let estimate = entry.estimate();
        let cuts = if node.depth.is_leaf() {
            // Standing pat: at a leaf the mover need not play a four.
            estimate >= node.beta && !entry.score.is_decided()
        } else {
            !N::IS_PV && self.reverse_futility(node, entry, ply)
        };
        // An untested lead must not pass for a large one further up.
        let soften = when(!node.beta.is_decided(), self.params_at(ply).soften);
        (cuts && !entry.is_proof()).then(|| estimate.toward(node.beta, soften))
    }

    /// Reverse futility pruning: if the evaluation beats beta by a margin that grows with the
    /// depth and the network's doubt, assume that a search would too.
    #[inline]
    fn reverse_futility(&self, node: &Node, entry: &Entry, ply: usize) -> bool {
        let p = self.params_at(ply);
        let margin = p.futility_base + p.futility_per_ply * node.depth.0
            - when(self.improves(entry.static_eval, ply), p.futility_improving)
            + when(entry.static_eval.is_threatened, p.futility_threatened);
        let margin = margin * (1.0 + p.futility_doubt * entry.static_eval.excess_doubt());
        !node.beta.is_loss() && entry.estimate() >= node.beta.plus(margin.max(0.0) as i32)
    }

    /// Razoring: if the evaluation is far below alpha and the quiescence search found no win,
    /// assume that no quiet move helps. A leaf returns here too.
    #[inline]
    pub(super) fn razor<N: NodeKind>(
        &self,
        node: &Node,
        entry: &Entry,
        ply: usize,
    ) -> Option<Score> {
        let p = self.params_at(ply);
        let margin = (p.razor_base + p.razor_per_square_ply * node.depth.0 * node.depth.0)
            * (1.0 + p.razor_doubt * entry.static_eval.excess_doubt());
        let is_hopeless = !N::IS_PV
            && !node.alpha.is_win()
            && entry.estimate().plus(margin.max(0.0) as i32) <= node.alpha;
        (node.depth.is_leaf() || is_hopeless).then(|| {
            if entry.is_proof() || entry.gives_cutoff(node) {
                entry.score
            } else {
                entry.estimate()
            }
        })
    }

    /// Late move pruning: drop this move and all after it, if the depth does not pay for so many
    /// moves or the policy finds them too unlikely.
    #[inline]
    pub(super) fn late_move_pruning<N: NodeKind>(
        &self,
        node: &Node,
        pick: &Pick,
        tried: u32,
    ) -> bool {
        let p = self.params();
        let depth = if N::IS_ROOT { 2.0 * node.depth.0 } else { node.depth.0 };
        let factor = if self.is_improving() { p.moves_improving } else { 1.0 };
        let lead =
            self.stack[self.ply()].static_eval.score.points().clamp(-300, 300) as f32 / 100.0;
        tried as f32 >= (p.moves_base + p.moves_per_ply * depth) * factor
            || pick.surprise > p.surprise_base + p.surprise_per_ply * depth + p.surprise_lead * lead
    }

    /// Late move reduction (LMR): the plies by which a move after the first is searched less deeply,
    /// since well-ordered later moves seldom matter.
    #[inline]
    pub(super) fn late_move_reduction<N: NodeKind>(
        &self,
        node: &Node,
        pick: &Pick,
        tried: u32,
    ) -> f32 {
        let (p, log_depth) = (self.params(), ln(node.depth.0.max(1.0)));
        let shortfall = (node.alpha.points() - self.stack[self.ply()].static_eval.score.points())
            .clamp(-300, 300);
        let plies = p.reduce_base
            + p.reduce_late * log_depth * ln(tried as f32 + 1.0)
            + (p.reduce_surprise + p.reduce_deep_surprise * log_depth) * pick.surprise
            + p.reduce_below_alpha * shortfall as f32 / 100.0
            + when(node.is_cut_node, p.reduce_cut_node)
            + when(!self.is_improving(), p.reduce_worsening)
            + when(self.position.makes_four(pick.cell), p.reduce_four)
            + when(self.is_threatened(), p.reduce_threatened)
            - when(N::IS_PV, p.reduce_pv);
        plies.max(0.0)
    }

    /// Fractional plies: the depth that a move uses up. Forcing lines are narrow, so they cost less.
    #[inline]
    pub(super) fn cost(&self, cell: Cell) -> f32 {
        if self.position.makes_four(cell) {
            self.params().cost_four.max(LEAST_COST)
        } else if self.is_threatened() {
            self.params().cost_forced.max(LEAST_COST)
        } else {
            1.0
        }
    }

    /// The improving heuristic: whether the mover at `ply` stands better than at its previous turn.
    #[inline]
    fn improves(&self, static_eval: StaticEval, ply: usize) -> bool {
        ply < 2 || static_eval.score > self.stack[ply - 2].static_eval.score
    }

    #[inline]
    fn is_improving(&self) -> bool {
        self.improves(self.stack[self.ply()].static_eval, self.ply())
    }

    #[inline]
    fn is_threatened(&self) -> bool {
        self.stack[self.ply()].static_eval.is_threatened
    }
}

#[inline]
fn when(condition: bool, term: f32) -> f32 {
    if condition { term } else { 0.0 }
}
