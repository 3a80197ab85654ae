//! New openings: random clusters of stones, kept when a judge finds them balanced.

use std::collections::HashSet;

use anyhow::{Result, bail};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::game::{Game, Point, Rule, Size};

/// How far a stone may lie from the cluster's first.
const SPREAD: i32 = 3;
/// One opening in this many starts near an edge.
const EDGE_EVERY: usize = 3;
/// The lines that count as near an edge.
const EDGE_LINES: usize = 3;
/// Tries for one opening, before the board is taken to have no more.
const MAX_TRIES: usize = 5_000;

pub(crate) struct Generator {
    size: Size,
    rule: Rule,
    /// `None` goes round from 3 to 6.
    stones: Option<usize>,
    random: ChaCha8Rng,
    seen: HashSet<Shape>,
}

/// Each stone's colour and point, the same for all mirror images and move orders.
type Shape = Vec<(usize, Point)>;

impl Generator {
    pub(crate) fn new(size: Size, rule: Rule, stones: Option<usize>, seed: u64) -> Self {
        Self { size, rule, stones, random: ChaCha8Rng::seed_from_u64(seed), seen: HashSet::new() }
    }

    /// An opening that is balanced, and no mirror image of an earlier one.
    pub(crate) fn next(
        &mut self,
        mut is_balanced: impl FnMut(&Game) -> Result<bool>,
    ) -> Result<Game> {
        let found = self.seen.len();
        let stones = self.stones.unwrap_or(3 + found % 4);
        for attempt in 0..MAX_TRIES {
            // With few stones, one region may hold no balanced opening at all.
            let near_edge = (found % EDGE_EVERY == EDGE_EVERY - 1) == (attempt < MAX_TRIES / 2);
            let Some(game) = self.cluster(stones, near_edge) else { continue };
            let shape = shape_of(&game);
            if !self.seen.contains(&shape) && is_balanced(&game)? {
                self.seen.insert(shape);
                return Ok(game);
            }
        }
        bail!(
            "found {found} balanced openings, and no further one of {stones} stones on {}",
            self.size
        )
    }

    fn cluster(&mut self, stones: usize, near_edge: bool) -> Option<Game> {
        let size = self.size;
        let region = size.points().filter(|&point| is_near_edge(point, size) == near_edge);
        let first = *region.collect::<Vec<_>>().choose(&mut self.random)?;
        let mut game = Game::new(size, self.rule);
        game.play(first).ok()?;
        // A point off the board or taken is drawn again, but a corner can run out of points.
        for _ in 0..20 * stones {
            if game.moves().len() == stones {
                return game.outcome().is_none().then_some(game);
            }
            let mut offset = || self.random.random_range(-SPREAD..=SPREAD);
            if let Some(point) = size.step(first, (offset(), offset()), 1) {
                game.play(point).ok();
            }
        }
        None
    }
}

fn is_near_edge(point: Point, size: Size) -> bool {
    let (x, y) = (point.x(), point.y());
    x.min(y).min(size.width() - 1 - x).min(size.height() - 1 - y) < EDGE_LINES
}

fn shape_of(game: &Game) -> Shape {
    let images = game.board().size().symmetries().map(|symmetry| {
        let stones = game.moves().iter().enumerate();
        let mut image: Shape = stones.map(|(ply, &p)| (ply % 2, symmetry.apply(p))).collect();
        image.sort_unstable();
        image
    });
    images.min().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_small_board_has_only_so_many_openings_under_symmetry() {
        let mut generator = Generator::new(Size::square(5).unwrap(), Rule::Freestyle, Some(1), 0);
        let openings = std::iter::from_fn(|| generator.next(|_| Ok(true)).ok());
        assert_eq!(openings.count(), 6);
    }

    #[test]
    fn the_judge_decides_and_a_third_lie_near_an_edge() {
        let size = Size::default();
        let mut generator = Generator::new(size, Rule::Renju, None, 7);
        let judge = |game: &Game| Ok(game.moves()[1].x().is_multiple_of(2));
        let games: Vec<_> = (0..30).map(|_| generator.next(judge).unwrap()).collect();
        assert!(games.iter().all(|game| judge(game).unwrap()));
        assert_eq!(games.iter().filter(|game| is_near_edge(game.moves()[0], size)).count(), 10);
    }
}
