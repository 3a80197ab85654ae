//! Maximum-likelihood ratings in the Bradley-Terry model, with a draw as half a win, as in Ordo.

use std::f64::consts::LN_10;

use super::elo::Z_95;

const ELO_PER_LOGIT: f64 = 400.0 / LN_10;

/// The games between two players, counted for the first.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pairing {
    pub(crate) players: [usize; 2],
    pub(crate) wins: f64,
    pub(crate) losses: f64,
    pub(crate) draws: f64,
}

/// The ratings of players who are all linked by games.
pub(crate) struct Fit {
    /// In logits, with a mean of 0.
    strengths: Vec<f64>,
    covariance: Matrix,
    /// Some players won or lost every game against the rest, so the gap has no finite estimate.
    pub(crate) is_one_sided: bool,
}

type Matrix = Vec<Vec<f64>>;

impl Fit {
    /// Newton's method on the log-likelihood, which is concave.
    pub(crate) fn new(players: usize, mut pairings: Vec<Pairing>) -> Self {
        let is_one_sided = soften_clean_sweeps(players, &mut pairings);
        let mut strengths = vec![0.0; players];
        let mut covariance = Matrix::new();
        for _ in 0..100 {
            let (gradient, information, variance_ratio) = derivatives(&strengths, &pairings);
            covariance = pseudo_inverse(information);
            let step: Vec<f64> = covariance
                .iter()
                .map(|row| row.iter().zip(&gradient).map(|(a, b)| a * b).sum())
                .collect();
            // Far from the optimum, a full step can overshoot.
            let gap =
                |pairing: &Pairing| (step[pairing.players[0]] - step[pairing.players[1]]).abs();
            let largest = pairings.iter().map(gap).fold(0.0, f64::max);
            strengths.iter_mut().zip(&step).for_each(|(s, step)| *s += step / largest.max(1.0));
            covariance.iter_mut().flatten().for_each(|entry| *entry *= variance_ratio);
            if largest < 1e-6 {
                break;
            }
        }
        Self { strengths, covariance, is_one_sided }
    }

    /// A player's Elo above the `anchor`, or above the mean, and the half-width of its 95% interval.
    pub(crate) fn elo(&self, player: usize, anchor: Option<usize>) -> (f64, f64) {
        let c = &self.covariance;
        let (base, variance) = anchor.map_or((0.0, c[player][player]), |a| {
            (self.strengths[a], c[player][player] + c[a][a] - 2.0 * c[player][a])
        });
        let margin = Z_95 * variance.max(0.0).sqrt();
        ((self.strengths[player] - base) * ELO_PER_LOGIT, margin * ELO_PER_LOGIT)
    }
}

/// The gradient, the Fisher information, and the share of the model's variance that draws leave.
fn derivatives(strengths: &[f64], pairings: &[Pairing]) -> (Vec<f64>, Matrix, f64) {
    let mut gradient = vec![0.0; strengths.len()];
    let mut information = vec![gradient.clone(); strengths.len()];
    let (mut variance, mut draws) = (0.0, 0.0);
    for pairing @ &Pairing { players: [a, b], .. } in pairings {
        let games = pairing.wins + pairing.losses + pairing.draws;
        let expected = 1.0 / (1.0 + (strengths[b] - strengths[a]).exp());
        let surplus = pairing.wins + pairing.draws / 2.0 - games * expected;
        let weight = games * expected * (1.0 - expected);
        for (us, them, surplus) in [(a, b, surplus), (b, a, -surplus)] {
            gradient[us] += surplus;
            information[us][us] += weight;
            information[us][them] -= weight;
        }
        (variance, draws) = (variance + weight, draws + pairing.draws);
    }
    // One decisive game is assumed, so that a few draws do not claim a perfect estimate.
    (gradient, information, 1.0 - draws / (4.0 * variance + 1.0).max(draws + 1.0))
}

