//! The balance search: the next stones that bring the score nearest to a target.

use rand::seq::SliceRandom;

use super::budget::Budget;
use super::planner::{Planner, after, points_for};
use crate::engine::ThinkError;
use crate::game::opening::Area;
use crate::game::{Board, Point, Verdict};
use crate::util::clock::Instant;

/// So many random lines of several stones get a static evaluation.
const SAMPLED_LINES: usize = 256;
/// The best of them are searched.
const SEARCHED_LINES: usize = 24;
/// How far a stone of a random line may lie from the nearest stone, along each axis.
const REACH: usize = 4;
/// The policy's first choices are searched too: under a threat they are the only sound ones.
const POLICY_MOVES: usize = 2;
/// The nodes of each round of a balance search that may be stopped.
const ROUNDS: [u64; 7] = [1 << 20, 1 << 22, 1 << 24, 1 << 26, 1 << 28, 1 << 30, 1 << 32];

/// Moves in playing order, and by how many points they miss the target, if they were searched.
pub(crate) type Balanced = (Vec<Point>, Option<i32>);

impl Planner<'_> {
    /// The next `stones` moves, of alternating colours, after which the score for the side that
    /// is to move now lies nearest to `target` points. None of them wins or fouls.
    pub(crate) fn balance(&mut self, stones: usize, target: i32) -> Result<Balanced, ThinkError> {
        self.aim(&vec![Area::Anywhere; stones], target, Budget::new(self.limits))
    }

    /// As [`Self::balance`], for limits that may be endless. It starts again with ever more nodes,
    /// so that a stop finds a whole round done, and calls `progress` after each.
    pub(crate) fn balance_aloud(
        &mut self,
        stones: usize,
        target: i32,
        mut progress: impl FnMut(&Balanced),
    ) -> Result<Vec<Point>, ThinkError> {
        let (mut budget, mut moves) = (Budget::new(self.limits), Vec::new());
        for nodes in ROUNDS {
            let start = Instant::now();
            let found = self.aim(&vec![Area::Anywhere; stones], target, budget.take(nodes))?;
            if moves.is_empty() || !self.stop.is_raised() {
                progress(&found);
                moves = found.0;
            }
            if self.stop.is_raised() || !budget.exceeds(nodes, start.elapsed()) {
                break;
            }
        }
        Ok(moves)
    }

    /// As [`Self::balance`], with an area for each stone.
    pub(super) fn aim(
        &mut self,
        areas: &[Area],
        target: i32,
        budget: Budget,
    ) -> Result<Balanced, ThinkError> {
        let (board, mover) = (self.board.clone(), self.board.side_to_move());
        let miss = |points: i32| points.saturating_sub(target).saturating_abs();
        let mut rated = Vec::new();
        for line in self.candidate_lines(areas, &budget) {
            let next = after(&board, &line);
            self.engine.set_board(next.clone());
            rated.push((miss(points_for(mover, &next, self.engine.static_score()?)), line));
            if self.must_stop(&budget) {
                break;
            }
        }
        rated.sort_by_key(|&(miss, _)| miss);
        let mut lines: Vec<_> = rated.into_iter().map(|(_, line)| line).collect();
        let likely = self.likely_lines(&board, areas)?;
        lines.retain(|line| !likely.contains(line));
        lines.truncate(SEARCHED_LINES - likely.len());
        lines.extend(likely);
        self.least_cost(lines, budget, |this, line, share| {
            this.score_for(mover, &after(&board, line), share).map(miss)
        })
    }

    /// Every single stone, or a sample of longer lines.
    fn candidate_lines(&mut self, areas: &[Area], budget: &Budget) -> Vec<Vec<Point>> {
        let mut lines = Vec::new();
        if let [area] = *areas {
            let allowed = |&point: &Point| self.allows(&self.board, area, point);
            lines.extend(self.board.empty_points().filter(allowed).map(|point| vec![point]));
            lines.shuffle(self.random);
            return lines;
        }
        for _ in 0..SAMPLED_LINES {
            lines.extend(self.random_line(areas).filter(|line| !lines.contains(line)));
            if !lines.is_empty() && self.must_stop(budget) {
                break;
            }
        }
        lines
    }

    /// A stone in each area, near the others. Nobody opens on the edge.
    pub(super) fn random_line(&mut self, areas: &[Area]) -> Option<Vec<Point>> {
        let (mut board, size) = (self.board.clone(), self.board.size());
        for &area in areas {
            let is_near = |p: &Point| match board.stones() {
                [] => {
                    (1..size.width() - 1).contains(&p.x())
                        && (1..size.height() - 1).contains(&p.y())
                }
                stones => {
                    stones.iter().any(|s| s.x().abs_diff(p.x()).max(s.y().abs_diff(p.y())) <= REACH)
                }
            };
            let mut near: Vec<_> = board.empty_points().filter(is_near).collect();
            near.shuffle(self.random);
            let point = near.into_iter().find(|&point| self.allows(&board, area, point))?;
            board.play(point).ok()?;
        }
        Some(board.stones()[self.board.stones().len()..].to_vec())
    }

    /// The lines in which each stone is one of the policy's first choices.
    fn likely_lines(
        &mut self,
        board: &Board,
        areas: &[Area],
    ) -> Result<Vec<Vec<Point>>, ThinkError> {
        let [area, later @ ..] = areas else { return Ok(vec![Vec::new()]) };
        let mut moves = self.likely_moves(board)?;
        moves.retain(|&point| self.allows(board, *area, point));
        let mut lines = Vec::new();
        for point in moves.into_iter().take(POLICY_MOVES) {
            let rests = self.likely_lines(&after(board, &[point]), later)?;
            lines.extend(rests.into_iter().map(|rest| [vec![point], rest].concat()));
        }
        Ok(lines)
    }

    fn allows(&self, board: &Board, area: Area, point: Point) -> bool {
        let is_blocked = board == &self.board && self.limits.excluded.contains(&point);
        area.contains(point, board.size())
            && !is_blocked
            && board.verdict(point, board.side_to_move()) == Verdict::Continues
    }
}
