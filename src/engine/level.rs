//! The levels, and how deeply and how loosely each plays.

use std::str::FromStr;
use std::time::Duration;

use rand::Rng;
use rand::seq::IndexedRandom;

use super::greedy::{greedy_move, random_move};
use super::limits::Limits;
use super::report::Line;
use crate::game::{Board, Point};

/// How well the engine plays. As text it is a number from 1 or a name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Level {
    Random = 1,
    Greedy,
    Easy,
    #[default]
    Medium,
    Hard,
    Full,
}

/// A search, and how much chance goes into picking one of its lines.
pub(crate) struct Plan {
    pub(crate) limits: Limits,
    /// Of the softmax: a line that scores this many points below the best is chosen `e` times less often.
    pub(crate) temperature: f64,
}

impl Plan {
    /// A line drawn by softmax over the scores, but always the quickest win and the longest defence.
    pub(crate) fn pick<'a>(&self, lines: &'a [Line], random: &mut dyn Rng) -> &'a Line {
        let best = &lines[0];
        if best.score().is_decided() {
            return best;
        }
        let behind = |line: &Line| (line.score().points() - best.score().points()).min(0);
        let weight = |line: &Line| (f64::from(behind(line)) / self.temperature).exp();
        lines.choose_weighted(random, weight).unwrap_or(best)
    }
}

/// With fewer stones than this, even the top level varies its play.
const OPENING_STONES: usize = 5;
/// The lower levels stop long before this, unless the machine is busy.
const LONGEST_SHALLOW_SEARCH: Duration = Duration::from_secs(1);

impl Level {
    pub(crate) const ALL: [Self; 6] =
        [Self::Random, Self::Greedy, Self::Easy, Self::Medium, Self::Hard, Self::Full];

    pub(crate) fn number(self) -> u8 {
        self as u8
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Greedy => "greedy",
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Full => "full",
        }
    }

    /// The move of a level that does not search.
    pub(crate) fn move_without_search(self, board: &Board, random: &mut dyn Rng) -> Option<Point> {
        match self {
            Self::Random => random_move(board, random),
            Self::Greedy => greedy_move(board, random),
            _ => None,
        }
    }

    /// The search for a position of this many stones. The first two levels need one only
    /// under an opening rule.
    pub(crate) fn plan(self, stones: usize, move_time: Duration) -> Plan {
        let shallow = Limits::new().turn_time(LONGEST_SHALLOW_SEARCH);
        let full = Limits::new().turn_time(move_time);
        let (limits, lines, temperature) = match self {
            Self::Random | Self::Greedy | Self::Easy => (shallow.depth(1), 6, 250.0),
            Self::Medium => (shallow.depth(4).nodes(5_000), 4, 90.0),
            Self::Hard => (shallow.nodes(10_000), 2, 20.0),
            Self::Full if stones < OPENING_STONES => (full, 3, 15.0),
            Self::Full => (full, 1, 1.0),
        };
        // Asked for one line, the engine opens in the centre at once.
        Plan { limits: limits.lines(if stones == 0 { 1 } else { lines }), temperature }
    }
}

impl FromStr for Level {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let word = text.trim();
        let is_it = |level: &Self| {
            level.name().eq_ignore_ascii_case(word) || word.parse() == Ok(level.number())
        };
        Self::ALL.into_iter().find(is_it).ok_or_else(|| {
            let known = Self::ALL.map(|level| format!("{} ({})", level.number(), level.name()));
            format!("unknown level {text:?}: use {}", known.join(", "))
        })
    }
}
