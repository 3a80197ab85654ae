//! The network's arithmetic, written once for every kind of lanes.
//!
//! A cell's feature follows from its four shapes alone, so nothing is stored for a cell
//! and nothing needs undoing: a move only adds a difference to the sum over the board.

use super::network::{
    BIAS_ONE, CHANNELS, HIDDEN, Head, Layer, POINTS_PER_LOGIT, ROW_ONE, Row, SIGNAL_ONE, WEIGHT_ONE,
};
use super::simd::{Kernel, Lanes};
use crate::engine::patterns::{Cell, Change, Position, Spot};
use crate::game::Stone;

/// The integer that stands for 1 in a feature.
const FEATURE_ONE: i32 = (ROW_ONE as i32).pow(2) >> 15;

/// A shape's row from Black's view and from White's.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct ShapeRows(pub(super) [Row; 2]);

/// The features summed over the empty cells, less that sum on an empty board, for each view.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(64))]
pub(super) struct Pooled([[i32; CHANNELS]; 2]);

impl Pooled {
    #[inline(always)]
    fn add<L: Lanes>(&mut self, features: [L; 2], sign: i32) {
        for (sums, lanes) in self.0.iter_mut().zip(features) {
            for (sum, lane) in sums.iter_mut().zip(lanes.narrow()) {
                *sum = sum.wrapping_add(sign * i32::from(lane));
            }
        }
    }
}

#[inline(always)]
fn row_sums<L: Lanes>(rows: &[ShapeRows], spot: &Spot) -> [L; 2] {
    let mut sums = [L::from_narrow(&[0; 32]); 2];
    for line in spot {
        let ShapeRows([black, white]) = &rows[line.shape()];
        sums = [sums[0].add(L::from_narrow(black)), sums[1].add(L::from_narrow(white))];
    }
    sums
}

#[inline(always)]
fn features<L: Lanes>(rows: &[ShapeRows], spot: &Spot) -> [L; 2] {
    let [black, white] = row_sums::<L>(rows, spot);
    [black.clamp_and_square(ROW_ONE), white.clamp_and_square(ROW_ONE)]
}

/// Pools a position from nothing.
pub(super) struct Pool<'a> {
    pub(super) rows: &'a [ShapeRows],
    pub(super) position: &'a Position,
}

impl Kernel for Pool<'_> {
    type Output = Pooled;

    #[inline(always)]
    fn run<L: Lanes>(self) -> Pooled {
        let mut pooled = Pooled::default();
        for cell in self.position.empty_cells().iter() {
            pooled.add(features::<L>(self.rows, self.position.spot(cell)), 1);
        }
        for point in self.position.size().points() {
            pooled.add(features::<L>(self.rows, &self.position.bare_spot(point.into())), -1);
        }
        pooled
    }
}

/// Brings a sum past one move.
pub(super) struct Advance<'a> {
    pub(super) rows: &'a [ShapeRows],
    pub(super) covered: &'a Spot,
    pub(super) changes: &'a [Change],
    pub(super) before: &'a Pooled,
    pub(super) after: &'a mut Pooled,
}

impl Kernel for Advance<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self) {
        // At most 41 features change by at most 512 each, so the loss fits the narrow lanes.
        let mut lost = features::<L>(self.rows, self.covered);
        for change in self.changes {
            let sums = row_sums::<L>(self.rows, &change.before);
            let (old, new) = (&self.rows[change.old.shape()], &self.rows[change.new.shape()]);
            for (view, lost) in lost.iter_mut().enumerate() {
                let after =
                    sums[view].sub(L::from_narrow(&old.0[view])).add(L::from_narrow(&new.0[view]));
                *lost = lost
                    .add(sums[view].clamp_and_square(ROW_ONE).sub(after.clamp_and_square(ROW_ONE)));
            }
        }
        let mut pooled = *self.before;
        pooled.add(lost, -1);
        *self.after = pooled;
    }
}

#[inline(always)]
fn apply<L: Lanes, const PAIRS: usize, const BLOCKS: usize>(
    layer: &Layer<PAIRS, BLOCKS>,
    input: &[i16],
    least: i16,
) -> [[i16; 16]; BLOCKS] {
    let mut sums = [L::from_wide(&[0; 16]); BLOCKS];
    for (weights, &pair) in layer.weights.iter().zip(input.as_chunks::<2>().0) {
        let pair = L::from_wide(&[bytemuck::cast(pair); 16]);
        for (sum, weights) in sums.iter_mut().zip(weights) {
            *sum = sum.add_wide(pair.multiply_pairs(L::from_narrow(weights)));
        }
    }
    let mut output = [[0; 16]; BLOCKS];
    for ((output, sum), biases) in output.iter_mut().zip(sums).zip(&layer.biases) {
        for (output, sum) in output.iter_mut().zip(sum.add_wide(L::from_wide(biases)).wide()) {
            *output = signal(sum, WEIGHT_ONE, least);
        }
    }
    // Through memory, each pair is broadcast by a load; from registers it takes several shuffles.
    std::hint::black_box(output)
}

