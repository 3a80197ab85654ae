//! The first stage of the network in floats, for 32 channels: from rows to the cells' features.

use bytemuck::{Pod, Zeroable};

use super::algebra::{clear, plus_scaled};
use super::samples::Sample;
use crate::engine::nnue::Network;
use crate::engine::nnue::layout::Part;
use crate::engine::nnue::network::{class_pair, variant};
use crate::engine::patterns::{Shape, ShapeTable};
use crate::game::{Rule, Stone};

/// A number for each of 32 channels in Black's view, and then in White's.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Views(pub(super) [f32; 64]);

impl Views {
    pub(super) const ZERO: Self = Self([0.0; 64]);

    /// These channels of two lists, one for each view.
    #[inline(always)]
    pub(super) fn of(lists: [&[f32]; 2], first: usize) -> Self {
        bytemuck::cast(lists.map(|list| *list[first..].first_chunk::<32>().expect("whole vectors")))
    }

    #[inline(always)]
    pub(super) fn view(&self, view: usize) -> &[f32; 32] {
        &self.0.as_chunks::<32>().0[view]
    }

    #[inline(always)]
    pub(super) fn add(&mut self, factor: f32, term: &Self) {
        self.0 = plus_scaled(self.0, factor, &term.0);
    }

    #[inline(always)]
    pub(super) fn squared(mut self) -> Self {
        self.0.iter_mut().for_each(|lane| *lane *= *lane);
        self
    }
}

/// The rows that the samples of one rule in a batch use, each summed once from its two sources.
pub(super) struct Cells {
    /// The first of the 32 channels.
    first: usize,
    rule: Rule,
    /// For each shape, one more than its place in the lists below, or 0.
    places: Box<[u16; 1 << u16::BITS]>,
    shapes: Vec<u16>,
    rows: Vec<Views>,
    row_slopes: Vec<Views>,
    /// For the sample's empty cells and then its kinds of bare cell: the places of their rows,
    /// and their sums, clamped but not yet squared.
    used: Vec<[u16; 4]>,
    pub(super) clamped: Vec<Views>,
    /// The features of the bare cells, and in the backward pass their slopes.
    bare: Vec<Views>,
}

impl Cells {
    pub(super) fn new(first: usize) -> Self {
        Self {
            first,
            rule: Rule::default(),
            places: bytemuck::zeroed_box(),
            shapes: Vec::new(),
            rows: Vec::new(),
            row_slopes: Vec::new(),
            used: Vec::new(),
            clamped: Vec::new(),
            bare: Vec::new(),
        }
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
        self.rule = sample.rule;
        clear(&mut self.used, sample.empty + sample.bare.len());
        let cells = sample.inputs[..sample.empty].iter().map(|i| &i.shapes).chain(&*sample.bare);
        let mut used = std::mem::take(&mut self.used);
        for (places, shapes) in used.iter_mut().zip(cells) {
            for (place, &shape) in places.iter_mut().zip(shapes) {
                *place = match self.places[usize::from(shape)] {
                    0 => self.add_row(network, shape),
                    known => known - 1,
                };
            }
        }
        self.used = used;
        self.clamped.resize(self.clamped.len().max(self.used.len()), Views::ZERO);
        for (places, clamped) in self.used.iter().zip(&mut self.clamped) {
            let mut sum = self.rows[usize::from(places[0])];
            for &place in &places[1..] {
                sum.add(1.0, &self.rows[usize::from(place)]);
            }
            for lane in &mut sum.0 {
                *lane = lane.clamp(0.0, 1.0);
            }
            *clamped = sum;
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
    fn pass_to_rows(&mut self, place: usize, mut slope: Views) {
        for (slope, &clamped) in slope.0.iter_mut().zip(&self.clamped[place].0) {
            *slope *= if clamped < 1.0 { 2.0 * clamped } else { 0.0 };
        }
        for row in self.used[place] {
            self.row_slopes[usize::from(row)].add(1.0, &slope);
        }
    }

    /// Returns the new row's place.
    #[cold]
    fn add_row(&mut self, network: &Network<f32>, shape: u16) -> u16 {
        let [black, white] = sources(self.rule, shape);
        let window = |(_, window, _)| &network.common[Part::Windows][window];
        let classes =
            |(variant, _, pair): (usize, _, _)| &network.variants[variant][Part::Classes][pair];
        let mut row = Views::of([window(black), window(white)], self.first);
        row.add(1.0, &Views::of([classes(black), classes(white)], self.first));
        self.shapes.push(shape);
        self.rows.push(row);
        self.row_slopes.push(Views::ZERO);
        self.places[usize::from(shape)] = self.shapes.len() as u16;
        self.shapes.len() as u16 - 1
    }

    /// Passes the rows' slopes on to their sources, and forgets the rows.
    #[inline(always)]
    pub(super) fn finish(&mut self, mut gradient: Option<&mut Network<f32>>) {
        for (shape, slopes) in self.shapes.drain(..).zip(self.row_slopes.drain(..)) {
            self.places[usize::from(shape)] = 0;
            let Some(gradient) = &mut gradient else { continue };
            for (view, (variant, window, pair)) in sources(self.rule, shape).into_iter().enumerate()
            {
                let add_to = |row: &mut [f32]| {
                    let row = row[self.first..].first_chunk_mut().expect("whole vectors");
                    *row = plus_scaled(*row, 1.0, slopes.view(view));
                };
                add_to(&mut gradient.common[Part::Windows][window]);
                add_to(&mut gradient.variants[variant][Part::Classes][pair]);
            }
        }
        self.rows.clear();
    }
}

/// For each view of a shape: the variant, the window and the class pair.
#[inline(always)]
fn sources(rule: Rule, shape: u16) -> [(usize, usize, usize); 2] {
    let Shape { windows, classes } = ShapeTable::of(rule).shapes()[usize::from(shape)];
    Stone::BOTH
        .map(|side| (variant(rule, side), windows[side as usize].into(), class_pair(classes, side)))
}
