//! Renju's offers of fifth moves.
//!
//! White keeps the offer that is worst for Black. So with `n` offers, a position of four stones
//! is worth what Black's `n`th best move is worth, and MultiPV finds that for every `n` at once.

use super::budget::Budget;
use super::planner::{Planner, after, distinct};
use crate::engine::{Engine, ThinkError};
use crate::game::{Board, Point, Stone};

/// How many of White's fourth moves are tried to value a position of three stones.
const FOURTH_MOVES_TRIED: usize = 4;

impl Planner<'_> {
    /// Black's `count` best fifth moves with their scores, the best first. No two are symmetric,
    /// and none is symmetric to one that has been `offered`.
    pub(super) fn fifth_moves(
        &mut self,
        board: &Board,
        count: usize,
        offered: &[Point],
        budget: Budget,
    ) -> Result<Vec<(Point, i32)>, ThinkError> {
        let likely = self.likely_moves(board)?;
        let all = offered.iter().copied().chain(likely).chain(board.empty_points());
        let allowed = distinct(board, all).split_off(offered.len());
        let mirrored = board.empty_points().filter(|point| !allowed.contains(point));
        let report = self.search(board, &budget.into_limits().lines(count).without(mirrored))?;
        let mut moves: Vec<_> =
            report.lines().iter().map(|line| (line.moves()[0], line.score().points())).collect();
        // A search that was cut short has too few lines, and the policy names the rest.
        let (_, worst) = moves[moves.len() - 1];
        let unsearched =
            |point: &Point| report.lines().iter().all(|line| line.moves()[0] != *point);
        moves.extend(allowed.into_iter().filter(unsearched).map(|point| (point, worst)));
        moves.truncate(count);
        Ok(moves)
    }

    /// Black's score with 1, 2, … `most` offers. After three stones it assumes White's best fourth
    /// move for each number.
    pub(super) fn scores_by_offers(
        &mut self,
        board: &Board,
        most: usize,
        mut budget: Budget,
    ) -> Result<Vec<i32>, ThinkError> {
        if board.side_to_move() == Stone::Black {
            let moves = self.fifth_moves(board, most, &[], budget)?;
            return Ok(moves.into_iter().map(|(_, score)| score).collect());
        }
        let mut scores = vec![i32::MAX; most];
        let fourths = self.likely_moves(board)?.into_iter().take(FOURTH_MOVES_TRIED);
        for (done, fourth) in fourths.enumerate() {
            let share = budget.share(FOURTH_MOVES_TRIED - done);
            let found = self.scores_by_offers(&after(board, &[fourth]), most, share)?;
            scores.iter_mut().zip(found).for_each(|(least, score)| *least = score.min(*least));
            if self.must_stop(&budget) {
                break;
            }
        }
        Ok(scores)
    }

    /// The offer that is best for White. Each has a search of its own, however far off it lies.
    pub(crate) fn best_offer_for_white(&mut self, offers: &[Point]) -> Result<Point, ThinkError> {
        let board = self.board.clone();
        let cost = |this: &mut Self, &offer: &Point, share| {
            this.score_for(Stone::Black, &after(&board, &[offer]), share)
        };
        Ok(self.least_cost(offers.iter().copied(), Budget::new(self.limits), cost)?.0)
    }
}

impl Engine {
    /// The empty points that mirror a likelier one, unless that is `excluded`.
    pub(crate) fn mirrored_moves(&self, excluded: &[Point]) -> Result<Vec<Point>, ThinkError> {
        let likely = self.move_chances()?.into_iter().map(|(point, _)| point);
        let all = likely.chain(self.board().empty_points());
        let kept = distinct(self.board(), all.filter(|point| !excluded.contains(point)));
        Ok(self.board().empty_points().filter(|point| !kept.contains(point)).collect())
    }
}
