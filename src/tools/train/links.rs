//! The link layers in floats: from the forcing cells' rows to their features.

use super::algebra::{clear, plus_scaled};
use super::rows::{Rows, Views};
use super::samples::Sample;
use crate::engine::nnue::Network;
use crate::engine::nnue::layout::{LINK_CHANNELS, MESSAGE_UNITS, Part};
use crate::engine::nnue::network::{Matrices, Matrix, variant};
use crate::engine::patterns::Link;

type Channels = [f32; LINK_CHANNELS];
type Units = [f32; MESSAGE_UNITS];

/// What one layer leaves for the backward pass. Each list has an item for each forcing cell.
#[derive(Clone, Default)]
struct Layer {
    /// The clamped states that go in, and their squares.
    clamped: Vec<Views>,
    features: Vec<Views>,
    messages: Vec<Views>,
}

pub(super) struct LinkLayers {
    pub(super) rows: Rows,
    used: Vec<[u16; 4]>,
    layers: Vec<Layer>,
    /// The states, and in the backward pass their slopes.
    states: Vec<Views>,
    /// The clamped states after the last layer, whose squares are the features.
    pub(super) clamped: Vec<Views>,
    by_messages: Vec<Views>,
    /// The slopes by each view's units.
    by_units: Vec<[Units; 2]>,
}

impl LinkLayers {
    /// `first` is the first of the forcing cells' channels.
    pub(super) fn new(first: usize, layers: usize) -> Self {
        Self {
            rows: Rows::new(first),
            used: Vec::new(),
            layers: vec![Layer::default(); layers],
            states: Vec::new(),
            clamped: Vec::new(),
            by_messages: Vec::new(),
            by_units: Vec::new(),
        }
    }

    /// Returns the sum of the features.
    #[inline(always)]
    pub(super) fn forward(&mut self, network: &Network<f32>, sample: &Sample) -> Views {
        let head = &network.variants[variant(sample.rule, sample.mover)];
        self.used.clear();
        self.states.clear();
        for &input in &sample.forcing {
            let shapes = &sample.inputs[usize::from(input)].shapes;
            let places = self.rows.places(network, sample.rule, shapes);
            self.used.push(places);
            self.states.push(self.rows.sum(places));
        }
        for (number, layer) in self.layers.iter_mut().enumerate() {
            layer.take_in(&self.states);
            for (features, message) in layer.features.iter().zip(&mut layer.messages) {
                *message = match number.checked_sub(1) {
                    None => halves_exchanged(features),
                    Some(place) => {
                        let [of_black, of_white] = projections(sample);
                        let black = product(features.view(0), &head[of_black], place);
                        let white = product(features.view(1), &head[of_white], place);
                        bytemuck::cast([black, white, white, black])
                    }
                };
            }
            let (states, messages) = (by_end_mut(&mut self.states), by_end(&layer.messages));
            let weights = |kind: usize| &head[Part::Links][kind].as_chunks().0[number];
            for (end, (state, message)) in states.iter_mut().zip(messages).enumerate() {
                add_products(state, *message, *weights(Link::to_itself(end % 2, sample.mover)));
            }
            for link in &sample.links {
                let ([a, b], weights) = (ends(link), *weights(link.kind.into()));
                add_products(&mut states[a], messages[b], weights);
                add_products(&mut states[b], messages[a], weights);
            }
        }
        self.clamped.resize(self.states.len(), Views::ZERO);
        let mut total = Views::ZERO;
        for (clamped, state) in self.clamped.iter_mut().zip(&self.states) {
            *clamped = state.clamped();
            total.add(1.0, &clamped.squared());
        }
        total
    }

    /// Passes on the slopes by the features' sum, and by the moves' logits, whose weights these are.
    #[inline(always)]
    pub(super) fn backward(
        &mut self,
        [head, transposed]: [&Matrices<f32>; 2],
        sample: &Sample,
        (by_total, by_logits, weights): (&Views, &[f32], &Views),
        gradient: &mut Matrices<f32>,
    ) {
        let Self { states: by_states, by_messages, by_units, .. } = self;
        for (cell, &input) in sample.forcing.iter().enumerate() {
            let mut slope = *by_total;
            slope.add(by_logits.get(usize::from(input)).copied().unwrap_or(0.0), weights);
            by_states[cell] = slope.through_square(&self.clamped[cell]);
        }
        for (number, layer) in self.layers.iter().enumerate().rev() {
            clear(by_messages, by_states.len());
            let mut slopes = LinkSlopes {
                number,
                weights: &head[Part::Links],
                messages: by_end(&layer.messages),
                by_states: by_end(by_states),
                by_weights: &mut gradient[Part::Links],
                by_messages: by_end_mut(by_messages),
            };
            for end in 0..2 * by_states.len() {
                slopes.add(Link::to_itself(end % 2, sample.mover), end, end);
            }
            for link in &sample.links {
                let [a, b] = ends(link);
                slopes.add(link.kind.into(), a, b);
                slopes.add(link.kind.into(), b, a);
            }
            let Some(place) = number.checked_sub(1) else {
                for (cell, by_message) in by_messages.iter().enumerate() {
                    let slope = halves_exchanged(by_message).through_square(&layer.clamped[cell]);
                    by_states[cell].add(1.0, &slope);
                }
                continue;
            };
            clear(by_units, by_states.len());
            let [of_black, of_white] = projections(sample);
            for (cell, by_message) in by_messages.iter().enumerate() {
                let [a, b, c, d]: [Units; 4] = bytemuck::cast(*by_message);
                by_units[cell] = [plus_scaled(a, 1.0, &d), plus_scaled(b, 1.0, &c)];
                let by_features: Views = bytemuck::cast([
                    back_through(&transposed[of_black], place, &by_units[cell][0]),
                    back_through(&transposed[of_white], place, &by_units[cell][1]),
                ]);
                by_states[cell].add(1.0, &by_features.through_square(&layer.clamped[cell]));
            }
            for (view, part) in [of_black, of_white].into_iter().enumerate() {
                add_outers(&mut gradient[part], place, view, &layer.features, by_units);
            }
        }
        for (&places, slope) in self.used.iter().zip(&*by_states) {
            self.rows.add_slope(places, slope);
        }
    }
}

