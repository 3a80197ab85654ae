//! Changes to a tree that can be taken back.

use super::nodes::{GameTree, NodeId};
use super::properties::Properties;
use crate::game::{Rule, Symmetry};

/// Restores one part of a tree. Applying it turns it into its own inverse, so the same patch
/// serves for undo and then for redo.
#[derive(Debug)]
pub(crate) struct Patch(Part);

#[derive(Debug)]
enum Part {
    Children(NodeId, Vec<NodeId>),
    Properties(NodeId, Properties),
    Rule(Rule),
    /// By the number of a [`Symmetry`].
    Transform(usize),
    Shift(i32, i32),
}

impl Patch {
    /// Brings back the node's children as they are now.
    pub(crate) fn children(tree: &GameTree, node: NodeId) -> Self {
        Self(Part::Children(node, tree.children(node).collect()))
    }

    /// Brings back the node's properties as they are now.
    pub(crate) fn properties(tree: &GameTree, node: NodeId) -> Self {
        Self(Part::Properties(node, tree.all_properties(node).clone()))
    }

    pub(crate) fn rule(rule: Rule) -> Self {
        Self(Part::Rule(rule))
    }

    pub(crate) fn transform(symmetry: usize) -> Self {
        Self(Part::Transform(symmetry))
    }

    pub(crate) fn shift(dx: i32, dy: i32) -> Self {
        Self(Part::Shift(dx, dy))
    }

    pub(crate) fn apply(&mut self, tree: &mut GameTree) {
        match &mut self.0 {
            Part::Children(node, children) => {
                let others = std::mem::replace(children, tree.children(*node).collect());
                tree.set_children(*node, others);
            }
            Part::Properties(node, properties) => {
                std::mem::swap(properties, tree.all_properties_mut(*node));
            }
            Part::Rule(rule) => tree.set_rule(std::mem::replace(rule, tree.rule())),
            Part::Transform(number) => {
                tree.transform(Symmetry::numbered(tree.size(), *number));
                *number = Symmetry::inverse_number(*number);
            }
            Part::Shift(dx, dy) => {
                tree.shift(*dx, *dy);
                (*dx, *dy) = (-*dx, -*dy);
            }
        }
    }
}