/// `sum / divisor`, rounded and clamped. The divisor is a power of two.
#[inline(always)]
fn signal(sum: i32, divisor: i32, least: i16) -> i16 {
    (sum.wrapping_add(divisor / 2) >> divisor.ilog2()).min(i16::MAX.into()).max(least.into()) as i16
}

#[inline(always)]
fn first_layer<L: Lanes>(head: &Head, pooled: &Pooled, mover: Stone) -> [i16; HIDDEN] {
    let mut input = [[0; CHANNELS]; 2];
    for (input, view) in input.iter_mut().zip([mover, mover.opponent()]) {
        for (input, &sum) in input.iter_mut().zip(&pooled.0[view as usize]) {
            *input = signal(sum, FEATURE_ONE / SIGNAL_ONE, i16::MIN);
        }
    }
    bytemuck::cast(apply::<L, _, _>(&head.first, std::hint::black_box(&input).as_flattened(), 0))
}

/// The value for the mover and its doubt, in points.
pub(super) struct Value<'a> {
    pub(super) head: &'a Head,
    pub(super) pooled: &'a Pooled,
    pub(super) mover: Stone,
}

impl Kernel for Value<'_> {
    type Output = [i32; 2];

    #[inline(always)]
    fn run<L: Lanes>(self) -> [i32; 2] {
        let first = first_layer::<L>(self.head, self.pooled, self.mover);
        let second =
            L::from_narrow(&bytemuck::cast(apply::<L, _, _>(&self.head.second, &first, 0)));
        let [value, doubt] = &self.head.outputs;
        let pairs = second
            .multiply_pairs(L::from_narrow(&value.weights))
            .add_neighbours(second.multiply_pairs(L::from_narrow(&doubt.weights)));
        let quads = pairs.add_neighbours(pairs);
        let [a, b, c, d, ..] = quads.add_neighbours(quads).wide();
        [(a, b, value.bias), (c, d, doubt.bias)].map(|(low, high, bias)| {
            low.wrapping_add(high).wrapping_add(bias) / (BIAS_ONE / POINTS_PER_LOGIT)
        })
    }
}

/// Calls `take` with each cell and the part of its logit that comes from its feature,
/// in units of `1 / SIGNAL_ONE`.
pub(super) struct Policy<'a, C, F> {
    pub(super) rows: &'a [ShapeRows],
    pub(super) head: &'a Head,
    pub(super) pooled: &'a Pooled,
    pub(super) position: &'a Position,
    pub(super) cells: C,
    pub(super) take: F,
}

impl<C: Iterator<Item = Cell>, F: FnMut(Cell, i32)> Kernel for Policy<'_, C, F> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(mut self) {
        let mover = self.position.side_to_move();
        let first = first_layer::<L>(self.head, self.pooled, mover);
        let weights: [Row; 2] =
            bytemuck::cast(apply::<L, _, _>(&self.head.policy, &first, i16::MIN));
        let for_black = L::from_narrow(&weights[mover as usize]);
        let for_white = L::from_narrow(&weights[mover.opponent() as usize]);
        loop {
            let (mut cells, mut products) = ([Cell::default(); 16], [for_black; 16]);
            let mut count = 0;
            for cell in self.cells.by_ref().take(16) {
                let [black, white] = features::<L>(self.rows, self.position.spot(cell));
                cells[count] = cell;
                products[count] =
                    black.multiply_pairs(for_black).add_wide(white.multiply_pairs(for_white));
                count += 1;
            }
            for (&cell, sum) in cells[..count].iter().zip(totals(&products)) {
                (self.take)(cell, sum >> FEATURE_ONE.ilog2());
            }
            if count < 16 {
                return;
            }
        }
    }
}

/// The sum of each one's wide lanes. Sixteen at once take far fewer steps than one by one.
#[inline(always)]
fn totals<L: Lanes>(all: &[L; 16]) -> [i32; 16] {
    let mut sums = [all[0]; 4];
    for (sum, [a, b, c, d]) in sums.iter_mut().zip(all.as_chunks().0) {
        *sum = a.add_neighbours(*b).add_neighbours(c.add_neighbours(*d));
    }
    let [a, b, c, d] = sums;
    a.add_neighbours(b).add_neighbours(c.add_neighbours(d)).wide()
}
