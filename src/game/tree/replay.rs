//! Refereeing the path to a node. Every front end learns from here whether a record's game is over.

use super::nodes::{GameTree, NodeId, Ply};
use crate::game::{Board, Game, MoveError, Outcome, Point, Rows, Size, Stone};

/// The refereed game at one node of a tree.
///
/// - Set-up stones are never fouls, but a five among them ends the game.
/// - A move out of turn is played by the side that the record names.
/// - The first five, foul or draw ends the game. Only a new set-up starts it again.
#[derive(Clone, Debug)]
pub(crate) struct Replay {
    game: Game,
    start: Board,
    plies: Vec<Ply>,
    /// The moves and passes since the root.
    move_count: usize,
    /// The first move that the record has after the end of the game.
    surplus: Option<LineError>,
}

/// A node that cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}: {cause}", self.place(Rows::Top, Size::default()))]
pub(crate) struct LineError {
    /// Of the node's move, counted from 1, or else of the last move before it.
    pub(crate) number: usize,
    pub(crate) point: Option<Point>,
    pub(crate) cause: MoveError,
}

impl LineError {
    /// The message without its cause, such as `move 10 (b1) cannot be played`.
    pub(crate) fn place(&self, rows: Rows, size: Size) -> String {
        let number = self.number;
        match self.point {
            Some(point) => format!("move {number} ({}) cannot be played", rows.name(point, size)),
            None => format!("the record cannot be played at move {number}"),
        }
    }
}

impl GameTree {
    /// The game at a node. A move after the end of the game is an error.
    pub(crate) fn replay(&self, node: NodeId) -> Result<Replay, LineError> {
        let mut replay = Replay::before_root(self);
        for node in self.path(node) {
            replay.step(self, node)?;
        }
        replay.surplus.map_or(Ok(replay), Err)
    }
}

impl Replay {
    /// The empty board, from which [`Self::step`] walks down a path, the root first.
    pub(crate) fn before_root(tree: &GameTree) -> Self {
        Self::starting_at(Board::new(tree.size(), tree.rule()))
    }

    pub(crate) fn starting_at(start: Board) -> Self {
        let game = Game::set_up(start.clone());
        Self { game, start, plies: Vec::new(), move_count: 0, surplus: None }
    }

    /// Goes on to the next node of a path. So that a viewer can show all of a record, a move
    /// after the end of the game puts down its stone and leaves the outcome as it is.
    pub(crate) fn step(&mut self, tree: &GameTree, node: NodeId) -> Result<(), LineError> {
        let ply = tree.ply(node);
        let number = self.move_count + usize::from(ply.is_some());
        let error = |cause| LineError { number, point: ply.and_then(|ply| ply.point), cause };
        if tree.sets_up(node) {
            let mut board = self.board().clone();
            tree.set_up(&mut board, node).map_err(error)?;
            self.restart_at(board);
        }
        if let Some(side) = tree.mover_at(node, self.board().side_to_move()) {
            self.give_turn_to(side);
        }
        match ply {
            Some(ply) if self.outcome().is_some() => {
                self.game.play_past_the_end(ply.side, ply.point).map_err(error)?;
                self.surplus.get_or_insert(error(MoveError::GameOver));
                self.move_count = number;
                Ok(())
            }
            Some(ply) => self.play(ply.point).map_err(error),
            None => Ok(()),
        }
    }

    fn restart_at(&mut self, board: Board) {
        *self = Self { move_count: self.move_count, ..Self::starting_at(board) };
    }

    /// Makes it this side's turn, unless the game is over.
    pub(crate) fn give_turn_to(&mut self, side: Stone) {
        if self.outcome().is_none() && side != self.board().side_to_move() {
            let mut board = self.board().clone();
            board.set_side_to_move(side);
            self.restart_at(board);
        }
    }

    /// Plays a move of the side to move. `None` passes.
    pub(crate) fn play(&mut self, point: Option<Point>) -> Result<(), MoveError> {
        let side = self.board().side_to_move();
        match point {
            Some(point) => self.game.play(point)?,
            None => self.game.pass()?,
        }
        self.plies.push(Ply { side, point });
        self.move_count += 1;
        Ok(())
    }

