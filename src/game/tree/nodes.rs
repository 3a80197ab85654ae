//! The shape of a tree. Its nodes lie in one arena and link by index, so that nothing recurses on
//! depth, not even a clone or a drop, and a node costs 24 bytes.

use std::iter::successors;
use std::num::NonZeroU32;

use super::properties::Properties;
use crate::game::{Point, Rule, Size, Stone};

/// A move of one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ply {
    pub(crate) side: Stone,
    /// `None` is a pass.
    pub(crate) point: Option<Point>,
}

/// A node of one tree. It stays valid through every edit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct NodeId(NonZeroU32);

impl NodeId {
    /// Holds the game information, and never a move.
    pub(crate) const ROOT: Self = Self(NonZeroU32::MIN);

    /// Counts the nodes from 0 in the order in which they were added.
    pub(crate) fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Node {
    ply: Option<Ply>,
    parent: Option<NodeId>,
    first_child: Option<NodeId>,
    last_child: Option<NodeId>,
    next_sibling: Option<NodeId>,
    /// A place in `GameTree::properties`. Nodes that have none share the empty one at 0.
    properties: u32,
}

/// Moves with their variations. At each branch the first child is the main line.
#[derive(Clone, Debug)]
pub(crate) struct GameTree {
    pub(super) size: Size,
    pub(super) rule: Option<Rule>,
    pub(super) states_size: bool,
    pub(super) states_rule: bool,
    nodes: Vec<Node>,
    properties: Vec<Properties>,
}

impl GameTree {
    /// The empty board.
    pub(crate) fn new(size: Size, rule: Rule) -> Self {
        let mut tree = Self::assuming(size, None);
        tree.set_size(size);
        tree.set_rule(rule);
        tree
    }

    /// The empty board, with a size and a rule that stand in until the record states its own.
    pub(crate) fn assuming(size: Size, rule: Option<Rule>) -> Self {
        let (nodes, properties) = (vec![Node::default()], vec![Properties::default()]);
        Self { size, rule, states_size: false, states_rule: false, nodes, properties }
    }

    pub(crate) fn size(&self) -> Size {
        self.size
    }

    /// States the size, before there are any moves.
    pub(crate) fn set_size(&mut self, size: Size) {
        (self.size, self.states_size) = (size, true);
    }

    pub(crate) fn states_size(&self) -> bool {
        self.states_size
    }

    pub(crate) fn rule(&self) -> Rule {
        self.rule.unwrap_or_default()
    }

    /// The rule, if it was stated or assumed. Only such a rule is written.
    pub(crate) fn known_rule(&self) -> Option<Rule> {
        self.rule
    }

    pub(crate) fn set_rule(&mut self, rule: Rule) {
        (self.rule, self.states_rule) = (Some(rule), true);
    }

    pub(crate) fn states_rule(&self) -> bool {
        self.states_rule
    }

    pub(crate) fn ply(&self, node: NodeId) -> Option<Ply> {
        self.nodes[node.index()].ply
    }

    pub(crate) fn parent(&self, node: NodeId) -> Option<NodeId> {
        self.nodes[node.index()].parent
    }

    pub(crate) fn first_child(&self, node: NodeId) -> Option<NodeId> {
        self.nodes[node.index()].first_child
    }

    pub(crate) fn next_sibling(&self, node: NodeId) -> Option<NodeId> {
        self.nodes[node.index()].next_sibling
    }

    pub(crate) fn children(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        successors(self.first_child(node), |&child| self.next_sibling(child))
    }

    /// The root and its first descendants.
    pub(crate) fn main_line(&self) -> impl Iterator<Item = NodeId> {
        successors(Some(NodeId::ROOT), |&node| self.first_child(node))
    }

    /// The nodes from the root down to this one.
    pub(crate) fn path(&self, node: NodeId) -> Vec<NodeId> {
        let mut path: Vec<_> = successors(Some(node), |&node| self.parent(node)).collect();
        path.reverse();
        path
    }

