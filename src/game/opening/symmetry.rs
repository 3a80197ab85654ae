//! Symmetries of the stones' shape, wherever it lies on the board.

use crate::game::{Board, Point};

type Offset = (i32, i32);

/// The eight rotations and mirrorings about the origin, the identity first.
pub(super) const TURNS: [fn(Offset) -> Offset; 8] = [
    |(x, y)| (x, y),
    |(x, y)| (-x, y),
    |(x, y)| (x, -y),
    |(x, y)| (-x, -y),
    |(x, y)| (y, x),
    |(x, y)| (-y, x),
    |(x, y)| (y, -x),
    |(x, y)| (-y, -x),
];

pub(super) fn offset(from: Point, to: Point) -> Offset {
    (to.x() as i32 - from.x() as i32, to.y() as i32 - from.y() as i32)
}

/// `point`, and its images under every symmetry that maps the stones onto themselves.
///
/// As in tournaments, the shape alone counts: the axis need not pass through the centre.
/// Here it runs between the columns, so each `a` is the image of the other.
///
/// ```text
/// a . . a
/// . X X .
/// . O O .
/// ```
pub(crate) fn equivalent_points(board: &Board, point: Point) -> Vec<Point> {
    let stones = board.stones();
    let mut images = vec![point];
    // A symmetry is a turn about the first stone that then moves it onto some stone.
    for (turn, &anchor) in TURNS.iter().flat_map(|turn| stones.iter().map(move |s| (turn, s))) {
        let image = |of| board.size().step(anchor, turn(offset(stones[0], of)), 1);
        if stones.iter().all(|&stone| image(stone).is_some_and(|p| board.at(p) == board.at(stone)))
        {
            images.extend(image(point).filter(|image| !images.contains(image)));
        }
    }
    images
}
