//! The positions of one line, as a move list and a graph show them.

use super::key::Key;
use crate::game::tree::{GameTree, NodeId, Ply};
use crate::game::{Board, Game, Outcome, Point, Stone};
use crate::solver::five_on_board;

pub(crate) struct Position {
    pub(crate) board: Board,
    pub(crate) key: Key,
    /// The move that led here. The start and a set-up have none.
    pub(crate) ply: Option<Ply>,
    pub(crate) node: NodeId,
    pub(crate) outcome: Option<Outcome>,
}

/// It has at least its start.
pub(crate) struct Course {
    pub(crate) positions: Vec<Position>,
    /// The one that is on the board.
    pub(crate) at: usize,
}

pub(crate) fn outcome_chance(outcome: &Outcome) -> f64 {
    outcome.winner().map_or(0.5, |side| f64::from(side == Stone::Black))
}

impl Position {
    fn new(game: &Game, ply: Option<Ply>, node: NodeId) -> Self {
        let (board, outcome) = (game.board().clone(), game.outcome().cloned());
        Self { key: Key::of(&board), board, ply, node, outcome }
    }

    pub(crate) fn point(&self) -> Option<Point> {
        self.ply?.point
    }
}

fn play(game: &mut Game, point: Option<Point>) -> bool {
    point.map(|point| game.play(point)).unwrap_or_else(|| game.pass()).is_ok()
}

impl Course {
    /// Moves that alternate from a start, of which `at` have been played. `None` is a pass.
    pub(crate) fn of_moves(
        start: &Board,
        moves: impl Iterator<Item = Option<Point>>,
        at: usize,
    ) -> Self {
        let mut game = Game::from(start.clone());
        let mut positions = vec![Position::new(&game, None, NodeId::ROOT)];
        for point in moves {
            let ply = Ply { side: game.board().side_to_move(), point };
            play(&mut game, point);
            positions.push(Position::new(&game, Some(ply), NodeId::ROOT));
        }
        Self { at: at.min(positions.len() - 1), positions }
    }

    /// The way to `end`, seen from the node `shown` on it.
    pub(crate) fn of_tree(tree: &GameTree, end: NodeId, shown: NodeId) -> Self {
        let mut game = Game::new(tree.size(), tree.rule());
        let mut positions = Vec::new();
        for node in tree.path(end) {
            let (ply, mut board) = (tree.ply(node), game.board().clone());
            if tree.advance(&mut board, node).is_err() && node != NodeId::ROOT {
                break;
            }
            // A record may move out of turn, and go on after a five.
            if let Some(ply) =
                ply.filter(|p| p.side != game.board().side_to_move() || game.outcome().is_some())
            {
                let mut before = game.board().clone();
                before.set_side_to_move(ply.side);
                game = Game::from(before);
            }
            ply.inspect(|ply| _ = play(&mut game, ply.point));
            let is_set_up = *game.board() != board;
            if is_set_up {
                game = Game::from(board);
            }
            let mut position = Position::new(&game, ply, node);
            if let Some(winner) = is_set_up.then(|| five_on_board(game.board())).flatten() {
                position.outcome = Some(Outcome::Five(winner, Vec::new()));
            }
            positions.push(position);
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
