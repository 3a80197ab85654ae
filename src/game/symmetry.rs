//! The rotations and mirrorings of a board.

use super::{Board, Point, Size};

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
    /// By number. Rotations are clockwise, and `transpose` keeps the top left corner in place.
    pub(crate) const NAMES: [&str; 8] = [
        "identity",
        "flip-left-right",
        "flip-top-bottom",
        "rotate-180",
        "transpose",
        "rotate-270",
        "rotate-90",
        "anti-transpose",
    ];

    pub(crate) fn numbered(size: Size, number: usize) -> Self {
        let bit = |index: usize| number >> index & 1 == 1;
        Self { size, mirrors_columns: bit(0), mirrors_rows: bit(1), transposes: bit(2) }
    }

    /// Only the two quarter turns are not their own inverses.
    pub(crate) fn inverse_number(number: usize) -> usize {
        [0, 1, 2, 3, 4, 6, 5, 7][number]
    }

    /// The board that the points are mapped onto. A quarter turn exchanges a rectangle's sides.
    pub(crate) fn image_size(self) -> Size {
        match Size::new(self.size.height(), self.size.width()) {
            Ok(turned) if self.transposes => turned,
            _ => self.size,
        }
    }

    /// The eight, also those that turn a rectangle on its side. The identity is first.
    pub(crate) fn all(size: Size) -> impl Iterator<Item = Self> {
        (0..Self::NAMES.len()).map(move |number| Self::numbered(size, number))
    }

    pub(crate) fn apply(self, point: Point) -> Point {
        let x = if self.mirrors_columns { self.size.width() - 1 - point.x() } else { point.x() };
        let y = if self.mirrors_rows { self.size.height() - 1 - point.y() } else { point.y() };
        if self.transposes { Point::new(y, x) } else { Point::new(x, y) }
    }

    /// The step from the image of one point to the image of another.
    pub(crate) fn offset(self, from: Point, to: Point) -> (i32, i32) {
        let (from, to) = (self.apply(from), self.apply(to));
        (to.x() as i32 - from.x() as i32, to.y() as i32 - from.y() as i32)
    }
}

impl Size {
    /// The symmetries that map the board onto itself, the identity first. A rectangle has four.
    pub(crate) fn symmetries(self) -> impl Iterator<Item = Symmetry> {
        let count = if self.width() == self.height() { 8 } else { 4 };
        Symmetry::all(self).take(count)
    }
}

impl Board {
    /// The symmetries that map the position onto itself, the identity first.
    pub(crate) fn symmetries(&self) -> impl Iterator<Item = Symmetry> {
        let keeps =
            |turn: &Symmetry| self.size().points().all(|p| self.at(turn.apply(p)) == self.at(p));
        self.size().symmetries().filter(keeps)
    }

    /// Each of the points in their order, with the later ones that a symmetry makes the same move.
    pub(crate) fn same_moves(&self, points: &[Point]) -> Vec<Vec<Point>> {
        let (symmetries, mut classes) =
            (self.symmetries().collect::<Vec<_>>(), Vec::<Vec<_>>::new());
        for &point in points {
            let is_image = |first: Point| symmetries.iter().any(|turn| turn.apply(first) == point);
            match classes.iter_mut().find(|class| is_image(class[0])) {
                Some(class) if class.contains(&point) => {}
                Some(class) => class.push(point),
                None => classes.push(vec![point]),
            }
        }
        classes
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
            let images: HashSet<Point> =
                size.symmetries().map(|symmetry| symmetry.apply(Point::new(1, 2))).collect();
            assert_eq!(images.len(), count);
            assert!(images.iter().all(|&point| size.contains(point)));
        }
    }
}
