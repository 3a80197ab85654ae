//! A node of the tree: its kind, its alpha-beta window and its depth.

use std::ops::{Add, Sub};

use super::score::Score;
use crate::engine::patterns::Cell;

/// The plies left to search. Fractions let small adjustments add up.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub(super) struct Depth(pub(super) f32);

impl Depth {
    pub(super) const LEAF: Self = Self(0.0);

    pub(super) fn is_leaf(self) -> bool {
        self <= Self::LEAF
    }
}

impl Add<f32> for Depth {
    type Output = Self;

    fn add(self, plies: f32) -> Self {
        Self(self.0 + plies)
    }
}

impl Sub<f32> for Depth {
    type Output = Self;

    fn sub(self, plies: f32) -> Self {
        Self(self.0 - plies)
    }
}

/// A natural logarithm within 0.01, which unlike the system's is the same on every platform.
#[inline]
pub(super) fn ln(x: f32) -> f32 {
    let exponent = (x.to_bits() >> 23) as i32 - 127;
    let fraction = f32::from_bits(x.to_bits() & 0x7f_ffff | 0x3f80_0000) - 1.0;
    (exponent as f32 + fraction * (1.3466 - 0.3466 * fraction)) * std::f32::consts::LN_2
}

/// Where a node stands in the tree. As a type, so that what it does not need compiles away.
pub(super) trait NodeKind {
    const IS_PV: bool;
    const IS_ROOT: bool = false;
    /// The kind of a child that is searched with this node's whole window.
    type FirstChild: NodeKind;
}

pub(super) enum Root {}
/// On the principal variation, with an open window.
pub(super) enum Pv {}
/// Off it, with a null window: only one bound is tested.
pub(super) enum NonPv {}

impl NodeKind for Root {
    const IS_PV: bool = true;
    const IS_ROOT: bool = true;
    type FirstChild = Pv;
}

impl NodeKind for Pv {
    const IS_PV: bool = true;
    type FirstChild = Self;
}

impl NodeKind for NonPv {
    const IS_PV: bool = false;
    type FirstChild = Self;
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    pub(super) alpha: Score,
    pub(super) beta: Score,
    pub(super) depth: Depth,
    /// Whether some move is expected to reach beta (a cut node), or none (an all node).
    pub(super) is_cut_node: bool,
    /// The move to leave out, in the test for a singular extension.
    pub(super) excluded_move: Option<Cell>,
}

impl Node {
    pub(super) fn new(alpha: Score, beta: Score, depth: Depth) -> Self {
        Self { alpha, beta, depth, is_cut_node: false, excluded_move: None }
    }

    /// The child that inherits the whole window.
    pub(super) fn first_child<N: NodeKind>(&self, depth: Depth) -> Self {
        let is_cut_node = !N::IS_PV && !self.is_cut_node;
        Self { is_cut_node, ..Self::new(-self.beta, -self.alpha, depth) }
    }

    /// The child that only tests whether its move beats alpha.
    pub(super) fn null_window_child(&self, depth: Depth, is_cut_node: bool) -> Self {
        Self { is_cut_node, ..Self::new(-self.alpha.plus(1), -self.alpha, depth) }
    }

    /// Mate distance pruning: narrows the window to the scores possible at `ply`, for a side that
    /// cannot make five at once. If none is left, returns the bound that settles the node.
    pub(super) fn prune_by_mate_distance(&mut self, ply: usize) -> Option<Score> {
        self.alpha = self.alpha.max(Score::loss_at(ply + 2));
        self.beta = self.beta.min(Score::win_at(ply + 3));
        (self.alpha >= self.beta).then_some(self.alpha)
    }
}

/// The search ran out of time or nodes, or was told to stop. Its partial results mean nothing.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stopped;

#[cfg(test)]
mod tests {
    #[test]
    fn the_quick_logarithm_is_close() {
        for x in (1..5000).map(|n| n as f32 / 16.0) {
            assert!((super::ln(x) - x.ln()).abs() < 0.01, "{x}");
        }
    }
}
