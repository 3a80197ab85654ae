//! The settings by which the brain plays something other than its best move.

use std::time::Duration;

use rand::SeedableRng;
use rand::seq::IteratorRandom;
use rand_chacha::ChaCha8Rng;

use crate::engine::Level;
use crate::engine::{Limits, Line};
use crate::game::{Board, Point};

/// So many of the best moves are compared. Each costs a share of the search.
const COMPARED_MOVES: usize = 4;

#[derive(Debug)]
pub(super) struct Variety {
    /// A move within so many points of the best one may be played.
    pub(super) margin: u32,
    pub(super) level: Level,
    /// `None` until it is seeded or used.
    random: Option<ChaCha8Rng>,
}

impl Default for Variety {
    fn default() -> Self {
        Self { margin: 0, level: Level::FULL, random: None }
    }
}

impl Variety {
    pub(super) fn is_on(&self) -> bool {
        self.margin > 0 || self.level < Level::FULL
    }

    pub(super) fn seed(&mut self, seed: u64) {
        self.random = Some(ChaCha8Rng::seed_from_u64(seed));
    }

    /// The random numbers of one decision, if these settings ask for one.
    pub(super) fn fork(&mut self) -> Option<ChaCha8Rng> {
        (self.is_on() || self.random.is_some()).then(|| ChaCha8Rng::from_rng(self.random()))
    }

    fn random(&mut self) -> &mut ChaCha8Rng {
        self.random.get_or_insert_with(|| ChaCha8Rng::seed_from_u64(rand::random()))
    }

    pub(super) fn move_without_search(&mut self, board: &Board) -> Option<Point> {
        self.level.move_without_search(board, self.random())
    }

    /// The search that gives [`Variety::pick`] its lines.
    pub(super) fn limits(&self, allowed: Limits, board: &Board) -> Limits {
        match self.level {
            Level::FULL if self.margin == 0 => allowed,
            Level::FULL => allowed.lines(COMPARED_MOVES),
            level => {
                let plan = level.plan(board.stones().len(), Duration::MAX);
                allowed.capped_by(&plan.limits).lines(plan.limits.line_count())
            }
        }
    }

    /// Draws the line to play. A margin never gives up a win, takes a loss or shortens a defence.
    pub(super) fn pick<'a>(&mut self, lines: &'a [Line], board: &Board) -> &'a Line {
        let best = &lines[0];
        if self.level < Level::FULL {
            return self.level.plan(board.stones().len(), Duration::MAX).pick(lines, self.random());
        }
        let margin = self.margin;
        let is_near = |line: &&Line| {
            !best.score().is_decided()
                && !line.score().is_loss()
                && line.score().points().abs_diff(best.score().points()) <= margin
        };
        lines.iter().filter(is_near).choose(self.random()).unwrap_or(best)
    }
}
