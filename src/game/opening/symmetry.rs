//! Symmetries of the stones' shape, wherever it lies on the board.

use crate::game::{Board, Point, Symmetry};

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
    for turn in Symmetry::all(board.size()) {
        for &anchor in stones {
            let image = |of| board.size().step(anchor, turn.offset(stones[0], of), 1);
            let fits =
                |&stone: &Point| image(stone).is_some_and(|p| board.at(p) == board.at(stone));
            if stones.iter().all(fits) {
                images.extend(image(point).filter(|image| !images.contains(image)));
            }
        }
    }
    images
}
