//! The ladder of strengths, and how far and how loosely the engine plays at each.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use super::greedy::{greedy_move, random_move};
use super::limits::Limits;
use super::report::Line;
use crate::game::{Board, Point};

/// How well the engine plays: a strength from 0 to 100, on which every twentieth is a named level.
/// As text it is a level's name or its number from 1, or such as `strength-45`.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize,
)]
#[serde(into = "String", try_from = "String")]
pub(crate) struct Level(u8);

/// How one strength plays. Those between two rungs mix them.
#[derive(Clone, Copy)]
struct Rung {
    strength: u8,
    /// The share of moves that are made with no search, and the share of those that are made blindly.
    hasty: f64,
    blind: f64,
    nodes: f64,
    lines: f64,
    temperature: f64,
    horizon: f64,
}

#[rustfmt::skip]
const LADDER: [Rung; 18] = [
    Rung { strength: 0,   hasty: 1.0,  blind: 1.0,  nodes: 200.0,     lines: 6.0, temperature: 250.0, horizon: 5.0 },
    Rung { strength: 5,   hasty: 1.0,  blind: 0.95, nodes: 200.0,     lines: 6.0, temperature: 250.0, horizon: 5.0 },
    Rung { strength: 10,  hasty: 1.0,  blind: 0.85, nodes: 200.0,     lines: 6.0, temperature: 250.0, horizon: 5.0 },
    Rung { strength: 25,  hasty: 1.0,  blind: 0.32, nodes: 200.0,     lines: 6.0, temperature: 250.0, horizon: 5.0 },
    Rung { strength: 30,  hasty: 1.0,  blind: 0.17, nodes: 200.0,     lines: 6.0, temperature: 250.0, horizon: 5.0 },
    Rung { strength: 35,  hasty: 1.0,  blind: 0.06, nodes: 200.0,     lines: 6.0, temperature: 250.0, horizon: 5.0 },
    Rung { strength: 40,  hasty: 0.9,  blind: 0.0,  nodes: 200.0,     lines: 6.0, temperature: 250.0, horizon: 5.0 },
    Rung { strength: 45,  hasty: 0.45, blind: 0.0,  nodes: 200.0,     lines: 6.0, temperature: 250.0, horizon: 5.0 },
    Rung { strength: 50,  hasty: 0.1,  blind: 0.0,  nodes: 270.0,     lines: 6.0, temperature: 215.0, horizon: 5.0 },
    Rung { strength: 55,  hasty: 0.0,  blind: 0.0,  nodes: 385.0,     lines: 6.0, temperature: 180.0, horizon: 6.0 },
    Rung { strength: 60,  hasty: 0.0,  blind: 0.0,  nodes: 640.0,     lines: 5.0, temperature: 140.0, horizon: 9.0 },
    Rung { strength: 65,  hasty: 0.0,  blind: 0.0,  nodes: 1100.0,    lines: 4.0, temperature: 110.0, horizon: 11.0 },
    Rung { strength: 70,  hasty: 0.0,  blind: 0.0,  nodes: 1700.0,    lines: 3.0, temperature: 80.0,  horizon: 13.0 },
    Rung { strength: 75,  hasty: 0.0,  blind: 0.0,  nodes: 2400.0,    lines: 2.0, temperature: 60.0,  horizon: 15.0 },
    Rung { strength: 80,  hasty: 0.0,  blind: 0.0,  nodes: 4500.0,    lines: 2.0, temperature: 40.0,  horizon: 25.0 },
    Rung { strength: 85,  hasty: 0.0,  blind: 0.0,  nodes: 11_500.0,  lines: 2.0, temperature: 26.0,  horizon: 40.0 },
    Rung { strength: 95,  hasty: 0.0,  blind: 0.0,  nodes: 132_700.0, lines: 2.0, temperature: 9.0,   horizon: 107.0 },
    Rung { strength: 100, hasty: 0.0,  blind: 0.0,  nodes: 500_000.0, lines: 2.0, temperature: 5.0,   horizon: 200.0 },
];

