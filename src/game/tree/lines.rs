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

impl GameTree {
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

    /// Turns the board before a node into the board after it.
    pub(crate) fn advance(&self, board: &mut Board, node: NodeId) -> Result<(), MoveError> {
        let mut to_move = board.side_to_move();
        for point in self.points(node, "AE") {
            board.take_back(point).ok();
        }
        for side in Stone::BOTH {
            self.points(node, SETUP[side as usize])
                .try_for_each(|point| board.place(point, side))?;
        }
        if let Some(Ply { side, point }) = self.ply(node) {
            point.map_or(Ok(()), |point| board.place(point, side))?;
            to_move = side.opponent();
        }
        board.set_side_to_move(self.side_after_setup(node, to_move).unwrap_or(to_move));
        Ok(())
    }

    /// Who moves after a node without a move: as it says, or as the next move shows, or else the
    /// side that got fewer stones.
    fn side_after_setup(&self, node: NodeId, before: Stone) -> Option<Stone> {
        let implied = || {
            let next = self.first_child(node).and_then(|child| self.ply(child));
            let count = |side: Stone| self.points(node, SETUP[side as usize]).count();
            let is_ahead = count(before) > count(before.opponent());
            next.map_or(if is_ahead { before.opponent() } else { before }, |ply| ply.side)
        };
        let stated = || self.stated_turn(node).or_else(|| self.sets_up(node).then(implied));
        self.ply(node).is_none().then(stated).flatten()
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
        let mover =
            self.ply(node).map(|ply| ply.side).or_else(|| self.side_after_setup(node, before));
        if mover.is_some_and(|side| side != to_move(line)) {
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
