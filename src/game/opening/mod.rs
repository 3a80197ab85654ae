//! The Swap2 opening: one player sets up stones, and the other chooses a colour.

use super::{Game, MoveError, Point};

/// A player, before the colours are settled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Seat {
    /// Puts down the first three stones.
    Opener,
    Responder,
}

impl Seat {
    pub(crate) fn other(self) -> Self {
        match self {
            Self::Opener => Self::Responder,
            Self::Responder => Self::Opener,
        }
    }
}

/// One turn of the opening.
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
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Swap2Error {
    #[error("that choice is not open at this stage of Swap2")]
    WrongStage,
    #[error(transparent)]
    Move(#[from] MoveError),
}

/// How far the opening has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Swap2 {
    #[default]
    NoStones,
    ThreeStones,
    FiveStones,
    Settled {
        black: Seat,
    },
}

impl Swap2 {
    /// Who acts next, until the colours are settled.
    pub(crate) fn chooser(self) -> Option<Seat> {
        match self {
            Self::NoStones | Self::FiveStones => Some(Seat::Opener),
            Self::ThreeStones => Some(Seat::Responder),
            Self::Settled { .. } => None,
        }
    }

    /// Carries out the chooser's action. A refused one changes nothing.
    pub(crate) fn apply(&mut self, action: Swap2Action, game: &mut Game) -> Result<(), Swap2Error> {
        let chooser = self.chooser().ok_or(Swap2Error::WrongStage)?;
        let next = match (*self, action) {
            (Self::NoStones, Swap2Action::Open(_)) => Self::ThreeStones,
            (Self::ThreeStones, Swap2Action::AddTwo(_)) => Self::FiveStones,
            (Self::NoStones, _) | (_, Swap2Action::Open(_) | Swap2Action::AddTwo(_)) => {
                return Err(Swap2Error::WrongStage);
            }
            (_, Swap2Action::TakeBlack) => Self::Settled { black: chooser },
            (_, Swap2Action::TakeWhite(_)) => Self::Settled { black: chooser.other() },
        };
        let mut after = game.clone();
        action.stones().iter().try_for_each(|&stone| after.play(stone))?;
        (*self, *game) = (next, after);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Rule, Size};

    #[test]
    fn the_opener_chooses_after_five_stones_and_a_bad_action_changes_nothing() {
        let at = |x| Point::new(x, 3);
        let (mut stage, mut game) = (Swap2::default(), Game::new(Size::default(), Rule::Standard));
        assert_eq!(stage.apply(Swap2Action::TakeBlack, &mut game), Err(Swap2Error::WrongStage));
        stage.apply(Swap2Action::Open([at(0), at(1), at(2)]), &mut game).unwrap();
        assert!(stage.apply(Swap2Action::AddTwo([at(3), at(0)]), &mut game).is_err());
        assert_eq!((stage, game.moves().len()), (Swap2::ThreeStones, 3));
        stage.apply(Swap2Action::AddTwo([at(3), at(4)]), &mut game).unwrap();
        stage.apply(Swap2Action::TakeWhite(at(5)), &mut game).unwrap();
        assert_eq!(stage, Swap2::Settled { black: Seat::Responder });
    }
}
