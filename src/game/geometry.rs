//! Points and board sizes.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

/// The four directions in which a line can run.
pub(crate) const DIRECTIONS: [(i32, i32); 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

/// An intersection, counted from 0 at the top left.
///
/// As text it is a column letter and a row number from 1 at the top: `h8` is 7,7.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Point {
    y: u8,
    x: u8,
}

/// Text that names no point.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct PointError(String);

impl PointError {
    /// The first letter of a name such as `н8`, which looks like `h8` and is not.
    pub(crate) fn cyrillic_letter(&self) -> Option<char> {
        let mut letters = self.0.trim().chars();
        match (letters.next(), letters.next()) {
            (Some(letter @ 'Ѐ'..='ӿ'), Some('0'..='9')) => Some(letter),
            _ => None,
        }
    }
}

impl fmt::Display for PointError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} ", self.0)?;
        match self.cyrillic_letter() {
            Some(letter) => write!(
                f,
                "has the Cyrillic letter {letter}, but columns are Latin letters: switch the keyboard"
            ),
            None => {
                write!(f, "is not a point: expected a letter and a row from 1 to 26, such as h8")
            }
        }
    }
}

/// Chinese and Japanese keyboards type letters, digits and punctuation in full width, as `ｈ８`.
pub(crate) fn narrowed(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    let narrow = |c| match c {
        '！'..='～' => char::from((u32::from(c) - 0xfee0) as u8),
        _ => c,
    };
    text.chars().map(narrow).collect()
}

impl Point {
    /// For coordinates known to lie on a board; [`Size::point`] checks them.
    pub(crate) const fn new(x: usize, y: usize) -> Self {
        debug_assert!(x < Size::MAX_SIDE && y < Size::MAX_SIDE);
        Self { x: x as u8, y: y as u8 }
    }

    /// The column, from 0 at the left.
    pub const fn x(self) -> usize {
        self.x as usize
    }

    /// The row, from 0 at the top.
    pub const fn y(self) -> usize {
        self.y as usize
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}{}", char::from(b'a' + self.x), self.y + 1))
    }
}

impl FromStr for Point {
    type Err = PointError;

    fn from_str(text: &str) -> Result<Self, PointError> {
        let name = narrowed(text.trim());
        let parse = || {
            let &[letter, b'0'..=b'9', ..] = name.as_bytes() else { return None };
            let x = letter.to_ascii_lowercase().checked_sub(b'a')?;
            let y = name[1..].parse::<u8>().ok()?.checked_sub(1)?;
            (usize::from(x.max(y)) < Size::MAX_SIDE).then_some(Self { x, y })
        };
        parse().ok_or_else(|| PointError(text.to_owned()))
    }
}

/// A board's width and height, each from 5 to 26. As text it is `15` or `20x15`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    width: u8,
    height: u8,
}

/// A board size that is out of range or unreadable.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("board size {0} is not supported: each side must be from 5 to 26")]
pub struct SizeError(String);

impl Size {
    /// The shortest side that a board can have.
    pub const MIN_SIDE: usize = 5;
    /// The longest side that a board can have.
    pub const MAX_SIDE: usize = 26;

    /// A rectangular board.
    pub fn new(width: usize, height: usize) -> Result<Self, SizeError> {
        let sides = Self::MIN_SIDE..=Self::MAX_SIDE;
        if sides.contains(&width) && sides.contains(&height) {
            Ok(Self { width: width as u8, height: height as u8 })
        } else {
            Err(SizeError(format!("{width}x{height}")))
        }
    }

    /// A square board.
    pub fn square(side: usize) -> Result<Self, SizeError> {
        Self::new(side, side)
    }

    /// The number of columns.
    pub const fn width(self) -> usize {
        self.width as usize
    }

    /// The number of rows.
    pub const fn height(self) -> usize {
        self.height as usize
    }

    /// The number of points.
    pub const fn area(self) -> usize {
        self.width() * self.height()
    }

    /// The point at `x`,`y`, if that is on the board.
    pub fn point(self, x: impl TryInto<u8>, y: impl TryInto<u8>) -> Option<Point> {
        let point = Point { x: x.try_into().ok()?, y: y.try_into().ok()? };
        self.contains(point).then_some(point)
    }

    /// Whether the point is on the board.
    pub fn contains(self, point: Point) -> bool {
        point.x < self.width && point.y < self.height
    }

    /// The middle point, rounded towards the bottom right as the managers do.
    pub fn centre(self) -> Point {
        Point { x: self.width / 2, y: self.height / 2 }
    }

    /// Every point, row by row.
    pub fn points(self) -> impl Iterator<Item = Point> {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| Point { x, y }))
    }

    /// The place of a point in [`Size::points`].
    pub(crate) fn index(self, point: Point) -> usize {
        point.y() * self.width() + point.x()
    }

    /// The point `steps` times `(dx, dy)` away, if that is on the board.
    pub(crate) fn step(self, from: Point, (dx, dy): (i32, i32), steps: i32) -> Option<Point> {
        self.point(i32::from(from.x) + dx * steps, i32::from(from.y) + dy * steps)
    }
}

impl Default for Size {
    fn default() -> Self {
        Self { width: 15, height: 15 }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

impl FromStr for Size {
    type Err = SizeError;

    fn from_str(text: &str) -> Result<Self, SizeError> {
        let (width, height) = text.split_once(['x', 'X']).unwrap_or((text, text));
        match (width.trim().parse(), height.trim().parse()) {
            (Ok(width), Ok(height)) => Self::new(width, height),
            _ => Err(SizeError(format!("{text:?}"))),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn points_read_back_from_their_names() {
        for point in Size::square(26).unwrap().points() {
            assert_eq!(point.to_string().to_uppercase().parse(), Ok(point));
        }
        assert_eq!("h8".parse(), Ok(Point::new(7, 7)));
        for junk in ["", "h", "8", "h0", "h27", "h+8", "é8", "{1", "h8i9"] {
            assert!(junk.parse::<Point>().is_err(), "{junk}");
        }
    }

    #[test]
    fn sizes_keep_to_their_range() {
        assert_eq!("20x5".parse(), Size::new(20, 5));
        for junk in ["4", "27", "15x", "x", "-5", "99999999999999999999"] {
            assert!(junk.parse::<Size>().is_err(), "{junk}");
        }
    }
}
