//! The whole network in floats: the forward pass, and backpropagation.

use super::algebra::{add_outer, add_product, add_scaled, clear, dot, keep_active, transposed};
use super::cells::Cells;
use super::links::LinkLayers;
use super::loss::{Losses, policy_weight};
use super::regions::Regions;
use super::rows::Views;
use super::samples::Sample;
use crate::engine::nnue::Network;
use crate::engine::nnue::layout::Part::*;
use crate::engine::nnue::layout::{Dimensions, OUTPUTS};
use crate::engine::nnue::network::{Matrices, variant};
use crate::engine::nnue::simd::{Kernel, Lanes};

/// Finds the losses of some samples, and adds their gradient if there is a place for it.
/// Samples of one rule share their rows, so it pays to keep them together.
pub(super) struct Pass<'a> {
    /// Its dimensions are padded.
    pub(super) network: &'a Network<f32>,
    pub(super) samples: &'a [Sample],
    /// Only room, which is kept from batch to batch.
    pub(super) trace: &'a mut Trace,
    pub(super) gradient: Option<&'a mut Network<f32>>,
}

impl Kernel for Pass<'_> {
    type Output = Losses;

    #[inline(always)]
    fn run<L: Lanes>(self) -> Losses {
        let Self { network, samples, trace, mut gradient } = self;
        let mut losses = Losses::default();
        let common = layers_transposed(&network.common);
        let heads = network.variants.each_ref().map(layers_transposed);
        for samples in samples.chunk_by(|a, b| a.rule == b.rule) {
            for sample in samples {
                let variant = variant(sample.rule, sample.mover);
                trace.forward(network, sample);
                let by_outputs = losses.add_value(trace.outputs, sample.target);
                let weight = policy_weight(trace.outputs[0], sample.target);
                losses.add_policy(&trace.logits, &sample.choices, weight, &mut trace.by_logits);
                let has_slope = by_outputs != [0.0; OUTPUTS] || !trace.by_logits.is_empty();
                if has_slope && let Some(gradient) = &mut gradient {
                    let head = [&network.variants[variant], &heads[variant]];
                    trace.head_backward(head, sample, by_outputs, &mut gradient.variants[variant]);
                    trace.links_backward(head, sample, &mut gradient.variants[variant]);
                    trace.board_backward([&network.common, &common], sample, &mut gradient.common);
                }
            }
            let of_cells = trace.cells.iter_mut().map(|cells| &mut cells.rows);
            for rows in of_cells.chain(trace.links.iter_mut().map(|links| &mut links.rows)) {
                rows.finish(gradient.as_deref_mut());
            }
        }
        losses
    }
}

/// A slope goes back through a layer as a product with its transpose.
fn layers_transposed(matrices: &Matrices<f32>) -> Matrices<f32> {
    let mut layers = Matrices::zeroed(Dimensions::VERSION_1, &[]);
    for (part, matrix) in matrices.parts().filter(|(part, _)| !matches!(part, Windows | Classes)) {
        layers[part] = transposed(matrix);
    }
    layers
}

/// The signals between the layers of the head, or the slopes by them. Pairs are by view.
#[derive(Default)]
struct Signals {
    pooled: [Vec<f32>; 2],
    regions: [Vec<f32>; 2],
    first: Vec<f32>,
    second: Vec<f32>,
    move_weights: [Vec<f32>; 2],
}

impl Signals {
    #[inline(always)]
    fn clear(&mut self, dimensions: Dimensions) {
        for view in 0..2 {
            clear(&mut self.pooled[view], dimensions.features());
            clear(&mut self.regions[view], dimensions.region_units);
            clear(&mut self.move_weights[view], dimensions.features());
        }
        clear(&mut self.first, dimensions.first);
        clear(&mut self.second, dimensions.second);
    }
}

/// What the forward pass leaves for the backward one.
pub(super) struct Trace {
    dimensions: Dimensions,
    /// For each 32 channels.
    cells: Vec<Cells>,
    /// For each 32 channels, the sum of each block; later its slope.
    sums: Vec<Vec<Views>>,
    regions: Regions,
    links: Option<LinkLayers>,
    signals: Signals,
    slopes: Signals,
    pub(super) outputs: [f32; OUTPUTS],
    /// For each move, if the sample has a target for the policy.
    pub(super) logits: Vec<f32>,
    by_logits: Vec<f32>,
}

