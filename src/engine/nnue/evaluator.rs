//! Values and move logits for the positions of one search.

use super::accumulator::{Accumulator, Accumulators};
use super::heads::{Policy, Value};
use super::layout::SIGNAL_ONE;
use super::simd::Simd;
use super::weights::Weights;
use crate::engine::patterns::{Cell, CellSet, Position};

/// The integer that stands for a move logit of 1.
pub(crate) const LOGIT_SCALE: i32 = SIGNAL_ONE;

/// What the network makes of a position, for the side to move.
pub(crate) struct Valuation {
    pub(crate) points: i32,
    /// By how many points it expects to be wrong.
    pub(crate) doubt: i32,
}

/// Follows one [`Position`] lazily: moves cost nothing here until a value or a logit is asked for.
pub(crate) struct Evaluator<'a> {
    weights: &'a Weights,
    accumulators: Accumulators,
    /// Room for what the links add to each cell's logit. It is zero between calls.
    by_links: Box<[i32; Cell::COUNT]>,
}

impl<'a> Evaluator<'a> {
    /// `root` must have no moves played on it yet.
    pub(crate) fn new(weights: &'a Weights, root: &Position) -> Self {
        Self {
            weights,
            accumulators: Accumulators::new(weights, root),
            by_links: bytemuck::zeroed_box(),
        }
    }

    pub(crate) fn simd(&self) -> Simd {
        self.weights.simd
    }

    #[inline]
    pub(crate) fn value(&mut self, position: &Position) -> Valuation {
        let head = &self.weights.heads[position.side_to_move() as usize];
        let first = &self.accumulators.of(self.weights, position).first;
        let [points, doubt] = self.weights.simd.run(Value { head, first });
        Valuation { points, doubt }
    }

    /// Calls `take` with each cell and the logit of playing there, in units of 1 / [`LOGIT_SCALE`].
    #[inline]
    pub(crate) fn logits(
        &mut self,
        position: &Position,
        cells: &CellSet,
        take: impl FnMut(Cell, i32),
    ) {
        let Weights { rows, heads, simd, .. } = self.weights;
        let head = &heads[position.side_to_move() as usize];
        let Accumulator { first, linked, .. } = self.accumulators.of(self.weights, position);
        let (by_links, cells) = (&mut *self.by_links, cells.iter());
        simd.run(Policy { rows, head, first, linked, by_links, position, cells, take });
    }
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::engine::nnue::layout::Dimensions;
    use crate::engine::nnue::network::Network;
    use crate::engine::patterns::tests::random_board;

    fn outputs(evaluator: &mut Evaluator, position: &Position) -> Vec<i32> {
        let Valuation { points, doubt } = evaluator.value(position);
        let mut outputs = vec![points, doubt];
        evaluator.logits(position, position.empty_cells(), |_, logit| outputs.push(logit));
        outputs
    }

    /// Large random weights also drive every lane into saturation and wrap-around.
    #[test]
    fn lazy_vector_results_equal_portable_ones_from_nothing() {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let mut noise = |numbers, most: i32| {
            let dimensions = Dimensions::from_numbers(numbers).unwrap();
            Network::<i32>::zeroed(dimensions)
                .reshaped(dimensions, |_, _| rng.random_range(-most..=most))
        };
        let networks = [
            noise([32, 16, 4, 32, 32, 1], 32767),
            noise([40, 20, 3, 50, 33, 2], 1500),
            Network::built_in(),
        ];
        for (network, seed) in networks.iter().flat_map(|n| (0..5).map(move |s| (n, s))) {
            for simd in Simd::available() {
                let mut board = random_board(seed, 26);
                let [fast, plain] =
                    [simd, Simd::Portable].map(|s| Weights::new(network, board.rule(), s));
                let mut position = Position::new(&board);
                let mut evaluator = Evaluator::new(&fast, &position);
                for _ in 0..100 {
                    let cell = position.candidates().iter().choose(&mut rng);
                    if let Some(cell) = cell.filter(|_| position.ply() == 0 || rng.random_bool(0.6))
                    {
                        position.play(cell);
                        board.play(cell.point()).unwrap();
                    } else {
                        position.undo();
                        board.take_back(*board.stones().last().unwrap()).unwrap();
                    }
                    if rng.random_bool(0.4) {
                        let fresh = Position::new(&board);
                        let expected = outputs(&mut Evaluator::new(&plain, &fresh), &fresh);
                        assert_eq!(outputs(&mut evaluator, &position), expected, "{simd:?}");
                    }
                }
            }
        }
    }
}
