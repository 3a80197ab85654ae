//! The dimensions of a network, and the matrices that they give.

use super::context::CONTEXTS;
use crate::engine::patterns::{LineClass, Link, NarrowWindow};

/// The integer that stands for 1 in a row.
pub(crate) const ROW_ONE: i32 = 1 << 12;
/// The integer that stands for 1 in a weight.
pub(crate) const WEIGHT_ONE: i32 = 1 << 12;
/// The integer that stands for 1 in a layer's input or output.
pub(crate) const SIGNAL_ONE: i32 = 1 << 8;
/// The integer that stands for 1 in a bias, and in the sum that it is added to.
pub(crate) const BIAS_ONE: i32 = WEIGHT_ONE * SIGNAL_ONE;
/// The points of score that equal one logit of winning chance.
pub(crate) const POINTS_PER_LOGIT: i32 = 200;
/// A region's units are clamped to this.
pub(crate) const REGION_CEILING: i32 = 8;

/// The features of a forcing move, and the units of its message, which has each of them twice.
pub(crate) const LINK_CHANNELS: usize = 32;
pub(crate) const MESSAGE_UNITS: usize = 16;

pub(crate) const CLASS_PAIRS: usize = LineClass::COUNT * LineClass::COUNT;
/// The kinds of offset between a move and an earlier one.
pub(crate) const OFFSETS: usize = 64;
/// The value, and the doubt: how far from it a search is expected to end up. Both are in logits.
pub(crate) const OUTPUTS: usize = 2;

/// The widths of a network's layers. Any will do: the kernels pad them to whole vectors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Dimensions {
    /// The features of a cell, in each side's view.
    pub(crate) channels: usize,
    /// The units of a region, in each side's view. With none, the network sees no space.
    pub(crate) region_units: usize,
    /// The side of the square blocks of cells. A region is two blocks by two.
    pub(crate) block_side: usize,
    pub(crate) first: usize,
    pub(crate) second: usize,
    /// How often the forcing moves pass messages. With none, they have no features of their own.
    pub(crate) link_layers: usize,
}

impl Dimensions {
    /// Version 1 of the file has no others.
    pub(crate) const VERSION_1: Self = Self {
        channels: 32,
        region_units: 0,
        block_side: 4,
        first: 32,
        second: 32,
        link_layers: 0,
    };
    pub(crate) const MAX_WIDTH: usize = 128;
    pub(crate) const MAX_LINK_LAYERS: usize = 8;

    /// In the order of the file.
    pub(crate) fn numbers(self) -> [usize; 6] {
        [
            self.channels,
            self.region_units,
            self.block_side,
            self.first,
            self.second,
            self.link_layers,
        ]
    }

    /// `None` if a width is 0 or too large. A block's sums would overflow above a side of 5.
    pub(crate) fn from_numbers(numbers: [usize; 6]) -> Option<Self> {
        let [channels, region_units, block_side, first, second, link_layers] = numbers;
        let fits = [channels, first, second].iter().all(|n| (1..=Self::MAX_WIDTH).contains(n))
            && region_units <= Self::MAX_WIDTH
            && link_layers <= Self::MAX_LINK_LAYERS
            && (3..=5).contains(&block_side);
        fits.then_some(Self { channels, region_units, block_side, first, second, link_layers })
    }

    /// The channels of every cell, and then those of the forcing moves.
    pub(crate) fn features(self) -> usize {
        self.channels + if self.link_layers > 0 { LINK_CHANNELS } else { 0 }
    }

    /// Rounded up to whole vectors. A unit whose weights are zero changes nothing.
    pub(crate) fn padded(self) -> Self {
        Self {
            channels: self.channels.next_multiple_of(32),
            region_units: self.region_units.next_multiple_of(16),
            first: self.first.next_multiple_of(32),
            second: self.second.next_multiple_of(32),
            ..self
        }
    }
}

