//! A pass over a batch, shared among threads.

use super::algebra::add_scaled;
use super::backprop::{Pass, Trace};
use super::loss::Losses;
use super::samples::Sample;
use super::workers::{on_threads, shares};
use crate::engine::nnue::Network;
use crate::engine::nnue::layout::Dimensions;
use crate::engine::nnue::simd::Simd;

pub(super) struct Passes {
    pub(super) simd: Simd,
    traces: Vec<Trace>,
    /// For each thread but the first, room for its gradient.
    spares: Vec<Network<f32>>,
}

impl Passes {
    pub(super) fn new(threads: usize, dimensions: Dimensions) -> Self {
        Self {
            simd: Simd::chosen(),
            traces: (0..threads).map(|_| Trace::new(dimensions)).collect(),
            spares: (1..threads).map(|_| Network::zeroed(dimensions)).collect(),
        }
    }

    /// The samples' losses. Their gradient is added to `gradient`, if there is one.
    pub(super) fn run(
        &mut self,
        network: &Network<f32>,
        samples: &[Sample],
        mut gradient: Option<&mut Network<f32>>,
    ) -> Losses {
        let (simd, learns) = (self.simd, gradient.is_some());
        let spares = self.spares.iter_mut().map(|spare| learns.then_some(spare));
        let gradients = std::iter::once(gradient.as_deref_mut()).chain(spares);
        let work = shares(samples, self.traces.len()).zip(gradients).zip(&mut self.traces);
        let mut total = Losses::default();
        on_threads(work, |((samples, gradient), trace)| {
            simd.run(Pass { network, samples, trace, gradient })
        })
        .into_iter()
        .for_each(|losses| total.add(losses));
        if let Some(gradient) = gradient {
            for spare in &mut self.spares {
                for ((_, sum), (_, term)) in gradient.parts_mut().zip(spare.parts_mut()) {
                    add_scaled(&mut sum.values, 1.0, &term.values);
                    term.values.fill(0.0);
                }
            }
        }
        total
    }
}