impl Layer {
    #[inline(always)]
    fn take_in(&mut self, states: &[Views]) {
        for list in [&mut self.clamped, &mut self.features, &mut self.messages] {
            list.resize(states.len(), Views::ZERO);
        }
        for (cell, state) in states.iter().enumerate() {
            self.clamped[cell] = state.clamped();
            self.features[cell] = self.clamped[cell].squared();
        }
    }
}

/// The backward pass over one layer's links.
struct LinkSlopes<'a> {
    number: usize,
    weights: &'a Matrix<f32>,
    messages: &'a [Channels],
    by_states: &'a [Channels],
    by_weights: &'a mut Matrix<f32>,
    by_messages: &'a mut [Channels],
}

impl LinkSlopes<'_> {
    #[inline(always)]
    fn add(&mut self, kind: usize, from: usize, to: usize) {
        let (slope, weights) = (self.by_states[to], self.weights[kind].as_chunks().0[self.number]);
        let by_weights = &mut self.by_weights[kind].as_chunks_mut().0[self.number];
        add_products(by_weights, slope, self.messages[from]);
        add_products(&mut self.by_messages[from], slope, weights);
    }
}

#[inline(always)]
fn ends(link: &Link) -> [usize; 2] {
    [link.ends[0].into(), link.ends[1].into()]
}

/// The cells' views, as a link's ends count them.
#[inline(always)]
fn by_end(cells: &[Views]) -> &[Channels] {
    bytemuck::cast_slice(cells)
}

#[inline(always)]
fn by_end_mut(cells: &mut [Views]) -> &mut [Channels] {
    bytemuck::cast_slice_mut(cells)
}

#[inline(always)]
fn projections(sample: &Sample) -> [Part; 2] {
    sample.by_colour(Part::MessageOwn, Part::MessageEnemy)
}

/// It is its own transpose.
#[inline(always)]
fn halves_exchanged(views: &Views) -> Views {
    let [a, b, c, d]: [Units; 4] = bytemuck::cast(*views);
    bytemuck::cast([b, a, d, c])
}

#[inline(always)]
fn add_products(sums: &mut Channels, a: Channels, b: Channels) {
    for lane in 0..LINK_CHANNELS {
        sums[lane] += a[lane] * b[lane];
    }
}

/// The features times the 16 columns at this place.
#[inline(always)]
fn product(features: &Channels, matrix: &Matrix<f32>, place: usize) -> Units {
    let (rows, width) = (&matrix.values.as_chunks().0[place..], matrix.columns / MESSAGE_UNITS);
    // Two sums halve the chain of additions that wait for each other.
    let [mut even, mut odd] = [Units::default(); 2];
    for channel in (0..LINK_CHANNELS).step_by(2) {
        even = plus_scaled(even, features[channel], &rows[channel * width]);
        odd = plus_scaled(odd, features[channel + 1], &rows[(channel + 1) * width]);
    }
    plus_scaled(even, 1.0, &odd)
}

/// The slopes by the features of [`product`], from those by its units.
#[inline(always)]
fn back_through(transposed: &Matrix<f32>, place: usize, slopes: &Units) -> Channels {
    let rows = &transposed.values.as_chunks().0[place * MESSAGE_UNITS..][..MESSAGE_UNITS];
    let mut sums = Channels::default();
    for (row, &slope) in rows.iter().zip(slopes) {
        sums = plus_scaled(sums, slope, row);
    }
    sums
}

/// Adds the gradient of [`product`] in one view of all cells.
#[inline(always)]
fn add_outers(
    gradient: &mut Matrix<f32>,
    place: usize,
    view: usize,
    features: &[Views],
    slopes: &[[Units; 2]],
) {
    for first in (0..LINK_CHANNELS).step_by(4) {
        let mut sums = [Units::default(); 4];
        for (features, slope) in features.iter().zip(slopes) {
            for (sum, &factor) in sums.iter_mut().zip(&features.view(view)[first..first + 4]) {
                *sum = plus_scaled(*sum, factor, &slope[view]);
            }
            // Otherwise the compiler gathers across the cells.
            std::hint::black_box(());
        }
        for (channel, sum) in (first..).zip(&sums) {
            let row = &mut gradient[channel].as_chunks_mut().0[place];
            *row = plus_scaled(*row, 1.0, sum);
        }
    }
}
