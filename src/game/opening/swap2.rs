//! Swap2 as the Gomocup protocol has it: a whole turn in one reply.

use super::machine::{Opening, OpeningError};
use super::step::{Action, Choice};
use crate::game::{Game, Point};

/// One turn of Swap2.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Swap2Action {
    /// Black, white and black, on the empty board.
    Open([Point; 3]),
    /// White and black, after three stones. The opener then chooses.
    AddTwo([Point; 2]),
    TakeBlack,
    /// Take White and make this move.
    TakeWhite(Point),
}

impl Swap2Action {
    pub(crate) fn stones(&self) -> &[Point] {
        match self {
            Self::Open(stones) => stones,
            Self::AddTwo(stones) => stones,
            Self::TakeBlack => &[],
            Self::TakeWhite(stone) => std::slice::from_ref(stone),
        }
    }

    /// Carries out the turn, step by step. A refused one changes nothing.
    pub(crate) fn apply(self, opening: &mut Opening, game: &mut Game) -> Result<(), OpeningError> {
        let choice = match self {
            Self::Open(_) => None,
            Self::AddTwo(_) => Some(Choice::Add),
            Self::TakeBlack => Some(Choice::Black),
            Self::TakeWhite(_) => Some(Choice::White),
        };
        let stones = self.stones().iter().copied().map(Action::Place);
        let mut after = (opening.clone(), game.clone());
        for action in choice.map(Action::Choose).into_iter().chain(stones) {
            after.0.apply(action, &mut after.1)?;
        }
        (*opening, *game) = after;
        Ok(())
    }
}
