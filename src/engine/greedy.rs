//! The two ways to move without a search.

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use crate::game::{Board, Content, Point, Stone, Verdict};

const DIRECTIONS: [(i32, i32); 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];
/// What a row of five points is worth, by the stones that one side alone has in it.
const OWN_ROW: [f64; 5] = [1.0, 5.0, 40.0, 300.0, 0.0];
const THEIR_ROW: [f64; 5] = [0.0, 4.0, 25.0, 200.0, 0.0];

/// A five, else a block of one, else any point near the stones.
pub(super) fn random_move(board: &Board, random: &mut dyn Rng) -> Option<Point> {
    let (points, us) = (candidates(board), board.side_to_move());
    let five = |side| points.iter().find(|&&point| board.wins_at(point, side));
    five(us).or_else(|| five(us.opponent())).or_else(|| points.choose(random)).copied()
}

/// A five, else a block of one, else the point that builds and blocks the most, with some noise.
pub(super) fn greedy_move(board: &Board, random: &mut dyn Rng) -> Option<Point> {
    let (us, them) = (board.side_to_move(), board.side_to_move().opponent());
    let mut priority = |point| {
        let wins = |side| matches!(board.verdict(point, side), Verdict::Wins(_));
        let rows =
            row_values(board, point, us, &OWN_ROW) + row_values(board, point, them, &THEIR_ROW);
        (wins(us), wins(them), (rows * random.random_range(100.0..115.0)) as u64)
    };
    candidates(board).into_iter().max_by_key(|&point| priority(point))
}

/// The legal points within two steps of a stone; failing those any legal one, then any at all.
fn candidates(board: &Board) -> Vec<Point> {
    let centre = [board.size().centre()];
    let anchors = if board.stones().is_empty() { &centre } else { board.stones() };
    let is_near =
        |p: Point| anchors.iter().any(|a| a.x().abs_diff(p.x()).max(a.y().abs_diff(p.y())) <= 2);
    let is_legal = |p| !matches!(board.verdict(p, board.side_to_move()), Verdict::Fouls(_));
    let ranked: Vec<_> = board.empty_points().map(|p| ((is_legal(p), is_near(p)), p)).collect();
    let best = ranked.iter().map(|&(rank, _)| rank).max();
    ranked.into_iter().filter(|&(rank, _)| Some(rank) == best).map(|(_, point)| point).collect()
}

/// Adds up the rows through `point` in which `side` could still make five.
fn row_values(board: &Board, point: Point, side: Stone, values: &[f64; 5]) -> f64 {
    let stones_in_row = |direction, first: i32| {
        (first..first + 5).try_fold(0, |count, steps| {
            match board.at(board.size().step(point, direction, steps)?) {
                Content::Empty => Some(count),
                content => (content == Content::Stone(side)).then_some(count + 1),
            }
        })
    };
    DIRECTIONS
        .into_iter()
        .flat_map(|direction| (-4..=0).filter_map(move |first| stones_in_row(direction, first)))
        .map(|count| values[count])
        .sum()
}
