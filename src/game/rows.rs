//! Which way a player counts the rows.

use std::str::FromStr;

use super::{Point, Size};

/// Where row 1 is in the names of points. A [`Point`] itself always counts from the top.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) enum Rows {
    /// As the Gomocup managers count.
    #[default]
    Top,
    /// As renju books, renju sites and Yixin-Board count.
    Bottom,
}

impl Rows {
    /// The number, from 1, of the row that is `y` below the top one.
    pub(crate) fn number(self, y: usize, size: Size) -> usize {
        match self {
            Self::Top => y + 1,
            Self::Bottom => size.height() - y,
        }
    }

    /// Turns a point of the board as it is named into the point that is meant, and back.
    pub(crate) fn flip(self, point: Point, size: Size) -> Point {
        Point::new(point.x(), self.number(point.y(), size) - 1)
    }

    /// The name of a point of the board, such as `h8`.
    pub(crate) fn name(self, point: Point, size: Size) -> String {
        self.flip(point, size).to_string()
    }

    pub(crate) fn names(self, points: &[Point], size: Size) -> Vec<String> {
        points.iter().map(|&point| self.name(point, size)).collect()
    }
}

impl FromStr for Rows {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.trim().to_ascii_lowercase().as_str() {
            "top" => Ok(Self::Top),
            "bottom" => Ok(Self::Bottom),
            _ => Err("row 1 is at the top or at the bottom"),
        }
    }
}
