//! Where the search saves its effort. None of these guesses can produce a win or a loss.

use super::node::{Node, NodeKind, ln};
use super::picker::Pick;
use super::score::Score;
use super::searcher::Searcher;
use super::transpositions::{Entry, Glance};
use crate::engine::patterns::{Cell, Threats};

/// Whatever the margins, a move uses up some depth.
const LEAST_COST: f32 = 0.25;

impl Searcher<'_> {
    /// The node with the depth that it gains on arrival at `ply`.
    #[inline]
    pub(super) fn extended(&self, node: Node, entry: &Entry, ply: usize) -> Node {
        let (p, doubt) = (&self.params, entry.glance.excess_doubt());
        let plies = when(entry.glance.is_threatened, p.extend_threatened)
            + p.extend_doubt * doubt
            + p.extend_new_doubt * (doubt - self.levels[ply - 1].glance.excess_doubt());
        Node { depth: node.depth + plies, ..node }
    }

    /// The score of a position that looks so good that no move need prove it.
    #[inline]
    pub(super) fn stand_pat<N: NodeKind>(
        &self,
        node: &Node,
        entry: &Entry,
        ply: usize,
    ) -> Option<Score> {
        let (p, estimate) = (&self.params, entry.estimate());
        let stands = if node.depth.is_leaf() {
            estimate >= node.beta && !entry.score.is_decided()
        } else {
            let margin = p.futility_base + p.futility_per_ply * node.depth.0
                - when(self.improves(entry.glance, ply), p.futility_improving)
                + when(entry.glance.is_threatened, p.futility_threatened);
            let margin = margin * (1.0 + p.futility_doubt * entry.glance.excess_doubt());
            !N::IS_PV && !node.beta.is_loss() && estimate >= node.beta.plus(margin.max(0.0) as i32)
        };
        // An untested lead must not pass for a large one further up.
        stands.then(|| estimate.toward(node.beta, when(!node.beta.is_decided(), p.soften)))
    }

    /// The score of a leaf, or of a position that looks so bad that no quiet move will help.
    #[inline]
    pub(super) fn give_up<N: NodeKind>(&self, node: &Node, entry: &Entry) -> Option<Score> {
        let p = &self.params;
        let margin = (p.razor_base + p.razor_per_square_ply * node.depth.0 * node.depth.0)
            * (1.0 + p.razor_doubt * entry.glance.excess_doubt());
        let is_hopeless = !N::IS_PV
            && !node.alpha.is_win()
            && entry.estimate().plus(margin.max(0.0) as i32) <= node.alpha;
        (node.depth.is_leaf() || is_hopeless)
            .then(|| if entry.settles(node) { entry.score } else { entry.estimate() })
    }

    /// Whether this move and all after it are too unlikely for the depth.
    #[inline]
    pub(super) fn is_too_late<N: NodeKind>(&self, node: &Node, pick: &Pick, tried: u32) -> bool {
        let p = &self.params;
        let depth = if N::IS_ROOT { 2.0 * node.depth.0 } else { node.depth.0 };
        let factor = if self.is_improving() { p.moves_improving } else { 1.0 };
        let lead = self.levels[self.ply()].glance.eval.points().clamp(-300, 300) as f32 / 100.0;
        tried as f32 >= (p.moves_base + p.moves_per_ply * depth) * factor
            || pick.surprise > p.surprise_base + p.surprise_per_ply * depth + p.surprise_lead * lead
    }

    /// The plies by which a move after the first is searched less deeply.
    #[inline]
    pub(super) fn reduction<N: NodeKind>(&self, node: &Node, pick: &Pick, tried: u32) -> f32 {
        let (p, log_depth) = (&self.params, ln(node.depth.0.max(1.0)));
        let shortfall =
            (node.alpha.points() - self.levels[self.ply()].glance.eval.points()).clamp(-300, 300);
        let plies = p.reduce_base
            + p.reduce_late * log_depth * ln(tried as f32 + 1.0)
            + (p.reduce_surprise + p.reduce_deep_surprise * log_depth) * pick.surprise
            + p.reduce_below_alpha * shortfall as f32 / 100.0
            + when(node.expects_cutoff, p.reduce_cut_node)
            + when(!self.is_improving(), p.reduce_worsening)
            + when(self.makes_four(pick.cell), p.reduce_four)
            + when(self.is_threatened(), p.reduce_threatened)
            - when(N::IS_PV, p.reduce_pv);
        plies.max(0.0)
    }

    /// The depth that a move uses up. Forcing lines are narrow, so they come cheaper.
    #[inline]
    pub(super) fn cost(&self, cell: Cell) -> f32 {
        if self.makes_four(cell) {
            self.params.cost_four.max(LEAST_COST)
        } else if self.is_threatened() {
            self.params.cost_forced.max(LEAST_COST)
        } else {
            1.0
        }
    }

    /// Whether the mover at `ply` stands better than at its previous turn.
    #[inline]
    fn improves(&self, glance: Glance, ply: usize) -> bool {
        ply < 2 || glance.eval > self.levels[ply - 2].glance.eval
    }

    #[inline]
    fn is_improving(&self) -> bool {
        self.improves(self.levels[self.ply()].glance, self.ply())
    }

    #[inline]
    fn makes_four(&self, cell: Cell) -> bool {
        self.position.threats_at(cell, self.position.side_to_move()).has(Threats::FOUR)
    }

    #[inline]
    fn is_threatened(&self) -> bool {
        self.levels[self.ply()].glance.is_threatened
    }
}

#[inline]
fn when(condition: bool, term: f32) -> f32 {
    if condition { term } else { 0.0 }
}
