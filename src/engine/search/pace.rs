//! Time management: how much of the match clock a position deserves.

use std::collections::BTreeMap;

use crate::engine::patterns::Cell;

/// What the iterations so far say about how hard the choice is.
#[derive(Default)]
pub(super) struct Pace {
    /// The moves tried below each move of the root.
    effort: BTreeMap<Cell, u64>,
    best: Option<(Cell, i32)>,
    /// For how many iterations the best move has stayed, and the points it lost in the last.
    steady: u32,
    fall: i32,
}

impl Pace {
    pub(super) fn note_effort(&mut self, cell: Cell, tried: u64) {
        *self.effort.entry(cell).or_default() += tried;
    }

    pub(super) fn note_iteration(&mut self, best: Cell, points: i32) {
        let before = self.best.replace((best, points));
        self.steady =
            if before.is_some_and(|(cell, _)| cell == best) { self.steady + 1 } else { 0 };
        self.fall = before.map_or(0, |(_, earlier)| earlier - points);
    }

    /// The multiple of an ordinary move's time after which no iteration begins.
    pub(super) fn factor(&self, stones: usize, excess_doubt: f32) -> f32 {
        let stability = (1.6 - 0.16 * self.steady as f32).max(0.4);
        let score_drop = 1.0 + self.fall.clamp(-10, 60) as f32 / 100.0;
        // Moves that were quick to refute are seldom better.
        let node_share = 1.4 * (0.6 - self.best_share());
        // The later it is, the fewer moves the clock must last.
        let stage = 0.013 * (stones.min(70) as f32 - 25.0);
        stability * score_drop * (node_share + stage + 0.15 * excess_doubt).exp()
    }

    /// The best move's part of all the effort.
    fn best_share(&self) -> f32 {
        let own = self.best.and_then(|(cell, _)| self.effort.get(&cell)).copied().unwrap_or(0);
        own as f32 / self.effort.values().sum::<u64>().max(1) as f32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The factor after iterations that ended with these moves and points, where move 1 took
    /// this percentage of the effort and move 2 the rest.
    fn factor(iterations: &[(usize, i32)], percent: u64) -> f32 {
        let mut pace = Pace::default();
        pace.note_effort(Cell::from_index(1), percent);
        pace.note_effort(Cell::from_index(2), 100 - percent);
        for &(index, points) in iterations {
            pace.note_iteration(Cell::from_index(index), points);
        }
        pace.factor(25, 0.0)
    }

    #[test]
    fn a_new_move_a_falling_score_and_a_close_rival_each_get_more_time() {
        let calm = factor(&[(1, 0), (1, 0), (1, 0)], 60);
        assert!(factor(&[(1, 0), (2, 0), (1, 0)], 60) > calm);
        assert!(factor(&[(1, 0), (1, 0), (1, -40)], 60) > calm);
        assert!(factor(&[(1, 0), (1, 0), (1, 0)], 30) > calm);
    }

    #[test]
    fn an_obvious_move_gets_a_small_part_of_the_usual_time() {
        assert!((0.1..0.3).contains(&factor(&[(1, 0); 20], 100)));
    }
}
