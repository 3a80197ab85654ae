//! The value head and the policy head, which start from the first layer's output.

use super::layer::{MAX_VECTORS, Vector};
use super::layout::{BIAS_ONE, OUTPUTS, POINTS_PER_LOGIT};
use super::links::LinkedMoves;
use super::offsets::offsets_from;
use super::rows::{FEATURE_ONE, Rows, features};
use super::simd::{Kernel, Lanes};
use super::weights::Head;
use crate::engine::patterns::{Cell, Position};

/// The value for the mover and its doubt, in points.
pub(super) struct Value<'a> {
    pub(super) head: &'a Head,
    pub(super) first: &'a [Vector],
}

impl Kernel for Value<'_> {
    type Output = [i32; OUTPUTS];

    #[inline(always)]
    fn run<L: Lanes>(self) -> [i32; OUTPUTS] {
        let [mut value, mut doubt] = [L::from_wide(&[0; 16]); 2];
        for (place, [of_value, of_doubt]) in self.head.outputs.iter().enumerate() {
            let second = self.head.second.output::<L>(place, self.first, 0).load::<L>();
            value = value.add_wide(second.multiply_pairs(of_value.load()));
            doubt = doubt.add_wide(second.multiply_pairs(of_doubt.load()));
        }
        let pairs = value.add_neighbours(doubt);
        let quads = pairs.add_neighbours(pairs);
        let [a, b, c, d, ..] = quads.add_neighbours(quads).wide();
        let [value_bias, doubt_bias] = self.head.output_biases;
        [(a, b, value_bias), (c, d, doubt_bias)].map(|(low, high, bias)| {
            low.wrapping_add(high).wrapping_add(bias) / (BIAS_ONE / POINTS_PER_LOGIT)
        })
    }
}

/// Calls `take` with each cell and its logit, in units of `1 / SIGNAL_ONE`.
pub(super) struct Policy<'a, C, F> {
    pub(super) rows: &'a [Rows],
    pub(super) head: &'a Head,
    pub(super) first: &'a [Vector],
    pub(super) linked: &'a LinkedMoves,
    pub(super) by_links: &'a mut [i32; Cell::COUNT],
    pub(super) position: &'a Position,
    pub(super) cells: C,
    pub(super) take: F,
}

impl<C: Iterator<Item = Cell>, F: FnMut(Cell, i32)> Kernel for Policy<'_, C, F> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(mut self) {
        let Self { rows, head, linked, position, .. } = self;
        let mut weights = [[Vector::default(); 2]; MAX_VECTORS + 1];
        for place in 0..head.policy.width() {
            weights[place / 2][place % 2] = head.policy.output::<L>(place, self.first, i16::MIN);
        }
        for (moves, features) in linked.moves.chunks(16).zip(linked.features.chunks(16)) {
            let mut products = [L::from_wide(&[0; 16]); 16];
            for ((product, forcing), features) in products.iter_mut().zip(moves).zip(features) {
                let weights = &weights[rows.len()][forcing.side as usize];
                *product = features.load::<L>().multiply_pairs(weights.load());
            }
            for (forcing, term) in moves.iter().zip(totals(&products).wide()) {
                let sum = &mut self.by_links[forcing.cell.index()];
                *sum = sum.wrapping_add(term);
            }
        }
        let [last, previous] = position.recent_moves().map(offsets_from);
        let [by_last, by_previous] = &head.offset_logits;
        loop {
            let (mut cells, mut count) = ([Cell::default(); 16], 0);
            for (slot, cell) in cells.iter_mut().zip(self.cells.by_ref()) {
                *slot = cell;
                count += 1;
            }
            let mut sums = L::from_wide(&[0; 16]);
            for (rows, [for_black, for_white]) in rows.iter().zip(&weights) {
                let (rows, for_black, for_white) =
                    (&rows.0[..], for_black.load(), for_white.load());
                let mut products = [for_black; 16];
                for (product, &cell) in products.iter_mut().zip(&cells[..count]) {
                    let [black, white] = features::<L>(rows, position.crossing(cell));
                    *product =
                        black.multiply_pairs(for_black).add_wide(white.multiply_pairs(for_white));
                }
                sums = sums.add_wide(totals(&products));
            }
            for (&cell, sum) in cells[..count].iter().zip(sums.wide()) {
                let by_offsets = by_last[last(cell)] + by_previous[previous(cell)];
                let sum = sum.wrapping_add(self.by_links[cell.index()]);
                (self.take)(cell, (sum >> FEATURE_ONE.ilog2()) + by_offsets);
            }
            if count < 16 {
                break;
            }
        }
        for forcing in &linked.moves {
            self.by_links[forcing.cell.index()] = 0;
        }
    }
}

/// The sum of each one's wide lanes. Sixteen at once take far fewer steps than one by one.
#[inline(always)]
fn totals<L: Lanes>(all: &[L; 16]) -> L {
    let mut sums = [all[0]; 4];
    for (sum, [a, b, c, d]) in sums.iter_mut().zip(all.as_chunks().0) {
        *sum = a.add_neighbours(*b).add_neighbours(c.add_neighbours(*d));
    }
    let [a, b, c, d] = sums;
    a.add_neighbours(b).add_neighbours(c.add_neighbours(d))
}
