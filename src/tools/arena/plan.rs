//! What a match is: everything that must be the same to resume it, and its list of games.

use std::fmt;
use std::str::FromStr;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{DrawRule, Entrant, Parameter, ResignRule, Sprt};
use crate::game::opening::OpeningRule;
use crate::game::{Rule, Size};

const DEFAULT_TOLERANCE_MS: u32 = 1000;
const MAX_ENGINES: usize = 100;
const MAX_GAMES: u64 = 10_000_000;
/// These may differ between the folders of one match. The checksum shows that a program is the same.
pub(super) const LOCAL_SETTINGS: [&str; 5] = ["shard", "program", "dir", "wrapper", "games"];

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Plan {
    pub(crate) engines: Vec<Entrant>,
    #[serde(with = "as_text")]
    pub(crate) rule: Rule,
    #[serde(with = "as_text")]
    pub(crate) size: Size,
    /// The count and checksum of the openings.
    pub(crate) openings: String,
    pub(crate) swap2: bool,
    /// The name of any other opening rule.
    pub(crate) opening: Option<String>,
    /// The games of each pairing.
    pub(crate) games: u32,
    pub(crate) gauntlet: bool,
    pub(crate) tolerance_ms: u32,
    /// Whether the tolerance is for a whole game. If not, it is for each move.
    #[serde(default)]
    pub(crate) tolerance_is_reserve: bool,
    /// Whether too much memory loses. It does not in the folders of version 0.1.
    #[serde(default)]
    pub(crate) enforces_memory: bool,
    /// What the match tunes, if its two engines are versions of one.
    #[serde(default)]
    pub(crate) tuned: Vec<Parameter>,
    pub(crate) draw_after: Option<u32>,
    pub(crate) resign: Option<ResignRule>,
    pub(crate) draw: Option<DrawRule>,
    pub(crate) restart: bool,
    pub(crate) sprt: Option<Sprt>,
    pub(crate) records: RecordFormat,
    #[serde(with = "as_text")]
    pub(crate) shard: Shard,
}

/// One game of the schedule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Fixture {
    /// From 1, in playing order.
    pub(super) number: u64,
    /// Shared by the two games that one pairing plays from one opening.
    pub(super) pair: u64,
    pub(super) opening: usize,
    /// The engine that moves first after the opening, and then the other.
    pub(super) seats: [usize; 2],
}

impl Plan {
    /// A plan with every default, and as yet no games.
    pub(crate) fn new(
        engines: Vec<Entrant>,
        rule: Rule,
        size: Size,
        tolerance_ms: Option<u32>,
    ) -> Self {
        Self {
            engines,
            rule,
            size,
            openings: String::new(),
            swap2: false,
            opening: None,
            games: 0,
            gauntlet: false,
            tolerance_ms: tolerance_ms.unwrap_or(DEFAULT_TOLERANCE_MS),
            tolerance_is_reserve: tolerance_ms.is_none(),
            enforces_memory: true,
            tuned: Vec::new(),
            draw_after: None,
            resign: None,
            draw: None,
            restart: false,
            sprt: None,
            records: RecordFormat::Sgf,
            shard: Shard::WHOLE,
        }
    }

    /// The flags for games like these, with the first engine's limits.
    pub(crate) fn words(&self) -> Vec<String> {
        let mut flags = vec![("rule", self.rule.to_string()), ("size", self.size.to_string())];
        flags.extend(self.engines[0].limits.named().map(|(flag, value)| (flag, value.to_string())));
        flags.extend(self.opening_rule().map(|rule| ("opening", rule.name().to_owned())));
        flags.extend(self.draw_after.map(|stones| ("draw-after", stones.to_string())));
        if !self.tolerance_is_reserve {
            flags.push(("tolerance-ms", self.tolerance_ms.to_string()));
        }
        let words = flags.into_iter().flat_map(|(flag, value)| [format!("--{flag}"), value]);
        words.chain(self.restart.then(|| "--restart".to_owned())).collect()
    }

    /// Refuses a match that makes no sense, or is past the limits.
    pub(crate) fn check(&self) -> Result<()> {
        let engines = self.engines.len();
        ensure!(
            (2..=MAX_ENGINES).contains(&engines),
            "a match needs --engine from 2 to {MAX_ENGINES} times"
        );
        ensure!(self.sprt.is_none() || engines == 2, "--sprt compares exactly two engines");
        if let Some(rule) = self.opening_rule() {
            rule.check_size(self.size).map_err(anyhow::Error::msg)?;
        }
        let games = self.pairing_count() * u64::from(self.games);
        ensure!(games <= MAX_GAMES, "a match has at most {MAX_GAMES} games in all");
        Ok(())
    }

    /// The rule under which the engines open, if they do.
    pub(crate) fn opening_rule(&self) -> Option<OpeningRule> {
        self.opening
            .as_ref()
            .map_or(self.swap2.then_some(OpeningRule::Swap2), |name| name.parse().ok())
    }

