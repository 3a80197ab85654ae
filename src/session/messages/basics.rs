//! The small values that messages of both directions have.

use serde::{Deserialize, Serialize};

use crate::game::{Point, Size, Stone};
use crate::record::Format;
use crate::session::language::Phrase;
use crate::session::refusal::Refusal;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Point"))]
pub(crate) struct Xy {
    pub(crate) x: i64,
    pub(crate) y: i64,
}

impl Xy {
    pub(crate) fn on(self, size: Size) -> Result<Point, Refusal> {
        size.point(self.x, self.y).ok_or(Refusal::OffBoard(size))
    }
}

impl From<Point> for Xy {
    fn from(point: Point) -> Self {
        Self { x: point.x() as i64, y: point.y() as i64 }
    }
}

/// A sentence of the coach, and the points that it is about.
#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Remark {
    pub(crate) phrase: Phrase,
    pub(crate) points: Vec<Xy>,
}

pub(crate) fn xy(points: impl IntoIterator<Item = Point>) -> Vec<Xy> {
    points.into_iter().map(Xy::from).collect()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Colour {
    Black,
    White,
}

impl From<Stone> for Colour {
    fn from(side: Stone) -> Self {
        if side == Stone::Black { Self::Black } else { Self::White }
    }
}

impl From<Colour> for Stone {
    fn from(colour: Colour) -> Self {
        Self::BOTH[colour as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Shape {
    Circle,
    Cross,
    Square,
    Triangle,
}

impl Shape {
    /// In the order of the tree's `MARKS`.
    pub(crate) const ALL: [Self; 4] = [Self::Circle, Self::Cross, Self::Square, Self::Triangle];
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(crate) enum RecordFormat {
    #[default]
    Sgf,
    Psq,
    Lib,
    Svg,
}

impl From<RecordFormat> for Format {
    fn from(format: RecordFormat) -> Self {
        [Self::Sgf, Self::Psq, Self::Lib, Self::Svg][format as usize]
    }
}
