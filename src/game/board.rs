//! A position: stones on a grid, and whose turn it is.

use std::fmt;

use super::{Point, Rule, Size};

/// A side. Black moves first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Colour"))]
pub enum Stone {
    /// The first player.
    Black,
    /// The second player.
    White,
}

impl Stone {
    pub(crate) const BOTH: [Self; 2] = [Self::Black, Self::White];

    /// `black` or `white`, as in JSON.
    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Black => "black",
            Self::White => "white",
        }
    }

    /// The other side.
    #[must_use]
    pub const fn opponent(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
        }
    }
}

impl fmt::Display for Stone {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Black => "Black",
            Self::White => "White",
        })
    }
}

/// What is on a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Content {
    /// Nothing.
    Empty,
    /// A player's stone.
    Stone(Stone),
    /// A spent stone of a continuous game. It acts as the board's edge does.
    Dead,
}

/// Why a stone cannot be put down or taken back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The point lies outside the board.
    #[error("the point is off the board")]
    OffBoard,
    /// The point holds a stone.
    #[error("the point is occupied")]
    Occupied,
    /// There is no stone to take back.
    #[error("the point holds no stone")]
    Vacant,
    /// The game has ended.
    #[error("the game is over")]
    GameOver,
}

/// Any arrangement of stones, reachable or not, with a rule and a side to move.
///
/// A board never ends the game; a [`Game`](super::Game) does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    size: Size,
    rule: Rule,
    side_to_move: Stone,
    contents: Vec<Content>,
    stones: Vec<Point>,
}

impl Board {
    /// An empty board with Black to move.
    pub fn new(size: Size, rule: Rule) -> Self {
        let contents = vec![Content::Empty; size.area()];
        Self { size, rule, side_to_move: Stone::Black, contents, stones: Vec::new() }
    }

    /// The width and height.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The rule in force.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// Changes the rule and keeps the stones.
    pub fn set_rule(&mut self, rule: Rule) {
        self.rule = rule;
    }

    /// Whose turn it is.
    pub fn side_to_move(&self) -> Stone {
        self.side_to_move
    }

    /// Gives the turn to a side.
    pub fn set_side_to_move(&mut self, side: Stone) {
        self.side_to_move = side;
    }

    /// What is on the point. Everything off the board is [`Content::Dead`].
    pub fn at(&self, point: Point) -> Content {
        if self.size.contains(point) {
            self.contents[self.size.index(point)]
        } else {
            Content::Dead
        }
    }

    /// The points of both players' stones, oldest first.
    pub fn stones(&self) -> &[Point] {
        &self.stones
    }

    /// The empty points, row by row.
    pub fn empty_points(&self) -> impl Iterator<Item = Point> {
        self.size.points().filter(|&point| self.at(point) == Content::Empty)
    }

    /// Whether no point is empty.
    pub fn is_full(&self) -> bool {
        !self.contents.contains(&Content::Empty)
    }

    /// Puts down a stone for the side to move, and passes the turn.
    pub fn play(&mut self, point: Point) -> Result<(), MoveError> {
        self.place(point, self.side_to_move)?;
        self.side_to_move = self.side_to_move.opponent();
        Ok(())
    }

    /// Puts down a stone of either side. The turn stays.
    pub fn place(&mut self, point: Point, stone: Stone) -> Result<(), MoveError> {
        self.fill(point, Content::Stone(stone))?;
        self.stones.push(point);
        Ok(())
    }

    /// Puts down a dead stone. The turn stays.
    pub fn place_dead(&mut self, point: Point) -> Result<(), MoveError> {
        self.fill(point, Content::Dead)
    }

    /// Removes a player's stone, and gives the turn to its owner.
    pub fn take_back(&mut self, point: Point) -> Result<Stone, MoveError> {
        if !self.size.contains(point) {
            return Err(MoveError::OffBoard);
        }
        let Content::Stone(owner) = self.at(point) else { return Err(MoveError::Vacant) };
        self.contents[self.size.index(point)] = Content::Empty;
        self.stones.retain(|&stone| stone != point);
        self.side_to_move = owner;
        Ok(owner)
    }

    fn fill(&mut self, point: Point, content: Content) -> Result<(), MoveError> {
        if !self.size.contains(point) {
            return Err(MoveError::OffBoard);
        }
        if self.at(point) != Content::Empty {
            return Err(MoveError::Occupied);
        }
        self.contents[self.size.index(point)] = content;
        Ok(())
    }
}
