//! The second stage of the network in floats: from the blocks' sums to the pooled regions.

use super::algebra::{add_outer, add_product, add_scaled, clear, plus_scaled};
use super::rows::Views;
use super::samples::Sample;
use crate::engine::nnue::layout::{Part, REGION_CEILING};
use crate::engine::nnue::network::Matrices;

/// The blocks lie in rows of this many, inside a ring of empty ones.
const PITCH: usize = 12;
const PLACES: usize = PITCH * PITCH;
/// From a region's place to those of its blocks.
const CORNERS: [usize; 4] = [0, 1, PITCH, PITCH + 1];

/// 16 units of a region, in each view.
type Units = [[f32; 16]; 2];

#[derive(Default)]
pub(super) struct Regions {
    /// Each input's block, as its number among the blocks in use.
    pub(super) blocks: Vec<u8>,
    /// The place on the grid of each block in use.
    places: Vec<usize>,
    /// For each block, the sum of its two views and then their difference.
    mixed: Vec<f32>,
    /// For each place of a region, its units before the bias and the clamp; later their slopes.
    units: Vec<Units>,
    /// The places of the regions that are not empty.
    used: Vec<usize>,
    /// Room for what one block adds to its regions, by the sum and by the difference.
    projected: [Vec<f32>; 2],
}

impl Regions {
    /// Finds each input's block, and returns how many there are.
    #[inline(always)]
    pub(super) fn lay_out(&mut self, sample: &Sample, side: usize) -> usize {
        let [across, down] = sample.shift.map(|shift| -> [u8; 32] {
            std::array::from_fn(|coordinate| ((coordinate + usize::from(shift)) / side + 1) as u8)
        });
        let (mut numbers, mut is_used) = ([0; PLACES], [false; PLACES]);
        self.blocks.clear();
        self.places.clear();
        for input in &sample.inputs {
            let place =
                usize::from(down[input.cell.y()]) * PITCH + usize::from(across[input.cell.x()]);
            if numbers[place] == 0 {
                self.places.push(place);
                numbers[place] = self.places.len() as u8;
                CORNERS.iter().for_each(|corner| is_used[place - corner] = true);
            }
            self.blocks.push(numbers[place] - 1);
        }
        self.used.clear();
        self.used.extend((0..PLACES).filter(|&place| is_used[place]));
        self.places.len()
    }

    /// Adds the pooled units of each view. `sums` has the blocks' sums, for each 32 channels.
    #[inline(always)]
    pub(super) fn forward(
        &mut self,
        common: &Matrices<f32>,
        sums: &[Vec<Views>],
        pooled: &mut [Vec<f32>; 2],
    ) {
        let (channels, biases) = (32 * sums.len(), common[Part::RegionBias][0].as_chunks::<16>().0);
        let width = biases.len();
        clear(&mut self.mixed, 2 * channels * self.places.len());
        self.units.resize(PLACES * width, Units::default());
        for &region in &self.used {
            self.units[region * width..][..width].fill(Units::default());
        }
        for (block, mixed) in self.mixed.chunks_exact_mut(2 * channels).enumerate() {
            let (sum, difference) = mixed.split_at_mut(channels);
            for (first, sums) in (0..).step_by(32).zip(sums) {
                let [black, white]: &[[f32; 32]; 2] = bytemuck::cast_ref(&sums[block].0);
                sum[first..][..32].copy_from_slice(&plus_scaled(*black, 1.0, white));
                difference[first..][..32].copy_from_slice(&plus_scaled(*black, -1.0, white));
            }
            let [by_sum, by_difference] = &mut self.projected;
            clear(by_sum, 16 * width);
            clear(by_difference, 16 * width);
            add_product::<16>(by_sum, sum, &common[Part::RegionSum]);
            add_product::<16>(by_difference, difference, &common[Part::RegionDifference]);
            for (place, (&s, d)) in
                by_sum.as_chunks::<16>().0.iter().zip(by_difference.as_chunks().0).enumerate()
            {
                let views = [plus_scaled(s, 1.0, d), plus_scaled(s, -1.0, d)];
                for corner in CORNERS {
                    let units = &mut self.units[(self.places[block] - corner) * width + place];
                    *units = [
                        plus_scaled(units[0], 1.0, &views[0]),
                        plus_scaled(units[1], 1.0, &views[1]),
                    ];
                }
            }
        }
        for (view, pooled) in pooled.iter_mut().enumerate() {
            for (place, (pooled, bias)) in
                pooled.as_chunks_mut::<16>().0.iter_mut().zip(biases).enumerate()
            {
                let mut total = *pooled;
                for &region in &self.used {
                    let units = &self.units[region * width + place][view];
                    for lane in 0..16 {
                        total[lane] += clamp(units[lane] + bias[lane]) - clamp(bias[lane]);
                    }
                }
                *pooled = total;
            }
        }
    }

