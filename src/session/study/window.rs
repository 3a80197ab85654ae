//! The part of a tree that a client is shown. A library is far too large to send.

use std::collections::HashSet;

use super::model::Study;
use crate::game::tree::NodeId;
use crate::session::messages::TreeNode;

/// A tree of up to this many nodes is shown whole.
const SMALL_TREE: usize = 600;
/// Of a larger one, each node of the line has this many of its branches.
const FAR_BRANCHES: usize = 4;
/// And this many, next to the shown node.
const NEAR_BRANCHES: usize = 100;

impl Study {
    /// In pre-order.
    pub(crate) fn window(&self) -> Vec<TreeNode> {
        let tree = self.tree();
        let is_small = tree.walk(NodeId::ROOT).nth(SMALL_TREE).is_none();
        let line: HashSet<_> = self.branch.positions.iter().map(|at| at.node).collect();
        let near = [Some(self.node()), tree.parent(self.node())];
        let (mut nodes, mut waiting) = (Vec::new(), vec![NodeId::ROOT]);
        while let Some(node) = waiting.pop() {
            let room = if is_small {
                usize::MAX
            } else if near.contains(&Some(node)) {
                NEAR_BRANCHES
            } else if line.contains(&node) {
                FAR_BRANCHES
            } else {
                0
            };
            let is_shown = |&(rank, child): &(usize, NodeId)| rank < room || line.contains(&child);
            let shown: Vec<_> = tree.children(node).enumerate().filter(is_shown).collect();
            nodes.push(TreeNode {
                node: node.index(),
                parent: tree.parent(node).map(NodeId::index),
                colour: tree.ply(node).map(|ply| ply.side.into()),
                point: tree.ply(node).and_then(|ply| ply.point).map(Into::into),
                commented: !tree.comment(node).is_empty(),
                hidden: tree.children(node).count() - shown.len(),
            });
            waiting.extend(shown.into_iter().rev().map(|(_, child)| child));
        }
        nodes
    }
}