    /// Takes back the last of [`Self::plies`].
    #[cfg(any(test, feature = "python"))]
    pub(crate) fn undo(&mut self) -> Option<Ply> {
        let last = self.plies.pop()?;
        self.move_count -= 1;
        match last.point {
            Some(_) => drop(self.game.undo()),
            None => self.game.undo_pass(),
        }
        Some(last)
    }

    pub(crate) fn game(&self) -> &Game {
        &self.game
    }

    pub(crate) fn board(&self) -> &Board {
        self.game.board()
    }

    pub(crate) fn outcome(&self) -> Option<&Outcome> {
        self.game.outcome()
    }

    /// The position after the last set-up, or before the last move out of turn.
    #[allow(dead_code)]
    pub(crate) fn start(&self) -> &Board {
        &self.start
    }

    /// The alternating moves from [`Self::start`] to here, or to the end of the game.
    pub(crate) fn plies(&self) -> &[Ply] {
        &self.plies
    }

    /// The position for a search, or else a sentence on how the game has ended.
    pub(crate) fn open_board(&self, rows: Rows) -> Result<&Board, GameOver> {
        let Some(outcome) = self.outcome() else { return Ok(self.board()) };
        let how = match outcome {
            Outcome::Five(winner, _) => format!("{winner} has five in a row"),
            Outcome::Foul(foul) => format!("Black has fouled ({foul})"),
            Outcome::Draw if self.board().is_full() => "the board is full".to_owned(),
            Outcome::Draw => "both sides have passed".to_owned(),
        };
        let when = match self.plies.last().and_then(|ply| ply.point) {
            Some(point) => {
                let name = rows.name(point, self.board().size());
                format!(" after move {} ({name})", self.move_count)
            }
            None => String::new(),
        };
        Err(GameOver(format!("the game is over{when}: {how}")))
    }
}

/// There is nothing to search for.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct GameOver(String);

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rule;

    /// Black's first, with `--` for a pass.
    fn line(rule: Rule, moves: &str) -> GameTree {
        let mut tree = GameTree::new(Size::default(), rule);
        for (word, side) in moves.split(' ').zip(Stone::BOTH.into_iter().cycle()) {
            tree.play(tree.end(), Ply { side, point: word.parse().ok() });
        }
        tree
    }

    #[test]
    fn a_move_after_the_end_is_an_error_but_a_viewer_sees_its_stone() {
        let tree = line(Rule::Freestyle, "h8 a1 i8 a2 j8 a3 k8 a4 l8 a5 o1");
        let error = tree.replay(tree.end()).unwrap_err();
        assert_eq!(error.to_string(), "move 10 (a5) cannot be played: the game is over");
        let mut replay = Replay::before_root(&tree);
        tree.main_line().for_each(|node| replay.step(&tree, node).unwrap());
        assert_eq!(replay.board(), &tree.position(tree.end()).unwrap());
        assert_eq!(replay.outcome().and_then(Outcome::winner), Some(Stone::Black));
        assert_eq!(replay.plies().len(), 9);
    }

    #[test]
    fn removing_a_stone_of_the_five_starts_the_game_again() {
        let mut tree = line(Rule::Freestyle, "h8 a1 i8 a2 j8 a3 k8 a4 l8");
        let edit = tree.add_child(tree.end(), None);
        tree.add(edit, "PL", "B");
        assert!(tree.replay(edit).unwrap().outcome().is_some());
        tree.add(edit, "AE", "jh");
        let replay = tree.replay(edit).unwrap();
        assert_eq!((replay.outcome(), replay.board()), (None, &tree.position(edit).unwrap()));
    }

    #[test]
    fn two_passes_end_a_renju_game_until_one_is_undone() {
        let tree = line(Rule::Renju, "h8 -- --");
        let mut replay = tree.replay(tree.end()).unwrap();
        let refusal = replay.open_board(Rows::Top).unwrap_err();
        assert_eq!(refusal.to_string(), "the game is over: both sides have passed");
        replay.undo();
        assert_eq!(replay.game(), tree.replay(tree.parent(tree.end()).unwrap()).unwrap().game());
    }
}
