//! A refereed game from the empty board.

use super::{Board, Foul, MoveError, Point, Rule, Size, Stone, Verdict};

/// How a game ended on the board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// This side completed this row.
    Five(Stone, Vec<Point>),
    /// Black fouled, so White won.
    Foul(Foul),
    /// The board is full.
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
    outcome: Option<Outcome>,
}

impl Game {
    /// A game with no moves yet.
    pub fn new(size: Size, rule: Rule) -> Self {
        Self { board: Board::new(size, rule), outcome: None }
    }

    /// The present position.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The moves so far, Black's first.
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

    /// Takes back the last move, if there is one, and returns it.
    pub fn undo(&mut self) -> Option<Point> {
        let last = *self.moves().last()?;
        self.board.take_back(last).ok()?;
        self.outcome = None;
        Some(last)
    }
}
