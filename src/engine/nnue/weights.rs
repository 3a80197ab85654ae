//! A network laid out for the kernels, under one rule.

use std::array::from_fn;

use super::layer::{Layer, Vector};
use super::layout::{Dimensions, OFFSETS, OUTPUTS, Part, ROW_ONE};
use super::network::{Matrices, Network, class_pair, variant};
use super::simd::{Lanes, Simd};
use crate::engine::patterns::{Crossing, Shape, ShapeTable};
use crate::game::{Rule, Stone};

/// The integer that stands for 1 in a feature.
pub(super) const FEATURE_ONE: i32 = ROW_ONE.pow(2) >> 15;

/// 32 channels, from Black's view and from White's.
pub(super) type Views = [Vector; 2];

pub(crate) struct Weights {
    pub(super) dimensions: Dimensions,
    /// For each 32 channels.
    pub(super) rows: Vec<Rows>,
    /// For each 16 units of a region.
    pub(super) regions: Vec<RegionUnits>,
    /// For Black to move, and for White.
    pub(super) heads: [Head; 2],
    pub(super) simd: Simd,
}

/// The rows of every shape, with its window's and its classes' added up.
pub(super) struct Rows(pub(super) Vec<Views>);

pub(super) struct RegionUnits {
    /// For each pair of channels, the weights of the views' sum and of their difference.
    pub(super) weights: Vec<[Vector; 2]>,
    /// For Black's view, and the same again for White's.
    pub(super) biases: Vector,
}

pub(super) struct Head {
    /// Its input is the [`Views`] of the pooled features, and then the pooled regions.
    pub(super) first: Layer,
    pub(super) second: Layer,
    pub(super) outputs: Vec<[Vector; OUTPUTS]>,
    pub(super) output_biases: [i32; OUTPUTS],
    /// Its output is [`Views`].
    pub(super) policy: Layer,
    /// By the offset from the last move, and from the one before.
    pub(super) offset_logits: [[i32; OFFSETS]; 2],
}

impl Weights {
    pub(crate) fn new(network: &Network, rule: Rule, simd: Simd) -> Self {
        let dimensions = network.dimensions.padded();
        let padded;
        let network = if dimensions == network.dimensions {
            network
        } else {
            padded = network.reshaped(dimensions, |_, weight| weight);
            &padded
        };
        let head = |mover| Head::new(&network.variants[variant(rule, mover)], mover, dimensions);
        Self {
            dimensions,
            rows: (0..dimensions.channels / 32).map(|v| Rows::new(network, rule, v)).collect(),
            regions: (0..dimensions.region_units / 16)
                .map(|v| RegionUnits::new(network, v))
                .collect(),
            heads: Stone::BOTH.map(head),
            simd,
        }
    }
}

impl Rows {
    fn new(network: &Network, rule: Rule, place: usize) -> Self {
        // Four rows must add up without wrapping.
        const MOST: i32 = i16::MAX as i32 / 4;
        let row = |shape: &Shape, side: Stone| {
            let window = &network.common[Part::Windows][shape.windows[side as usize].into()];
            let classes = &network.variants[variant(rule, side)][Part::Classes];
            let (window, classes) = (
                &window[32 * place..][..32],
                &classes[class_pair(shape.classes, side)][32 * place..][..32],
            );
            Vector(from_fn(|lane| (window[lane] + classes[lane]).clamp(-MOST, MOST) as i16))
        };
        let views = |shape| Stone::BOTH.map(|side| row(shape, side));
        Self(ShapeTable::of(rule).shapes().iter().map(views).collect())
    }
}

/// The sum of a cell's four rows, for each view.
#[inline(always)]
pub(super) fn row_sums<L: Lanes>(rows: &[Views], crossing: &Crossing) -> [L; 2] {
    let mut sums = [L::from_narrow(&[0; 32]); 2];
    for line in crossing {
        let [black, white] = &rows[line.shape()];
        sums = [sums[0].add(black.load()), sums[1].add(white.load())];
    }
    sums
}

/// The squared clipped ReLU that makes a sum of rows a feature.
#[inline(always)]
pub(super) fn activate<L: Lanes>(sum: L) -> L {
    sum.clamp(ROW_ONE as i16).square()
}

#[inline(always)]
pub(super) fn features<L: Lanes>(rows: &[Views], crossing: &Crossing) -> [L; 2] {
    let [black, white] = row_sums::<L>(rows, crossing);
    [activate(black), activate(white)]
}

impl RegionUnits {
    fn new(network: &Network, place: usize) -> Self {
        let pair = |channel: usize| {
            [Part::RegionSum, Part::RegionDifference].map(|part| {
                let matrix = &network.common[part];
                Vector::pairs([&matrix[channel], &matrix[channel + 1]], 16 * place)
            })
        };
        let biases = &network.common[Part::RegionBias][0][16 * place..];
        Self {
            weights: (0..network.dimensions.channels).step_by(2).map(pair).collect(),
            biases: Vector(from_fn(|lane| biases[lane % 16] as i16)),
        }
    }
}

impl Head {
    fn new(parts: &Matrices<i32>, mover: Stone, dimensions: Dimensions) -> Self {
        use Part::*;
        // The kernels keep Black's view before White's, in turns of `width` numbers.
        let by_colour = |own, enemy, count: usize, width: usize| {
            let views = if mover == Stone::Black { [own, enemy] } else { [enemy, own] };
            let turn =
                move |start| views.map(|part| (start..start + width).map(move |n| (part, n)));
            (0..count).step_by(width).flat_map(turn).flatten()
        };
        let Dimensions { channels, region_units, first, second, .. } = dimensions;
        let first_rows: Vec<_> = by_colour(FirstOwn, FirstEnemy, channels, 32)
            .chain(by_colour(FirstOwnRegions, FirstEnemyRegions, region_units, 16))
            .map(|(part, input)| &parts[part][input])
            .collect();
        let second_rows: Vec<_> = (0..first).map(|input| &parts[Second][input]).collect();
        let by_channel = |own, enemy, row: usize| -> Vec<i32> {
            by_colour(own, enemy, channels, 32).map(|(part, n)| parts[part][row][n]).collect()
        };
        let policy_rows: Vec<_> =
            (0..first).map(|n| by_channel(PolicyOwn, PolicyEnemy, n)).collect();
        let policy_rows: Vec<_> = policy_rows.iter().map(Vec::as_slice).collect();
        let outputs = |place| from_fn(|output| Vector::of(&parts[Outputs][output], place));
        Self {
            first: Layer::new(&first_rows, &parts[FirstBias][0]),
            second: Layer::new(&second_rows, &parts[SecondBias][0]),
            outputs: (0..second / 32).map(outputs).collect(),
            output_biases: from_fn(|output| parts[OutputBias][output][0]),
            policy: Layer::new(&policy_rows, &by_channel(PolicyOwnBias, PolicyEnemyBias, 0)),
            offset_logits: from_fn(|earlier| from_fn(|kind| parts[Offsets][earlier][kind])),
        }
    }
}