    /// The way to a node, as the place of each step among its siblings. Unlike a [`NodeId`], it
    /// also holds for the tree that is read back from a file.
    pub(crate) fn ranks(&self, node: NodeId) -> Vec<usize> {
        let rank = |pair: &[NodeId]| self.children(pair[0]).take_while(|&c| c != pair[1]).count();
        self.path(node).windows(2).map(rank).collect()
    }

    pub(crate) fn node_at_ranks(&self, ranks: &[usize]) -> Option<NodeId> {
        ranks.iter().try_fold(NodeId::ROOT, |node, &rank| self.children(node).nth(rank))
    }

    /// The node with this [`NodeId::index`], unless it has been removed.
    pub(crate) fn node_at_index(&self, index: usize) -> Option<NodeId> {
        self.nodes.get(index)?;
        let node = NodeId(NonZeroU32::new(index as u32 + 1)?);
        (self.node_at_ranks(&self.ranks(node)) == Some(node)).then_some(node)
    }

    /// Removed nodes count too, since they keep their memory.
    pub(crate) fn node_count(&self) -> usize {
        self.nodes.len()
    }

    /// A copy that has only the way to a node.
    pub(crate) fn line_to(&self, end: NodeId) -> Self {
        let (states_size, states_rule) = (self.states_size, self.states_rule);
        let mut line = Self { states_size, states_rule, ..Self::assuming(self.size, self.rule) };
        let mut tip = NodeId::ROOT;
        for node in self.path(end) {
            if node != NodeId::ROOT {
                tip = line.add_child(tip, self.ply(node));
            }
            *line.all_properties_mut(tip) = self.all_properties(node).clone();
        }
        line
    }

    pub(crate) fn is_branched(&self) -> bool {
        self.main_line().any(|node| self.next_sibling(node).is_some())
    }

    /// `top` and all below it in pre-order, each with its depth below `top`.
    pub(crate) fn walk(&self, top: NodeId) -> impl Iterator<Item = (NodeId, usize)> {
        successors(Some((top, 0)), |&(mut node, depth)| {
            if let Some(child) = self.first_child(node) {
                return Some((child, depth + 1));
            }
            for depth in (1..=depth).rev() {
                match self.next_sibling(node) {
                    Some(sibling) => return Some((sibling, depth)),
                    None => node = self.parent(node)?,
                }
            }
            None
        })
    }

    /// Adds a last child.
    pub(crate) fn add_child(&mut self, parent: NodeId, ply: Option<Ply>) -> NodeId {
        self.nodes.push(Node { ply, parent: Some(parent), ..Node::default() });
        let number = u32::try_from(self.nodes.len()).ok().and_then(NonZeroU32::new);
        let child = NodeId(number.expect("memory ends before the numbers do"));
        self.link(parent, child);
        child
    }

    /// The child with this move, which is added if there is none.
    pub(crate) fn play(&mut self, parent: NodeId, ply: Ply) -> NodeId {
        let known = self.children(parent).find(|&child| self.ply(child) == Some(ply));
        known.unwrap_or_else(|| self.add_child(parent, Some(ply)))
    }

    /// Makes the path to a node the main line.
    pub(crate) fn promote(&mut self, node: NodeId) {
        for node in self.path(node) {
            self.arrange_siblings(node, |siblings| siblings.sort_by_key(|&other| other != node));
        }
    }

    /// Takes a node, with all below it, out of its parent's children.
    pub(crate) fn remove(&mut self, node: NodeId) {
        self.arrange_siblings(node, |siblings| siblings.retain(|&other| other != node));
    }

    fn arrange_siblings(&mut self, node: NodeId, arrange: impl FnOnce(&mut Vec<NodeId>)) {
        let Some(parent) = self.parent(node) else { return };
        let mut siblings = self.children(parent).collect();
        arrange(&mut siblings);
        self.set_children(parent, siblings);
    }

