//! The refereed game at one node of a record.

use anyhow::{Context, Result, bail, ensure};

use crate::game::tree::{GameResult, GameTree, NodeId, Ply};
use crate::game::{Board, Game, MoveError, Point, Rows, Stone};
use crate::solver::five_on_board;

/// A game, with the moves that have led to it since stones were last set up.
#[derive(Clone)]
pub(crate) struct Played {
    start: Board,
    plies: Vec<Ply>,
    game: Game,
}

impl Played {
    fn starting_at(start: Board) -> Self {
        Self { game: Game::from(start.clone()), start, plies: Vec::new() }
    }

    /// No move may follow the end of the game.
    pub(super) fn up_to(tree: &GameTree, node: NodeId, rows: Rows) -> Result<Self> {
        let (mut played, mut number) = (Self::starting_at(Board::new(tree.size(), tree.rule())), 0);
        for node in tree.path(node) {
            let ply = tree.ply(node);
            number += usize::from(ply.is_some());
            played.advance(tree, node).with_context(|| match ply.and_then(|ply| ply.point) {
                Some(at) => {
                    format!("move {number} ({}) cannot be played", rows.name(at, tree.size()))
                }
                None => format!("the record cannot be played at move {number}"),
            })?;
        }
        Ok(played)
    }

    fn advance(&mut self, tree: &GameTree, node: NodeId) -> Result<(), MoveError> {
        let (mut board, ply) = (self.game.board().clone(), tree.ply(node));
        if ply.is_none() || tree.sets_up(node) && self.game.outcome().is_none() {
            tree.advance(&mut board, node)?;
            ply.and_then(|ply| ply.point).map(|point| board.take_back(point)).transpose()?;
            if &board != self.game.board() {
                *self = Self::starting_at(board);
            }
        }
        let Some(Ply { side, point }) = ply else { return Ok(()) };
        self.give_turn_to(side);
        self.play(point)
    }

    pub(super) fn give_turn_to(&mut self, side: Stone) {
        if self.game.outcome().is_none() && side != self.game.board().side_to_move() {
            let mut board = self.game.board().clone();
            board.set_side_to_move(side);
            *self = Self::starting_at(board);
        }
    }

    pub(crate) fn game(&self) -> &Game {
        &self.game
    }

    /// `None` passes.
    pub(crate) fn play(&mut self, point: Option<Point>) -> Result<(), MoveError> {
        let side = self.game.board().side_to_move();
        match point {
            Some(point) => self.game.play(point)?,
            None => self.game.pass()?,
        }
        self.plies.push(Ply { side, point });
        Ok(())
    }

    pub(crate) fn plies(&self) -> &[Ply] {
        &self.plies
    }

    pub(crate) fn undo(&mut self) -> Option<Ply> {
        let last = self.plies.pop()?;
        if last.point.is_some() {
            self.game.undo();
        } else {
            let earlier = std::mem::replace(self, Self::starting_at(self.start.clone())).plies;
            earlier.iter().try_for_each(|ply| self.play(ply.point)).ok()?;
        }
        Some(last)
    }

    /// The position, if the game goes on in it.
    pub(crate) fn open_board(&self) -> Result<Board> {
        check_open(self.game.board())?;
        ensure!(self.game.outcome().is_none(), "the game is over");
        Ok(self.game.board().clone())
    }

    pub(crate) fn to_tree(&self) -> GameTree {
        let (size, rule) = (self.start.size(), self.start.rule());
        let is_set_up = self.start != Board::new(size, rule);
        let mut tree =
            if is_set_up { GameTree::setting_up(&self.start) } else { GameTree::new(size, rule) };
        self.plies.iter().fold(NodeId::ROOT, |node, &ply| tree.play(node, ply));
        tree.set_result(self.game.outcome().map(GameResult::from));
        tree
    }
}

pub(crate) fn check_open(board: &Board) -> Result<()> {
    if let Some(winner) = five_on_board(board) {
        bail!("the game is over: {winner} has five in a row");
    }
    ensure!(!board.is_full(), "the game is over: the board is full");
    Ok(())
}
