//! The first stage of the network in floats, for 32 channels: from rows to the cells' features.

use super::algebra::clear;
use super::rows::{Rows, Views};
use super::samples::Sample;
use crate::engine::nnue::Network;

pub(super) struct Cells {
    pub(super) rows: Rows,
    /// For the sample's empty cells and then its kinds of bare cell: the places of their rows,
    /// and their sums, clamped but not yet squared.
    used: Vec<[u16; 4]>,
    pub(super) clamped: Vec<Views>,
    /// The features of the bare cells, and in the backward pass their slopes.
    bare: Vec<Views>,
}

impl Cells {
    pub(super) fn new(first: usize) -> Self {
        Self { rows: Rows::new(first), used: Vec::new(), clamped: Vec::new(), bare: Vec::new() }
    }

    /// Adds each input's features, less those of its bare cell, to the sum of its block.
    #[inline(always)]
    pub(super) fn forward(
        &mut self,
        network: &Network<f32>,
        sample: &Sample,
        blocks: &[u8],
        sums: &mut [Views],
    ) {
        clear(&mut self.used, sample.empty + sample.bare.len());
        let cells = sample.inputs[..sample.empty].iter().map(|i| &i.shapes).chain(&*sample.bare);
        for (places, shapes) in self.used.iter_mut().zip(cells) {
            *places = self.rows.places(network, sample.rule, shapes);
        }
        self.clamped.resize(self.clamped.len().max(self.used.len()), Views::ZERO);
        for (&places, clamped) in self.used.iter().zip(&mut self.clamped) {
            *clamped = self.rows.sum(places).clamped();
        }
        clear(&mut self.bare, sample.bare.len());
        for (bare, clamped) in self.bare.iter_mut().zip(&self.clamped[sample.empty..]) {
            *bare = clamped.squared();
        }
        for (place, (input, &block)) in sample.inputs.iter().zip(blocks).enumerate() {
            let mut sum = sums[usize::from(block)];
            sum.add(-1.0, &self.bare[usize::from(input.bare)]);
            if place < sample.empty {
                sum.add(1.0, &self.clamped[place].squared());
            }
            sums[usize::from(block)] = sum;
        }
    }

    /// Passes on the slopes by the blocks' sums, and by the moves' logits, whose weights these are.
    #[inline(always)]
    pub(super) fn backward(
        &mut self,
        sample: &Sample,
        blocks: &[u8],
        by_sums: &[Views],
        by_logits: &[f32],
        weights: &Views,
    ) {
        self.bare.fill(Views::ZERO);
        for (place, (input, &block)) in sample.inputs.iter().zip(blocks).enumerate() {
            let mut slope = by_sums[usize::from(block)];
            self.bare[usize::from(input.bare)].add(-1.0, &slope);
            if place < sample.empty {
                slope.add(by_logits.get(place).copied().unwrap_or(0.0), weights);
                self.pass_to_rows(place, slope);
            }
        }
        for kind in 0..self.bare.len() {
            self.pass_to_rows(sample.empty + kind, self.bare[kind]);
        }
    }

    #[inline(always)]
    fn pass_to_rows(&mut self, place: usize, slope: Views) {
        self.rows.add_slope(self.used[place], &slope.through_square(&self.clamped[place]));
    }
}
