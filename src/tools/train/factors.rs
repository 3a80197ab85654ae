//! The weights as sums of shared parts, which is the form that is trained.
//!
//! Most windows are rare, so a window's row is that of its five segments plus a small part
//! of its own. Likewise a rule's weights are those of all rules plus a small part of its own.

use bytemuck::{Pod, Zeroable};
use rand::prelude::*;

use super::floats::{FloatNetwork, Row, Variant, add_scaled, floats, floats_mut};
use crate::engine::patterns::NarrowWindow;

/// A segment's five cells are each empty, own, enemy, wall, or the centre.
const SEGMENT_CODES: usize = 5usize.pow(5);

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Factors {
    pub(super) segments: [Row; SEGMENT_CODES],
    pub(super) shared: Variant,
    pub(super) own: FloatNetwork,
}

/// For each window, its five runs of five cells through the centre, up to mirroring.
pub(super) struct Segments(Vec<[u16; 5]>);

impl Segments {
    pub(super) fn new() -> Self {
        let of_window = |window: NarrowWindow| {
            let mut codes = window.codes();
            codes[4] = 4;
            std::array::from_fn(|start| {
                let digits = |number, &code| number * 5 + code as u16;
                let cells = codes[start..start + 5].iter();
                cells.clone().fold(0, digits).min(cells.rev().fold(0, digits))
            })
        };
        Self(NarrowWindow::all().map(of_window).collect())
    }
}

impl Factors {
    pub(super) fn random(rng: &mut impl Rng) -> Box<Self> {
        let mut factors: Box<Self> = bytemuck::zeroed_box();
        let mut fill = |weights: &mut [f32], range: std::ops::Range<f32>| {
            weights.iter_mut().for_each(|weight| *weight = rng.random_range(range.clone()));
        };
        let Variant { classes, head } = &mut factors.shared;
        fill(floats_mut(classes), -0.06..0.14);
        fill(floats_mut(&mut head.first), -0.2..0.2);
        fill(floats_mut(&mut head.second), -0.3..0.3);
        fill(floats_mut(&mut head.policy), -0.2..0.2);
        fill(&mut head.outputs[0], -0.3..0.3);
        fill(floats_mut(&mut factors.segments), -0.02..0.02);
        factors
    }

    /// Writes `base` plus the sums into `network`.
    #[inline(always)]
    pub(super) fn sum_into(
        &self,
        base: &FloatNetwork,
        segments: &Segments,
        network: &mut FloatNetwork,
    ) {
        for (window, (row, segments)) in network.windows.iter_mut().zip(&segments.0).enumerate() {
            let mut sum = base.windows[window];
            add_scaled(&mut sum, 1.0, &self.own.windows[window]);
            for &segment in segments {
                add_scaled(&mut sum, 1.0, &self.segments[usize::from(segment)]);
            }
            *row = sum;
        }
        for (index, variant) in network.variants.iter_mut().enumerate() {
            *variant = base.variants[index];
            add_scaled(floats_mut(variant), 1.0, floats(&self.own.variants[index]));
            add_scaled(floats_mut(variant), 1.0, floats(&self.shared));
        }
    }

    /// For a gradient whose `own` part is that of the sums, adds that of the shared parts.
    #[inline(always)]
    pub(super) fn spread_gradient(&mut self, segments: &Segments) {
        for (&row, segments) in self.own.windows.iter().zip(&segments.0) {
            for &segment in segments {
                add_scaled(&mut self.segments[usize::from(segment)], 1.0, &row);
            }
        }
        for variant in &self.own.variants {
            add_scaled(floats_mut(&mut self.shared), 1.0, floats(variant));
        }
    }

    /// The segments, the shared variant, the windows' own parts, and the variants' own parts.
    #[inline(always)]
    pub(super) fn groups(&mut self) -> [&mut [f32]; 4] {
        let Self { segments, shared, own: FloatNetwork { windows, variants } } = self;
        [floats_mut(segments), floats_mut(shared), floats_mut(windows), floats_mut(variants)]
    }
}