/// Inverts the information for strengths with a mean of 0, by Gauss-Jordan elimination in place.
/// Adding a constant to every entry makes the matrix positive definite, so no pivot is needed.
fn pseudo_inverse(mut matrix: Matrix) -> Matrix {
    let shift = 1.0 / matrix.len() as f64;
    matrix.iter_mut().flatten().for_each(|entry| *entry += shift);
    for k in 0..matrix.len() {
        let mut pivot_row = std::mem::take(&mut matrix[k]);
        let pivot = std::mem::replace(&mut pivot_row[k], 1.0);
        pivot_row.iter_mut().for_each(|entry| *entry /= pivot);
        for row in matrix.iter_mut().filter(|row| !row.is_empty()) {
            let factor = std::mem::take(&mut row[k]);
            row.iter_mut().zip(&pivot_row).for_each(|(entry, p)| *entry -= factor * p);
        }
        matrix[k] = pivot_row;
    }
    matrix.iter_mut().flatten().for_each(|entry| *entry -= shift);
    matrix
}

/// Ratings are finite only if every player has scored against every other, at least by way of
/// third ones. Where that fails, this spreads one imaginary draw over the pairings at fault.
fn soften_clean_sweeps(players: usize, pairings: &mut [Pairing]) -> bool {
    let mut scored = vec![vec![false; players]; players];
    for &Pairing { players: [a, b], wins, losses, draws } in pairings.iter() {
        (scored[a][b], scored[b][a]) = (wins + draws > 0.0, losses + draws > 0.0);
    }
    // Warshall's transitive closure.
    for via in 0..players {
        let onward = scored[via].clone();
        for row in scored.iter_mut().filter(|row| row[via]) {
            row.iter_mut().zip(&onward).for_each(|(reached, &next)| *reached |= next);
        }
    }
    let is_sweep =
        |&&mut Pairing { players: [a, b], .. }: &&mut Pairing| !(scored[a][b] && scored[b][a]);
    let sweeps: Vec<_> = pairings.iter_mut().filter(is_sweep).collect();
    let count = sweeps.len();
    sweeps.into_iter().for_each(|pairing| pairing.draws += 1.0 / count as f64);
    count > 0
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::super::elo::score_of;
    use super::*;

    fn pairing(players: [usize; 2], wins: f64, losses: f64, draws: f64) -> Pairing {
        Pairing { players, wins, losses, draws }
    }

    #[test]
    fn gaps_add_up_along_a_chain() {
        let fit =
            Fit::new(3, vec![pairing([0, 1], 75.0, 25.0, 0.0), pairing([1, 2], 50.0, 0.0, 50.0)]);
        assert_eq!([0, 1, 2].map(|player| fit.elo(player, Some(2)).0.round()), [382.0, 191.0, 0.0]);
        assert!(!fit.is_one_sided && fit.elo(1, None).0.abs() < 1e-6);
    }

    #[test]
    fn a_clean_sweep_counts_as_if_one_more_game_were_drawn() {
        let fit =
            Fit::new(3, vec![pairing([0, 1], 49.5, 0.0, 0.0), pairing([1, 2], 5.0, 5.0, 0.0)]);
        assert!(fit.is_one_sided);
        assert_eq!([0, 1].map(|player| fit.elo(player, Some(2)).0.round()), [800.0, 0.0]);
    }

    #[test]
    fn the_intervals_cover_known_strengths_19_times_in_20() {
        const ELOS: [f64; 5] = [0.0, 40.0, 130.0, 150.0, 280.0];
        let mut random = ChaCha8Rng::seed_from_u64(1);
        let mut play = |[a, b]: [usize; 2]| {
            let (mut result, expected) =
                (pairing([a, b], 0.0, 0.0, 0.0), score_of(ELOS[a] - ELOS[b]));
            for _ in 0..100 {
                match random.random::<f64>() {
                    roll if roll < 0.3 => result.draws += 1.0,
                    roll if roll < 0.15 + expected => result.wins += 1.0,
                    _ => result.losses += 1.0,
                }
            }
            result
        };
        let mut covered = 0;
        for _ in 0..1000 {
            let fit = Fit::new(
                5,
                [[0, 1], [0, 2], [1, 2], [2, 3], [1, 4], [3, 4]].map(&mut play).to_vec(),
            );
            let covers = |&player: &usize| {
                let (elo, margin) = fit.elo(player, Some(0));
                (elo - ELOS[player]).abs() <= margin
            };
            covered += (1..5).filter(covers).count();
        }
        assert!((3720..3880).contains(&covered), "{covered} of 4000");
    }
}