    /// The engines that meet, the lower number first.
    pub(super) fn pairings(&self) -> impl Iterator<Item = [usize; 2]> {
        (0..self.pairing_count()).map(|index| self.pairing(index))
    }

    fn pairing_count(&self) -> u64 {
        let engines = self.engines.len() as u64;
        if self.gauntlet { engines - 1 } else { engines * (engines - 1) / 2 }
    }

    /// The first engine's pairings come first, so a gauntlet is the start of a round robin.
    fn pairing(&self, index: u64) -> [usize; 2] {
        let (mut first, mut second) = (0, 1 + index as usize);
        while second >= self.engines.len() {
            first += 1;
            second = second + first + 1 - self.engines.len();
        }
        [first, second]
    }

    /// The game with this number, whichever shard it belongs to.
    pub(super) fn fixture(&self, number: u64) -> Option<Fixture> {
        let pairings = self.pairing_count();
        let index = number.checked_sub(1)?;
        let (round, pairing) = (index / pairings, index % pairings);
        let [first, second] = self.pairing(pairing);
        (round < self.games.into()).then_some(Fixture {
            number,
            pair: round / 2 * pairings + pairing,
            opening: (round / 2) as usize,
            seats: if round % 2 == 0 { [first, second] } else { [second, first] },
        })
    }

    /// The games of this shard, in playing order.
    pub(super) fn fixtures(&self) -> impl Iterator<Item = Fixture> {
        (1..).map_while(|number| self.fixture(number)).filter(|game| self.shard.holds(game.pair))
    }

    pub(super) fn opening_count(&self) -> usize {
        let count = self.openings.split(',').next().and_then(|count| count.parse().ok());
        count.unwrap_or(1).max(1)
    }

    /// The same for all the folders of one match.
    pub(super) fn identity(&self) -> impl std::hash::Hash {
        let engines =
            self.engines.iter().map(|engine| (&engine.name, &engine.checksum, engine.settings()));
        (engines.collect::<Vec<_>>(), self.rule.number(), &self.openings)
    }

    /// Names the first setting in which the plans differ, leaving out the `ignored` ones.
    pub(super) fn difference(&self, other: &Self, ignored: &[&str]) -> Option<String> {
        let [ours, theirs] = [self, other].map(|plan| serde_json::to_value(plan).ok());
        let (ours, theirs) = (ours?, theirs?);
        // Another rule or size brings other built-in openings, and is the cause to name.
        difference("", &ours, &theirs, &[ignored, &["openings"]].concat())
            .or_else(|| difference("", &ours, &theirs, ignored))
    }
}

fn difference(name: &str, ours: &Value, theirs: &Value, ignored: &[&str]) -> Option<String> {
    match (ours, theirs) {
        (Value::Object(fields), Value::Object(_)) => {
            let mut compared = fields.iter().filter(|(key, _)| !ignored.contains(&key.as_str()));
            // Only an engine's files can be missing on one side: older folders list none.
            compared.find_map(|(key, value)| {
                difference(&format!("{name} {key}"), value, theirs.get(key)?, ignored)
            })
        }
        (Value::Array(ours), Value::Array(theirs)) if ours.len() != theirs.len() => {
            Some(format!("the number of{name} is {}, not {}", ours.len(), theirs.len()))
        }
        (Value::Array(ours), Value::Array(theirs)) => {
            (1..).zip(ours.iter().zip(theirs)).find_map(|(place, (ours, theirs))| {
                let item = format!("{} {place}", name.trim_end_matches('s'));
                difference(&item, ours, theirs, ignored)
            })
        }
        _ => (ours != theirs).then(|| format!("{} is {ours}, not {theirs}", name.trim())),
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub(crate) enum RecordFormat {
    Sgf,
    Psq,
}

/// Part K of N. Both games of a pair fall in one part.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shard {
    part: u64,
    parts: u64,
}

impl Shard {
    pub(crate) const WHOLE: Self = Self { part: 1, parts: 1 };

    pub(crate) fn holds(self, number: u64) -> bool {
        number % self.parts + 1 == self.part
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.split_once('/')
            .and_then(|(k, n)| Some(Self { part: k.parse().ok()?, parts: n.parse().ok()? }))
            .filter(|shard| (1..=shard.parts).contains(&shard.part))
            .ok_or("expected K/N with K from 1 to N, such as 2/8")
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.part, self.parts)
    }
}

/// Stores a value as it is written on the command line.
mod as_text {
    use std::fmt::Display;
    use std::str::FromStr;

    use serde::{Deserialize, Deserializer, Serializer};

    pub(super) fn serialize<S: Serializer>(value: &impl Display, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(value)
    }

    pub(super) fn deserialize<'de, T, D>(from: D) -> Result<T, D::Error>
    where
        T: FromStr<Err: Display>,
        D: Deserializer<'de>,
    {
        String::deserialize(from)?.parse().map_err(serde::de::Error::custom)
    }
}
