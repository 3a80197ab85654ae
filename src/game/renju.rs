//! Black's fouls in renju, as the Gomocup referee judges them.
//!
//! In the diagrams, `X` is Black, `O` is White, and `*` is the move that is judged.

use std::fmt;

use super::geometry::DIRECTIONS;
use super::{Board, Content, Point, Stone};

/// A move that Black may not make in renju.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "FoulKind"))]
pub enum Foul {
    /// Six or more in a row.
    ///
    /// ```text
    /// X X X * X X
    /// ```
    Overline,
    /// Two fours, on two lines or on one. Each `a` would make five.
    ///
    /// ```text
    /// O X X X * a
    /// . . . . X .        X a X * X a X
    /// . . . . X .
    /// . . . . X .
    /// . . . . a .
    /// ```
    DoubleFour,
    /// Two threes that can each become a straight four, here at an `a`.
    ///
    /// ```text
    /// . . . . . . .
    /// . . . . a . .
    /// . a X X * a .
    /// . . . . X . .
    /// . . . . X . .
    /// . . . . a . .
    /// . . . . . . .
    /// ```
    DoubleThree,
}

impl fmt::Display for Foul {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Overline => "overline",
            Self::DoubleFour => "double four",
            Self::DoubleThree => "double three",
        })
    }
}

/// The foul that a black stone on `point` would be, given that it makes no five.
pub(super) fn foul(board: &Board, point: Point) -> Option<Foul> {
    Trial { board, point, earlier: None }.foul()
}

/// Whether a black stone on `point` would make two threes, real or false.
pub(crate) fn looks_like_double_three(board: &Board, point: Point) -> bool {
    let trial = Trial { board, point, earlier: None };
    let is_three = |&&d: &&Direction| trial.extensions(d).any(|next| next.is_straight_four(d));
    DIRECTIONS.iter().filter(is_three).count() >= 2
}

type Direction = (i32, i32);

/// A board with black stones tried on it, as a linked list so that the board is never copied.
/// `point` is the newest stone.
struct Trial<'a> {
    board: &'a Board,
    point: Point,
    earlier: Option<&'a Trial<'a>>,
}

impl Trial<'_> {
    fn foul(&self) -> Option<Foul> {
        if DIRECTIONS.iter().any(|&d| self.run(d).count() > 5) {
            Some(Foul::Overline)
        } else if DIRECTIONS.iter().map(|&d| self.fours(d)).sum::<usize>() >= 2 {
            Some(Foul::DoubleFour)
        } else if DIRECTIONS.iter().filter(|&&d| self.has_three(d)).count() >= 2 {
            Some(Foul::DoubleThree)
        } else {
            None
        }
    }

    fn makes_five(&self) -> bool {
        DIRECTIONS.iter().any(|&d| self.run(d).count() == 5)
    }

    /// The fours on one line. A straight four has two points `a` that make five, yet is one four.
    ///
    /// ```text
    /// a X X * X a      one four
    /// X X a X * a X X  two fours
    /// ```
    fn fours(&self, direction: Direction) -> usize {
        if self.is_straight_four(direction) { 1 } else { self.five_points(direction) }
    }

    fn five_points(&self, direction: Direction) -> usize {
        self.extensions(direction).filter(|next| next.run(direction).count() == 5).count()
    }

    fn is_straight_four(&self, direction: Direction) -> bool {
        self.run(direction).count() == 4 && self.five_points(direction) == 2
    }

    /// A three is real only if Black may make it a straight four, so the foul test recurses.
    /// This row is a false three: `a` is its only way to a straight four, and is an overline.
    ///
    /// ```text
    /// . . . X . . .
    /// . . . X . . .
    /// . X * a X . .
    /// . . . X . . .
    /// . . . X . . .
    /// . . . X . . .
    /// ```
    fn has_three(&self, direction: Direction) -> bool {
        self.extensions(direction).any(|next| {
            next.is_straight_four(direction) && !next.makes_five() && next.foul().is_none()
        })
    }

    /// One more stone, on each empty end of the run through the newest stone.
    fn extensions(&self, direction: Direction) -> impl Iterator<Item = Trial<'_>> {
        let run = self.run(direction);
        [run.start() - 1, run.end() + 1]
            .into_iter()
            .filter_map(move |steps| self.board.size().step(self.point, direction, steps))
            .filter(|&point| self.board.at(point) == Content::Empty)
            .map(|point| Trial { board: self.board, point, earlier: Some(self) })
    }

    /// The unbroken black stones through the newest one, as steps from it.
    fn run(&self, direction: Direction) -> std::ops::RangeInclusive<i32> {
        let size = self.board.size();
        let black =
            |steps| size.step(self.point, direction, steps).is_some_and(|p| self.is_black(p));
        let reach = |sign: i32| (1..).take_while(|&steps| black(sign * steps)).count() as i32;
        -reach(-1)..=reach(1)
    }

    fn is_black(&self, point: Point) -> bool {
        point == self.point
            || match self.earlier {
                Some(earlier) => earlier.is_black(point),
                None => self.board.at(point) == Content::Stone(Stone::Black),
            }
    }
}
