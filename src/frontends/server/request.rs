//! What a client can ask, and reading it. Reading needs no game.

use std::fmt::Display;
use std::str::FromStr;
use std::time::Duration;

use serde::Deserialize;
use serde_json::Value;

use super::limits;
use super::reply::Error;
use crate::game::opening::Seat;
use crate::record::Reader;
use crate::session::{Choice, Format, Level, Player, Session, Setup, first_game};

/// A message that has been read.
pub(super) enum Order {
    Start(Box<Start>),
    Join(Join),
    InGame(Request),
}

/// A game that needs only a room.
pub(super) struct Start {
    pub(super) session: Session,
    pub(super) kind: Kind,
    pub(super) notes: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// The host acts for every person in the game.
    Local,
    /// This seat is for whoever joins first.
    Friend(Seat),
    Study,
}

#[derive(Deserialize)]
pub(super) struct Join {
    pub(super) game: String,
    pub(super) token: Option<String>,
    pub(super) name: Option<String>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub(super) enum Request {
    Move { x: i64, y: i64 },
    Choose { choice: Choice },
    Undo,
    Redo,
    Restart,
    Consent { agree: bool },
    Resign,
    Hint,
    Pause { paused: bool },
    Save { format: Option<Format> },
    Goto { moves: usize },
    Analyze { lines: Option<usize>, time_ms: Option<u64> },
    Prove { time_ms: Option<u64> },
    Stop,
}

/// The fields of `new` and `study`. The first three are numbers or words.
#[derive(Deserialize)]
struct Settings {
    rule: Option<Value>,
    size: Option<Value>,
    level: Option<Value>,
    black: Option<String>,
    white: Option<String>,
    time_ms: Option<u64>,
    swap2: Option<bool>,
    name: Option<String>,
    record: Option<String>,
    /// A record that is not in UTF-8.
    record_bytes: Option<Vec<u8>>,
}

impl Order {
    pub(super) fn parse(text: &str) -> Result<Self, Error> {
        let message: Value = serde_json::from_str(text)?;
        Ok(match message["type"].as_str() {
            Some("new") => Self::Start(Box::new(Settings::deserialize(message)?.game()?)),
            Some("study") => Self::Start(Box::new(Settings::deserialize(message)?.study()?)),
            Some("join") => Self::Join(Join::deserialize(message)?),
            Some(_) => Self::InGame(Request::deserialize(message)?),
            None => return Err(Error::bad_message("A message is a JSON object with a \"type\"")),
        })
    }
}

impl Default for Start {
    fn default() -> Self {
        Self { session: Session::new(Setup::default()), kind: Kind::Local, notes: Vec::new() }
    }
}

impl Settings {
    fn game(self) -> Result<Start, Error> {
        let level = word(&self.level)?.or(self.time_ms.map(|_| Level::Full)).unwrap_or_default();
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
        let (rule, size) = (word(&self.rule)?, word(&self.size)?);
        let setup = Setup {
            size: size.unwrap_or_default(),
            rule: rule.unwrap_or_default(),
            players,
            swap2: self.swap2.unwrap_or_default(),
            move_time: search_time(self.time_ms, Setup::default().move_time)?,
        };
        let text = self.record.as_deref().map(str::as_bytes);
        let (session, notes) = match text.or(self.record_bytes.as_deref()) {
            None => (Session::new(setup), Vec::new()),
            Some(_) if setup.swap2 => {
                return Err(Error::bad_message("Swap2 starts from the empty board"));
            }
            Some(bytes) => {
                let records =
                    Reader::new().fallback_rule(rule).fallback_size(size).read_bytes(bytes);
                let unreadable =
                    |cause| Error::bad_message(format!("Cannot open the record: {cause}"));
                first_game(setup, &records.map_err(unreadable)?)
            }
        };
        Ok(Start { session, kind, notes })
    }
}

/// Reads a JSON string or number as the command line would.
fn word<T: FromStr<Err: Display>>(value: &Option<Value>) -> Result<Option<T>, Error> {
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    value.as_ref().map(|value| text(value).parse().map_err(Error::bad_message)).transpose()
}

pub(super) fn search_time(milliseconds: Option<u64>, usual: Duration) -> Result<Duration, Error> {
    let (time, limit) = (milliseconds.map_or(usual, Duration::from_millis), limits::SEARCH_TIME);
    if time > limit {
        return Err(Error::limit(format!("A search can take at most {} s", limit.as_secs())));
    }
    Ok(time)
}
