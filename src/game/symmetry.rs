//! The rotations and mirrorings of a board.

use super::{Point, Size};

/// One of the eight maps of a point on a board: a mirroring of the columns, then of the rows, and
/// then an exchange of the two, each of which may be left out.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Symmetry {
    size: Size,
    mirrors_columns: bool,
    mirrors_rows: bool,
    transposes: bool,
}

impl Symmetry {
    fn numbered(size: Size, number: usize) -> Self {
        let bit = |index: usize| number >> index & 1 == 1;
        Self { size, mirrors_columns: bit(0), mirrors_rows: bit(1), transposes: bit(2) }
    }

    pub(crate) fn apply(self, point: Point) -> Point {
        let x = if self.mirrors_columns { self.size.width() - 1 - point.x() } else { point.x() };
        let y = if self.mirrors_rows { self.size.height() - 1 - point.y() } else { point.y() };
        if self.transposes { Point::new(y, x) } else { Point::new(x, y) }
    }
}

impl Size {
    /// The symmetries that map the board onto itself, the identity first. A rectangle has four.
    pub(crate) fn symmetries(self) -> impl Iterator<Item = Symmetry> {
        let count = if self.width() == self.height() { 8 } else { 4 };
        (0..count).map(move |number| Symmetry::numbered(self, number))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn symmetries_are_distinct_and_stay_on_the_board() {
        for (size, count) in [("15", 8), ("9x6", 4)] {
            let size: Size = size.parse().unwrap();
            let images: HashSet<Point> = size
                .symmetries()
                .map(|symmetry: Symmetry| symmetry.apply(Point::new(1, 2)))
                .collect();
            assert_eq!(images.len(), count);
            assert!(images.iter().all(|&point| size.contains(point)));
        }
    }
}
