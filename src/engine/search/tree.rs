//! The tree that a search leaves in the transposition table, read out as training labels.
//!
//! One search settles hundreds of inner positions, and they are the kind that the evaluation
//! meets in play. Learning from them is TreeStrap (Veness and others, 2009).

use std::collections::HashSet;

use super::score::Score;
use super::transpositions::{Bound, TranspositionTable};
use crate::engine::patterns::Position;
use crate::game::Point;

/// What a search found out about a position, for the side to move there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct NodeResult {
    pub(crate) score: Score,
    pub(crate) bound: Bound,
    /// In whole plies.
    pub(crate) depth: u8,
    /// The move that reached the score, unless that is an upper bound.
    pub(crate) best: Option<Point>,
}

/// A move of the tree, which is listed in pre-order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TreeNode {
    /// How many moves lead from the root to the position before this one.
    pub(crate) ply: u8,
    pub(crate) point: Point,
    /// For the position after the move. A four has none, since its block is forced.
    pub(crate) result: Option<NodeResult>,
}

impl TranspositionTable {
    /// The positions below `root` that the latest search took to `least_depth`.
    pub(crate) fn tree(&self, root: Position, least_depth: f32) -> Vec<TreeNode> {
        let mut walk = Walk {
            table: self,
            position: root,
            least_depth,
            seen: HashSet::new(),
            nodes: Vec::new(),
        };
        walk.visit_children();
        walk.nodes
    }
}

struct Walk<'a> {
    table: &'a TranspositionTable,
    position: Position,
    least_depth: f32,
    /// Transpositions are listed once.
    seen: HashSet<u64>,
    nodes: Vec<TreeNode>,
}

impl Walk<'_> {
    fn visit_children(&mut self) {
        let Ok(ply) = u8::try_from(self.position.ply()) else { return };
        for cell in self.position.replies().cells().iter() {
            let hash = self.position.hash_after(cell);
            let entry = self.table.get_fresh(hash).filter(|e| e.depth.0 >= self.least_depth);
            let is_new = entry.is_some() && self.seen.insert(hash);
            if !is_new && !self.position.makes_four(cell) || self.position.is_foul(cell) {
                continue;
            }
            let result = entry.filter(|_| is_new).map(|entry| NodeResult {
                score: entry.score,
                bound: entry.bound,
                depth: entry.depth.0 as u8,
                best: entry.best.filter(|_| entry.bound != Bound::Upper).map(|cell| cell.point()),
            });
            self.nodes.push(TreeNode { ply, point: cell.point(), result });
            let listed = self.nodes.len();
            let is_block = self.position.faces_four();
            self.position.play(cell);
            // A block that is itself a four has no entry either, but a row of them is rare.
            if is_new || !is_block {
                self.visit_children();
            }
            self.position.undo();
            if !is_new && self.nodes.len() == listed {
                self.nodes.pop();
            }
        }
    }
}
