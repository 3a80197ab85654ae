//! What is fixed before the first move.

use std::str::FromStr;
use std::time::Duration;

use super::clock::TimeControl;
use crate::engine::Level;
use crate::game::opening::OpeningRule;
use crate::game::{Rows, Rule, Size};

/// Who makes a seat's moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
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

/// What a player has asked for, on the command line or in a message.
#[derive(Default)]
pub(crate) struct SetupChoices<'a> {
    pub(crate) size: Option<Size>,
    pub(crate) rule: Option<Rule>,
    pub(crate) black: Option<&'a str>,
    pub(crate) white: Option<&'a str>,
    pub(crate) level: Option<Level>,
    pub(crate) opening: Option<OpeningRule>,
    pub(crate) move_time: Option<Duration>,
    pub(crate) clock: Option<TimeControl>,
    pub(crate) rows: Rows,
}

impl SetupChoices<'_> {
    /// Fills in the defaults.
    pub(crate) fn into_setup(self) -> Result<Setup, String> {
        let Self { opening, clock, rows, .. } = self;
        let usual_level = if self.move_time.is_some() { Level::FULL } else { Level::default() };
        let level = self.level.unwrap_or(usual_level);
        let black = Player::parse(self.black.unwrap_or("human"), level)?;
        let opponent = if black == Player::Human { "engine" } else { "human" };
        let players = [black, Player::parse(self.white.unwrap_or(opponent), level)?];
        let size = self.size.unwrap_or_default();
        if let Some(opening) = opening {
            opening.check_size(size)?;
        }
        let rule = self.rule.or(opening.and_then(OpeningRule::usual_game)).unwrap_or_default();
        // A clock sets a nearer limit by itself.
        let usual_time = Duration::from_secs(if clock.is_some() { 60 } else { 1 });
        let move_time = self.move_time.unwrap_or(usual_time);
        Ok(Setup { size, rule, players, opening, move_time, clock, rows })
    }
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
        SetupChoices::default().into_setup().expect("the defaults fit together")
    }
}
