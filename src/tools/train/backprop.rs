//! The loss of a sample, and its gradient.

use std::hint::black_box;

use super::floats::{FloatNetwork, Head, POLICY_GAIN, POOL_GAIN, add_scaled};
use super::rows::{BatchRows, Features};
use super::samples::{Sample, sigmoid};
use crate::engine::nnue::network::{FEATURES, HIDDEN, variant};
use crate::engine::nnue::simd::{Kernel, Lanes};

/// The weight of the policy's cross-entropy beside the value's.
pub(super) const POLICY_WEIGHT: f32 = 0.15;
/// The weight of the doubt's squared error.
pub(super) const DOUBT_WEIGHT: f32 = 0.02;
/// Beyond this logit a game is as good as decided, and errors no longer count towards the doubt.
const DECISIVE: f32 = 5.0;

/// Sums over some samples.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Losses {
    pub(super) samples: f64,
    /// The cross-entropy, less that of a perfect prediction.
    pub(super) value: f64,
    pub(super) doubt: f64,
    pub(super) choices: f64,
    pub(super) policy: f64,
    pub(super) best_moves_found: f64,
}

impl Losses {
    pub(super) fn add(&mut self, other: Self) {
        self.samples += other.samples;
        self.value += other.value;
        self.doubt += other.doubt;
        self.choices += other.choices;
        self.policy += other.policy;
        self.best_moves_found += other.best_moves_found;
    }
}

/// Finds the losses of some samples, and adds their gradient if there is a place for it.
pub(super) struct Pass<'a> {
    pub(super) network: &'a FloatNetwork,
    pub(super) samples: &'a [Sample],
    /// Only room, which is kept from batch to batch.
    pub(super) trace: &'a mut Trace,
    pub(super) gradient: Option<&'a mut FloatNetwork>,
}

impl Kernel for Pass<'_> {
    type Output = Losses;

    #[inline(always)]
    fn run<L: Lanes>(mut self) -> Losses {
        let (mut losses, trace) = (Losses::default(), self.trace);
        for sample in self.samples {
            trace.forward(self.network, sample);
            losses.add(trace.losses(sample));
            if let Some(gradient) = &mut self.gradient {
                trace.backward(self.network, sample, gradient);
            }
        }
        trace.rows.finish(self.gradient);
        losses
    }
}

/// What the forward pass leaves for the backward one.
pub(super) struct Trace {
    rows: BatchRows,
    places: Vec<[u32; 4]>,
    /// Each input's row sums, clamped but not yet squared.
    clamped: Vec<Features>,
    pooled: [f32; FEATURES],
    first: [f32; HIDDEN],
    second: [f32; HIDDEN],
    move_weights: [f32; FEATURES],
    pub(super) value_logit: f32,
    pub(super) doubt: f32,
    /// The doubt, less the error that the value really has.
    excess_doubt: f32,
    pub(super) move_logits: Vec<f32>,
    chances: Vec<f32>,
}

impl Trace {
    pub(super) fn new() -> Self {
        Self {
            rows: BatchRows::default(),
            places: Vec::new(),
            clamped: Vec::new(),
            pooled: [0.0; _],
            first: [0.0; _],
            second: [0.0; _],
            move_weights: [0.0; _],
            value_logit: 0.0,
            doubt: 0.0,
            excess_doubt: 0.0,
            move_logits: Vec::new(),
            chances: Vec::new(),
        }
    }

    #[inline(always)]
    fn forward(&mut self, network: &FloatNetwork, sample: &Sample) {
        self.rows.find(network, sample, &mut self.places);
        self.clamped.resize(sample.inputs.len(), Features::ZERO);
        let mut pooled = [0.0; FEATURES];
        for ((input, places), clamped) in
            sample.inputs.iter().zip(&self.places).zip(&mut self.clamped)
        {
            let mut sum = self.rows.rows[places[0] as usize];
            for &place in &places[1..] {
                sum.add(self.rows.rows[place as usize]);
            }
            for lane in &mut sum.0 {
                *lane = lane.clamp(0.0, 1.0);
            }
            add_scaled(&mut pooled, POOL_GAIN * f32::from(input.count), &squares(&sum.0));
            *clamped = sum;
        }
        let head = &network.variants[variant(sample.rule, sample.mover)].head;
        self.pooled = pooled;
        self.first = apply(&head.first, &self.pooled).map(|x| x.max(0.0));
        self.second = apply(&head.second, &self.first).map(|x| x.max(0.0));
        self.value_logit = dot(&head.outputs[0], &self.second) + head.output_biases[0];
        self.doubt = dot(&head.outputs[1], &self.second) + head.output_biases[1];
        self.move_weights = apply(&head.policy, &self.first).map(|x| x * POLICY_GAIN);
        self.move_logits.clear();
        for (input, clamped) in sample.inputs[..sample.moves].iter().zip(&self.clamped) {
            let [last, previous] = input.offsets.map(usize::from);
            let nearness = head.nearness[0][last] + head.nearness[1][previous];
            self.move_logits.push(dot(&self.move_weights, &squares(&clamped.0)) + nearness);
        }
    }