const NAMES: [&str; 6] = ["random", "greedy", "easy", "medium", "hard", "full"];
const STRENGTHS_IN_A_LEVEL: u8 = 20;
/// With fewer stones than this, even the top level varies its play.
const OPENING_STONES: usize = 5;
/// The lower levels stop long before this, unless the machine is busy.
const LONGEST_SHALLOW_SEARCH: Duration = Duration::from_secs(1);

/// A search, and how much chance goes into picking one of its lines.
pub(crate) struct Plan {
    pub(crate) limits: Limits,
    /// Of the softmax: a line that scores this many points below the best is chosen `e` times less often.
    temperature: f64,
    /// A five that is more plies away than this is overlooked, whoever would make it.
    horizon: u32,
}

impl Plan {
    /// The best line of this search.
    pub(crate) fn exact(limits: Limits) -> Self {
        Self { limits, temperature: 1.0, horizon: u32::MAX }
    }

    /// A line drawn by softmax over the scores, but always the quickest win and the longest defence
    /// within the horizon. Beyond it, a win looks like the best ordinary line, and a loss like the worst.
    pub(crate) fn pick<'a>(&self, lines: &'a [Line], random: &mut dyn Rng) -> &'a Line {
        let is_seen =
            |line: &Line| line.score().plies_to_five().is_some_and(|it| it <= self.horizon);
        if is_seen(&lines[0]) {
            return &lines[0];
        }
        let ordinary = || lines.iter().map(Line::score).filter(|score| !score.is_decided());
        let [worst, best] =
            [ordinary().min(), ordinary().max()].map(|it| it.unwrap_or_default().points());
        let weight = |line: &Line| match is_seen(line) {
            true => 0.0,
            false => (f64::from(line.score().points().clamp(worst, best) - best)
                / self.temperature)
                .exp(),
        };
        lines.choose_weighted(random, weight).unwrap_or(&lines[0])
    }
}

impl Level {
    pub(crate) const FULL: Self = Self(100);
    #[cfg(test)]
    pub(crate) const ALL: [Self; 6] = [Self(0), Self(20), Self(40), Self(60), Self(80), Self::FULL];

    pub(crate) fn of_strength(strength: u64) -> Result<Self, String> {
        match u8::try_from(strength).map(Self) {
            Ok(level) if level <= Self::FULL => Ok(level),
            _ => Err(format!("there is no strength {strength}: use 0 to 100")),
        }
    }

    pub(crate) fn strength(self) -> u8 {
        self.0
    }

    pub(crate) fn name(self) -> Option<&'static str> {
        let index = usize::from(self.0 / STRENGTHS_IN_A_LEVEL);
        self.0.is_multiple_of(STRENGTHS_IN_A_LEVEL).then(|| NAMES[index])
    }

    /// Shares mix evenly, and sizes by their logarithms.
    fn rung(self) -> Rung {
        let above = LADDER.partition_point(|rung| rung.strength < self.0).max(1);
        let (low, high) = (LADDER[above - 1], LADDER[above]);
        let part = f64::from(self.0 - low.strength) / f64::from(high.strength - low.strength);
        let share = |low: f64, high: f64| (low + (high - low) * part).clamp(0.0, 1.0);
        let size = |low: f64, high: f64| low * (high / low).powf(part);
        Rung {
            strength: self.0,
            hasty: share(low.hasty, high.hasty),
            blind: share(low.blind, high.blind),
            nodes: size(low.nodes, high.nodes),
            lines: size(low.lines, high.lines),
            temperature: size(low.temperature, high.temperature),
            horizon: size(low.horizon, high.horizon),
        }
    }

    /// A move with no search, if the level makes one this time.
    pub(crate) fn move_without_search(self, board: &Board, random: &mut dyn Rng) -> Option<Point> {
        let Rung { hasty, blind, .. } = self.rung();
        if hasty == 0.0 || !random.random_bool(hasty) {
            None
        } else if random.random_bool(blind) {
            random_move(board, random)
        } else {
            greedy_move(board, random)
        }
    }

    /// The search for a position of this many stones.
    pub(crate) fn plan(self, stones: usize, move_time: Duration) -> Plan {
        let mut plan = Plan::exact(Limits::new().turn_time(move_time));
        if self < Self::FULL {
            let Rung { nodes, lines, temperature, horizon, .. } = self.rung();
            let limits = Limits::new().turn_time(move_time.min(LONGEST_SHALLOW_SEARCH));
            let limits = limits.nodes(nodes.round() as u64).lines(lines.round() as usize);
            plan = Plan { limits, temperature, horizon: horizon.round() as u32 };
        } else if stones < OPENING_STONES {
            plan = Plan { limits: plan.limits.lines(3), temperature: 15.0, ..plan };
        }
        // Asked for one line, the engine opens in the centre at once.
        if stones == 0 {
            plan.limits = plan.limits.lines(1);
        }
        plan
    }
}

