//! The positions of one line, as a move list and a graph show them.

use super::key::Key;
use crate::game::tree::{GameTree, NodeId, Ply, Replay};
use crate::game::{Board, Outcome, Point, Stone};

pub(crate) struct Position {
    pub(crate) board: Board,
    pub(crate) key: Key,
    /// The move that led here. The start and a set-up have none.
    pub(crate) ply: Option<Ply>,
    pub(crate) node: NodeId,
    pub(crate) outcome: Option<Outcome>,
}

/// The positions from the root of a tree to one of its leaves. There is at least one.
pub(crate) struct Branch {
    pub(crate) positions: Vec<Position>,
    /// The one that is on the board.
    pub(crate) at: usize,
}

pub(crate) fn outcome_chance(outcome: &Outcome) -> f64 {
    outcome.winner().map_or(0.5, |side| f64::from(side == Stone::Black))
}

impl Position {
    fn new(replay: &Replay, ply: Option<Ply>, node: NodeId) -> Self {
        let (board, outcome) = (replay.board().clone(), replay.outcome().cloned());
        Self { key: Key::of(&board), board, ply, node, outcome }
    }

    pub(crate) fn point(&self) -> Option<Point> {
        self.ply?.point
    }
}

impl Branch {
    /// Moves that alternate from a start, of which `at` have been played. `None` is a pass.
    pub(crate) fn of_moves(
        start: &Board,
        moves: impl Iterator<Item = Option<Point>>,
        at: usize,
    ) -> Self {
        let mut replay = Replay::starting_at(start.clone());
        let mut positions = vec![Position::new(&replay, None, NodeId::ROOT)];
        for point in moves {
            let ply = Ply { side: replay.board().side_to_move(), point };
            if replay.play(point).is_err() {
                break;
            }
            positions.push(Position::new(&replay, Some(ply), NodeId::ROOT));
        }
        Self { at: at.min(positions.len() - 1), positions }
    }

    /// The way to `end`, seen from the node `shown` on it.
    pub(crate) fn of_tree(tree: &GameTree, end: NodeId, shown: NodeId) -> Self {
        let (mut replay, mut positions) = (Replay::before_root(tree), Vec::new());
        for node in tree.path(end) {
            if replay.step(tree, node).is_err() && node != NodeId::ROOT {
                break;
            }
            positions.push(Position::new(&replay, tree.ply(node), node));
        }
        let at = positions.iter().position(|position| position.node == shown);
        Self { at: at.unwrap_or(positions.len() - 1), positions }
    }

    pub(crate) fn shown(&self) -> &Position {
        &self.positions[self.at]
    }

    /// Each position but the start, with the one before it.
    pub(crate) fn steps(&self) -> impl Iterator<Item = (&Position, &Position)> {
        self.positions.iter().zip(&self.positions[1..])
    }
}