    /// Adds the regions' gradient, and their share of the slopes by the blocks' sums.
    #[inline(always)]
    pub(super) fn backward(
        &mut self,
        [common, transposed]: [&Matrices<f32>; 2],
        by_pooled: &[Vec<f32>; 2],
        gradient: &mut Matrices<f32>,
        by_sums: &mut [Vec<Views>],
    ) {
        let (channels, biases) =
            (32 * by_sums.len(), common[Part::RegionBias][0].as_chunks::<16>().0);
        let width = biases.len();
        for (view, by_pooled) in by_pooled.iter().enumerate() {
            for (place, (slope, bias)) in
                by_pooled.as_chunks::<16>().0.iter().zip(biases).enumerate()
            {
                let mut by_bias = [0.0; 16];
                for &region in &self.used {
                    let units = &mut self.units[region * width + place][view];
                    let mut slopes = *units;
                    for lane in 0..16 {
                        slopes[lane] = slope[lane] * clamp_slope(slopes[lane] + bias[lane]);
                        by_bias[lane] += slopes[lane] - slope[lane] * clamp_slope(bias[lane]);
                    }
                    *units = slopes;
                }
                add_scaled(&mut gradient[Part::RegionBias][0][16 * place..], 1.0, &by_bias);
            }
        }
        for (block, mixed) in self.mixed.chunks_exact_mut(2 * channels).enumerate() {
            let [by_sum, by_difference] = &mut self.projected;
            for place in 0..width {
                let [mut black, mut white] = Units::default();
                for corner in CORNERS {
                    let slopes = &self.units[(self.places[block] - corner) * width + place];
                    (black, white) =
                        (plus_scaled(black, 1.0, &slopes[0]), plus_scaled(white, 1.0, &slopes[1]));
                }
                by_sum[16 * place..][..16].copy_from_slice(&plus_scaled(black, 1.0, &white));
                by_difference[16 * place..][..16]
                    .copy_from_slice(&plus_scaled(black, -1.0, &white));
            }
            let (sum, difference) = mixed.split_at_mut(channels);
            add_outer::<16>(&mut gradient[Part::RegionSum], sum, by_sum);
            add_outer::<16>(&mut gradient[Part::RegionDifference], difference, by_difference);
            // The inputs have served, and their room takes their slopes.
            sum.fill(0.0);
            difference.fill(0.0);
            add_product::<32>(sum, by_sum, &transposed[Part::RegionSum]);
            add_product::<32>(difference, by_difference, &transposed[Part::RegionDifference]);
            for ((by_sums, &s), d) in
                by_sums.iter_mut().zip(sum.as_chunks::<32>().0).zip(difference.as_chunks().0)
            {
                by_sums[block]
                    .add(1.0, &bytemuck::cast([plus_scaled(s, 1.0, d), plus_scaled(s, -1.0, d)]));
            }
        }
    }
}

#[inline(always)]
fn clamp(unit: f32) -> f32 {
    unit.clamp(0.0, REGION_CEILING as f32)
}

#[inline(always)]
fn clamp_slope(unit: f32) -> f32 {
    if (unit > 0.0) & (unit < REGION_CEILING as f32) { 1.0 } else { 0.0 }
}