    #[inline(always)]
    fn losses(&mut self, sample: &Sample) -> Losses {
        let surprise = |p: f32, q: f32| if p > 0.0 { p * (p / q.max(1e-12)).ln() } else { 0.0 };
        let value = surprise(sample.value, sigmoid(self.value_logit))
            + surprise(1.0 - sample.value, sigmoid(-self.value_logit));
        let mut losses = Losses { samples: 1.0, value: value.into(), ..Losses::default() };
        let target = (sample.value / (1.0 - sample.value)).ln().clamp(-DECISIVE, DECISIVE);
        self.excess_doubt =
            self.doubt - (target - self.value_logit.clamp(-DECISIVE, DECISIVE)).abs();
        losses.doubt = self.excess_doubt.powi(2).into();
        self.chances.clear();
        if let Some(best) = sample.best {
            let top = self.move_logits.iter().copied().fold(f32::MIN, f32::max);
            self.chances
                .extend(self.move_logits.iter().map(|logit| (logit - top).max(-30.0).exp()));
            let total: f32 = self.chances.iter().sum();
            self.chances.iter_mut().for_each(|chance| *chance /= total);
            losses.choices = 1.0;
            losses.policy = (-self.chances[best].ln()).into();
            losses.best_moves_found = f64::from(self.move_logits[best] == top);
        }
        losses
    }

    #[inline(always)]
    fn backward(&mut self, network: &FloatNetwork, sample: &Sample, gradient: &mut FloatNetwork) {
        let variant = variant(sample.rule, sample.mover);
        // The slope of a softmax's cross-entropy is the chances less the target.
        if let Some(best) = sample.best {
            self.chances[best] -= 1.0;
        }
        let head = &network.variants[variant].head;
        let by_pooled = self.head_backward(head, sample, &mut gradient.variants[variant].head);
        for (place, (input, clamped)) in sample.inputs.iter().zip(&self.clamped).enumerate() {
            let by_logit = POLICY_WEIGHT * self.chances.get(place).copied().unwrap_or(0.0);
            let count = POOL_GAIN * f32::from(input.count);
            let mut by_sum = [0.0; FEATURES];
            for (lane, by_sum) in by_sum.iter_mut().enumerate() {
                let slope = if clamped.0[lane] < 1.0 { 2.0 * clamped.0[lane] } else { 0.0 };
                *by_sum = slope * (count * by_pooled[lane] + by_logit * self.move_weights[lane]);
            }
            for &row in &self.places[place] {
                self.rows.slopes[row as usize].add(Features(by_sum));
            }
        }
    }

    /// Adds the head's gradient, and returns the slope by the pooled features.
    #[inline(always)]
    fn head_backward(&self, head: &Head, sample: &Sample, gradient: &mut Head) -> [f32; FEATURES] {
        // The value must not move to suit its doubt, so the doubt's target counts as a constant.
        let by_outputs =
            [sigmoid(self.value_logit) - sample.value, 2.0 * DOUBT_WEIGHT * self.excess_doubt];
        let mut by_second = [0.0; HIDDEN];
        for (output, slope) in by_outputs.into_iter().enumerate() {
            add_scaled(&mut gradient.outputs[output], slope, &self.second);
            gradient.output_biases[output] += slope;
            add_scaled(&mut by_second, slope, &head.outputs[output]);
        }
        let by_second = where_active(by_second, &self.second);
        let mut by_first = unapply(&head.second, &self.first, &by_second, &mut gradient.second);

        let mut by_weights = [0.0; FEATURES];
        for ((input, clamped), slope) in sample.inputs.iter().zip(&self.clamped).zip(&self.chances)
        {
            add_scaled(&mut by_weights, POLICY_WEIGHT * POLICY_GAIN * slope, &squares(&clamped.0));
            for (nearness, offset) in gradient.nearness.iter_mut().zip(input.offsets) {
                nearness[usize::from(offset)] += POLICY_WEIGHT * slope;
            }
        }
        add_scaled(
            &mut by_first,
            1.0,
            &unapply(&head.policy, &self.first, &by_weights, &mut gradient.policy),
        );
        unapply(
            &head.first,
            &self.pooled,
            &where_active(by_first, &self.first),
            &mut gradient.first,
        )
    }
}

#[inline(always)]
fn squares(values: &[f32; FEATURES]) -> [f32; FEATURES] {
    let mut squares = *values;
    for square in &mut squares {
        *square *= *square;
    }
    squares
}

/// Sums in 16 lanes and then by halves, an order that vector instructions can follow.
#[inline(always)]
fn dot<const N: usize>(a: &[f32; N], b: &[f32; N]) -> f32 {
    let mut lanes = [0.0; 16];
    for (a, b) in a.as_chunks::<16>().0.iter().zip(b.as_chunks::<16>().0) {
        for lane in 0..16 {
            lanes[lane] += a[lane] * b[lane];
        }
    }
    // The opaque steps keep the compiler from turning the whole sum into scalar code.
    let halves: [f32; 8] = black_box(std::array::from_fn(|i| lanes[i] + lanes[i + 8]));
    let [a, b, c, d] = black_box(std::array::from_fn(|i| halves[i] + halves[i + 4]));
    (a + c) + (b + d)
}

#[inline(always)]
fn apply<const OUT: usize>(layer: &[[f32; OUT]], input: &[f32]) -> [f32; OUT] {
    let mut output = layer[input.len()];
    for (row, &x) in layer.iter().zip(input) {
        add_scaled(&mut output, x, row);
    }
    output
}

/// Adds a layer's gradient, and returns the slope by its input.
#[inline(always)]
fn unapply<const IN: usize, const OUT: usize>(
    layer: &[[f32; OUT]],
    input: &[f32; IN],
    by_output: &[f32; OUT],
    gradient: &mut [[f32; OUT]],
) -> [f32; IN] {
    add_scaled(&mut gradient[IN], 1.0, by_output);
    let mut by_input = [0.0; IN];
    for place in 0..IN {
        add_scaled(&mut gradient[place], input[place], by_output);
        by_input[place] = dot(&layer[place], by_output);
    }
    by_input
}

#[inline(always)]
fn where_active<const N: usize>(slopes: [f32; N], outputs: &[f32; N]) -> [f32; N] {
    std::array::from_fn(|unit| if outputs[unit] > 0.0 { slopes[unit] } else { 0.0 })
}
