//! From nodes to positions, and to the moves that reach them.

use super::nodes::{GameTree, NodeId, Ply};
use super::notes::SETUP;
use crate::game::{Board, MoveError, Stone};

/// A move in a line where the sides strictly take turns.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Turn {
    pub(crate) ply: Ply,
    pub(crate) node: NodeId,
    /// Whether it is the node's own move, and not a set-up stone or a pass that fills a gap.
    pub(crate) is_played: bool,
}

/// A node with the alternating moves that reach it.
pub(crate) struct Visit<'a> {
    pub(crate) node: NodeId,
    pub(crate) line: &'a [Turn],
    /// How many of those moves reach its parent.
    pub(crate) inherited: usize,
    pub(crate) is_end: bool,
}

/// A move was asked for beyond the end of the main line, which has so many.
#[derive(Debug, thiserror::Error)]
#[error("the record has {0} move(s)")]
pub(crate) struct TooFewMoves(usize);

impl GameTree {
    /// The node at which a record opens: the end of a game, but the set-up of a problem, whose
    /// moves are its solution.
    pub(crate) fn default_node(&self) -> NodeId {
        if self.is_problem() { self.start() } else { self.end() }
    }

    /// The same for a reader who will step through the tree, and so starts a library at its top.
    pub(crate) fn browsing_node(&self) -> NodeId {
        let is_library = self.is_branched() && self.info("RE").or(self.info("PB")).is_none();
        if is_library { self.start() } else { self.default_node() }
    }

    /// The node after so many moves of the main line, or the default one if no count is given.
    pub(crate) fn node_after(&self, count: Option<usize>) -> Result<NodeId, TooFewMoves> {
        let moves = || self.main_line().filter(|&node| self.ply(node).is_some());
        match count {
            None => Ok(self.default_node()),
            Some(0) => Ok(self.start()),
            Some(count) => moves().nth(count - 1).ok_or_else(|| TooFewMoves(moves().count())),
        }
    }

    /// The last node of the main line before its first move. It has a problem's position.
    pub(crate) fn start(&self) -> NodeId {
        self.main_line().take_while(|&node| self.ply(node).is_none()).last().unwrap_or(NodeId::ROOT)
    }

    /// The last node of the main line.
    pub(crate) fn end(&self) -> NodeId {
        self.main_line().last().unwrap_or(NodeId::ROOT)
    }

    /// Whether stones are set up before the first move.
    pub(crate) fn is_problem(&self) -> bool {
        self.path(self.start()).into_iter().any(|node| self.sets_up(node))
    }

    /// The board after a node.
    pub(crate) fn position(&self, node: NodeId) -> Result<Board, MoveError> {
        let mut board = Board::new(self.size(), self.rule());
        self.path(node).into_iter().try_for_each(|node| self.advance(&mut board, node))?;
        Ok(board)
    }

    /// Turns the board before a node into the board after it, with no referee.
    pub(crate) fn advance(&self, board: &mut Board, node: NodeId) -> Result<(), MoveError> {
        self.set_up(board, node)?;
        if let Some(side) = self.mover_at(node, board.side_to_move()) {
            board.set_side_to_move(side);
        }
        match self.ply(node) {
            Some(Ply { point: Some(point), .. }) => board.play(point)?,
            Some(Ply { side, point: None }) => board.set_side_to_move(side.opponent()),
            None => {}
        }
        Ok(())
    }

    /// Removes and adds the node's set-up stones. The turn stays.
    pub(super) fn set_up(&self, board: &mut Board, node: NodeId) -> Result<(), MoveError> {
        let to_move = board.side_to_move();
        for point in self.points(node, "AE") {
            board.take_back(point).ok();
        }
        board.set_side_to_move(to_move);
        for side in Stone::BOTH {
            self.points(node, SETUP[side as usize])
                .try_for_each(|point| board.place(point, side))?;
        }
        Ok(())
    }

    /// Whose turn it is once the node's stones are set up, if the node tells. That is the side of
    /// its move, or of its `PL`. After a set-up it is else the side of the next move, or the one
    /// that got fewer stones.
    pub(super) fn mover_at(&self, node: NodeId, before: Stone) -> Option<Stone> {
        let stated = self.ply(node).map(|ply| ply.side).or_else(|| self.stated_turn(node));
        if stated.is_some() || !self.sets_up(node) {
            return stated;
        }
        if let Some(next) = self.first_child(node).and_then(|child| self.ply(child)) {
            return Some(next.side);
        }
        let count = |side: Stone| self.points(node, SETUP[side as usize]).count();
        Some(if count(before) > count(before.opponent()) { before.opponent() } else { before })
    }

    /// Adds a node to a line from the empty board, for the formats that know only alternating
    /// moves: set-up stones are played in turn, and a side that has none left passes.
    /// A node that removes stones cannot be told so, and gives `false`.
    fn extend_line(&self, line: &mut Vec<Turn>, node: NodeId) -> bool {
        if self.removes_stones(node) {
            return false;
        }
        let to_move = |line: &[Turn]| Stone::BOTH[line.len() % 2];
        let fill = |line: &mut Vec<Turn>, point| {
            line.push(Turn { ply: Ply { side: to_move(line), point }, node, is_played: false });
        };
        let before = to_move(line);
        let mut stones = Stone::BOTH.map(|side| self.points(node, SETUP[side as usize]).peekable());
        while stones.iter_mut().any(|left| left.peek().is_some()) {
            fill(line, stones[to_move(line) as usize].next());
        }
        if self.mover_at(node, before).is_some_and(|side| side != to_move(line)) {
            fill(line, None);
        }
        line.extend(self.ply(node).map(|ply| Turn { ply, node, is_played: true }));
        true
    }

    /// The main line as alternating moves. It ends before a node that removes stones.
    pub(crate) fn main_turns(&self) -> Vec<Turn> {
        let mut line = Vec::new();
        self.main_line().all(|node| self.extend_line(&mut line, node));
        line
    }

    /// Whether the node empties points. At the root there is nothing to remove.
    pub(crate) fn removes_stones(&self, node: NodeId) -> bool {
        node != NodeId::ROOT && self.points(node, "AE").next().is_some()
    }

    /// Visits the nodes in pre-order. What follows a removal of stones is left out.
    pub(crate) fn visit_lines(&self, mut visit: impl FnMut(Visit)) {
        // The length of the line after each node of the path.
        let (mut line, mut lengths) = (Vec::new(), Vec::new());
        for (node, depth) in self.walk(NodeId::ROOT) {
            if depth > lengths.len() {
                continue;
            }
            lengths.truncate(depth);
            let inherited = lengths.last().copied().unwrap_or(0);
            line.truncate(inherited);
            if self.extend_line(&mut line, node) {
                lengths.push(line.len());
                let is_end = self.children(node).all(|child| self.removes_stones(child));
                visit(Visit { node, line: &line, inherited, is_end });
            }
        }
    }
}
