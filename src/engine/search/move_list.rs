//! A list of moves that gives them up in the order of their logits.

use super::node::ln;
use crate::engine::nnue::LOGIT_SCALE;
use crate::engine::nnue::simd::{Kernel, Lanes, Simd};
use crate::engine::patterns::Cell;

const LANES: usize = 16;
/// Below every key.
const NOTHING: i32 = -1 << 30;

/// Each key is a logit with its cell in the low bits, so comparing keys compares moves.
/// Most nodes ask for few moves, so each is searched for and the list is never sorted.
#[derive(Clone, Default)]
pub(super) struct MoveList {
    /// Padded to whole vectors.
    keys: Vec<i32>,
    /// The best key that has not been taken.
    next: i32,
}

impl MoveList {
    #[inline]
    pub(super) fn key(cell: Cell, logit: i32) -> i32 {
        // Only a network of noise has logits so large that they wrap.
        (logit << 12 >> 12) << Cell::BITS | cell.index() as i32
    }

    /// Starts anew with the `count` keys that `fill` writes.
    #[inline]
    pub(super) fn refill(&mut self, simd: Simd, count: usize, fill: impl FnOnce(&mut [i32])) {
        self.keys.resize(count.next_multiple_of(LANES), NOTHING);
        fill(&mut self.keys[..count]);
        self.keys[count..].fill(NOTHING);
        self.next = simd.run(Best { keys: &self.keys, below: i32::MAX });
    }

    #[inline]
    pub(super) fn peek(&self) -> Option<Cell> {
        (self.next > NOTHING).then(|| Cell::from_index(self.next as usize))
    }

    #[inline]
    pub(super) fn next_logit(&self) -> f32 {
        logit(self.next)
    }

    /// The best move that is left, with its logit.
    #[inline]
    pub(super) fn take(&mut self, simd: Simd) -> Option<(Cell, f32)> {
        let taken = (self.peek()?, self.next_logit());
        self.next = simd.run(Best { keys: &self.keys, below: self.next });
        Some(taken)
    }

    /// The logarithm of the softmax's denominator. No move must have been taken yet.
    #[inline]
    pub(super) fn normaliser(&self, simd: Simd) -> f32 {
        simd.run(Normaliser(self))
    }
}

#[inline(always)]
fn logit(key: i32) -> f32 {
    (key >> Cell::BITS) as f32 / LOGIT_SCALE as f32
}

struct Best<'a> {
    keys: &'a [i32],
    below: i32,
}

impl Kernel for Best<'_> {
    type Output = i32;

    #[inline(always)]
    fn run<L: Lanes>(self) -> i32 {
        let mut best = [NOTHING; LANES];
        for keys in self.keys.as_chunks::<LANES>().0 {
            for (best, &key) in best.iter_mut().zip(keys) {
                *best = (*best).max(if key < self.below { key } else { NOTHING });
            }
            // Otherwise the compiler gathers across the vectors.
            std::hint::black_box(());
        }
        best.into_iter().fold(NOTHING, i32::max)
    }
}

struct Normaliser<'a>(&'a MoveList);

impl Kernel for Normaliser<'_> {
    type Output = f32;

    #[inline(always)]
    fn run<L: Lanes>(self) -> f32 {
        let top = self.0.next;
        let mut totals = [0; LANES];
        for keys in self.0.keys.as_chunks::<LANES>().0 {
            for (total, &key) in totals.iter_mut().zip(keys) {
                *total += share(top - key);
            }
            std::hint::black_box(());
        }
        logit(top) + ln(totals.into_iter().sum::<u32>() as f32 / share(0) as f32)
    }
}

/// About 2^16 times the exponential of minus the gap between two keys:
/// a shift for the whole powers of two, and a straight line between them.
#[inline(always)]
fn share(gap: i32) -> u32 {
    const HALVINGS_PER_UNIT: u32 = (std::f32::consts::LOG2_E * 65536.0) as u32 / LOGIT_SCALE as u32;
    let halvings = (gap >> Cell::BITS).min(12 * LOGIT_SCALE) as u32 * HALVINGS_PER_UNIT;
    (65536 - halvings % 65536 / 2) >> (halvings / 65536)
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;

    use super::*;

    #[test]
    fn moves_come_in_sorted_order_with_nearly_exact_chances() {
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        for (simd, count) in
            Simd::available().flat_map(|simd| [1, 15, 16, 17, 400].map(|n| (simd, n)))
        {
            let mut moves: Vec<_> = (0..count)
                .map(|cell| (rng.random_range(-2000..2000), Cell::from_index(cell)))
                .collect();
            let mut move_list = MoveList::default();
            move_list.refill(simd, count, |keys| {
                keys.iter_mut().zip(&moves).for_each(|(key, m)| *key = MoveList::key(m.1, m.0));
            });
            moves.sort_by(|a, b| b.cmp(a));
            let expected: Vec<_> = moves
                .iter()
                .map(|&(logit, cell)| (cell, logit as f32 / LOGIT_SCALE as f32))
                .collect();
            let total: f32 = expected.iter().map(|(_, logit)| logit.exp()).sum();
            assert!((move_list.normaliser(simd) - total.ln()).abs() < 0.08);
            assert_eq!(std::iter::from_fn(|| move_list.take(simd)).collect::<Vec<_>>(), expected);
        }
    }
}
