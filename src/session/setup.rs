//! What is fixed before the first move.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use super::clock::TimeControl;
use crate::engine::Level;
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
    pub(crate) clock: Option<TimeControl>,
    /// How the players count the rows.
    pub(crate) rows: Rows,
}

impl Setup {
    /// The most for a move at the top level, unless the player says. A clock sets a nearer limit.
    pub(crate) fn usual_move_time(clock: Option<TimeControl>) -> Duration {
        Duration::from_secs(if clock.is_some() { 60 } else { 1 })
    }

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
            move_time: Self::usual_move_time(None),
            clock: None,
            rows: Rows::default(),
        }
    }
}
