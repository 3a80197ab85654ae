//! Reading a client's message. That needs no room, so any thread can do it.

use std::fmt::Display;
use std::str::FromStr;

use serde::Deserialize;
use serde_json::Value;

use super::analysis::Course;
use super::messages::{Command, Entry, Error, Join, Preview, Reply, Settings, search_time};
use super::model::Session;
use super::room::{Room, placed_stones};
use super::setup::{Player, Setup};
use super::source::Source;
use super::study::Study;
use crate::engine::Level;
use crate::game::opening::OpeningRule;
use crate::game::tree::{GameTree, NodeId};
use crate::game::{Rows, Stone};
use crate::record::{Collection, Reader};

/// It is repeated in every answer.
const MAX_ID_BYTES: usize = 256;

/// A message that has been read, or could not be.
pub(crate) struct Envelope {
    pub(crate) id: Option<Value>,
    pub(crate) request: Result<Request, Error>,
}

pub(crate) enum Request {
    Start(Box<Start>),
    Join(Join),
    /// Study a copy of the present room, at this place of its line.
    Copy(Option<usize>),
    /// With the way that its sender counts the rows.
    Command(Command, Rows),
    /// Add the present study to the position book.
    AddToBook,
    /// It needed no room.
    Answered(Reply),
}

pub(crate) struct Start {
    pub(crate) room: Room,
    /// What the player should know about the record that it came from.
    pub(crate) notes: Vec<String>,
}

impl Default for Start {
    fn default() -> Self {
        Self { room: Room::of_game(Session::new(Setup::default()), None), notes: Vec::new() }
    }
}

impl From<Error> for Envelope {
    fn from(error: Error) -> Self {
        Self { id: None, request: Err(error) }
    }
}

impl Envelope {
    pub(crate) fn from_json(text: &str) -> Self {
        Self::read(text.as_bytes(), None)
    }

