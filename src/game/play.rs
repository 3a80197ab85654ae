//! A refereed game.

use super::{Board, Foul, MoveError, Point, Rule, Size, Stone, Verdict};

/// How a game ended on the board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Outcome {
    /// This side completed this row.
    Five(Stone, Vec<Point>),
    /// Black fouled, so White won.
    Foul(Foul),
    /// The board is full, or in renju both sides passed in turn.
    Draw,
}

impl Outcome {
    /// The side that won, unless it is a draw.
    pub fn winner(&self) -> Option<Stone> {
        match self {
            Self::Five(winner, _) => Some(*winner),
            Self::Foul(_) => Some(Stone::White),
            Self::Draw => None,
        }
    }
}

/// Alternating moves, each judged by the referee.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    board: Board,
    /// For each pass, how many stones were on the board.
    passes: Vec<usize>,
    outcome: Option<Outcome>,
}

impl Game {
    /// A game with no moves yet.
    pub fn new(size: Size, rule: Rule) -> Self {
        Self::from(Board::new(size, rule))
    }

    /// Play goes on from a position that was set up, unless that has a five.
    pub(crate) fn set_up(board: Board) -> Self {
        match board.five() {
            Some((winner, row)) => {
                Self { outcome: Some(Outcome::Five(winner, row)), ..board.into() }
            }
            None => board.into(),
        }
    }

    /// The present position.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The stones so far, oldest first. Passes are not among them.
    pub fn moves(&self) -> &[Point] {
        self.board.stones()
    }

    /// How the game ended, if it has.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.outcome.as_ref()
    }

    /// Plays a move. A foul is played too, and loses; ask [`Board::verdict`] first to refuse one.
    pub fn play(&mut self, point: Point) -> Result<(), MoveError> {
        if self.outcome.is_some() {
            return Err(MoveError::GameOver);
        }
        let mover = self.board.side_to_move();
        let verdict = self.board.verdict(point, mover);
        self.board.play(point)?;
        self.outcome = match verdict {
            Verdict::Wins(row) => Some(Outcome::Five(mover, row)),
            Verdict::Fouls(foul) => Some(Outcome::Foul(foul)),
            Verdict::Continues => self.board.is_full().then_some(Outcome::Draw),
        };
        Ok(())
    }

    /// Gives up the turn. In renju, two passes in a row draw the game.
    pub fn pass(&mut self) -> Result<(), MoveError> {
        if self.outcome.is_some() {
            return Err(MoveError::GameOver);
        }
        let stones = self.moves().len();
        if self.board.rule() == Rule::Renju && self.passes.last() == Some(&stones) {
            self.outcome = Some(Outcome::Draw);
        }
        self.passes.push(stones);
        self.board.set_side_to_move(self.board.side_to_move().opponent());
        Ok(())
    }

    /// Puts down a stone that a record has after the end of the game. The outcome stays.
    pub(super) fn play_past_the_end(
        &mut self,
        side: Stone,
        point: Option<Point>,
    ) -> Result<(), MoveError> {
        if let Some(point) = point {
            self.board.place(point, side)?;
        }
        self.board.set_side_to_move(side.opponent());
        Ok(())
    }

    /// Takes back the pass that was the last move.
    #[cfg(any(test, feature = "python"))]
    pub(super) fn undo_pass(&mut self) {
        self.passes.pop();
        self.outcome = None;
        self.board.set_side_to_move(self.board.side_to_move().opponent());
    }

    /// Takes back the last stone, if there is one, with any passes after it, and returns it.
    pub fn undo(&mut self) -> Option<Point> {
        let last = *self.moves().last()?;
        self.board.take_back(last).ok()?;
        self.passes.retain(|&stones| stones <= self.board.stones().len());
        self.outcome = None;
        Some(last)
    }
}

impl From<Board> for Game {
    /// Play goes on from a position that was set up. Rows that it already has do not count.
    fn from(board: Board) -> Self {
        let outcome = board.is_full().then_some(Outcome::Draw);
        Self { board, passes: Vec::new(), outcome }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_two_passes_in_a_row_draw_and_undo_takes_them_back() {
        let mut game = Game::new(Size::default(), Rule::Renju);
        game.pass().unwrap();
        let after_one_pass = game.clone();
        game.play(Point::new(7, 7)).unwrap();
        game.pass().unwrap();
        assert_eq!((game.outcome(), game.board().side_to_move()), (None, Stone::White));
        game.pass().unwrap();
        assert_eq!(game.outcome(), Some(&Outcome::Draw));
        assert_eq!(game.pass(), Err(MoveError::GameOver));
        game.undo();
        assert_eq!(game, after_one_pass);
    }
}
