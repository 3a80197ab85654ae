//! The generalised sequential probability ratio test on pairs of games, in logistic Elo.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::elo::{PAIR_SCORES, Pentanomial, score_of};

/// Stands in for a kind of pair that has not occurred, so that either hypothesis can use it.
const UNSEEN: f64 = 1e-3;

/// A test of "the first engine is `elo0` stronger" (H0) against "it is `elo1` stronger" (H1).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Sprt {
    pub(crate) elo0: f64,
    pub(crate) elo1: f64,
    /// The chance of accepting H1 when H0 holds.
    alpha: f64,
    /// The chance of accepting H0 when H1 holds.
    beta: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) enum Hypothesis {
    H0,
    H1,
}

/// Where a test stands.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct SprtState {
    #[serde(flatten)]
    pub(crate) test: Sprt,
    /// The log-likelihood ratio, which ends the test when it reaches a bound.
    pub(crate) llr: f64,
    pub(crate) lower: f64,
    pub(crate) upper: f64,
    pub(crate) accepted: Option<Hypothesis>,
}

impl Sprt {
    pub(crate) fn state(self, pairs: Pentanomial) -> SprtState {
        let counts = pairs.map(|count| (count as f64).max(UNSEEN));
        let llr = if pairs == [0; 5] {
            0.0
        } else {
            log_likelihood(counts, score_of(self.elo1))
                - log_likelihood(counts, score_of(self.elo0))
        };
        let lower = (self.beta / (1.0 - self.alpha)).ln();
        let upper = ((1.0 - self.beta) / self.alpha).ln();
        let accepted =
            (llr <= lower).then_some(Hypothesis::H0).or((llr >= upper).then_some(Hypothesis::H1));
        SprtState { test: self, llr, lower, upper, accepted }
    }
}

/// The log-likelihood, less a constant, of the likeliest distribution that has this mean score.
///
/// That distribution is the observed one divided by `1 + t * (score - mean)`, where `t` is the
/// root of a falling function, found by halving.
fn log_likelihood(counts: [f64; 5], mean: f64) -> f64 {
    let terms = || counts.into_iter().zip(PAIR_SCORES.map(|score| score - mean));
    let (mut low, mut high) = (-1.0 / (1.0 - mean), 1.0 / mean);
    for _ in 0..50 {
        let t = f64::midpoint(low, high);
        if terms().map(|(count, gap)| count * gap / (1.0 + t * gap)).sum::<f64>() > 0.0 {
            low = t;
        } else {
            high = t;
        }
    }
    let t = f64::midpoint(low, high);
    -terms().map(|(count, gap)| count * (t * gap).ln_1p()).sum::<f64>()
}

impl FromStr for Sprt {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers: Result<Vec<f64>, _> =
            text.split(',').map(|word| word.trim().parse()).collect();
        let (elo0, elo1, alpha, beta) = match numbers.as_deref() {
            Ok(&[elo0, elo1]) => (elo0, elo1, 0.05, 0.05),
            Ok(&[elo0, elo1, alpha, beta]) => (elo0, elo1, alpha, beta),
            _ => return Err("expected ELO0,ELO1 or ELO0,ELO1,ALPHA,BETA, such as 0,10"),
        };
        if !(-1000.0 <= elo0 && elo0 < elo1 && elo1 <= 1000.0) {
            return Err("ELO0 must be below ELO1, and both from -1000 to 1000");
        }
        if ![alpha, beta].iter().all(|&chance| 0.0 < chance && chance < 0.5) {
            return Err("ALPHA and BETA must lie between 0 and 0.5");
        }
        Ok(Self { elo0, elo1, alpha, beta })
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand_chacha::ChaCha8Rng;

    use super::super::elo::simulated_pair;
    use super::*;

    /// The figures are from the tests of the chess runner fastchess.
    #[test]
    fn the_ratio_agrees_with_published_values() {
        let cases = [
            ("0.5,2.5", [223, 9863, 21279, 10037, 246], -3.07),
            ("0,2", [871, 26175, 55983, 26678, 821], -4.98),
        ];
        for (bounds, pairs, published) in cases {
            let llr = bounds.parse::<Sprt>().unwrap().state(pairs).llr;
            assert!((llr - published).abs() < 0.01, "{llr} is not {published}");
        }
    }

    #[test]
    fn wrong_verdicts_are_as_rare_as_promised() {
        let test: Sprt = "0,40".parse().unwrap();
        let mut random = ChaCha8Rng::seed_from_u64(1);
        for (elo, truth) in [(0.0, Hypothesis::H0), (40.0, Hypothesis::H1)] {
            let is_wrong = |_: &u32| {
                let mut pairs = [0; 5];
                loop {
                    pairs[simulated_pair(elo, &mut random)] += 1;
                    if let Some(accepted) = test.state(pairs).accepted {
                        return accepted != truth;
                    }
                }
            };
            let wrong = (0..1000).filter(is_wrong).count();
            assert!((25..=65).contains(&wrong), "{wrong} of 1000 at {elo} Elo");
        }
    }

    #[test]
    fn a_few_lucky_pairs_decide_nothing() {
        let test: Sprt = "0,10".parse().unwrap();
        let state = test.state([0, 0, 0, 0, 5]);
        assert_eq!((state.accepted, (state.upper * 100.0).round()), (None, 294.0));
        assert_eq!(test.state([0, 0, 0, 0, 150]).accepted, Some(Hypothesis::H1));
        assert_eq!(test.state([0, 0, 150, 0, 0]).accepted, Some(Hypothesis::H0));
    }

    #[test]
    fn senseless_bounds_are_refused() {
        for text in ["5", "5,5", "10,0", "nan,5", "0,inf", "0,5,0,0.05", "0,5,0.05"] {
            assert!(text.parse::<Sprt>().is_err(), "{text}");
        }
    }
}