    /// A file to study, alone or behind a `study` message and a zero byte.
    pub(crate) fn from_binary(bytes: &[u8]) -> Self {
        let end = bytes.iter().position(|&byte| byte == 0).filter(|_| bytes.starts_with(b"{\""));
        match end {
            Some(end) => Self::read(&bytes[..end], Some(&bytes[end + 1..])),
            None => Self::read(br#"{"type":"study"}"#, Some(bytes)),
        }
    }

    fn read(json: &[u8], file: Option<&[u8]>) -> Self {
        let message: Value = match serde_json::from_slice(json) {
            Ok(message) => message,
            Err(cause) => return Error::from(cause).into(),
        };
        let id = message.get("id").cloned();
        if id.as_ref().is_some_and(|id| id.to_string().len() > MAX_ID_BYTES) {
            return Error::limit(format!("An id can have at most {MAX_ID_BYTES} bytes")).into();
        }
        Self { id, request: request(message, file) }
    }
}

fn request(message: Value, file: Option<&[u8]>) -> Result<Request, Error> {
    let no_type = || Error::bad_message("A message is a JSON object with a \"type\"");
    let kind = message["type"].as_str().ok_or_else(no_type)?;
    let rows = parse(&message.get("rows").filter(|rows| !rows.is_null()).cloned())?;
    let rows = rows.unwrap_or_default();
    if file.is_some_and(|file| file.len() > Reply::FILE_BYTES) {
        return Err(Error::limit(format!(
            "A file can have at most {} MiB",
            Reply::FILE_BYTES >> 20
        )));
    }
    if !Entry::TYPES.contains(&kind) {
        return Ok(Request::Command(Command::deserialize(message)?, rows));
    }
    Ok(match Entry::deserialize(message)? {
        Entry::New(settings) => Request::Start(Box::new(game(&settings, file, rows)?)),
        Entry::Study(settings) => Request::Start(Box::new(study(&settings, file, rows)?)),
        Entry::Preview(settings) => Request::Answered(preview(&settings, file, rows)?),
        Entry::Join(join) => Request::Join(join),
        Entry::Copy { at } => Request::Copy(at),
        Entry::Book => Request::AddToBook,
        Entry::Ping => Request::Answered(Reply::Pong),
    })
}

fn game(settings: &Settings, file: Option<&[u8]>, rows: Rows) -> Result<Start, Error> {
    let level = parse(&settings.level)?.or(settings.time_ms.map(|_| Level::Full));
    let black = settings.black.as_deref().unwrap_or("human");
    let white =
        settings.white.as_deref().unwrap_or(if black == "human" { "engine" } else { "human" });
    let friend = match (black, white) {
        ("friend", "human") => Some(Stone::Black),
        ("human", "friend") => Some(Stone::White),
        ("friend", _) | (_, "friend") => {
            return Err(Error::bad_message("A friend plays against a human"));
        }
        _ => None,
    };
    let player = |text| match text {
        "friend" => Ok(Player::Human),
        text => Player::parse(text, level.unwrap_or_default()).map_err(Error::bad_message),
    };
    let swap2 = (settings.swap2 == Some(true)).then_some(OpeningRule::Swap2);
    let (opening, clock) = (parse(&settings.opening)?.or(swap2), parse(&settings.clock)?);
    let setup = Setup {
        size: parse(&settings.size)?.unwrap_or_default(),
        rule: parse(&settings.rule)?
            .or(opening.and_then(OpeningRule::usual_game))
            .unwrap_or_default(),
        players: [player(black)?, player(white)?],
        opening,
        move_time: search_time(settings.time_ms, Setup::usual_move_time(clock))?,
        clock,
        rows,
    };
    opening.map_or(Ok(()), |rule| rule.check_size(setup.size)).map_err(Error::bad_message)?;
    let (mut session, notes) = match (games(settings, file, rows)?, opening) {
        (None, _) => (Session::new(setup), Vec::new()),
        (Some(_), Some(rule)) => {
            return Err(Error::bad_message(format!("{rule} starts from the empty board")));
        }
        (Some(games), None) => {
            let (source, warnings) = Source::first_game(games);
            let source = Source { node: source.tree().end(), ..source };
            let (session, notes) = Session::open(setup, source).map_err(cannot_open)?;
            (session, [warnings, notes].concat())
        }
    };
    if black != white {
        let own = session.seat(if black == "human" { Stone::Black } else { Stone::White });
        session.set_name(own, settings.name.as_deref().unwrap_or_default());
    }
    let friend = friend.map(|side| session.seat(side));
    Ok(Start { room: Room::of_game(session, friend), notes })
}

fn study(settings: &Settings, file: Option<&[u8]>, rows: Rows) -> Result<Start, Error> {
    let Some(Collection { trees, warnings, .. }) = games(settings, file, rows)? else {
        let (size, rule) = (parse(&settings.size)?, parse(&settings.rule)?);
        let tree = GameTree::new(size.unwrap_or_default(), rule.unwrap_or_default());
        return Ok(Start { room: Room::of_record(vec![tree], NodeId::ROOT), notes: Vec::new() });
    };
    let first = &trees[0];
    let node = if settings.rewind == Some(true) { Study::first_node(first) } else { first.end() };
    Ok(Start { room: Room::of_record(trees, node), notes: warnings })
}

fn preview(settings: &Settings, file: Option<&[u8]>, rows: Rows) -> Result<Reply, Error> {
    let read =
        |rows| games(settings, file, rows)?.ok_or_else(|| Error::bad_message("There is no record"));
    let stones = |tree: &GameTree| tree.position(tree.end()).ok();
    let trees = read(rows)?.trees;
    let (tree, flipped) = (&trees[0], if rows == Rows::Top { Rows::Bottom } else { Rows::Top });
    let node = if tree.is_problem() { tree.start() } else { tree.end() };
    Ok(Reply::Preview(Preview {
        width: tree.size().width(),
        height: tree.size().height(),
        rule: tree.rule().name(),
        stones: placed_stones(&Course::of_tree(tree, node, node)),
        games: trees.len(),
        states_rule: tree.states_rule(),
        states_size: tree.states_size(),
        states_rows: stones(&read(flipped)?.trees[0]) == stones(tree),
    }))
}

/// The games of the message's record, if it has one.
fn games(
    settings: &Settings,
    file: Option<&[u8]>,
    rows: Rows,
) -> Result<Option<Collection>, Error> {
    let (rule, size) = (parse(&settings.rule)?, parse(&settings.size)?);
    let reader = Reader::new().fallback_rule(rule).fallback_size(size).rows(rows);
    let text = settings.record.as_deref().map(str::as_bytes);
    let bytes = file.or(text).or(settings.record_bytes.as_deref());
    bytes.map(|bytes| reader.games(bytes).map_err(cannot_open)).transpose()
}

fn cannot_open(cause: impl Display) -> Error {
    Error::bad_message(format!("Cannot open the record: {cause:#}"))
}

/// Reads a JSON string or number as the command line would.
fn parse<T: FromStr<Err: Display>>(value: &Option<Value>) -> Result<Option<T>, Error> {
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    value.as_ref().map(|value| text(value).parse().map_err(Error::bad_message)).transpose()
}
