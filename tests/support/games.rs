//! Games that the terminal and the server both play.

/// Points from 0. The ninth move completes Black's five by filling its gap.
pub const FIVE_THROUGH_A_GAP: [(usize, usize); 9] =
    [(10, 10), (1, 2), (11, 10), (1, 3), (13, 10), (1, 4), (14, 10), (1, 5), (12, 10)];
/// Black has four in a row, and would have five with 7,3 if the last two moves stood.
pub const FOUR_TO_TAKE_BACK: [(usize, usize); 8] =
    [(3, 3), (3, 9), (4, 3), (5, 9), (5, 3), (7, 9), (6, 3), (9, 9)];

/// The points as a player types them, one `row,column` to a line.
pub fn typed(points: &[(usize, usize)]) -> String {
    points.iter().map(|(x, y)| format!("{},{}\n", y + 1, x + 1)).collect()
}
