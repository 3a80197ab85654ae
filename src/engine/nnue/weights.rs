//! A network laid out for the kernels, under one rule.

use std::array::from_fn;
use std::hint::black_box;

use super::context::CONTEXTS;
use super::layer::{Biases, Layer, Vector, signals};
use super::layout::{Dimensions, OFFSETS, OUTPUTS, Part, SIGNAL_ONE, WEIGHT_ONE};
use super::links::LinkLayer;
use super::network::{Matrices, Network, variant};
use super::rows::{FEATURE_ONE, Rows, Views};
use super::simd::{Lanes, Simd};
use crate::game::{Rule, Stone};

pub(crate) struct Weights {
    pub(super) dimensions: Dimensions,
    /// For each 32 channels.
    pub(super) rows: Vec<Rows>,
    /// For each 16 units of a region.
    pub(super) regions: Vec<RegionLayer>,
    /// The forcing moves' rows, which are empty if there are no layers for them.
    pub(super) link_rows: Rows,
    /// For Black to move, and for White.
    pub(super) heads: [Head; 2],
    pub(super) simd: Simd,
}

/// A layer from both views' channels to 16 units in each view.
pub(super) struct RegionLayer {
    /// For each pair of channels, the weights of the views' sum and of their difference.
    weights: Vec<[Vector; 2]>,
    /// For Black's view, and the same again for White's.
    pub(super) biases: Vector,
}

pub(super) struct Head {
    pub(super) link_layers: Vec<LinkLayer>,
    /// Its input is the [`Views`] of the pooled features, those of the forcing moves, and then the pooled regions.
    pub(super) first: Layer,
    /// For each vector of the first layer's output.
    pub(super) contexts: Vec<[Biases; CONTEXTS]>,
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
                .map(|place| RegionLayer::new(network, place))
                .collect(),
            link_rows: match dimensions.link_layers {
                0 => Rows(Vec::new()),
                _ => Rows::new(network, rule, dimensions.channels / 32),
            },
            heads: Stone::BOTH.map(head),
            simd,
        }
    }
}

impl RegionLayer {
    /// From the 16 columns at this place.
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

    /// The units for these features, without their biases: in Black's view, then in White's.
    #[inline(always)]
    pub(super) fn apply<L: Lanes>(&self, features: &[Views]) -> Vector {
        let [mut by_sum, mut by_difference] = [L::from_wide(&[0; 16]); 2];
        for ([black, white], weights) in features.iter().zip(self.weights.as_chunks::<16>().0) {
            let (black, white) = (black.load::<L>(), white.load::<L>());
            // Through memory, each pair is broadcast by a load; from registers it takes several shuffles.
            let mixed = [black.add(white).wide(), black.sub(white).wide()];
            let [sums, differences] = black_box(&mixed);
            for (pair, [of_sum, of_difference]) in weights.iter().enumerate() {
                by_sum =
                    by_sum.add_wide(L::from_wide(&[sums[pair]; 16]).multiply_pairs(of_sum.load()));
                let difference = L::from_wide(&[differences[pair]; 16]);
                by_difference =
                    by_difference.add_wide(difference.multiply_pairs(of_difference.load()));
            }
        }
        let views = [by_sum.add_wide(by_difference).wide(), by_sum.sub_wide(by_difference).wide()];
        signals(&bytemuck::cast(views), WEIGHT_ONE * FEATURE_ONE / SIGNAL_ONE, i16::MIN)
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
        let Dimensions { region_units, first, second, .. } = dimensions;
        let channels = dimensions.features();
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
        let contexts = |place: usize| {
            from_fn(|row| bytemuck::cast(parts[Contexts][row].as_chunks::<32>().0[place]))
        };
        let link_layer = |number| LinkLayer::new(parts, mover, number);
        Self {
            link_layers: (0..dimensions.link_layers).map(link_layer).collect(),
            contexts: (0..first / 32).map(contexts).collect(),
            first: Layer::new(&first_rows, &parts[FirstBias][0]),
            second: Layer::new(&second_rows, &parts[SecondBias][0]),
            outputs: (0..second / 32).map(outputs).collect(),
            output_biases: from_fn(|output| parts[OutputBias][output][0]),
            policy: Layer::new(&policy_rows, &by_channel(PolicyOwnBias, PolicyEnemyBias, 0)),
            offset_logits: from_fn(|earlier| from_fn(|kind| parts[Offsets][earlier][kind])),
        }
    }
}
