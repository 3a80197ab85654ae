//! The positions that self-play starts from: even ones, of the kinds that tournaments use.

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use crate::engine::{Engine, Limits, ThinkError};
use crate::game::{Board, Content, Point, Rule, Size, Verdict};

/// A position within this many points of zero is even.
const EVEN: i32 = 100;
/// The random positions of which the network picks one, and how many of those picks are searched.
const DRAWS: usize = 40;
const SEARCHES: usize = 4;

/// The rules and sizes to draw from. One that is listed twice is drawn twice as often.
#[derive(Clone, Debug)]
pub(crate) struct Mix {
    pub(crate) rules: Vec<Rule>,
    pub(crate) sizes: Vec<Size>,
}

/// Each game has its own stream of random numbers, so it does not depend on the others.
pub(super) fn game_rng(seed: u64, number: u32) -> ChaCha8Rng {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    rng.set_stream(number.into());
    rng
}

impl Mix {
    /// A few stones that a search of `nodes` finds roughly even.
    pub(super) fn opening(
        &self,
        engine: &mut Engine,
        nodes: u64,
        rng: &mut ChaCha8Rng,
    ) -> Result<Board, ThinkError> {
        let rule = self.rules.choose(rng).copied().unwrap_or_default();
        let size = self.sizes.choose(rng).copied().unwrap_or_default();
        // The layout stays through all tries, or the easily balanced would crowd out the rest.
        let layout = Layout::random(size, rule, rng);
        most_even(SEARCHES, || {
            let board = most_even(DRAWS, || {
                engine.set_board(layout.scatter(rule, rng));
                Ok((engine.static_score()?.points(), engine.board().clone()))
            })?;
            engine.set_board(board.clone());
            Ok((engine.think(&Limits::new().nodes(nodes))?.score().points(), board))
        })
    }
}

/// The first even one of at most `tries` scored boards, or else the most nearly so.
fn most_even(
    tries: usize,
    mut draw: impl FnMut() -> Result<(i32, Board), ThinkError>,
) -> Result<Board, ThinkError> {
    let mut best = draw()?;
    for _ in 1..tries {
        if best.0.abs() > EVEN {
            best = std::cmp::min_by_key(best, draw()?, |(points, _)| points.abs());
        }
    }
    Ok(best.1)
}

/// Where the stones of an opening may lie.
struct Layout {
    size: Size,
    anchor: Point,
    /// For each stone, how far from the anchor it may be along each axis.
    reaches: Vec<i32>,
}

impl Layout {
    fn random(size: Size, rule: Rule, rng: &mut ChaCha8Rng) -> Self {
        // One of renju's 26 openings, and then a fourth and a fifth move.
        if rng.random_bool(if rule == Rule::Renju { 0.25 } else { 0.05 }) {
            return Self { size, anchor: size.centre(), reaches: vec![0, 1, 2, 3, 4] };
        }
        // Gomocup's openings mostly lie near an edge or a corner, which takes Black's lead away.
        let mut coordinate = |side: usize| {
            let from_edge = rng.random_range(0..side.min(6));
            let choices = [from_edge, side - 1 - from_edge, rng.random_range(0..side)];
            choices[rng.random_range(0..choices.len())]
        };
        let anywhere = Point::new(coordinate(size.width()), coordinate(size.height()));
        let anchor = if rng.random_bool(0.25) { size.centre() } else { anywhere };
        Self { size, anchor, reaches: vec![rng.random_range(2..=5); rng.random_range(2..=10)] }
    }

    fn scatter(&self, rule: Rule, rng: &mut ChaCha8Rng) -> Board {
        let mut board = Board::new(self.size, rule);
        for &reach in &self.reaches {
            let harmless = |&point: &Point| {
                board.at(point) == Content::Empty
                    && board.verdict(point, board.side_to_move()) == Verdict::Continues
            };
            let mut offset = || rng.random_range(-reach..=reach);
            let mut points =
                (0..8).filter_map(|_| self.size.step(self.anchor, (offset(), offset()), 1));
            if let Some(point) = points.find(harmless) {
                board.play(point).expect("the point is empty");
            }
        }
        board
    }
}
