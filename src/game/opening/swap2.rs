//! Swap2 as the Gomocup protocol has it: a whole turn in one reply.

use super::machine::{Opening, OpeningError};
use super::rule::OpeningRule;
use super::step::{Action, Choice, Seat};
use crate::game::{Game, Point, Stone};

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

/// The match runner's view of the opening.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Swap2 {
    Open(Opening, Seat),
    Settled { black: Seat },
}

impl Default for Swap2 {
    fn default() -> Self {
        Self::Open(Opening::new(Some(OpeningRule::Swap2)), Seat::Opener)
    }
}

impl Swap2 {
    pub(crate) fn chooser(&self) -> Option<Seat> {
        if let Self::Open(_, seat) = self { Some(*seat) } else { None }
    }

    pub(crate) fn apply(&mut self, turn: Swap2Action, game: &mut Game) -> Result<(), OpeningError> {
        let Self::Open(opening, seat) = self else { return Err(OpeningError::WrongStep) };
        turn.apply(opening, game)?;
        *seat = opening.turn(game.board()).0;
        if opening.is_over() {
            *self = Self::Settled { black: opening.seat(Stone::Black) };
        }
        Ok(())
    }
}
