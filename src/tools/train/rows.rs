//! The rows that one batch uses, each summed once from its window and its classes.

use super::floats::{FloatNetwork, Row, add_scaled};
use super::samples::Sample;
use crate::engine::nnue::network::{FEATURES, class_pair, variant};
use crate::engine::patterns::{Shape, ShapeTable};
use crate::game::{Rule, Stone};

/// A value for each channel of the mover's view, and then of the opponent's.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub(super) struct Features(pub(super) [f32; FEATURES]);

impl Features {
    pub(super) const ZERO: Self = Self([0.0; FEATURES]);

    /// By value, so that the compiler need not fear an overlap.
    #[inline(always)]
    pub(super) fn add(&mut self, mut term: Self) {
        add_scaled(&mut term.0, 1.0, &self.0);
        *self = term;
    }
}

/// A shape under one rule, with one side to move.
#[derive(Clone, Copy)]
struct Key {
    rule: Rule,
    mover: Stone,
    shape: u16,
}

impl Key {
    /// For each view, the variant, the window and the class pair.
    #[inline(always)]
    fn sources(self) -> [(usize, usize, usize); 2] {
        let Shape { windows, classes } =
            ShapeTable::of(self.rule).shapes()[usize::from(self.shape)];
        let of = |side: Stone| {
            (variant(self.rule, side), windows[side as usize].into(), class_pair(classes, side))
        };
        [of(self.mover), of(self.mover.opponent())]
    }
}

#[derive(Default)]
pub(super) struct BatchRows {
    /// For each rule, mover and shape, one more than its place in the lists below, or 0.
    places: [[Vec<u32>; 2]; Rule::ALL.len()],
    keys: Vec<Key>,
    pub(super) rows: Vec<Features>,
    pub(super) slopes: Vec<Features>,
}

impl BatchRows {
    /// Writes the places of each input's four rows into `found`.
    #[inline(always)]
    pub(super) fn find(
        &mut self,
        network: &FloatNetwork,
        sample: &Sample,
        found: &mut Vec<[u32; 4]>,
    ) {
        let Sample { rule, mover, .. } = *sample;
        let places = &mut self.places[rule as usize][mover as usize];
        places.resize(ShapeTable::of(rule).shapes().len(), 0);
        found.resize(sample.inputs.len(), [0; 4]);
        for (input, found) in sample.inputs.iter().zip(found) {
            for (&shape, found) in input.shapes.iter().zip(found) {
                let place = &mut places[usize::from(shape)];
                if *place == 0 {
                    let (key, mut rows) = (Key { rule, mover, shape }, [[0.0; _]; 2]);
                    for (row, (variant, window, pair)) in rows.iter_mut().zip(key.sources()) {
                        *row = network.windows[window];
                        add_scaled(row, 1.0, &network.variants[variant].classes[pair]);
                    }
                    self.keys.push(key);
                    self.rows.push(bytemuck::cast::<[Row; 2], _>(rows));
                    self.slopes.push(Features::ZERO);
                    *place = self.keys.len() as u32;
                }
                *found = *place - 1;
            }
        }
    }

    /// Passes the rows' slopes on to their sources, and forgets the rows.
    #[inline(always)]
    pub(super) fn finish(&mut self, mut gradient: Option<&mut FloatNetwork>) {
        for (key, slopes) in self.keys.drain(..).zip(self.slopes.drain(..)) {
            self.places[key.rule as usize][key.mover as usize][usize::from(key.shape)] = 0;
            let Some(gradient) = &mut gradient else { continue };
            for (slope, (variant, window, pair)) in
                bytemuck::cast::<_, [Row; 2]>(slopes).iter().zip(key.sources())
            {
                add_scaled(&mut gradient.windows[window], 1.0, slope);
                add_scaled(&mut gradient.variants[variant].classes[pair], 1.0, slope);
            }
        }
        self.rows.clear();
    }
}