/// A matrix of weights, with a row for each input. `Own` is the mover's view and `Enemy` the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Part {
    /// A row for each window of nine cells.
    Windows,
    /// From the sum of a region's two views, and from their difference, to its units. One view's
    /// units add the two results and the other's subtract, which is half the work of a full layer.
    RegionSum,
    RegionDifference,
    RegionBias,
    /// A row for each pair of line classes, added to the window's row.
    Classes,
    /// From a forcing move's features to its message. Each link layer but the first has its own columns.
    Messages,
    /// For each kind of link, the weight of the message that it brings, in each channel.
    Links,
    FirstOwn,
    FirstEnemy,
    FirstOwnRegions,
    FirstEnemyRegions,
    FirstBias,
    /// Further biases, of which a position picks a few.
    Contexts,
    Second,
    SecondBias,
    /// A row for each output.
    Outputs,
    OutputBias,
    /// From the first layer to the weights that turn a cell's features into its move's logit.
    PolicyOwn,
    PolicyEnemy,
    PolicyOwnBias,
    PolicyEnemyBias,
    /// A logit for a move's offset from the last move, and from the one before.
    Offsets,
}

impl Part {
    pub(crate) const ALL: [Self; 22] = {
        use Part::*;
        [
            Windows,
            RegionSum,
            RegionDifference,
            RegionBias,
            Classes,
            Messages,
            Links,
            FirstOwn,
            FirstEnemy,
            FirstOwnRegions,
            FirstEnemyRegions,
            FirstBias,
            Contexts,
            Second,
            SecondBias,
            Outputs,
            OutputBias,
            PolicyOwn,
            PolicyEnemy,
            PolicyOwnBias,
            PolicyEnemyBias,
            Offsets,
        ]
    };
    /// All rules share these, so each learns from the others' games.
    pub(crate) const COMMON: &[Self] = Self::ALL.split_at(Self::Classes as usize).0;
    /// Each variant has its own.
    pub(crate) const OF_VARIANT: &[Self] = Self::ALL.split_at(Self::Classes as usize).1;

    /// Its rows and columns, and the integer that stands for 1 in it.
    pub(crate) fn layout(self, dimensions: Dimensions) -> (usize, usize, i32) {
        use Part::*;
        let Dimensions { channels, region_units, first, second, link_layers, .. } = dimensions;
        let features = dimensions.features();
        match self {
            Windows => (NarrowWindow::COUNT, features, ROW_ONE),
            RegionSum | RegionDifference => (channels, region_units, WEIGHT_ONE),
            RegionBias => (1, region_units, SIGNAL_ONE),
            Messages => (LINK_CHANNELS, link_layers.saturating_sub(1) * MESSAGE_UNITS, WEIGHT_ONE),
            Links => (Link::KINDS, link_layers * LINK_CHANNELS, WEIGHT_ONE),
            Classes => (CLASS_PAIRS, features, ROW_ONE),
            FirstOwn | FirstEnemy => (features, first, WEIGHT_ONE),
            FirstOwnRegions | FirstEnemyRegions => (region_units, first, WEIGHT_ONE),
            FirstBias => (1, first, BIAS_ONE),
            Contexts => (CONTEXTS, first, BIAS_ONE),
            Second => (first, second, WEIGHT_ONE),
            SecondBias => (1, second, BIAS_ONE),
            Outputs => (OUTPUTS, second, WEIGHT_ONE),
            OutputBias => (OUTPUTS, 1, BIAS_ONE),
            PolicyOwn | PolicyEnemy => (first, features, WEIGHT_ONE),
            PolicyOwnBias | PolicyEnemyBias => (1, features, BIAS_ONE),
            Offsets => (2, OFFSETS, SIGNAL_ONE),
        }
    }

    /// Where a weight's row and column lie in a network of other dimensions. The forcing moves' channels stay last.
    pub(crate) fn moved(
        self,
        [row, column]: [usize; 2],
        from: Dimensions,
        to: Dimensions,
    ) -> Option<[usize; 2]> {
        use Part::*;
        let feature = |n: usize| match n.checked_sub(from.channels) {
            Some(of_links) => Some(to.channels + of_links),
            None => (n < to.channels).then_some(n),
        };
        let [row, column] = match self {
            FirstOwn | FirstEnemy => [feature(row)?, column],
            Windows | Classes | PolicyOwn | PolicyEnemy | PolicyOwnBias | PolicyEnemyBias => {
                [row, feature(column)?]
            }
            _ => [row, column],
        };
        let (rows, columns, _) = self.layout(to);
        (row < rows && column < columns).then_some([row, column])
    }

    /// Whether its integers have 32 bits, and not 16.
    pub(crate) fn is_wide(self) -> bool {
        self.layout(Dimensions::VERSION_1).2 == BIAS_ONE
    }
}
