//! Tuning by simultaneous perturbation (SPSA).
//!
//! Two versions of an engine play each other, with every parameter moved the opposite way in each.
//! All parameters then take a small step towards the winner's.

use rand::Rng;
use rand::RngExt;

/// The first distance of each version from the centre, as a share of a parameter's range.
const FIRST_DISTANCE: f64 = 0.25;
/// Scales the step after a game, as a share of the range.
const GAIN: f64 = 0.15;
/// Keeps the first steps small, as if this many pairs of games had been played.
const STABILITY: f64 = 25.0;

/// The least and the greatest value of a parameter.
pub(crate) type Range = [f64; 2];

/// For each parameter, up or down.
pub(crate) struct Direction(Vec<f64>);

impl Direction {
    pub(crate) fn random(parameters: usize, rng: &mut impl Rng) -> Self {
        Self((0..parameters).map(|_| if rng.random() { 1.0 } else { -1.0 }).collect())
    }

    /// How far each parameter moves in so many steps along the direction, given the size of its step.
    pub(crate) fn offsets(&self, steps: f64, sizes: impl Iterator<Item = f64>) -> Vec<f64> {
        self.0.iter().zip(sizes).map(|(sign, size)| sign * steps * size).collect()
    }
}

/// How far each version lies from the centre, and how far a won game moves it.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Schedule {
    /// Both shrink with the number of games, at Spall's rates. That suits a search of the whole range.
    Falling,
    /// Both are fixed shares of the range. That suits many parameters which are nearly right.
    Steady { distance: f64, step: f64 },
}

#[derive(Clone, Debug)]
pub(crate) struct Spsa {
    pub(crate) schedule: Schedule,
    pub(crate) ranges: Vec<Range>,
    /// The values that the two versions lie around.
    pub(crate) centre: Vec<f64>,
    /// The games learnt from.
    pub(crate) games: u64,
}

impl Spsa {
    /// The values of the version along the direction, and of the one against it.
    pub(crate) fn versions(&self, direction: &Direction) -> [Vec<f64>; 2] {
        let (distance, _) = self.distance_and_step();
        [distance, -distance].map(|share| self.moved(direction, share))
    }

    /// Takes in a game. `score` is 1 if the version along the direction won, and -1 if it lost.
    pub(crate) fn learn(&mut self, direction: &Direction, score: f64) {
        let (_, step) = self.distance_and_step();
        self.centre = self.moved(direction, step * score);
        self.games += 1;
    }

    fn distance_and_step(&self) -> (f64, f64) {
        let pairs = self.games as f64 / 2.0;
        match self.schedule {
            Schedule::Falling => {
                (FIRST_DISTANCE / (pairs + 1.0).powf(0.101), GAIN / (pairs + STABILITY).powf(0.602))
            }
            Schedule::Steady { distance, step } => (distance, step),
        }
    }

    fn moved(&self, direction: &Direction, share: f64) -> Vec<f64> {
        let offsets = direction.offsets(share, self.ranges.iter().map(|[min, max]| max - min));
        let parameters = self.centre.iter().zip(&self.ranges).zip(offsets);
        parameters.map(|((value, &[min, max]), offset)| (value + offset).clamp(min, max)).collect()
    }
}

/// The result of one parameter's course: the mean of its second half, since the last value is noisy.
pub(crate) fn settled(course: &[f64]) -> Option<f64> {
    let late = &course[course.len() / 2..];
    (!late.is_empty()).then(|| late.iter().sum::<f64>() / late.len() as f64)
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand_chacha::ChaCha8Rng;

    use super::*;

    #[test]
    fn noisy_games_lead_to_the_best_values() {
        let elo = |at: &[f64]| -0.1 * (at[0] - 70.0).powi(2) - 250.0 * (at[1] + 0.4).powi(2);
        for seed in 0..10 {
            let rng = &mut ChaCha8Rng::seed_from_u64(seed);
            let ranges = vec![[0.0, 100.0], [-1.0, 1.0]];
            let mut spsa =
                Spsa { ranges, centre: vec![20.0, 0.6], games: 0, schedule: Schedule::Falling };
            let mut courses = [Vec::new(), Vec::new()];
            for _ in 0..4000 {
                let direction = Direction::random(2, rng);
                let [along, against] = spsa.versions(&direction);
                let lead = elo(&along) - elo(&against);
                let wins = rng.random_bool(1.0 / (1.0 + 10f64.powf(-lead / 400.0)));
                spsa.learn(&direction, if wins { 1.0 } else { -1.0 });
                courses.iter_mut().zip(&spsa.centre).for_each(|(all, &value)| all.push(value));
            }
            let [a, b] = courses.map(|course| settled(&course).unwrap());
            assert!((a - 70.0).abs() < 6.0 && (b + 0.4).abs() < 0.12, "{seed}: {a} {b}");
        }
    }
}
