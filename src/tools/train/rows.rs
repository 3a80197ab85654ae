//! The rows of the network in floats, for 32 channels, and their slopes.

use bytemuck::{Pod, Zeroable};

use super::algebra::{clamped, plus_scaled, squared, through_square};
use super::samples::Shapes;
use crate::engine::nnue::Network;
use crate::engine::nnue::layout::Part;
use crate::engine::nnue::network::{class_pair, variant};
use crate::engine::patterns::{Shape, ShapeTable};
use crate::game::{Rule, Stone};

pub(super) type Channels = [f32; 32];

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

    /// The inverse of [`Views::of`].
    #[inline(always)]
    pub(super) fn write(&self, lists: &mut [Vec<f32>; 2], first: usize) {
        for (view, list) in lists.iter_mut().enumerate() {
            list[first..][..32].copy_from_slice(self.view(view));
        }
    }

    #[inline(always)]
    pub(super) fn view(&self, view: usize) -> &Channels {
        &self.0.as_chunks().0[view]
    }

    #[inline(always)]
    pub(super) fn add_to_view(&mut self, view: usize, factor: f32, term: &Channels) {
        let sum = &mut self.0.as_chunks_mut().0[view];
        *sum = plus_scaled(*sum, factor, term);
    }

    #[inline(always)]
    pub(super) fn clamped(self) -> Self {
        Self(clamped(self.0))
    }

    #[inline(always)]
    pub(super) fn squared(self) -> Self {
        Self(squared(self.0))
    }

    #[inline(always)]
    pub(super) fn through_square(self, clamped: &Self) -> Self {
        Self(through_square(self.0, &clamped.0))
    }

    #[inline(always)]
    pub(super) fn add(&mut self, factor: f32, term: &Self) {
        self.0 = plus_scaled(self.0, factor, &term.0);
    }
}

/// The rows that the samples of one rule in a batch use, each summed once from its two sources.
pub(super) struct Rows {
    /// The first of the 32 channels.
    first: usize,
    rule: Rule,
    /// For each shape, one more than its place in the lists below, or 0.
    places: Box<[u16; 1 << u16::BITS]>,
    shapes: Vec<u16>,
    rows: Vec<Views>,
    slopes: Vec<Views>,
}

impl Rows {
    pub(super) fn new(first: usize) -> Self {
        let (rule, places) = (Rule::default(), bytemuck::zeroed_box());
        Self { first, rule, places, shapes: Vec::new(), rows: Vec::new(), slopes: Vec::new() }
    }

    /// The places of a cell's rows.
    #[inline(always)]
    pub(super) fn places(
        &mut self,
        network: &Network<f32>,
        rule: Rule,
        shapes: &Shapes,
    ) -> [u16; 4] {
        let mut places = [0; 4];
        for (place, &shape) in places.iter_mut().zip(shapes) {
            *place = match self.places[usize::from(shape)] {
                0 => self.add_row(network, rule, shape),
                known => known - 1,
            };
        }
        places
    }

    #[inline(always)]
    pub(super) fn sum(&self, places: [u16; 4]) -> Views {
        let mut sum = self.rows[usize::from(places[0])];
        for &place in &places[1..] {
            sum.add(1.0, &self.rows[usize::from(place)]);
        }
        sum
    }

    #[inline(always)]
    pub(super) fn add_slope(&mut self, places: [u16; 4], slope: &Views) {
        let slope = *slope;
        for place in places {
            self.slopes[usize::from(place)].add(1.0, &slope);
        }
    }

    /// [`Rows::sum`] in one view.
    #[inline(always)]
    pub(super) fn view_sum(&self, places: [u16; 4], view: usize) -> Channels {
        let mut sum = *self.rows[usize::from(places[0])].view(view);
        for &place in &places[1..] {
            sum = plus_scaled(sum, 1.0, self.rows[usize::from(place)].view(view));
        }
        sum
    }

    #[inline(always)]
    pub(super) fn add_view_slope(&mut self, places: [u16; 4], view: usize, slope: Channels) {
        for place in places {
            self.slopes[usize::from(place)].add_to_view(view, 1.0, &slope);
        }
    }

    /// Returns the new row's place.
    #[cold]
    fn add_row(&mut self, network: &Network<f32>, rule: Rule, shape: u16) -> u16 {
        self.rule = rule;
        let [black, white] = sources(self.rule, shape);
        let window = |(_, window, _)| &network.common[Part::Windows][window];
        let classes =
            |(variant, _, pair): (usize, _, _)| &network.variants[variant][Part::Classes][pair];
        let mut row = Views::of([window(black), window(white)], self.first);
        row.add(1.0, &Views::of([classes(black), classes(white)], self.first));
        self.shapes.push(shape);
        self.rows.push(row);
        self.slopes.push(Views::ZERO);
        self.places[usize::from(shape)] = self.shapes.len() as u16;
        self.shapes.len() as u16 - 1
    }

    /// Passes the rows' slopes on to their sources, and forgets the rows.
    #[inline(always)]
    pub(super) fn finish(&mut self, mut gradient: Option<&mut Network<f32>>) {
        for (shape, slopes) in self.shapes.drain(..).zip(self.slopes.drain(..)) {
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
