//! The weights as sums of shared parts, which is the form that is trained.
//!
//! Most windows are rare, so a window's row is that of its five segments plus a small part
//! of its own. Likewise a rule's weights are those of all rules plus a small part of its own.

use super::algebra::add_scaled;
use crate::engine::nnue::Network;
use crate::engine::nnue::layout::{Dimensions, Part};
use crate::engine::nnue::network::{Matrices, Matrix, VARIANTS};
use crate::engine::patterns::NarrowWindow;

/// A segment's five cells are each empty, own, enemy, wall, or the centre.
const SEGMENT_CODES: usize = 5usize.pow(5);

/// How widely a matrix of factors is shared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Scope {
    Segment,
    Window,
    AllRules,
    OneRule,
}

pub(super) struct Factors {
    segments: Matrix<f32>,
    all_rules: Matrices<f32>,
    pub(super) own: Network<f32>,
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
    pub(super) fn zeroed(dimensions: Dimensions) -> Self {
        let columns = dimensions.features();
        Self {
            segments: Matrix { columns, values: vec![0.0; SEGMENT_CODES * columns] },
            all_rules: Matrices::zeroed(dimensions, Part::OF_VARIANT),
            own: Network::zeroed(dimensions),
        }
    }

    /// Factors whose sums are this network. What its variants have in common goes to all rules.
    pub(super) fn of(network: Network<f32>) -> Self {
        let mut factors = Self::zeroed(network.dimensions);
        // The weights of a rule that was never trained say nothing about the others.
        let counts = |variant: &usize| network.trained == 0 || network.trained >> variant & 1 != 0;
        let counted = Vec::from_iter((0..VARIANTS).filter(counts));
        factors.own = network;
        for (part, shared) in factors.all_rules.parts_mut() {
            for &variant in &counted {
                let own = &factors.own.variants[variant][part].values;
                add_scaled(&mut shared.values, 1.0 / counted.len() as f32, own);
            }
            for variant in &mut factors.own.variants {
                add_scaled(&mut variant[part].values, -1.0, &shared.values);
            }
        }
        factors
    }

    #[inline(always)]
    pub(super) fn sum_into(&self, segments: &Segments, network: &mut Network<f32>) {
        for ((part, sum), (_, own)) in network.parts_mut().zip(self.own.parts()) {
            sum.values.copy_from_slice(&own.values);
            add_scaled(&mut sum.values, 1.0, &self.all_rules[part].values);
        }
        let windows = &mut network.common[Part::Windows];
        for (window, segments) in segments.0.iter().enumerate() {
            for &segment in segments {
                add_scaled(&mut windows[window], 1.0, &self.segments[segment.into()]);
            }
        }
    }

    /// For a gradient whose `own` part is that of the sums, adds that of the shared parts.
    #[inline(always)]
    pub(super) fn spread_gradient(&mut self, segments: &Segments) {
        let windows = &self.own.common[Part::Windows];
        for (window, segments) in segments.0.iter().enumerate() {
            for &segment in segments {
                add_scaled(&mut self.segments[segment.into()], 1.0, &windows[window]);
            }
        }
        for (part, own) in self.own.parts() {
            add_scaled(&mut self.all_rules[part].values, 1.0, &own.values);
        }
    }

    pub(super) fn groups(&mut self) -> Vec<(Scope, Part, &mut Matrix<f32>)> {
        let own_scope = |part| match part {
            Part::Windows => Scope::Window,
            _ if Part::COMMON.contains(&part) => Scope::AllRules,
            _ => Scope::OneRule,
        };
        let own = self.own.parts_mut().map(|(part, matrix)| (own_scope(part), part, matrix));
        let all_rules =
            self.all_rules.parts_mut().map(|(part, matrix)| (Scope::AllRules, part, matrix));
        (own.chain(all_rules).chain([(Scope::Segment, Part::Windows, &mut self.segments)]))
            .filter(|(.., matrix)| !matrix.values.is_empty())
            .collect()
    }
}
