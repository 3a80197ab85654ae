//! SOAP (Vyas and others, 2024): Adam for a matrix, run in the eigenbases of its gradients.
//!
//! A layer's inputs are all positive and much alike. Plain Adam then moves all weights of a unit the
//! same way at once, which kills the unit, and it hardly learns from what tells the inputs apart.

use super::algebra::{add_scaled, dot, transposed};
use crate::engine::nnue::network::Matrix;

const COVARIANCE_DECAY: f32 = 0.99;
const STEPS_A_REFRESH: i32 = 10;

/// The eigenvectors of the gradients' covariance, along the rows or the columns.
struct Basis {
    covariance: Matrix<f32>,
    /// A row for each vector, and the same transposed.
    vectors: Matrix<f32>,
    inverse: Matrix<f32>,
}

impl Basis {
    fn new(size: usize) -> Self {
        let mut identity = Matrix { columns: size, values: vec![0.0; size * size] };
        let covariance = identity.clone();
        (0..size).for_each(|place| identity[place][place] = 1.0);
        Self { covariance, vectors: identity.clone(), inverse: identity }
    }

    #[inline(always)]
    fn observe(&mut self, covariance: &Matrix<f32>, steps: i32) {
        self.covariance.values.iter_mut().for_each(|value| *value *= COVARIANCE_DECAY);
        add_scaled(&mut self.covariance.values, 1.0, &covariance.values);
        if steps < STEPS_A_REFRESH || steps % STEPS_A_REFRESH == 0 {
            self.refresh();
        }
    }

    /// One step of orthogonal iteration. The small shift keeps idle directions from vanishing.
    #[inline(always)]
    fn refresh(&mut self) {
        let size = self.vectors.columns;
        let trace: f32 = (0..size).map(|place| self.covariance[place][place]).sum();
        let mut images = product(&self.vectors, &self.covariance);
        images.values.iter_mut().for_each(|value| *value /= trace.max(1e-20));
        add_scaled(&mut images.values, 1e-5, &self.vectors.values);
        for place in 0..size {
            let (done, rest) = images.values.split_at_mut(place * size);
            let vector = &mut rest[..size];
            // Twice, since rounding leaves much of the earlier vectors in a short remainder.
            for earlier in done.chunks(size).chain(done.chunks(size)) {
                add_scaled(vector, -inner(vector, earlier), earlier);
            }
            let length = inner(vector, vector).sqrt().max(1e-20);
            vector.iter_mut().for_each(|value| *value /= length);
        }
        (self.inverse, self.vectors) = (transposed(&images), images);
    }
}

/// The eigenbases of one matrix.
pub(super) struct Rotation {
    rows: Basis,
    columns: Basis,
}

impl Rotation {
    pub(super) fn new(rows: usize, columns: usize) -> Self {
        Self { rows: Basis::new(rows), columns: Basis::new(columns) }
    }

    #[inline(always)]
    pub(super) fn observe(&mut self, gradient: &Matrix<f32>, steps: i32) {
        let flipped = transposed(gradient);
        self.columns.observe(&product(&flipped, gradient), steps);
        self.rows.observe(&product(gradient, &flipped), steps);
    }

    /// The matrix in the eigenbases.
    #[inline(always)]
    pub(super) fn forth(&self, matrix: &Matrix<f32>) -> Matrix<f32> {
        product(&self.rows.vectors, &product(matrix, &self.columns.inverse))
    }

    #[inline(always)]
    pub(super) fn back(&self, matrix: &Matrix<f32>) -> Matrix<f32> {
        product(&self.rows.inverse, &product(matrix, &self.columns.vectors))
    }
}

/// [`dot`] for any length.
#[inline(always)]
fn inner(a: &[f32], b: &[f32]) -> f32 {
    let [rest_a, rest_b] = [a, b].map(|vector| vector.as_chunks::<16>().1);
    dot(a, b) + rest_a.iter().zip(rest_b).map(|(a, b)| a * b).sum::<f32>()
}

#[inline(always)]
fn product(left: &Matrix<f32>, right: &Matrix<f32>) -> Matrix<f32> {
    let mut values = vec![0.0; left.values.len() / left.columns * right.columns];
    for (sums, factors) in values.chunks_mut(right.columns).zip(left.values.chunks(left.columns)) {
        for (&factor, row) in factors.iter().zip(right.values.chunks(right.columns)) {
            if factor != 0.0 {
                add_scaled(sums, factor, row);
            }
        }
    }
    Matrix { columns: right.columns, values }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gradients_that_all_point_one_way_turn_into_one_number() {
        let outer = [1.0, 2.0, 2.0].map(|row| [3.0, 4.0].map(|column| row * column));
        let gradient = Matrix { columns: 2, values: outer.concat() };
        let mut rotation = Rotation::new(3, 2);
        (1..5).for_each(|steps| rotation.observe(&gradient, steps));
        let is_near = |a: &[f32], b: &[f32]| a.iter().zip(b).all(|(a, b)| (a - b).abs() < 1e-2);
        let turned = rotation.forth(&gradient);
        assert!(is_near(&turned.values, &[15.0, 0.0, 0.0, 0.0, 0.0, 0.0]), "{turned:?}");
        assert!(is_near(&rotation.back(&turned).values, &gradient.values));
    }
}