impl Trace {
    pub(super) fn new(dimensions: Dimensions) -> Self {
        Self {
            dimensions,
            cells: (0..dimensions.channels).step_by(32).map(Cells::new).collect(),
            sums: vec![Vec::new(); dimensions.channels / 32],
            regions: Regions::default(),
            links: (dimensions.link_layers > 0)
                .then(|| LinkLayers::new(dimensions.channels, dimensions.link_layers)),
            signals: Signals::default(),
            slopes: Signals::default(),
            outputs: [0.0; _],
            logits: Vec::new(),
            by_logits: Vec::new(),
        }
    }

    #[inline(always)]
    fn forward(&mut self, network: &Network<f32>, sample: &Sample) {
        self.signals.clear(self.dimensions);
        let Signals { pooled, regions, first, second, .. } = &mut self.signals;
        let blocks = self.regions.lay_out(sample, self.dimensions.block_side);
        for (place, (cells, sums)) in self.cells.iter_mut().zip(&mut self.sums).enumerate() {
            clear(sums, blocks);
            cells.forward(network, sample, &self.regions.blocks, sums);
            let mut total = Views::ZERO;
            for sum in &*sums {
                total.add(1.0, sum);
            }
            total.write(pooled, 32 * place);
        }
        if let Some(links) = &mut self.links {
            links.forward(network, sample).write(pooled, self.dimensions.channels);
        }
        self.regions.forward(&network.common, &self.sums, regions);

        let head = &network.variants[variant(sample.rule, sample.mover)];
        first.copy_from_slice(&head[FirstBias][0]);
        for row in sample.context {
            add_scaled(first, 1.0, &head[Contexts][row]);
        }
        for view in 0..2 {
            add_product::<32>(
                first,
                &pooled[view],
                &head[sample.by_colour(FirstOwn, FirstEnemy)[view]],
            );
            let of_regions = sample.by_colour(FirstOwnRegions, FirstEnemyRegions)[view];
            add_product::<32>(first, &regions[view], &head[of_regions]);
        }
        first.iter_mut().for_each(|unit| *unit = unit.max(0.0));
        second.copy_from_slice(&head[SecondBias][0]);
        add_product::<32>(second, first, &head[Second]);
        second.iter_mut().for_each(|unit| *unit = unit.max(0.0));
        for (place, output) in self.outputs.iter_mut().enumerate() {
            *output = dot(&head[Outputs][place], second) + head[OutputBias][place][0];
        }
        self.logits.clear();
        if !sample.choices.is_empty() {
            self.policy_forward(head, sample);
        }
    }

    #[inline(always)]
    fn policy_forward(&mut self, head: &Matrices<f32>, sample: &Sample) {
        let Signals { first, move_weights, .. } = &mut self.signals;
        for (view, weights) in move_weights.iter_mut().enumerate() {
            weights
                .copy_from_slice(&head[sample.by_colour(PolicyOwnBias, PolicyEnemyBias)[view]][0]);
            add_product::<32>(
                weights,
                first,
                &head[sample.by_colour(PolicyOwn, PolicyEnemy)[view]],
            );
        }
        self.logits.extend(sample.inputs[..sample.moves].iter().map(|input| {
            let [last, previous] = input.offsets.map(usize::from);
            head[Offsets][0][last] + head[Offsets][1][previous]
        }));
        for (place, cells) in self.cells.iter().enumerate() {
            let weights = Views::of([&move_weights[0], &move_weights[1]], 32 * place);
            for (logit, clamped) in self.logits.iter_mut().zip(&cells.clamped) {
                *logit += dot(&weights.0, &clamped.squared().0);
            }
        }
        if let Some(links) = &self.links {
            let weights = Views::of([&move_weights[0], &move_weights[1]], self.dimensions.channels);
            for (&(input, side), features) in sample.forcing.iter().zip(links.features()) {
                if let Some(logit) = self.logits.get_mut(usize::from(input)) {
                    *logit += dot(weights.view(side as usize), features);
                }
            }
        }
    }

