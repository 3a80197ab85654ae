//! Searching positions other than the engine's own, and picking the best of many.

use rand::Rng;

use super::budget::Budget;
use crate::engine::{Engine, Limits, Report, Score, StopFlag, ThinkError};
use crate::game::opening::equivalent_points;
use crate::game::{Board, Point, Stone};

/// Borrows an engine for one decision about its position, and gives it back on that position.
pub(crate) struct Planner<'a> {
    pub(super) engine: &'a mut Engine,
    pub(super) board: Board,
    pub(super) limits: &'a Limits,
    pub(super) random: &'a mut dyn Rng,
    pub(super) stop: &'a StopFlag,
}

impl<'a> Planner<'a> {
    pub(crate) fn new(
        engine: &'a mut Engine,
        limits: &'a Limits,
        stop: &'a StopFlag,
        random: &'a mut dyn Rng,
    ) -> Self {
        Self { board: engine.board().clone(), engine, limits, random, stop }
    }

    pub(super) fn must_stop(&self, budget: &Budget) -> bool {
        self.stop.is_raised() || budget.is_spent()
    }

    pub(super) fn search(&mut self, board: &Board, limits: &Limits) -> Result<Report, ThinkError> {
        self.engine.set_board(board.clone());
        self.engine.think_aloud(limits, self.stop, |_| {})
    }

    /// The position's score in points for `side`.
    pub(super) fn score_for(
        &mut self,
        side: Stone,
        board: &Board,
        budget: Budget,
    ) -> Result<i32, ThinkError> {
        if board.is_full() {
            return Ok(0);
        }
        Ok(points_for(side, board, self.search(board, &budget.into_limits())?.score()))
    }

    /// The moves that the policy likes, the likeliest first, no two of them symmetric.
    pub(super) fn likely_moves(&mut self, board: &Board) -> Result<Vec<Point>, ThinkError> {
        self.engine.set_board(board.clone());
        Ok(distinct(board, self.engine.move_chances()?.into_iter().map(|(point, _)| point)))
    }

    /// The candidate of the least cost, by successive halving: every round gets the same budget,
    /// and only the best third go on to the next, where they are searched more deeply.
    ///
    /// If the budget allows no search at all, it is the first candidate, with no cost.
    pub(super) fn least_cost<T, Cost: Ord + Copy>(
        &mut self,
        candidates: impl IntoIterator<Item = T>,
        mut budget: Budget,
        mut cost: impl FnMut(&mut Self, &T, Budget) -> Result<Cost, ThinkError>,
    ) -> Result<(T, Option<Cost>), ThinkError> {
        let mut field: Vec<_> = candidates.into_iter().map(|item| (item, None)).collect();
        let thinned = |count: &usize| Some(count.div_ceil(3)).filter(|&next| next > 1);
        let rounds: Vec<_> = std::iter::successors(Some(field.len()), thinned).collect();
        for (round, &count) in rounds.iter().enumerate() {
            field.truncate(count);
            for (done, (item, known)) in field.iter_mut().enumerate() {
                if self.must_stop(&budget) {
                    break;
                }
                let share = budget.share((rounds.len() - round) * count - done);
                *known = Some(cost(self, item, share)?);
            }
            field.sort_by_key(|&(_, known)| (known.is_none(), known));
        }
        field.into_iter().next().ok_or(ThinkError::BoardFull)
    }
}

impl Drop for Planner<'_> {
    fn drop(&mut self) {
        self.engine.set_board(self.board.clone());
    }
}

/// A score of the side to move, in points for `side`.
pub(super) fn points_for(side: Stone, board: &Board, score: Score) -> i32 {
    if board.side_to_move() == side { score.points() } else { -score.points() }
}

/// The board after these moves, which are on empty points.
pub(super) fn after(board: &Board, moves: &[Point]) -> Board {
    let mut board = board.clone();
    moves.iter().for_each(|&point| board.play(point).expect("a candidate is on an empty point"));
    board
}

/// The points in their order, without those that repeat or mirror an earlier one.
pub(super) fn distinct(board: &Board, points: impl IntoIterator<Item = Point>) -> Vec<Point> {
    let mut kept = Vec::new();
    for point in points {
        if !equivalent_points(board, point).iter().any(|image| kept.contains(image)) {
            kept.push(point);
        }
    }
    kept
}
