//! Gomocup's leagues, with the figures of its 2024 announcement and of GomocupJudge.

use std::str::FromStr;

use super::Limits;
use crate::game::{Rule, Size};

/// The name, the rule and the side of the board.
const LEAGUES: [(&str, Rule, usize); 6] = [
    ("freestyle20", Rule::Freestyle, 20),
    ("freestyle15", Rule::Freestyle, 15),
    (FASTGAME, Rule::Freestyle, 20),
    ("standard", Rule::Standard, 15),
    ("renju", Rule::Renju, 15),
    ("caro", Rule::Caro, 15),
];
/// The only league with clocks of its own, and without a final.
const FASTGAME: &str = "fastgame";

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct League {
    pub(crate) name: String,
    pub(crate) rule: Rule,
    pub(crate) size: Size,
    /// Seconds for a move and for a game.
    clocks: [u32; 2],
}

impl League {
    /// The leagues of a list of names, each once. `all` stands for the six that are no finals.
    pub(crate) fn list(names: &[String]) -> Result<Vec<Self>, String> {
        let mut leagues = Vec::new();
        for name in names.iter().map(|name| name.trim().to_lowercase()) {
            let names =
                if name == "all" { LEAGUES.map(|row| row.0).to_vec() } else { vec![&*name] };
            for name in names {
                let league = name.parse()?;
                if !leagues.contains(&league) {
                    leagues.push(league);
                }
            }
        }
        Ok(leagues)
    }

    /// These limits, with the league's clocks where they have none. Memory is Gomocup's anyway.
    pub(crate) fn limits(&self, limits: Limits, time_scale: f64) -> Limits {
        let [turn, game] = self.clocks.map(|s| (f64::from(s) * 1000.0 * time_scale).round() as u32);
        limits.or_clocks(turn.max(1), game.max(1))
    }

    /// Whether a game is drawn when 25 points are left.
    pub(crate) fn draws_early(&self) -> bool {
        self.rule == Rule::Renju
    }
}

impl FromStr for League {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let (base, clocks) = match name.strip_suffix("-final") {
            Some(FASTGAME) => return Err(format!("the league {FASTGAME} has no final")),
            Some(base) => (base, [300, 1000]),
            None if name == FASTGAME => (name, [5, 120]),
            None => (name, [30, 180]),
        };
        let Some(&(_, rule, side)) = LEAGUES.iter().find(|row| row.0 == base) else {
            let names = LEAGUES.map(|row| row.0).join(", ");
            return Err(format!("unknown league {name:?}: use {names}, NAME-final or all"));
        };
        let size = Size::square(side).map_err(|cause| cause.to_string())?;
        Ok(Self { name: name.to_owned(), rule, size, clocks })
    }
}
