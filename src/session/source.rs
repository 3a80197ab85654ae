//! The file that a session was opened from: all its games, and the line that play went on from.

use std::time::Duration;

use crate::game::tree::{GameTree, NodeId, Ply};
use crate::game::{Board, MoveError, Point};
use crate::record::Collection;

/// The games of a file, and the place in one of them at which play goes on.
#[derive(Debug)]
pub(crate) struct Source {
    pub(crate) trees: Vec<GameTree>,
    pub(crate) index: usize,
    pub(crate) node: NodeId,
}

/// The way to a node, as moves that alternate from a starting position.
#[derive(Debug)]
pub(super) struct Line {
    pub(super) start: Board,
    pub(super) start_node: NodeId,
    pub(super) moves: Vec<LineMove>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct LineMove {
    /// `None` for a pass.
    pub(super) point: Option<Point>,
    pub(super) time: Duration,
    pub(super) node: NodeId,
}

impl Source {
    /// The first game at its end, or at the set-up if it is a problem, and what the player should know about the file.
    pub(crate) fn first_game(games: Collection) -> (Self, Vec<String>) {
        let Collection { trees, mut warnings, .. } = games;
        if trees.len() > 1 {
            warnings.push(format!("This is the first of {} games in the record.", trees.len()));
        }
        let node = if trees[0].is_problem() { trees[0].start() } else { main_line_end(&trees[0]) };
        (Self { trees, index: 0, node }, warnings)
    }

    pub(super) fn tree(&self) -> &GameTree {
        &self.trees[self.index]
    }

    /// The way to the node. It starts at the last node that does more than play a move in turn,
    /// as one that sets up stones does.
    pub(super) fn line(&self) -> Result<Line, MoveError> {
        let tree = self.tree();
        let mut board = Board::new(tree.size(), tree.rule());
        let mut line = Line::new(board.clone(), NodeId::ROOT);
        for node in tree.path(self.node) {
            let (mover, ply) = (board.side_to_move(), tree.ply(node));
            tree.advance(&mut board, node)?;
            let is_in_turn = ply.map_or(board.side_to_move(), |ply| ply.side) == mover;
            if tree.sets_up(node) || !is_in_turn {
                line = Line::new(board.clone(), node);
            } else if let Some(Ply { point, .. }) = ply {
                line.moves.push(LineMove {
                    point,
                    time: tree.time(node).unwrap_or_default(),
                    node,
                });
            }
        }
        Ok(line)
    }
}

impl Line {
    fn new(start: Board, start_node: NodeId) -> Self {
        Self { start, start_node, moves: Vec::new() }
    }
}

pub(super) fn main_line_end(tree: &GameTree) -> NodeId {
    tree.main_line().last().unwrap_or(NodeId::ROOT)
}