    /// Adds the head's gradient, and finds the slopes by its inputs.
    #[inline(always)]
    fn head_backward(
        &mut self,
        [head, transposed]: [&Matrices<f32>; 2],
        sample: &Sample,
        by_outputs: [f32; OUTPUTS],
        gradient: &mut Matrices<f32>,
    ) {
        self.slopes.clear(self.dimensions);
        if !self.by_logits.is_empty() {
            self.policy_backward(transposed, sample, gradient);
        }
        let (signals, by) = (&self.signals, &mut self.slopes);
        for (place, slope) in by_outputs.into_iter().enumerate() {
            add_scaled(&mut gradient[Outputs][place], slope, &signals.second);
            gradient[OutputBias][place][0] += slope;
            add_scaled(&mut by.second, slope, &head[Outputs][place]);
        }
        keep_active(&mut by.second, &signals.second);
        add_scaled(&mut gradient[SecondBias][0], 1.0, &by.second);
        add_outer::<32>(&mut gradient[Second], &signals.first, &by.second);
        add_product::<32>(&mut by.first, &by.second, &transposed[Second]);
        keep_active(&mut by.first, &signals.first);
        add_scaled(&mut gradient[FirstBias][0], 1.0, &by.first);
        for row in sample.context {
            add_scaled(&mut gradient[Contexts][row], 1.0, &by.first);
        }
        for view in 0..2 {
            let part = sample.by_colour(FirstOwn, FirstEnemy)[view];
            add_outer::<32>(&mut gradient[part], &signals.pooled[view], &by.first);
            add_product::<32>(&mut by.pooled[view], &by.first, &transposed[part]);
            let part = sample.by_colour(FirstOwnRegions, FirstEnemyRegions)[view];
            add_outer::<32>(&mut gradient[part], &signals.regions[view], &by.first);
            add_product::<16>(&mut by.regions[view], &by.first, &transposed[part]);
        }
    }

    #[inline(always)]
    fn policy_backward(
        &mut self,
        transposed: &Matrices<f32>,
        sample: &Sample,
        gradient: &mut Matrices<f32>,
    ) {
        for (input, slope) in sample.inputs.iter().zip(&self.by_logits) {
            for (earlier, offset) in input.offsets.into_iter().enumerate() {
                gradient[Offsets][earlier][usize::from(offset)] += slope;
            }
        }
        for (place, cells) in self.cells.iter().enumerate() {
            let mut by_weights = Views::ZERO;
            for (&slope, clamped) in self.by_logits.iter().zip(&cells.clamped) {
                by_weights.add(slope, &clamped.squared());
            }
            by_weights.write(&mut self.slopes.move_weights, 32 * place);
        }
        if let Some(links) = &self.links {
            let mut by_weights = Views::ZERO;
            for (&(input, side), features) in sample.forcing.iter().zip(links.features()) {
                if let Some(&slope) = self.by_logits.get(usize::from(input)) {
                    by_weights.add_to_view(side as usize, slope, features);
                }
            }
            by_weights.write(&mut self.slopes.move_weights, self.dimensions.channels);
        }
        for (view, slopes) in self.slopes.move_weights.iter().enumerate() {
            let bias = sample.by_colour(PolicyOwnBias, PolicyEnemyBias)[view];
            add_scaled(&mut gradient[bias][0], 1.0, slopes);
            let part = sample.by_colour(PolicyOwn, PolicyEnemy)[view];
            add_outer::<32>(&mut gradient[part], &self.signals.first, slopes);
            add_product::<32>(&mut self.slopes.first, slopes, &transposed[part]);
        }
    }

    /// Takes the slopes by the head's inputs back through the regions and the cells.
    #[inline(always)]
    fn board_backward(
        &mut self,
        common: [&Matrices<f32>; 2],
        sample: &Sample,
        gradient: &mut Matrices<f32>,
    ) {
        let ([black, white], [for_black, for_white]) =
            (&self.slopes.pooled, &self.signals.move_weights);
        for (place, by_sums) in self.sums.iter_mut().enumerate() {
            by_sums.fill(Views::of([black, white], 32 * place));
        }
        if self.dimensions.region_units > 0 {
            self.regions.backward(common, &self.slopes.regions, gradient, &mut self.sums);
        }
        for (place, (cells, by_sums)) in self.cells.iter_mut().zip(&self.sums).enumerate() {
            let weights = Views::of([for_black, for_white], 32 * place);
            cells.backward(sample, &self.regions.blocks, by_sums, &self.by_logits, &weights);
        }
    }

    /// Takes the same slopes back through the link layers.
    #[inline(always)]
    fn links_backward(
        &mut self,
        head: [&Matrices<f32>; 2],
        sample: &Sample,
        gradient: &mut Matrices<f32>,
    ) {
        if let Some(links) = &mut self.links {
            let [by_total, weights] = [&self.slopes.pooled, &self.signals.move_weights]
                .map(|[black, white]| Views::of([black, white], self.dimensions.channels));
            links.backward(head, sample, (&by_total, &self.by_logits, &weights), gradient);
        }
    }
}
