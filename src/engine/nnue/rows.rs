//! The rows of a cell's four lines, and the features that they give.

use std::array::from_fn;

use super::layer::Vector;
use super::layout::{Part, ROW_ONE};
use super::network::{Network, class_pair, variant};
use super::simd::Lanes;
use crate::engine::patterns::{Crossing, Shape, ShapeTable};
use crate::game::{Rule, Stone};

/// The integer that stands for 1 in a feature.
pub(super) const FEATURE_ONE: i32 = ROW_ONE.pow(2) >> 15;

/// 32 channels, from Black's view and from White's.
pub(super) type Views = [Vector; 2];

/// The rows of every shape, with its window's and its classes' added up.
pub(super) struct Rows(pub(super) Vec<Views>);

impl Rows {
    pub(super) fn new(network: &Network, rule: Rule, place: usize) -> Self {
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

/// The sum of a cell's four rows, in one side's view.
#[inline(always)]
pub(super) fn row_sum<L: Lanes>(rows: &[Views], crossing: &Crossing, side: Stone) -> L {
    let mut sum = L::from_narrow(&[0; 32]);
    for line in crossing {
        sum = sum.add(rows[line.shape()][side as usize].load());
    }
    sum
}

#[inline(always)]
pub(super) fn row_sums<L: Lanes>(rows: &[Views], crossing: &Crossing) -> [L; 2] {
    [row_sum(rows, crossing, Stone::Black), row_sum(rows, crossing, Stone::White)]
}

/// The squared clipped ReLU that makes a sum of rows a feature.
#[inline(always)]
pub(super) fn activate<L: Lanes>(sum: L) -> L {
    let clamped = sum.clamp(ROW_ONE as i16);
    clamped.multiply(clamped)
}

#[inline(always)]
pub(super) fn features<L: Lanes>(rows: &[Views], crossing: &Crossing) -> [L; 2] {
    let [black, white] = row_sums::<L>(rows, crossing);
    [activate(black), activate(white)]
}
