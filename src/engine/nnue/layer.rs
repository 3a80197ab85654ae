//! A dense layer, packed for the instruction that multiplies pairs of 16-bit numbers.

use bytemuck::{Pod, Zeroable};

use super::layout::{Dimensions, WEIGHT_ONE};
use super::simd::Lanes;

/// The 32 numbers of one [`Lanes`], on a cache line of their own.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Vector(pub(super) [i16; 32]);

/// The most vectors in a layer's width.
pub(super) const MAX_VECTORS: usize = Dimensions::MAX_WIDTH / 32;

impl Vector {
    /// The vector at this place of a row.
    pub(super) fn of(row: &[i32], place: usize) -> Self {
        Self(std::array::from_fn(|lane| row[32 * place + lane] as i16))
    }

    /// The weights from two inputs to 16 outputs, with each output's two side by side.
    pub(super) fn pairs(rows: [&[i32]; 2], first_output: usize) -> Self {
        Self(std::array::from_fn(|lane| rows[lane % 2][first_output + lane / 2] as i16))
    }

    #[inline(always)]
    pub(super) fn load<L: Lanes>(&self) -> L {
        L::from_narrow(&self.0)
    }

    /// Each two neighbouring numbers, as they fill a wide lane.
    #[inline(always)]
    pub(super) fn as_pairs(vectors: &[Self]) -> &[i32] {
        bytemuck::cast_slice(vectors)
    }
}

/// For the first 16 outputs of a vector, and for the others.
pub(super) type Biases = [[i32; 16]; 2];

/// What gives one vector of outputs.
struct Slice {
    /// For each pair of inputs, its weights for the first 16 outputs and for the others.
    weights: Vec<[Vector; 2]>,
    biases: Biases,
}

pub(super) struct Layer(Vec<Slice>);

impl Layer {
    /// From a row of weights for each input. Both widths are whole vectors.
    pub(super) fn new(rows: &[&[i32]], biases: &[i32]) -> Self {
        let slice = |(place, biases): (usize, &[i32; 32])| Slice {
            weights: (rows.as_chunks().0.iter())
                .map(|&pair| [0, 16].map(|half| Vector::pairs(pair, 32 * place + half)))
                .collect(),
            biases: bytemuck::cast(*biases),
        };
        Self(biases.as_chunks().0.iter().enumerate().map(slice).collect())
    }

    /// The vectors of its output.
    #[inline(always)]
    pub(super) fn width(&self) -> usize {
        self.0.len()
    }

    /// One vector of the output, with no number below `least`: 0 makes it a ReLU.
    #[inline(always)]
    pub(super) fn output<L: Lanes>(&self, place: usize, input: &[Vector], least: i16) -> Vector {
        self.output_with::<L, 0>(place, input, least, [])
    }

    /// [`Layer::output`] with further biases.
    #[inline(always)]
    pub(super) fn output_with<L: Lanes, const N: usize>(
        &self,
        place: usize,
        input: &[Vector],
        least: i16,
        extras: [&Biases; N],
    ) -> Vector {
        let Slice { weights, biases: [low, high] } = &self.0[place];
        let (mut low, mut high) = (L::from_wide(low), L::from_wide(high));
        for [for_low, for_high] in extras {
            (low, high) =
                (low.add_wide(L::from_wide(for_low)), high.add_wide(L::from_wide(for_high)));
        }
        for ([to_low, to_high], &pair) in weights.iter().zip(Vector::as_pairs(input)) {
            let pair = L::from_wide(&[pair; 16]);
            low = low.add_wide(pair.multiply_pairs(to_low.load()));
            high = high.add_wide(pair.multiply_pairs(to_high.load()));
        }
        signals(&bytemuck::cast([low.wide(), high.wide()]), WEIGHT_ONE, least)
    }
}

/// Each `sum / divisor`, rounded and clamped. The divisor is a power of two.
#[inline(always)]
pub(super) fn signals(sums: &[i32; 32], divisor: i32, least: i16) -> Vector {
    let mut signals = Vector::default();
    for (signal, sum) in signals.0.iter_mut().zip(sums) {
        let rounded = sum.wrapping_add(divisor / 2) >> divisor.ilog2();
        *signal = rounded.min(i16::MAX.into()).max(least.into()) as i16;
    }
    signals
}
