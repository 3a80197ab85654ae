//! Values and move logits for the positions of one search.

use super::kernels::{Advance, Policy, Pool, Pooled, ShapeRows, Value};
use super::nearness::Nearness;
use super::network::{Head, Network, SIGNAL_ONE, class_pair, variant};
use super::simd::Simd;
use crate::engine::patterns::{Cell, CellSet, Position, Shape, ShapeTable};
use crate::game::{Rule, Stone};

/// The integer that stands for a move logit of 1.
pub(crate) const LOGIT_SCALE: i32 = SIGNAL_ONE;

/// A network laid out for one rule, with one look-up for each shape.
pub(crate) struct Weights {
    rows: Vec<ShapeRows>,
    heads: Box<[Head; 2]>,
    nearness: Box<[[Nearness; 2]; 2]>,
    simd: Simd,
}

impl Weights {
    pub(crate) fn new(network: &Network, rule: Rule, simd: Simd) -> Self {
        // Four rows must add up without wrapping.
        const MOST: i16 = i16::MAX / 4;
        let variants = Stone::BOTH.map(|side| &network.variants[variant(rule, side)]);
        let row = |shape: &Shape, side: Stone| {
            let window = &network.windows[usize::from(shape.windows[side as usize])];
            let classes = &variants[side as usize].classes[class_pair(shape.classes, side)];
            std::array::from_fn(|channel| {
                window[channel].saturating_add(classes[channel]).clamp(-MOST, MOST)
            })
        };
        let rows = |shape| ShapeRows(Stone::BOTH.map(|side| row(shape, side)));
        let heads = Box::new(variants.map(|variant| variant.head));
        let nearness = Box::new(heads.each_ref().map(|head| head.nearness.map(Nearness::new)));
        let rows = ShapeTable::of(rule).shapes().iter().map(rows).collect();
        Self { rows, heads, nearness, simd }
    }
}

/// What the network makes of a position, for the side to move.
pub(crate) struct Valuation {
    pub(crate) points: i32,
    /// By how many points it expects to be wrong.
    pub(crate) doubt: i32,
}

/// Follows one [`Position`] lazily: moves cost nothing here until a value or a logit is asked for.
pub(crate) struct Evaluator<'a> {
    weights: &'a Weights,
    /// For each ply, the hash of the position that was last pooled there, and its sum.
    hashes: Vec<u64>,
    sums: Vec<Pooled>,
}

impl<'a> Evaluator<'a> {
    /// `root` must have no moves played on it yet.
    pub(crate) fn new(weights: &'a Weights, root: &Position) -> Self {
        let pooled = weights.simd.run(Pool { rows: &weights.rows, position: root });
        Self { weights, hashes: vec![root.hash()], sums: vec![pooled] }
    }

    pub(crate) fn simd(&self) -> Simd {
        self.weights.simd
    }

    #[inline]
    pub(crate) fn value(&mut self, position: &Position) -> Valuation {
        let (weights, mover) = (self.weights, position.side_to_move());
        let head = &weights.heads[mover as usize];
        let [points, doubt] =
            weights.simd.run(Value { head, pooled: self.pooled(position), mover });
        Valuation { points, doubt }
    }

    /// Calls `take` with each cell and the logit of playing there, in units of 1 / [`LOGIT_SCALE`].
    #[inline]
    pub(crate) fn logits(
        &mut self,
        position: &Position,
        cells: &CellSet,
        mut take: impl FnMut(Cell, i32),
    ) {
        let Weights { rows, heads, nearness, simd } = self.weights;
        let mover = position.side_to_move() as usize;
        let (head, [last, previous]) = (&heads[mover], position.recent_moves());
        let (last, previous) = (nearness[mover][0].to(last), nearness[mover][1].to(previous));
        let take = |cell, logit| take(cell, logit + last(cell) + previous(cell));
        simd.run(Policy {
            rows,
            head,
            pooled: self.pooled(position),
            position,
            cells: cells.iter(),
            take,
        });
    }

    #[inline]
    fn pooled(&mut self, position: &Position) -> &Pooled {
        let now = position.ply();
        if self.sums.len() <= now {
            self.hashes.resize(now + 1, 0);
            self.sums.resize(now + 1, Pooled::default());
        }
        let known = (1..=now).rfind(|&ply| self.hashes[ply] == position.hash_at(ply)).unwrap_or(0);
        for ply in known + 1..=now {
            let (covered, changes) = position.changes_into(ply);
            let (earlier, later) = self.sums.split_at_mut(ply);
            let (before, after) = (&earlier[ply - 1], &mut later[0]);
            self.weights.simd.run(Advance {
                rows: &self.weights.rows,
                covered,
                changes,
                before,
                after,
            });
            self.hashes[ply] = position.hash_at(ply);
        }
        &self.sums[now]
    }
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::engine::patterns::tests::random_board;

    fn outputs(evaluator: &mut Evaluator, position: &Position) -> Vec<i32> {
        let Valuation { points, doubt } = evaluator.value(position);
        let mut outputs = vec![points, doubt];
        evaluator.logits(position, position.empty_cells(), |_, logit| outputs.push(logit));
        outputs
    }

    /// Random bytes also drive every lane into saturation and wrap-around.
    #[test]
    fn lazy_vector_results_equal_portable_ones_from_nothing() {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let mut noise = Network::zeroed();
        noise.parts().into_iter().for_each(|part| rng.fill(part));
        for (network, seed) in
            [noise, Network::built_in()].iter().flat_map(|n| (0..5).map(move |s| (n, s)))
        {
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
