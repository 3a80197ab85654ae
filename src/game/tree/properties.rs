//! The properties of one node, and how a value names a point or a side.

use crate::game::{Point, Size, Stone};

/// Names and values in their order, packed into one string, since a library has millions of
/// labels. A property with several values is listed once for each.
#[derive(Clone, Debug, Default)]
pub(super) struct Properties(String);

/// Ends each name and each value.
const END: char = '\0';

impl Properties {
    pub(super) fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        let mut words = self.0.split_terminator(END);
        std::iter::from_fn(move || words.next().zip(words.next()))
    }

    pub(super) fn push(&mut self, name: &str, value: &str) {
        self.0.reserve(name.len() + value.len() + 2);
        for word in [name, value] {
            self.0.extend(word.split(END));
            self.0.push(END);
        }
    }

    /// Replaces each value by what `edit` makes of it, and drops it if that is nothing.
    pub(super) fn edit(&mut self, mut edit: impl FnMut(&str, &str) -> Option<String>) {
        for (name, value) in std::mem::take(self).iter() {
            if let Some(value) = edit(name, value) {
                self.push(name, &value);
            }
        }
    }
}

/// `B` or `W`.
pub(crate) fn letter(side: Stone) -> &'static str {
    ["B", "W"][side as usize]
}

/// A point as two letters, column first: `aa` is the top left.
pub(crate) fn point_value(point: Point) -> String {
    [point.x(), point.y()].map(|index| char::from(b'a' + index as u8)).iter().collect()
}

/// The point of two letters, if it is on the board.
pub(crate) fn parse_point(value: &str, size: Size) -> Option<Point> {
    let &[x, y] = value.trim().as_bytes() else { return None };
    let index = |letter: u8| letter.to_ascii_lowercase().checked_sub(b'a');
    size.point(index(x)?, index(y)?)
}

/// The points of `aa`, or of the rectangle `aa:cb`.
pub(super) fn parse_points(value: &str, size: Size) -> Option<impl Iterator<Item = Point>> {
    let (from, to) = value.split_once(':').unwrap_or((value, value));
    let (from, to) = (parse_point(from, size)?, parse_point(to, size)?);
    let span = |a: usize, b: usize| a.min(b)..=a.max(b);
    Some(
        span(from.y(), to.y())
            .flat_map(move |y| span(from.x(), to.x()).map(move |x| Point::new(x, y))),
    )
}
