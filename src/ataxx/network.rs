//! The evaluation: a count of stones, corrected by a small network in whole numbers.

use std::sync::LazyLock;

use anyhow::{Result, ensure};

use super::features;
use super::position::Position;

pub(super) const HIDDEN: usize = 64;
/// A row for each input, then an output row for each stage of the game.
pub(super) const ROWS: usize = features::COUNT + features::STAGES;

/// The whole numbers that stand for 1 in an input row and in an output row.
pub(super) const INPUT_UNIT: i16 = 255;
pub(super) const OUTPUT_UNIT: i16 = 64;
/// The score at which the odds of winning are e to 1.
pub(super) const SCORE_UNIT: i32 = 400;
/// What a stone is worth before the network has its say.
pub(super) const STONE: i32 = 40;

/// The name and version of the file format. Rows of little-endian `i16` follow.
pub(super) const HEADER: &str = "fivefold-ataxx network 1\n";

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Row(pub(super) [i16; HIDDEN]);

pub(super) struct Network {
    pub(super) rows: Box<[Row; ROWS]>,
}

impl Network {
    pub(super) fn built_in() -> &'static Self {
        static NETWORK: LazyLock<Network> = LazyLock::new(|| {
            Network::from_bytes(include_bytes!("network.bin")).expect("the built-in network loads")
        });
        &NETWORK
    }

    pub(super) fn from_fn(weight: impl Fn(usize, usize) -> i16) -> Self {
        let rows: Box<[Row]> =
            (0..ROWS).map(|row| Row(std::array::from_fn(|unit| weight(row, unit)))).collect();
        Self { rows: rows.try_into().ok().expect("there are ROWS rows") }
    }

    fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let (weights, rest) = bytes.strip_prefix(HEADER.as_bytes()).unwrap_or_default().as_chunks();
        ensure!(weights.len() == ROWS * HIDDEN && rest.is_empty(), "not a network of this shape");
        Ok(Self::from_fn(|row, unit| i16::from_le_bytes(weights[row * HIDDEN + unit])))
    }

    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let weights = self.rows.iter().flat_map(|row| row.0).flat_map(i16::to_le_bytes);
        HEADER.bytes().chain(weights).collect()
    }

    /// What `position` is worth to the side to move.
    #[inline(always)]
    pub(super) fn evaluate(&self, position: &Position) -> i32 {
        let mut sums = [0i16; HIDDEN];
        features::for_each(
            position,
            #[inline(always)]
            |input| {
                for (sum, weight) in sums.iter_mut().zip(&self.rows[input].0) {
                    *sum = sum.wrapping_add(*weight);
                }
            },
        );
        let output = &self.rows[features::COUNT + features::stage(position)].0;
        let mut total = 0;
        for (sum, weight) in sums.iter().zip(output) {
            let active = (*sum).clamp(0, INPUT_UNIT);
            // Output weights stay under 2, so the first product fits in 16 bits.
            total += i32::from(active.wrapping_mul(*weight)) * i32::from(active);
        }
        let [input_unit, output_unit] = [INPUT_UNIT, OUTPUT_UNIT].map(i32::from);
        total / input_unit * SCORE_UNIT / (input_unit * output_unit) + STONE * position.lead()
    }
}
