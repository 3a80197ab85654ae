//! What a step of an opening asks of a player, and what the player can do.

use std::fmt;

use crate::game::{Point, Size, Stone};

/// A player, whichever colour the swaps give them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Seat {
    /// Starts with Black, and puts down the first stone.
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

/// Where a stone may go. A number is the side of a square around the centre.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Area {
    Anywhere,
    Within(usize),
    Outside(usize),
}

impl Area {
    pub(crate) fn contains(self, point: Point, size: Size) -> bool {
        let centre = size.centre();
        let distance = point.x().abs_diff(centre.x()).max(point.y().abs_diff(centre.y()));
        match self {
            Self::Anywhere => true,
            Self::Within(side) => distance <= side / 2,
            Self::Outside(side) => distance > side / 2,
        }
    }
}

impl fmt::Display for Area {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Anywhere => f.write_str("anywhere"),
            Self::Within(1) => f.write_str("in the centre"),
            Self::Within(side) => write!(f, "within the central {side}x{side}"),
            Self::Outside(side) => write!(f, "outside the central {side}x{side}"),
        }
    }
}

/// An answer to a chance to swap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Choice {
    Black,
    White,
    // Swap2: put down two more stones, and let the opener choose.
    Add,
    // Taraguchi-10: stay Black, and offer ten fifth moves.
    Ten,
}

impl Choice {
    pub(crate) fn colour(side: Stone) -> Self {
        if side == Stone::Black { Self::Black } else { Self::White }
    }

    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Black => "black",
            Self::White => "white",
            Self::Add => "add",
            Self::Ten => "ten",
        }
    }

    pub(crate) fn from_word(word: &str) -> Option<Self> {
        [Self::Black, Self::White, Self::Add, Self::Ten].into_iter().find(|c| c.word() == word)
    }
}

/// What the player whose turn it is has to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Task {
    /// The opening is over: make an ordinary move.
    Move,
    /// Put down the next stone, which may be of either colour.
    Place(Area),
    Choose(&'static [Choice]),
    /// Say how many fifth moves Black must offer, from 1 to this number.
    Declare(usize),
    /// Offer one more fifth move.
    Offer,
    /// Keep one of the offered fifth moves.
    Keep,
}

impl Task {
    /// What pointing at a point means now.
    pub(crate) fn action_at(self, point: Point) -> Action {
        match self {
            Self::Offer => Action::Offer(point),
            Self::Keep => Action::Keep(point),
            _ => Action::Place(point),
        }
    }
}

/// One thing that a player does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Action {
    Place(Point),
    Pass,
    Choose(Choice),
    Declare(usize),
    Offer(Point),
    Keep(Point),
}

impl Action {
    /// The stone that it leaves on the board. An offer leaves none.
    pub(crate) fn stone(self) -> Option<Point> {
        if let Self::Place(point) | Self::Keep(point) = self { Some(point) } else { None }
    }

    pub(crate) fn point(self) -> Option<Point> {
        if let Self::Offer(point) = self { Some(point) } else { self.stone() }
    }
}
