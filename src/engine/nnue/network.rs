//! The network's layers, as integers.
//!
//! Each line through an empty cell picks a row of channels, once from each side's view.
//! A cell's feature is the sum of its four rows, clamped to 0..1 and squared, so that crossing
//! lines multiply. The features summed over the board feed a small head, which gives the value
//! and the weights that turn a cell's feature into its move's logit.

use bytemuck::{Pod, Zeroable};

use crate::engine::patterns::{Cell, LineClass, NarrowWindow};
use crate::game::{Rule, Stone};

/// The channels of one side's view.
pub(crate) const CHANNELS: usize = 32;
/// Both views of a cell.
pub(crate) const FEATURES: usize = 2 * CHANNELS;
pub(crate) const HIDDEN: usize = 32;
pub(crate) const CLASS_PAIRS: usize = LineClass::COUNT * LineClass::COUNT;
/// The kinds of offset between a move and an earlier one; see [`offset_kind`].
pub(crate) const OFFSETS: usize = 64;
/// Freestyle, standard, renju for each side, and caro.
pub(crate) const VARIANTS: usize = 5;

/// The integer that stands for 1 in a row.
pub(crate) const ROW_ONE: i16 = 1 << 12;
/// The integer that stands for 1 in a weight.
pub(crate) const WEIGHT_ONE: i32 = 1 << 12;
/// The integer that stands for 1 in a layer's input or output.
pub(crate) const SIGNAL_ONE: i32 = 1 << 8;
/// The integer that stands for 1 in a bias, and in the sum that it is added to.
pub(crate) const BIAS_ONE: i32 = WEIGHT_ONE * SIGNAL_ONE;
/// The points of score that equal one logit of winning chance.
pub(crate) const POINTS_PER_LOGIT: i32 = 200;

pub(crate) type Row = [i16; CHANNELS];

/// A dense layer with `2 * PAIRS` inputs and `16 * BLOCKS` outputs.
#[derive(Clone, Copy, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Layer<const PAIRS: usize, const BLOCKS: usize> {
    /// For each pair of inputs and each output, the pair's two weights side by side.
    pub(super) weights: [[[i16; 32]; BLOCKS]; PAIRS],
    pub(super) biases: [[i32; 16]; BLOCKS],
}

impl<const PAIRS: usize, const BLOCKS: usize> Layer<PAIRS, BLOCKS> {
    pub(crate) fn weight_mut(&mut self, input: usize, output: usize) -> &mut i16 {
        &mut self.weights[input / 2][output / 16][output % 16 * 2 + input % 2]
    }

    pub(crate) fn bias_mut(&mut self, output: usize) -> &mut i32 {
        &mut self.biases[output / 16][output % 16]
    }

    fn parts(&mut self) -> [&mut [u8]; 2] {
        [bytemuck::bytes_of_mut(&mut self.weights), bytemuck::bytes_of_mut(&mut self.biases)]
    }
}

/// The layers after the sum over the board. They see the mover's view first.
#[derive(Clone, Copy, Zeroable)]
pub(crate) struct Head {
    pub(crate) first: Layer<{ FEATURES / 2 }, { HIDDEN / 16 }>,
    pub(crate) second: Layer<{ HIDDEN / 2 }, { HIDDEN / 16 }>,
    /// The value, and how far from it a search is expected to end up. Both are in logits.
    pub(crate) outputs: [Output; 2],
    /// From the first layer's output to the weights of a cell's features.
    pub(crate) policy: Layer<{ HIDDEN / 2 }, { FEATURES / 16 }>,
    /// A logit for a move's offset from the last move, and from the one before.
    pub(crate) nearness: [[i16; OFFSETS]; 2],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Output {
    pub(crate) weights: [i16; HIDDEN],
    pub(crate) bias: i32,
}

/// What differs from rule to rule.
#[derive(Clone, Copy, Zeroable)]
pub(crate) struct Variant {
    /// A row for each [`class_pair`], added to the window's row.
    pub(crate) classes: [Row; CLASS_PAIRS],
    pub(crate) head: Head,
}

/// All the weights. The rules share the window rows, so each learns from the others' games.
#[derive(Zeroable)]
pub(crate) struct Network {
    /// A bit for each variant that has been trained.
    pub(crate) trained: u32,
    pub(crate) windows: [Row; NarrowWindow::COUNT],
    pub(crate) variants: [Variant; VARIANTS],
}

impl Network {
    pub(crate) fn zeroed() -> Box<Self> {
        bytemuck::zeroed_box()
    }

    pub(crate) fn plays(&self, rule: Rule) -> bool {
        Stone::BOTH.iter().all(|&side| self.trained >> variant(rule, side) & 1 != 0)
    }

    /// Every weight's bytes, in the order of the file.
    pub(super) fn parts(&mut self) -> Vec<&mut [u8]> {
        let mut parts = vec![
            bytemuck::bytes_of_mut(&mut self.trained),
            bytemuck::bytes_of_mut(&mut self.windows),
        ];
        for Variant { classes, head } in &mut self.variants {
            parts.push(bytemuck::bytes_of_mut(classes));
            parts.extend(head.first.parts());
            parts.extend(head.second.parts());
            parts.push(bytemuck::bytes_of_mut(&mut head.outputs));
            parts.extend(head.policy.parts());
            parts.push(bytemuck::bytes_of_mut(&mut head.nearness));
        }
        parts
    }
}

/// The variant that holds one side's view and head.
pub(crate) fn variant(rule: Rule, side: Stone) -> usize {
    match rule {
        Rule::Freestyle => 0,
        Rule::Standard => 1,
        Rule::Renju => 2 + side as usize,
        Rule::Caro | Rule::CaroOverline => 4,
    }
}

/// The place of a line's two classes, as `side` sees them.
pub(crate) fn class_pair(classes: [LineClass; 2], side: Stone) -> usize {
    classes[side as usize] as usize * LineClass::COUNT + classes[side.opponent() as usize] as usize
}

/// The offset between two cells, up to symmetry and a distance of seven. With no earlier move it is 0.
#[inline]
pub(crate) fn offset_kind(cell: Cell, earlier: Option<Cell>) -> usize {
    let (short, long) = cell.distances(earlier.unwrap_or(cell));
    short.min(7) * 8 + long.min(7)
}
