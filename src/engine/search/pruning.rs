//! Pruning, reductions and extensions. None of these guesses can produce a win or a loss.

use super::move_picker::Pick;
use super::node::{Node, NodeKind, ln};
use super::score::Score;
use super::searcher::Searcher;
use super::transpositions::{Entry, StaticEval};
use crate::engine::patterns::Cell;

/// Whatever the margins, a move uses up some depth.
const LEAST_COST: f32 = 0.25;
/// After so many refuted moves at one ply, the next is likely to be refuted too.
const MANY_CUTOFFS: u32 = 4;

impl Searcher<'_> {
    /// Extensions: a node gains depth when it faces an open three, when the network doubts its
    /// value, and when the last move did better than the evaluation before it expected.
    #[inline]
    pub(super) fn extended(&self, node: Node, entry: &Entry, ply: usize) -> Node {
        let (p, doubt) = (self.params_at(ply), entry.static_eval.excess_doubt());
        let before = self.stack[ply - 1].static_eval;
        let gain = (-entry.static_eval.score.points() - before.score.points()).clamp(-200, 200);
        let plies = when(entry.static_eval.is_threatened, p.extend_threatened)
            + p.extend_gain * hundreds(gain)
            + p.extend_doubt * doubt
            + p.extend_new_doubt * (doubt - before.excess_doubt());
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

    /// Internal iterative reduction: a node with no move in the table is less likely to matter, and
    /// one on the principal variation that was last searched far less deeply catches up in steps.
    #[inline]
    pub(super) fn iterative_reduction<N: NodeKind>(&self, node: &Node, entry: &Entry) -> f32 {
        let p = self.params();
        let lag = when(N::IS_PV, (node.depth.0 - entry.depth.0 - 1.0).clamp(0.0, 12.0));
        if entry.best.is_some() { p.trim_lagging * lag } else { p.trim_unknown }.max(0.0)
    }

    /// Late move pruning: drop this move and all after it, if the depth does not pay for so many
    /// moves or the policy finds them too unlikely.
    #[inline]
    pub(super) fn late_move_pruning<N: NodeKind>(
        &self,
        node: &Node,
        pick: &Pick,
        tried: u32,
        least_surprise: f32,
    ) -> bool {
        let p = self.params();
        let depth = if N::IS_ROOT { 2.0 * node.depth.0 } else { node.depth.0 };
        let factor = if self.is_improving() { p.moves_improving } else { 1.0 };
        let most_surprise = p.surprise_base
            + p.surprise_per_ply * depth
            + p.surprise_lead * hundreds(self.evaluation().points())
            + when(N::IS_PV, p.surprise_pv)
            - p.surprise_below_alpha * self.shortfall(node)
            - p.surprise_flat * least_surprise;
        tried as f32 >= (p.moves_base + p.moves_per_ply * depth) * factor
            || pick.surprise > most_surprise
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
        let plies = p.reduce_base
            + p.reduce_late * log_depth * ln(tried as f32 + 1.0)
            + (p.reduce_surprise + p.reduce_deep_surprise * log_depth) * pick.surprise
            + p.reduce_below_alpha * self.shortfall(node)
            + when(node.is_cut_node, p.reduce_cut_node)
            + when(!self.is_improving(), p.reduce_worsening)
            + when(self.position.makes_four(pick.cell), p.reduce_four)
            + when(self.is_threatened(), p.reduce_threatened)
            + when(self.stack[self.ply() + 1].cutoffs >= MANY_CUTOFFS, p.reduce_refuted)
            - when(N::IS_PV, p.reduce_pv);
        plies.max(0.0)
    }

    /// Fractional plies: the depth that a move uses up. Forcing lines are narrow, so they cost less.
    #[inline]
    pub(super) fn cost(&self, node: &Node, cell: Cell) -> f32 {
        let p = self.params();
        if self.position.makes_four(cell) {
            (p.cost_four - when(self.evaluation() < node.alpha, p.cost_delay_saving))
                .max(LEAST_COST)
        } else if self.is_threatened() {
            p.cost_forced.max(LEAST_COST)
        } else {
            1.0
        }
    }

    #[inline]
    fn evaluation(&self) -> Score {
        self.stack[self.ply()].static_eval.score
    }

    /// By how many hundred points the evaluation is below alpha.
    #[inline]
    fn shortfall(&self, node: &Node) -> f32 {
        hundreds(node.alpha.points() - self.evaluation().points())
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

/// A larger difference says no more.
#[inline]
fn hundreds(points: i32) -> f32 {
    points.clamp(-300, 300) as f32 / 100.0
}

#[inline]
fn when(condition: bool, term: f32) -> f32 {
    if condition { term } else { 0.0 }
}