impl Default for Level {
    /// `medium`.
    fn default() -> Self {
        Self(60)
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.name() {
            Some(name) => f.write_str(name),
            None => write!(f, "strength-{}", self.0),
        }
    }
}

impl FromStr for Level {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let word = text.trim().to_ascii_lowercase();
        if let Some(Ok(strength)) = word.strip_prefix("strength-").map(str::parse) {
            return Self::of_strength(strength);
        }
        let levels = (1..).zip(NAMES);
        match levels
            .clone()
            .find(|&(number, name): &(u8, _)| name == word || word.parse() == Ok(number))
        {
            Some((number, _)) => Ok(Self((number - 1) * STRENGTHS_IN_A_LEVEL)),
            None => {
                let known: Vec<_> =
                    levels.map(|(number, name)| format!("{number} ({name})")).collect();
                Err(format!(
                    "unknown level {text:?}: use {}, or strength-0 to strength-100",
                    known.join(", ")
                ))
            }
        }
    }
}

impl From<Level> for String {
    fn from(level: Level) -> Self {
        level.to_string()
    }
}

impl TryFrom<String> for Level {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;
    use crate::engine::Score;

    /// How often in 200 tries a level picks the first and the last of lines with these scores.
    fn picks(level: &str, scores: [Score; 3]) -> [usize; 2] {
        let lines = scores.map(|score| Line { score, moves: Vec::new() });
        let plan = level.parse::<Level>().unwrap().plan(20, Duration::MAX);
        let random = &mut rand_chacha::ChaCha8Rng::seed_from_u64(1);
        let picked: Vec<_> = (0..200).map(|_| plan.pick(&lines, random).score).collect();
        [scores[0], scores[2]].map(|score| picked.iter().filter(|&&it| it == score).count())
    }

    #[test]
    fn a_weak_level_overlooks_a_distant_five_and_sees_a_near_one() {
        let even = Score::estimate(0);
        let far = [Score::win_at(25), even, Score::loss_at(24)];
        assert!(picks("easy", far).iter().all(|count| (40..100).contains(count)));
        assert_eq!(picks("hard", far), [200, 0]);
        assert_eq!(picks("easy", [Score::win_at(3), even, even])[0], 200);
        assert_eq!(picks("easy", [even, even, Score::loss_at(4)])[1], 0);
    }

    #[test]
    fn every_strength_reads_back_and_so_does_a_stored_name() {
        for level in (0..=100).map(Level) {
            assert_eq!(level.to_string().parse(), Ok(level));
        }
        assert_eq!(serde_json::from_str::<Level>("\"Hard\"").unwrap(), Level(80));
        assert!("strength-101".parse::<Level>().is_err());
    }
}