    /// Each of the children has been one of this parent before.
    pub(super) fn set_children(&mut self, parent: NodeId, children: Vec<NodeId>) {
        let links = &mut self.nodes[parent.index()];
        (links.first_child, links.last_child) = (None, None);
        children.into_iter().for_each(|child| self.link(parent, child));
    }

    fn link(&mut self, parent: NodeId, child: NodeId) {
        self.nodes[child.index()].next_sibling = None;
        match self.nodes[parent.index()].last_child.replace(child) {
            Some(last) => self.nodes[last.index()].next_sibling = Some(child),
            None => self.nodes[parent.index()].first_child = Some(child),
        }
    }

    /// Each name with each of its values, in their order.
    pub(crate) fn properties(&self, node: NodeId) -> impl Iterator<Item = (&str, &str)> {
        self.all_properties(node).iter()
    }

    pub(super) fn all_properties(&self, node: NodeId) -> &Properties {
        &self.properties[self.nodes[node.index()].properties as usize]
    }

    pub(crate) fn values(&self, node: NodeId, name: &str) -> impl Iterator<Item = &str> {
        self.properties(node).filter(move |&(found, _)| found == name).map(|(_, value)| value)
    }

    /// The first value of a property.
    pub(crate) fn get(&self, node: NodeId, name: &str) -> Option<&str> {
        self.values(node, name).next()
    }

    /// Adds a value at the end. The name is in capital letters.
    pub(crate) fn add(&mut self, node: NodeId, name: &str, value: &str) {
        self.all_properties_mut(node).push(name, value);
    }

    pub(super) fn all_properties_mut(&mut self, node: NodeId) -> &mut Properties {
        let place = &mut self.nodes[node.index()].properties;
        if *place == 0 {
            *place = self.properties.len() as u32;
            self.properties.push(Properties::default());
        }
        &mut self.properties[*place as usize]
    }

    /// Gives a property this one value.
    pub(crate) fn set(&mut self, node: NodeId, name: &str, value: &str) {
        self.unset(node, name);
        self.add(node, name, value);
    }

    pub(crate) fn unset(&mut self, node: NodeId, name: &str) {
        let place = self.nodes[node.index()].properties as usize;
        self.properties[place].edit(|found, value| (found != name).then(|| value.to_owned()));
    }

    /// Changes every move's point and every property's value.
    pub(super) fn map(
        &mut self,
        point: impl Fn(Point) -> Point,
        value: impl Fn(&str, &str) -> String,
    ) {
        for ply in self.nodes.iter_mut().filter_map(|node| node.ply.as_mut()) {
            ply.point = ply.point.map(&point);
        }
        for properties in &mut self.properties {
            properties.edit(|name, old| Some(value(name, old)));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ply(x: usize) -> Ply {
        Ply { side: Stone::Black, point: Some(Point::new(x, 0)) }
    }

    #[test]
    fn branches_are_found_promoted_and_removed() {
        let mut tree = GameTree::new(Size::default(), Rule::Renju);
        let [a, b, c] = [0, 1, 2].map(|x| tree.play(NodeId::ROOT, ply(x)));
        let [d, e] = [3, 4].map(|x| tree.play(b, ply(x)));
        assert_eq!(tree.play(NodeId::ROOT, ply(1)), b);
        assert!(tree.walk(b).eq([(b, 0), (d, 1), (e, 1)]));
        tree.promote(e);
        tree.remove(c);
        let f = tree.play(NodeId::ROOT, ply(5));
        assert!(tree.walk(NodeId::ROOT).skip(1).eq([(b, 1), (e, 2), (d, 2), (a, 1), (f, 1)]));
        assert!(tree.main_line().eq(tree.path(e)));
    }

    #[test]
    fn a_deep_tree_is_small_and_needs_no_stack() {
        assert_eq!(size_of::<Node>(), 24);
        let mut tree = GameTree::new(Size::default(), Rule::Renju);
        let leaf = (0..500_000).fold(NodeId::ROOT, |node, _| tree.add_child(node, None));
        assert_eq!(tree.clone().walk(NodeId::ROOT).last(), Some((leaf, 500_000)));
    }
}
