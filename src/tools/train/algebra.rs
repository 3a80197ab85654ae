//! The trainer's sums and products, written so that the compiler makes vector code of them.
//!
//! Every width is a whole number of `W` floats.

use std::hint::black_box;

use crate::engine::nnue::network::Matrix;

/// `sums += factor * terms`.
#[inline(always)]
pub(super) fn add_scaled(sums: &mut [f32], factor: f32, terms: &[f32]) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += factor * term;
    }
}

/// [`add_scaled`] by value, so that the compiler need not fear an overlap.
#[inline(always)]
pub(super) fn plus_scaled<const W: usize>(
    mut sums: [f32; W],
    factor: f32,
    terms: &[f32; W],
) -> [f32; W] {
    add_scaled(&mut sums, factor, terms);
    sums
}

#[inline(always)]
pub(super) fn clamped<const W: usize>(mut sums: [f32; W]) -> [f32; W] {
    for lane in &mut sums {
        *lane = lane.clamp(0.0, 1.0);
    }
    sums
}

#[inline(always)]
pub(super) fn squared<const W: usize>(mut lanes: [f32; W]) -> [f32; W] {
    lanes.iter_mut().for_each(|lane| *lane *= *lane);
    lanes
}

/// The slopes by some sums, from these by their clamped squares.
#[inline(always)]
pub(super) fn through_square<const W: usize>(mut slopes: [f32; W], clamped: &[f32; W]) -> [f32; W] {
    for (slope, &clamped) in slopes.iter_mut().zip(clamped) {
        *slope *= if clamped < 1.0 { 2.0 * clamped } else { 0.0 };
    }
    slopes
}

/// `output += input * matrix`.
#[inline(always)]
pub(super) fn add_product<const W: usize>(output: &mut [f32], input: &[f32], matrix: &Matrix<f32>) {
    let (rows, width) = (matrix.values.as_chunks::<W>().0, matrix.columns / W);
    for (place, output) in output.as_chunks_mut::<W>().0.iter_mut().enumerate() {
        // Two sums halve the chain of additions that wait for each other.
        let (mut even, mut odd) = (*output, [0.0; W]);
        for (rows, [a, b]) in rows.chunks_exact(2 * width).zip(input.as_chunks().0) {
            even = plus_scaled(even, *a, &rows[place]);
            odd = plus_scaled(odd, *b, &rows[width + place]);
        }
        *output = plus_scaled(even, 1.0, &odd);
    }
}

/// Adds the outer product of a layer's input and the slope by its output: its weights' gradient.
#[inline(always)]
pub(super) fn add_outer<const W: usize>(
    gradient: &mut Matrix<f32>,
    input: &[f32],
    by_output: &[f32],
) {
    let (width, rows) = (gradient.columns / W, gradient.values.as_chunks_mut::<W>().0);
    for (place, &by_output) in by_output.as_chunks::<W>().0.iter().enumerate() {
        for (row, &x) in rows.chunks_exact_mut(width).zip(input) {
            row[place] = plus_scaled(row[place], x, &by_output);
        }
    }
}

pub(super) fn transposed(matrix: &Matrix<f32>) -> Matrix<f32> {
    let rows = matrix.values.len() / matrix.columns.max(1);
    let column = |column| (0..rows).map(move |row| matrix[row][column]);
    Matrix { columns: rows, values: (0..matrix.columns).flat_map(column).collect() }
}

/// Sums in 16 lanes and then by halves, an order that vector instructions can follow.
#[inline(always)]
pub(super) fn dot(a: &[f32], b: &[f32]) -> f32 {
    let mut lanes = [0.0; 16];
    for (a, b) in a.as_chunks::<16>().0.iter().zip(b.as_chunks::<16>().0) {
        for lane in 0..16 {
            lanes[lane] += a[lane] * b[lane];
        }
    }
    // The opaque steps keep the compiler from turning the whole sum into scalar code.
    let halves: [f32; 8] = black_box(std::array::from_fn(|i| lanes[i] + lanes[i + 8]));
    let [a, b, c, d] = black_box(std::array::from_fn(|i| halves[i] + halves[i + 4]));
    (a + c) + (b + d)
}

/// The slope of a ReLU: clears the slopes of the units that were not active.
#[inline(always)]
pub(super) fn keep_active(slopes: &mut [f32], outputs: &[f32]) {
    for (slope, &output) in slopes.iter_mut().zip(outputs) {
        *slope = if output > 0.0 { *slope } else { 0.0 };
    }
}

/// Sets a list to this many zeros.
#[inline(always)]
pub(super) fn clear<T: bytemuck::Zeroable + Clone>(list: &mut Vec<T>, length: usize) {
    list.clear();
    list.resize(length, T::zeroed());
}
