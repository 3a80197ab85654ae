//! What is fixed before the first move.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use super::level::Level;
use crate::game::opening::OpeningRule;
use crate::game::{Rows, Rule, Size};

/// Who makes a seat's moves. As text it is `human` or `engine:4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Player {
    Human,
    Engine(Level),
}

impl Player {
    /// Reads `human`, `engine:LEVEL`, or `engine`, which plays at `level`.
    pub(crate) fn parse(text: &str, level: Level) -> Result<Self, String> {
        let text = text.trim().to_ascii_lowercase();
        match text.split_once(':') {
            None if text == "human" => Ok(Self::Human),
            None if text == "engine" => Ok(Self::Engine(level)),
            Some(("engine", level)) => level.parse().map(Self::Engine),
            _ => Err(format!("unknown player {text:?}: use human, engine or engine:LEVEL")),
        }
    }
}

impl FromStr for Player {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::parse(text, Level::default())
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Human => f.write_str("human"),
            Self::Engine(level) => write!(f, "engine:{}", level.number()),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Setup {
    pub(crate) size: Size,
    pub(crate) rule: Rule,
    /// By seat. The first starts with Black.
    pub(crate) players: [Player; 2],
    pub(crate) opening: Option<OpeningRule>,
    /// What the top level spends on a move.
    pub(crate) move_time: Duration,
    /// How the players count the rows.
    pub(crate) rows: Rows,
}

impl Setup {
    pub(crate) fn has_human(&self) -> bool {
        self.players.contains(&Player::Human)
    }

    pub(crate) fn has_engine(&self) -> bool {
        self.players != [Player::Human; 2]
    }
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            size: Size::default(),
            rule: Rule::default(),
            players: [Player::Human, Player::Engine(Level::default())],
            opening: None,
            move_time: Duration::from_secs(1),
            rows: Rows::default(),
        }
    }
}
