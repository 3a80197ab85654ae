//! A network's weights as plain matrices: integers for play, and floats for training.

use std::ops::{Index, IndexMut};

use super::layout::{Dimensions, Part};
use crate::engine::patterns::LineClass;
use crate::game::{Rule, Stone};

/// Freestyle, standard, renju for each side, and caro.
pub(crate) const VARIANTS: usize = 5;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Matrix<T> {
    pub(crate) columns: usize,
    /// Row by row.
    pub(crate) values: Vec<T>,
}

impl<T> Index<usize> for Matrix<T> {
    type Output = [T];

    #[inline(always)]
    fn index(&self, row: usize) -> &[T] {
        &self.values[row * self.columns..][..self.columns]
    }
}

impl<T> IndexMut<usize> for Matrix<T> {
    #[inline(always)]
    fn index_mut(&mut self, row: usize) -> &mut [T] {
        &mut self.values[row * self.columns..][..self.columns]
    }
}

/// The matrices of some parts. Those of the other parts are empty.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Matrices<T>([Matrix<T>; Part::ALL.len()]);

impl<T: Copy + Default> Matrices<T> {
    pub(crate) fn zeroed(dimensions: Dimensions, parts: &[Part]) -> Self {
        Self(Part::ALL.map(|part| {
            let (rows, columns, _) = part.layout(dimensions);
            let count = if parts.contains(&part) { rows * columns } else { 0 };
            Matrix { columns, values: vec![T::default(); count] }
        }))
    }

    pub(crate) fn parts(&self) -> impl Iterator<Item = (Part, &Matrix<T>)> {
        Part::ALL.into_iter().zip(&self.0)
    }

    pub(crate) fn parts_mut(&mut self) -> impl Iterator<Item = (Part, &mut Matrix<T>)> {
        Part::ALL.into_iter().zip(&mut self.0)
    }
}

impl<T> Index<Part> for Matrices<T> {
    type Output = Matrix<T>;

    #[inline(always)]
    fn index(&self, part: Part) -> &Matrix<T> {
        &self.0[part as usize]
    }
}

impl<T> IndexMut<Part> for Matrices<T> {
    #[inline(always)]
    fn index_mut(&mut self, part: Part) -> &mut Matrix<T> {
        &mut self.0[part as usize]
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Network<T = i32> {
    pub(crate) dimensions: Dimensions,
    /// A bit for each variant that has been trained.
    pub(crate) trained: u32,
    pub(crate) common: Matrices<T>,
    pub(crate) variants: [Matrices<T>; VARIANTS],
}

impl<T: Copy + Default> Network<T> {
    pub(crate) fn zeroed(dimensions: Dimensions) -> Self {
        Self {
            dimensions,
            trained: 0,
            common: Matrices::zeroed(dimensions, Part::COMMON),
            variants: std::array::from_fn(|_| Matrices::zeroed(dimensions, Part::OF_VARIANT)),
        }
    }

    pub(crate) fn plays(&self, rule: Rule) -> bool {
        Stone::BOTH.iter().all(|&side| self.trained >> variant(rule, side) & 1 != 0)
    }

    /// Every matrix, in the order of the file.
    pub(crate) fn parts(&self) -> impl Iterator<Item = (Part, &Matrix<T>)> {
        self.common.parts().chain(self.variants.iter().flat_map(Matrices::parts))
    }

    pub(crate) fn parts_mut(&mut self) -> impl Iterator<Item = (Part, &mut Matrix<T>)> {
        self.common.parts_mut().chain(self.variants.iter_mut().flat_map(Matrices::parts_mut))
    }

    /// The network with other dimensions and each weight converted. New weights are zero, so a
    /// wider network gives the same results.
    pub(crate) fn reshaped<U: Copy + Default>(
        &self,
        dimensions: Dimensions,
        mut convert: impl FnMut(Part, T) -> U,
    ) -> Network<U> {
        let mut reshaped = Network { trained: self.trained, ..Network::zeroed(dimensions) };
        for ((part, old), (_, new)) in self.parts().zip(reshaped.parts_mut()) {
            for (row, weights) in old.values.chunks(old.columns.max(1)).enumerate() {
                for (column, &weight) in weights.iter().enumerate() {
                    if let Some([row, column]) =
                        part.moved([row, column], self.dimensions, dimensions)
                    {
                        new[row][column] = convert(part, weight);
                    }
                }
            }
        }
        reshaped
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
