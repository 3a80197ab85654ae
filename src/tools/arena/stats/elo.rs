//! Elo and its interval, from pairs of games.
//!
//! The two games of an opening are not independent: a lopsided opening tends to give each engine
//! one. So the pair is the unit of every statistic.

use serde::Serialize;

/// How many pairs gave 0, 1/2, 1, 1 1/2 and 2 points.
pub(crate) type Pentanomial = [u64; 5];

/// The score a game of each kind of pair.
pub(crate) const PAIR_SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

pub(super) const Z_95: f64 = 1.959_963_984_540_054;

/// A difference in logistic Elo, with its 95% interval. Each is infinite at a score of 0 or 1.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(crate) struct Estimate {
    pub(crate) elo: Option<f64>,
    pub(crate) elo_low: Option<f64>,
    pub(crate) elo_high: Option<f64>,
}

impl Estimate {
    pub(crate) fn from_pairs(pairs: Pentanomial) -> Self {
        let count = pairs.iter().sum::<u64>() as f64;
        if count == 0.0 {
            return Self::default();
        }
        let average = |value: &dyn Fn(f64) -> f64| {
            PAIR_SCORES.iter().zip(pairs).map(|(&s, n)| value(s) * n as f64).sum::<f64>() / count
        };
        let mean = average(&|score| score);
        let variance = average(&|score| (score - mean).powi(2));
        // Pairs that all ended alike say nothing about the spread.
        let margin = (variance > 0.0).then(|| Z_95 * (variance / count).sqrt());
        Self {
            elo: Some(elo_of(mean)),
            elo_low: margin.map(|margin| elo_of(mean - margin)),
            elo_high: margin.map(|margin| elo_of(mean + margin)),
        }
    }
}

fn elo_of(score: f64) -> f64 {
    let score = score.clamp(0.0, 1.0);
    400.0 * (score / (1.0 - score)).log10()
}

pub(crate) fn score_of(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

/// A pair between engines `elo` apart, from an opening that may favour one colour heavily.
#[cfg(test)]
pub(crate) fn simulated_pair(elo: f64, random: &mut impl rand::Rng) -> usize {
    use rand::RngExt;

    let score = score_of(elo);
    let bias = random.random_range(0.0..score.min(1.0 - score) - 0.05);
    let mut half_points = |expected: f64| match random.random::<f64>() {
        draw if draw < 0.1 => 1,
        roll if roll < 0.05 + expected => 2,
        _ => 0,
    };
    half_points(score + bias) + half_points(score - bias)
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand_chacha::ChaCha8Rng;

    use super::*;

    #[test]
    fn three_points_in_four_are_191_elo() {
        let estimate = Estimate::from_pairs([0, 0, 50, 0, 50]);
        let found = [estimate.elo, estimate.elo_low, estimate.elo_high].map(|e| e.unwrap().round());
        // The standard error is 0.025, so the interval runs from 70.1% to 79.9%.
        assert_eq!(found, [191.0, 148.0, 240.0]);
    }

    #[test]
    fn pairs_that_are_all_alike_give_no_interval() {
        let sweep = Estimate::from_pairs([0, 0, 0, 0, 9]);
        assert_eq!((sweep.elo, sweep.elo_low), (Some(f64::INFINITY), None));
        assert_eq!(Estimate::from_pairs([0; 5]).elo, None);
    }

    #[test]
    fn the_interval_covers_the_truth_in_19_matches_of_20() {
        let mut random = ChaCha8Rng::seed_from_u64(1);
        let covers = |_: &u32| {
            let mut pairs = [0; 5];
            (0..200).for_each(|_| pairs[simulated_pair(60.0, &mut random)] += 1);
            let estimate = Estimate::from_pairs(pairs);
            (estimate.elo_low.unwrap()..estimate.elo_high.unwrap()).contains(&60.0)
        };
        let covered = (0..4000).filter(covers).count();
        assert!((3750..3850).contains(&covered), "{covered} of 4000");
    }
}
