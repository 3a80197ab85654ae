//! A game in progress, and who plays it.

use super::level::Level;
use crate::ataxx::moves::Move;
use crate::ataxx::{Position, Side};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Game {
    pub(super) start: Position,
    /// Legal in turn from `start`, passes included.
    pub(super) moves: Vec<Move>,
    /// The engine's side; `None` when two people play.
    pub(super) engine: Option<Side>,
    pub(super) level: Level,
}

impl Game {
    pub(crate) fn new(start: Position, engine: Option<Side>, level: Level) -> Self {
        Self { start, moves: Vec::new(), engine, level }
    }

    pub(super) fn position(&self) -> Position {
        self.moves.iter().fold(self.start, |position, &played| position.after(played))
    }

    /// Goes back to the last position in which a person chose a move. False if there is none.
    pub(super) fn undo(&mut self) -> bool {
        let mut turn = self.start.turn;
        let mut last_choice = None;
        for (index, &played) in self.moves.iter().enumerate() {
            if Some(turn) != self.engine && played != Move::PASS {
                last_choice = Some(index);
            }
            turn = turn.other();
        }
        let Some(index) = last_choice else { return false };
        self.moves.truncate(index);
        true
    }
}
