//! Where the search saves its effort. None of these guesses can produce a win or a loss.

use super::node::{Node, NodeKind, ln};
use super::picker::Pick;
use super::searcher::Searcher;
use super::transpositions::Entry;
use crate::patterns::{Cell, Threats};

/// Whatever the margins, a move uses up some depth.
const LEAST_COST: f32 = 0.25;

impl Searcher<'_> {
    /// Whether the position looks so good that no move need prove it.
    #[inline]
    pub(super) fn stands_above_beta<N: NodeKind>(&self, node: &Node, entry: &Entry) -> bool {
        if node.depth.is_leaf() {
            return entry.estimate() >= node.beta && !entry.score.is_decided();
        }
        let p = &self.params;
        let margin = p.futility_base + p.futility_per_ply * node.depth.0
            - when(self.is_improving(), p.futility_improving)
            + when(self.is_threatened(), p.futility_threatened);
        !N::IS_PV
            && !node.beta.is_loss()
            && entry.estimate() >= node.beta.plus(margin.max(0.0) as i32)
    }

    /// Whether it looks so bad that no quiet move will help.
    #[inline]
    pub(super) fn is_hopeless<N: NodeKind>(&self, node: &Node, entry: &Entry) -> bool {
        let margin =
            self.params.razor_base + self.params.razor_per_square_ply * node.depth.0 * node.depth.0;
        !N::IS_PV
            && !node.alpha.is_win()
            && entry.estimate().plus(margin.max(0.0) as i32) <= node.alpha
    }

    /// The depth that a node gains on arrival.
    #[inline]
    pub(super) fn extension(&self) -> f32 {
        when(self.is_threatened(), self.params.extend_threatened)
    }

    /// The depth that a node loses because it has no move to trust, or little doubt about its result.
    #[inline]
    pub(super) fn trim<N: NodeKind>(&self, node: &Node, entry: &Entry) -> f32 {
        let lead = (entry.estimate().points() - node.beta.points()).clamp(-400, 400) as f32 / 100.0;
        let by_lead =
            lead * if lead > 0.0 { self.params.trim_above } else { -self.params.trim_below };
        (when(entry.best.is_none(), self.params.trim_unknown) + when(!N::IS_PV, by_lead)).max(0.0)
    }

    /// Whether this move and all after it are too unlikely for the depth.
    #[inline]
    pub(super) fn is_too_late<N: NodeKind>(&self, node: &Node, pick: &Pick, tried: u32) -> bool {
        let p = &self.params;
        let depth = if N::IS_ROOT { 2.0 * node.depth.0 } else { node.depth.0 };
        let factor = if self.is_improving() { p.moves_improving } else { 1.0 };
        tried as f32 >= (p.moves_base + p.moves_per_ply * depth) * factor
            || pick.surprise > p.surprise_base + p.surprise_per_ply * depth
    }

    /// The plies by which a move after the first is searched less deeply.
    #[inline]
    pub(super) fn reduction<N: NodeKind>(&self, node: &Node, pick: &Pick, tried: u32) -> f32 {
        let (p, log_depth) = (&self.params, ln(node.depth.0.max(1.0)));
        let shortfall =
            (node.alpha.points() - self.levels[self.ply()].eval.points()).clamp(-300, 300);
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

    /// Whether the mover stands better than at its previous turn.
    #[inline]
    fn is_improving(&self) -> bool {
        let ply = self.ply();
        ply < 2 || self.levels[ply].eval > self.levels[ply - 2].eval
    }

    #[inline]
    fn makes_four(&self, cell: Cell) -> bool {
        self.position.threats_at(cell, self.position.side_to_move()).has(Threats::FOUR)
    }

    #[inline]
    fn is_threatened(&self) -> bool {
        self.position.threats(self.position.side_to_move().opponent()).has(Threats::WINNING_FOUR)
    }
}

#[inline]
fn when(condition: bool, term: f32) -> f32 {
    if condition { term } else { 0.0 }
}
