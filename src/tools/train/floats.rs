//! The network in floats, as the trainer sees it, and its export to integers.

use bytemuck::{Pod, Zeroable};

use crate::engine::nnue::network::{
    BIAS_ONE, CHANNELS, CLASS_PAIRS, FEATURES, HIDDEN, Layer, Network, OFFSETS, ROW_ONE,
    SIGNAL_ONE, VARIANTS, WEIGHT_ONE,
};
use crate::engine::patterns::NarrowWindow;

/// These factors bring the sum over the board, and a move's logit, to a size that learns well.
/// The export folds them into the weights.
pub(super) const POOL_GAIN: f32 = 0.2;
pub(super) const POLICY_GAIN: f32 = 2.0;

pub(super) type Row = [f32; CHANNELS];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Head {
    /// Each layer has a row of weights for every input, and then one of biases.
    pub(super) first: [[f32; HIDDEN]; FEATURES + 1],
    pub(super) second: [[f32; HIDDEN]; HIDDEN + 1],
    pub(super) policy: [[f32; FEATURES]; HIDDEN + 1],
    pub(super) nearness: [[f32; OFFSETS]; 2],
    /// For the value, and for its doubt.
    pub(super) outputs: [[f32; HIDDEN]; 2],
    /// Only two are used; the rest keeps the rows on cache lines.
    pub(super) output_biases: [f32; 16],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Variant {
    pub(super) classes: [Row; CLASS_PAIRS],
    pub(super) head: Head,
}

/// The weights of a [`Network`], or a gradient for them.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct FloatNetwork {
    pub(super) windows: [Row; NarrowWindow::COUNT],
    pub(super) variants: [Variant; VARIANTS],
}

pub(super) fn floats<T: Pod>(weights: &T) -> &[f32] {
    bytemuck::cast_slice(std::slice::from_ref(weights))
}

pub(super) fn floats_mut<T: Pod>(weights: &mut T) -> &mut [f32] {
    bytemuck::cast_slice_mut(std::slice::from_mut(weights))
}

/// `sums += factor * terms`.
#[inline(always)]
pub(super) fn add_scaled(sums: &mut [f32], factor: f32, terms: &[f32]) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += factor * term;
    }
}

impl FloatNetwork {
    pub(super) fn export(&self, trained: u32) -> Box<Network> {
        let (mut copy, mut network) = (bytemuck::zeroed_box::<Self>(), Network::zeroed());
        floats_mut(&mut *copy).copy_from_slice(floats(self));
        network.trained = trained;
        copy.pair_with(&mut network, |float, integer, one| match integer {
            Integer::Narrow(integer) => *integer = (*float * one).round() as i16,
            Integer::Wide(integer) => *integer = (*float * one).round() as i32,
        });
        network
    }

    pub(super) fn import(network: &mut Network) -> Box<Self> {
        let mut floats = bytemuck::zeroed_box::<Self>();
        floats.pair_with(network, |float, integer, one| match integer {
            Integer::Narrow(integer) => *float = f32::from(*integer) / one,
            Integer::Wide(integer) => *float = *integer as f32 / one,
        });
        floats
    }

    /// Calls `visit` with each weight, its integer twin, and the integer that stands for 1.
    fn pair_with(&mut self, network: &mut Network, visit: Visit) {
        let lists = |floats: &mut [f32], integers: &mut [i16], one: i32| {
            floats
                .iter_mut()
                .zip(integers)
                .for_each(|(f, i)| visit(f, Integer::Narrow(i), one as f32));
        };
        lists(self.windows.as_flattened_mut(), network.windows.as_flattened_mut(), ROW_ONE.into());
        for (ours, theirs) in self.variants.iter_mut().zip(&mut network.variants) {
            lists(
                ours.classes.as_flattened_mut(),
                theirs.classes.as_flattened_mut(),
                ROW_ONE.into(),
            );
            let (ours, theirs) = (&mut ours.head, &mut theirs.head);
            pair_layers(&mut ours.first, &mut theirs.first, [POOL_GAIN, 1.0], visit);
            pair_layers(&mut ours.second, &mut theirs.second, [1.0, 1.0], visit);
            pair_layers(&mut ours.policy, &mut theirs.policy, [POLICY_GAIN, POLICY_GAIN], visit);
            lists(ours.nearness.as_flattened_mut(), theirs.nearness.as_flattened_mut(), SIGNAL_ONE);
            let outputs = ours.outputs.iter_mut().zip(&mut ours.output_biases);
            for ((weights, bias), theirs) in outputs.zip(&mut theirs.outputs) {
                lists(weights, &mut theirs.weights, WEIGHT_ONE);
                visit(bias, Integer::Wide(&mut theirs.bias), BIAS_ONE as f32);
            }
        }
    }
}

enum Integer<'a> {
    Narrow(&'a mut i16),
    Wide(&'a mut i32),
}

type Visit = fn(&mut f32, Integer, f32);

fn pair_layers<const PAIRS: usize, const BLOCKS: usize, const OUT: usize>(
    rows: &mut [[f32; OUT]],
    layer: &mut Layer<PAIRS, BLOCKS>,
    [weight_gain, bias_gain]: [f32; 2],
    visit: Visit,
) {
    let (weights, biases) = rows.split_at_mut(2 * PAIRS);
    for (input, row) in weights.iter_mut().enumerate() {
        for (output, weight) in row.iter_mut().enumerate() {
            visit(
                weight,
                Integer::Narrow(layer.weight_mut(input, output)),
                weight_gain * WEIGHT_ONE as f32,
            );
        }
    }
    for (output, bias) in biases[0].iter_mut().enumerate() {
        visit(bias, Integer::Wide(layer.bias_mut(output)), bias_gain * BIAS_ONE as f32);
    }
}
