//! The search's margins as the parameters of a tuning run.

use crate::engine::search::Params;
use crate::tools::spsa::{Schedule, Spsa};

/// The width of a margin's range, in its own tuning steps. No run gets to its ends.
const RANGE_STEPS: f64 = 100.0;

/// Its two versions lie one step from the centre, and a won game moves that by `rate` steps.
pub(super) fn tuner(mut start: Params, rate: f32) -> Spsa {
    let with_range = |(_, &mut value, step): (_, &mut f32, f32)| {
        let (value, reach) = (f64::from(value), f64::from(step) * RANGE_STEPS / 2.0);
        (value, [value - reach, value + reach])
    };
    let (centre, ranges) = start.entries().into_iter().map(with_range).unzip();
    let schedule =
        Schedule::Steady { distance: 1.0 / RANGE_STEPS, step: f64::from(rate) / RANGE_STEPS };
    Spsa { schedule, ranges, centre, games: 0 }
}

pub(super) fn params(values: &[f64]) -> Params {
    let mut params = Params::default();
    for ((_, margin, _), &value) in params.entries().into_iter().zip(values) {
        *margin = value as f32;
    }
    params
}
