//! The link layers in floats: from the forcing moves' rows to their features.

use super::algebra::{clamped, clear, plus_scaled, squared, through_square};
use super::rows::{Channels, Rows, Views};
use super::samples::Sample;
use crate::engine::nnue::Network;
use crate::engine::nnue::layout::{LINK_CHANNELS, MESSAGE_UNITS, Part};
use crate::engine::nnue::network::{Matrices, Matrix, variant};
use crate::engine::patterns::Link;

type Units = [f32; MESSAGE_UNITS];

/// The states before a layer or after the last, for the backward pass. Each list has an item for
/// each forcing move.
#[derive(Clone, Default)]
struct Stage {
    clamped: Vec<Channels>,
    /// Their squares.
    features: Vec<Channels>,
    messages: Vec<Channels>,
}

pub(super) struct LinkLayers {
    pub(super) rows: Rows,
    used: Vec<[u16; 4]>,
    layers: Vec<Stage>,
    last: Stage,
    /// The states, and in the backward pass their slopes.
    states: Vec<Channels>,
    by_messages: Vec<Channels>,
    by_units: Vec<Units>,
}

impl LinkLayers {
    /// `first` is the first of the forcing moves' channels.
    pub(super) fn new(first: usize, layers: usize) -> Self {
        Self {
            rows: Rows::new(first),
            used: Vec::new(),
            layers: vec![Stage::default(); layers],
            last: Stage::default(),
            states: Vec::new(),
            by_messages: Vec::new(),
            by_units: Vec::new(),
        }
    }

    /// Each forcing move's, after the forward pass.
    #[inline(always)]
    pub(super) fn features(&self) -> &[Channels] {
        &self.last.features
    }

    /// Returns the sum of each side's features.
    #[inline(always)]
    pub(super) fn forward(&mut self, network: &Network<f32>, sample: &Sample) -> Views {
        let head = &network.variants[variant(sample.rule, sample.mover)];
        self.used.clear();
        self.states.clear();
        for &(input, side) in &sample.forcing {
            let shapes = &sample.inputs[usize::from(input)].shapes;
            let places = self.rows.places(network, sample.rule, shapes);
            self.used.push(places);
            self.states.push(self.rows.view_sum(places, side as usize));
        }
        for (number, layer) in self.layers.iter_mut().enumerate() {
            layer.take_in(&self.states);
            for (features, message) in layer.features.iter().zip(&mut layer.messages) {
                *message = match number.checked_sub(1) {
                    None => halves_exchanged(features),
                    Some(place) => {
                        bytemuck::cast([product(features, &head[Part::Messages], place); 2])
                    }
                };
            }
            for_each_message(
                sample,
                #[inline(always)]
                |from, to, kind| {
                    let weights = head[Part::Links][kind].as_chunks().0[number];
                    add_products(&mut self.states[to], layer.messages[from], weights);
                },
            );
        }
        self.last.take_in(&self.states);
        let mut total = Views::ZERO;
        for (&(_, side), features) in sample.forcing.iter().zip(self.features()) {
            total.add_to_view(side as usize, 1.0, features);
        }
        total
    }

    /// Passes on the slopes by the features' sums, and by the moves' logits, whose weights these are.
    #[inline(always)]
    pub(super) fn backward(
        &mut self,
        [head, transposed]: [&Matrices<f32>; 2],
        sample: &Sample,
        (by_total, by_logits, weights): (&Views, &[f32], &Views),
        gradient: &mut Matrices<f32>,
    ) {
        let Self { states: by_states, by_messages, by_units, .. } = self;
        for (end, &(input, side)) in sample.forcing.iter().enumerate() {
            let by_logit = by_logits.get(usize::from(input)).copied().unwrap_or(0.0);
            let view = side as usize;
            let slope = plus_scaled(*by_total.view(view), by_logit, weights.view(view));
            by_states[end] = through_square(slope, &self.last.clamped[end]);
        }
        for (number, layer) in self.layers.iter().enumerate().rev() {
            clear(by_messages, by_states.len());
            let by_weights = &mut gradient[Part::Links];
            for_each_message(
                sample,
                #[inline(always)]
                |from, to, kind| {
                    let weights = head[Part::Links][kind].as_chunks().0[number];
                    let by_weights = &mut by_weights[kind].as_chunks_mut().0[number];
                    add_products(by_weights, by_states[to], layer.messages[from]);
                    add_products(&mut by_messages[from], by_states[to], weights);
                },
            );
            by_units.clear();
            for (end, by_message) in by_messages.iter().enumerate() {
                let by_features = match number.checked_sub(1) {
                    None => halves_exchanged(by_message),
                    Some(place) => {
                        let [low, high]: [Units; 2] = bytemuck::cast(*by_message);
                        by_units.push(plus_scaled(low, 1.0, &high));
                        back_through(&transposed[Part::Messages], place, &by_units[end])
                    }
                };
                let slope = through_square(by_features, &layer.clamped[end]);
                by_states[end] = plus_scaled(by_states[end], 1.0, &slope);
            }
            if let Some(place) = number.checked_sub(1) {
                add_outers(&mut gradient[Part::Messages], place, &layer.features, by_units);
            }
        }
        for (end, &(_, side)) in sample.forcing.iter().enumerate() {
            self.rows.add_view_slope(self.used[end], side as usize, by_states[end]);
        }
    }
}

impl Stage {
    #[inline(always)]
    fn take_in(&mut self, states: &[Channels]) {
        for list in [&mut self.clamped, &mut self.features, &mut self.messages] {
            list.resize(states.len(), Channels::default());
        }
        for (end, &state) in states.iter().enumerate() {
            self.clamped[end] = clamped(state);
            self.features[end] = squared(self.clamped[end]);
        }
    }
}

/// Calls `send` with the sender, the receiver and the kind of link.
#[inline(always)]
fn for_each_message(sample: &Sample, mut send: impl FnMut(usize, usize, usize)) {
    for (end, &(_, side)) in sample.forcing.iter().enumerate() {
        send(end, end, Link::to_itself(side, sample.mover).into());
    }
    for &Link { ends: [a, b], kinds: [to_a, to_b] } in &sample.links {
        send(b.into(), a.into(), to_a.into());
        send(a.into(), b.into(), to_b.into());
    }
}

/// It is its own transpose.
#[inline(always)]
fn halves_exchanged(channels: &Channels) -> Channels {
    let [low, high]: [Units; 2] = bytemuck::cast(*channels);
    bytemuck::cast([high, low])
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

/// Adds the gradient of [`product`] for all forcing moves.
#[inline(always)]
fn add_outers(gradient: &mut Matrix<f32>, place: usize, features: &[Channels], slopes: &[Units]) {
    for first in (0..LINK_CHANNELS).step_by(4) {
        let mut sums = [Units::default(); 4];
        for (features, slope) in features.iter().zip(slopes) {
            for (sum, &factor) in sums.iter_mut().zip(&features[first..first + 4]) {
                *sum = plus_scaled(*sum, factor, slope);
            }
            // Otherwise the compiler gathers across the moves.
            std::hint::black_box(());
        }
        for (channel, sum) in (first..).zip(&sums) {
            let row = &mut gradient[channel].as_chunks_mut().0[place];
            *row = plus_scaled(*row, 1.0, sum);
        }
    }
}
