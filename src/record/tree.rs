//! The public view of a whole game tree.

use super::error::ReadError;
use super::model::Record;
use super::reader::Reader;
use super::writer::to_sgf;
use crate::game::tree::{GameTree, NodeId, Ply};
use crate::game::{Board, Game, MoveError, Point, Rule, Size, Stone};

/// A game with its variations, or a library. At each branch the first child is the main line.
/// It keeps all that its file said, also what it has no method for.
///
/// ```
/// use fivefold::record::Reader;
///
/// let mut tree = Reader::new().read_trees(b"(;SZ[15];B[hh](;W[ii])(;W[hi]))")?.remove(0);
/// let first = tree.children(tree.root()).next().ok_or("no move")?;
/// assert_eq!(tree.children(first).count(), 2);
///
/// let idea = tree.play(first, "j10".parse()?)?;
/// tree.set_comment(idea, "rare");
/// tree.promote(idea);
/// assert_eq!(tree.main_line().last(), Some(idea));
/// assert_eq!(tree.position(idea)?.stones().len(), 2);
/// assert!(tree.to_sgf().contains("W[jj]C[rare]"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Tree(pub(crate) GameTree);

/// A node of one [`Tree`], valid through every edit. Another tree may panic on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Node(NodeId);

impl Tree {
    /// A root with the empty board.
    pub fn new(size: Size, rule: Rule) -> Self {
        Self(GameTree::new(size, rule))
    }

    /// The node before the first move.
    pub fn root(&self) -> Node {
        Node(NodeId::ROOT)
    }

    /// The node above, unless this is the root.
    pub fn parent(&self, node: Node) -> Option<Node> {
        self.0.parent(node.0).map(Node)
    }

    /// The nodes below, the main line's first.
    pub fn children(&self, node: Node) -> impl Iterator<Item = Node> {
        self.0.children(node.0).map(Node)
    }

    /// The root and its first descendants.
    pub fn main_line(&self) -> impl Iterator<Item = Node> {
        self.0.main_line().map(Node)
    }

    /// Who moves at the node. At the root, and where stones are only set up, nobody does.
    pub fn mover(&self, node: Node) -> Option<Stone> {
        self.0.ply(node.0).map(|ply| ply.side)
    }

    /// Where, unless there is no move or it is a pass.
    pub fn point(&self, node: Node) -> Option<Point> {
        self.0.ply(node.0)?.point
    }

    /// The board after the node.
    pub fn position(&self, node: Node) -> Result<Board, MoveError> {
        self.0.position(node.0)
    }

    /// The child in which the side to move plays this point. It is added if there is none.
    pub fn play(&mut self, node: Node, point: Point) -> Result<Node, MoveError> {
        let mut board = self.position(node)?;
        let side = board.side_to_move();
        board.play(point)?;
        Ok(Node(self.0.play(node.0, Ply { side, point: Some(point) })))
    }

    /// Makes the path to the node the main line.
    pub fn promote(&mut self, node: Node) {
        self.0.promote(node.0);
    }

    /// Takes the node, with all below it, out of the tree. The root stays.
    pub fn remove(&mut self, node: Node) {
        self.0.remove(node.0);
    }

    /// The node's comment, which is empty when there is none.
    pub fn comment(&self, node: Node) -> &str {
        self.0.comment(node.0)
    }

    /// Replaces the node's comment.
    pub fn set_comment(&mut self, node: Node, comment: &str) {
        self.0.set_comment(node.0, comment);
    }

    /// The whole tree as SGF.
    pub fn to_sgf(&self) -> String {
        to_sgf(&self.0)
    }
}

impl From<&Game> for Tree {
    fn from(game: &Game) -> Self {
        Self(Record::from(game).to_tree())
    }
}

impl Reader {
    /// Reads the whole trees of a file's content. There is at least one, and a broken one is an error.
    pub fn read_trees(&self, bytes: &[u8]) -> Result<Vec<Tree>, ReadError> {
        let mut trees = Vec::new();
        self.read(bytes, false, &mut |tree, _| {
            trees.push(Tree(tree));
            Ok(())
        })?;
        Ok(trees)
    }
}
