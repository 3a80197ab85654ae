//! What a client can ask, and reading it. Reading needs no room, so any thread can do it.

use std::fmt::Display;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::error::Error;
use crate::game::opening::{Choice, OpeningRule, Seat};
use crate::record::{Format, Reader};
use crate::session::level::Level;
use crate::session::model::Session;
use crate::session::setup::{Player, Setup};
use crate::session::source::Source;

const LONGEST_SEARCH: Duration = Duration::from_secs(60);

/// A message that has been read.
pub(crate) enum Request {
    Start(Box<Start>),
    Join(Join),
    Command(Command),
}

/// A game that needs only a room.
pub(crate) struct Start {
    pub(crate) session: Session,
    pub(crate) kind: Kind,
    /// What the player should know about the record that it came from.
    pub(crate) notes: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// The host acts for every person in the game.
    Local,
    /// This seat is for whoever joins first.
    Friend(Seat),
    Study,
}

/// A message that leads into a room.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "lowercase")]
pub(super) enum Entry {
    New(Settings),
    Study(Settings),
    Join(Join),
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub(crate) struct Join {
    pub(crate) game: String,
    pub(crate) token: Option<String>,
    pub(crate) name: Option<String>,
}

/// A message to the room that the client is in.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
#[serde(tag = "type", rename_all = "lowercase")]
pub(crate) enum Command {
    Move { x: i64, y: i64 },
    Choose { choice: Choice },
    Undo,
    Redo,
    Restart,
    Consent { agree: bool },
    Resign,
    Hint,
    Pause { paused: bool },
    Save { format: Option<RecordFormat> },
    Goto { moves: usize },
    Analyze { lines: Option<usize>, time_ms: Option<u64> },
    Prove { time_ms: Option<u64> },
    Stop,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(crate) enum RecordFormat {
    #[default]
    Sgf,
    Psq,
}

impl From<RecordFormat> for Format {
    fn from(format: RecordFormat) -> Self {
        match format {
            RecordFormat::Sgf => Self::Sgf,
            RecordFormat::Psq => Self::Psq,
        }
    }
}

#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub(super) struct Settings {
    #[cfg_attr(test, ts(optional, type = "string | number | null"))]
    rule: Option<Value>,
    #[cfg_attr(test, ts(optional, type = "string | number | null"))]
    size: Option<Value>,
    #[cfg_attr(test, ts(optional, type = "string | number | null"))]
    level: Option<Value>,
    black: Option<String>,
    white: Option<String>,
    time_ms: Option<u64>,
    swap2: Option<bool>,
    name: Option<String>,
    record: Option<String>,
    /// A record in any encoding.
    record_bytes: Option<Vec<u8>>,
}

impl Request {
    pub(crate) fn from_json(text: &str) -> Result<Self, Error> {
        let message: Value = serde_json::from_str(text)?;
        Ok(match message["type"].as_str() {
            Some("new" | "study" | "join") => match Entry::deserialize(message)? {
                Entry::New(settings) => Self::Start(Box::new(settings.game()?)),
                Entry::Study(settings) => Self::Start(Box::new(settings.study()?)),
                Entry::Join(join) => Self::Join(join),
            },
            Some(_) => Self::Command(Command::deserialize(message)?),
            None => return Err(Error::bad_message("A message is a JSON object with a \"type\"")),
        })
    }

    /// A binary message is a file to study.
    pub(crate) fn from_file(bytes: Vec<u8>) -> Result<Self, Error> {
        let settings = Settings { record_bytes: Some(bytes), ..Settings::default() };
        Ok(Self::Start(Box::new(settings.study()?)))
    }
}

impl Default for Start {
    fn default() -> Self {
        Self { session: Session::new(Setup::default()), kind: Kind::Local, notes: Vec::new() }
    }
}

impl Settings {
    fn game(self) -> Result<Start, Error> {
        let level = parse(&self.level)?.or(self.time_ms.map(|_| Level::Full)).unwrap_or_default();
        let black = self.black.as_deref().unwrap_or("human");
        let white =
            self.white.as_deref().unwrap_or(if black == "human" { "engine" } else { "human" });
        let kind = match (black, white) {
            ("friend", "human") => Kind::Friend(Seat::Opener),
            ("human", "friend") => Kind::Friend(Seat::Responder),
            ("friend", _) | (_, "friend") => {
                return Err(Error::bad_message("A friend plays against a human"));
            }
            _ => Kind::Local,
        };
        let player = |text| match text {
            "friend" => Ok(Player::Human),
            text => Player::parse(text, level).map_err(Error::bad_message),
        };
        let mut start = self.start([player(black)?, player(white)?], kind)?;
        if black != white {
            let own = if black == "human" { Seat::Opener } else { Seat::Responder };
            start.session.set_name(own, self.name.as_deref().unwrap_or_default());
        }
        Ok(start)
    }

    fn study(self) -> Result<Start, Error> {
        Self { swap2: None, ..self }.start([Player::Human; 2], Kind::Study)
    }

    fn start(&self, players: [Player; 2], kind: Kind) -> Result<Start, Error> {
        let (rule, size) = (parse(&self.rule)?, parse(&self.size)?);
        let setup = Setup {
            size: size.unwrap_or_default(),
            rule: rule.unwrap_or_default(),
            players,
            opening: (self.swap2 == Some(true)).then_some(OpeningRule::Swap2),
            move_time: search_time(self.time_ms, Setup::default().move_time)?,
            ..Setup::default()
        };
        let text = self.record.as_deref().map(str::as_bytes);
        let (session, notes) = match text.or(self.record_bytes.as_deref()) {
            None => (Session::new(setup), Vec::new()),
            Some(_) if setup.opening.is_some() => {
                return Err(Error::bad_message("Swap2 starts from the empty board"));
            }
            Some(bytes) => {
                open(setup, Reader::new().fallback_rule(rule).fallback_size(size), bytes).map_err(
                    |cause| Error::bad_message(format!("Cannot open the record: {cause:#}")),
                )?
            }
        };
        Ok(Start { session, kind, notes })
    }
}

fn open(setup: Setup, reader: Reader, bytes: &[u8]) -> anyhow::Result<(Session, Vec<String>)> {
    let (source, warnings) = Source::first_game(reader.games(bytes)?);
    let (session, notes) = Session::open_as_stones(setup, source)?;
    Ok((session, [warnings, notes].concat()))
}

/// Reads a JSON string or number as the command line would.
fn parse<T: FromStr<Err: Display>>(value: &Option<Value>) -> Result<Option<T>, Error> {
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    value.as_ref().map(|value| text(value).parse().map_err(Error::bad_message)).transpose()
}

pub(crate) fn search_time(milliseconds: Option<u64>, usual: Duration) -> Result<Duration, Error> {
    let time = milliseconds.map_or(usual, Duration::from_millis);
    if time > LONGEST_SEARCH {
        return Err(Error::limit(format!(
            "A search can take at most {} s",
            LONGEST_SEARCH.as_secs()
        )));
    }
    Ok(time)
}
