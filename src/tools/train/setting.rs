//! The games that self-play and tuning start from.

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use crate::engine::{Engine, NetworkError};
use crate::game::{Board, Content, Point, Rule, Size, Verdict};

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
    /// A few stones that the engine's network finds roughly even.
    pub(super) fn opening(
        &self,
        engine: &mut Engine,
        rng: &mut ChaCha8Rng,
    ) -> Result<Board, NetworkError> {
        const EVEN: i32 = 100;
        const TRIES: usize = 40;
        let rule = self.rules.choose(rng).copied().unwrap_or_default();
        let size = self.sizes.choose(rng).copied().unwrap_or_default();
        // The place and the stone count stay through all tries, or the easily balanced would crowd out the rest.
        let anywhere =
            Point::new(rng.random_range(0..size.width()), rng.random_range(0..size.height()));
        let anchor = if rng.random_bool(0.3) { size.centre() } else { anywhere };
        let (stones, spread) = (rng.random_range(2..=10), rng.random_range(2..=5));
        let mut best = (i32::MAX, Board::new(size, rule));
        for _ in 0..TRIES {
            engine.set_board(scatter(Board::new(size, rule), anchor, stones, spread, rng));
            let lead = engine.static_score()?.points().abs();
            if lead < best.0 {
                best = (lead, engine.board().clone());
            }
            if lead <= EVEN {
                break;
            }
        }
        Ok(best.1)
    }
}

fn scatter(
    mut board: Board,
    anchor: Point,
    stones: usize,
    spread: i32,
    rng: &mut ChaCha8Rng,
) -> Board {
    for _ in 0..4 * stones {
        let offset = (rng.random_range(-spread..=spread), rng.random_range(-spread..=spread));
        let harmless = |&point: &Point| {
            board.at(point) == Content::Empty
                && board.verdict(point, board.side_to_move()) == Verdict::Continues
        };
        if let Some(point) = board.size().step(anchor, offset, 1).filter(harmless)
            && board.stones().len() < stones
        {
            board.play(point).expect("the point is empty");
        }
    }
    board
}
