//! Reading a client's message. That needs no room, so any thread can do it.

use std::fmt::Display;
use std::str::FromStr;
use std::time::Duration;

use serde::Deserialize;
use serde_json::Value;

use super::analysis::Branch;
use super::game::{LiveGame, Player, Setup, SetupChoices, Source};
use super::language::{Phrase, phrase};
use super::messages::{
    Colour, Command, Delete, Entry, Error, GameSearch, Join, Preview, Reply, Settings, search_time,
};
use super::room::{Room, placed_stones};
use super::study::title;
use crate::engine::Level;
use crate::game::opening::Seat;
use crate::game::tree::{GameTree, NodeId};
use crate::game::{Board, Rows, Stone};
use crate::record::{Collection, Reader, code_page};

/// It is repeated in every answer.
const MAX_ID_BYTES: usize = 256;
const MOST_COMPARED: usize = 5_000;

/// A message that has been read, or could not be.
pub(crate) struct Envelope {
    pub(crate) id: Option<Value>,
    pub(crate) request: Result<Request, Error>,
}

pub(crate) enum Request {
    Start(Box<Start>),
    Join(Join),
    /// Study a copy of the present room, at this place of its line, or one of its earlier games.
    Copy {
        at: Option<usize>,
        earlier: Option<usize>,
    },
    /// The key that makes its sender the owner of the server.
    Owner(String),
    ListStored,
    Delete(Delete),
    /// With the way that its sender counts the rows.
    Command(Command, Rows),
    /// Add the present study to the position book.
    AddToBook,
    /// Find the book's games that reach the studied position.
    FindGames(GameSearch),
    /// It needed no room.
    Answered(Reply),
}

pub(crate) struct Start {
    pub(crate) room: Room,
    /// What the player should know about the record that it came from.
    pub(crate) note: Option<Phrase>,
}

impl Default for Start {
    fn default() -> Self {
        Self { room: Room::of_games(LiveGame::new(Setup::default()).into()), note: None }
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
        match bytes.iter().position(|&byte| byte == 0) {
            Some(end) if bytes.starts_with(b"{\"") => {
                Self::read(&bytes[..end], Some(&bytes[end + 1..]))
            }
            _ => Self::read(br#"{"type":"study"}"#, Some(bytes)),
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
        Entry::Copy { at, earlier } => Request::Copy { at, earlier },
        Entry::Owner { key } => Request::Owner(key),
        Entry::Stored => Request::ListStored,
        Entry::Delete(delete) => Request::Delete(delete),
        Entry::Book => Request::AddToBook,
        Entry::Games(search) => Request::FindGames(search),
        Entry::Compare { colour, record } => {
            Request::Command(comparison(colour, &record, file, rows)?, rows)
        }
        Entry::Ping => Request::Answered(Reply::Pong),
    })
}

fn game(settings: &Settings, file: Option<&[u8]>, rows: Rows) -> Result<Start, Error> {
    let (black, white) = (settings.black.as_deref(), settings.white.as_deref());
    let friend = match (black, white) {
        (Some("friend"), None | Some("human")) => Some(Stone::Black),
        (None | Some("human"), Some("friend")) => Some(Stone::White),
        (Some("friend"), _) | (_, Some("friend")) => {
            return Err(Error::bad_message("A friend plays against a human"));
        }
        _ => None,
    };
    let [black, white] = if friend.is_some() { [Some("human"); 2] } else { [black, white] };
    let move_time = settings.time_ms.map(|time| search_time(Some(time), Duration::ZERO));
    let choices = SetupChoices {
        size: parse(&settings.size)?,
        rule: parse(&settings.rule)?,
        black,
        white,
        level: match settings.strength {
            Some(strength) => Some(Level::of_strength(strength).map_err(Error::bad_message)?),
            None => parse(&settings.level)?,
        },
        opening: parse(&settings.opening)?,
        move_time: move_time.transpose()?,
        clock: parse(&settings.clock)?,
        rows,
    };
    let setup = choices.into_setup().map_err(Error::bad_message)?;
    let (mut game, notes) = match (games(settings, file, rows)?, setup.opening) {
        (None, _) => (LiveGame::new(setup), Vec::new()),
        (Some(_), Some(rule)) => {
            return Err(Error::bad_message(format!("{rule} starts from the empty board")));
        }
        (Some(games), None) => {
            let (source, warnings) = Source::first_game(games);
            let (game, notes) = LiveGame::open(setup, source).map_err(Error::cannot_open)?;
            (game, [warnings, notes].concat())
        }
    };
    game.guest = friend.map(|side| game.seat(side));
    let is_hosts = |&seat: &Seat| game.player(seat) == Player::Human && game.guest != Some(seat);
    let own: Vec<_> = [Seat::Opener, Seat::Responder].into_iter().filter(is_hosts).collect();
    if let (&[seat], Some(name)) = (&own[..], &settings.name)
        && !name.trim().is_empty()
    {
        game.set_name(seat, name);
    }
    Ok(Start { room: Room::of_games(game.into()), note: note(&notes) })
}

fn study(settings: &Settings, file: Option<&[u8]>, rows: Rows) -> Result<Start, Error> {
    let name = settings.name.as_deref().unwrap_or_default();
    let Some(Collection { trees, warnings, .. }) = games(settings, file, rows)? else {
        let (size, rule) = (parse(&settings.size)?, parse(&settings.rule)?);
        let tree = GameTree::new(size.unwrap_or_default(), rule.unwrap_or_default());
        return Ok(Start { room: Room::of_record(vec![tree], NodeId::ROOT, name), note: None });
    };
    let first = &trees[0];
    let node = if settings.rewind == Some(true) { first.browsing_node() } else { first.end() };
    Ok(Start { room: Room::of_record(trees, node, name), note: note(&warnings) })
}

/// With a name, only the games in which that player had the colour are compared.
fn comparison(
    colour: Colour,
    record: &Settings,
    file: Option<&[u8]>,
    rows: Rows,
) -> Result<Command, Error> {
    let read =
        games(record, file, rows)?.ok_or_else(|| Error::bad_message("There is no record"))?;
    let wanted = record.name.as_deref().unwrap_or_default().to_lowercase();
    let is_own = |tree: &&GameTree| {
        let name = tree.name(colour.into()).unwrap_or_default().to_lowercase();
        wanted.split_whitespace().all(|word| name.contains(word))
    };
    let game = |tree: &GameTree| Some((title(tree), tree.position(tree.end()).ok()?));
    let games: Vec<_> = read.trees.iter().filter(is_own).filter_map(game).collect();
    if games.len() > MOST_COMPARED {
        return Err(Error::at_limit(phrase!("too-many-to-go-through", most = MOST_COMPARED)));
    }
    Ok(Command::Compare { colour, games })
}

fn preview(settings: &Settings, file: Option<&[u8]>, rows: Rows) -> Result<Reply, Error> {
    let read =
        |rows| games(settings, file, rows)?.ok_or_else(|| Error::bad_message("There is no record"));
    let stones = |tree: &GameTree| tree.position(tree.end()).ok();
    let trees = read(rows)?.trees;
    let (tree, flipped) = (&trees[0], if rows == Rows::Top { Rows::Bottom } else { Rows::Top });
    let node = tree.default_node();
    Ok(Reply::Preview(Preview {
        width: tree.size().width(),
        height: tree.size().height(),
        rule: tree.rule().name(),
        stones: placed_stones(&Branch::of_tree(tree, node, node)),
        games: trees.len(),
        states_rule: tree.states_rule(),
        states_size: tree.states_size(),
        states_rows: stones(&read(flipped)?.trees[0]) == stones(tree),
    }))
}

/// The games of the message's file, record or position, if it has one.
fn games(
    settings: &Settings,
    file: Option<&[u8]>,
    rows: Rows,
) -> Result<Option<Collection>, Error> {
    let (rule, size) = (parse(&settings.rule)?, parse(&settings.size)?);
    let reader = Reader::new().fallback_rule(rule).fallback_size(size).rows(rows);
    let encoding = settings.encoding.as_deref().map(code_page).transpose();
    let games = match (file, &settings.record, &settings.position) {
        (Some(bytes), ..) => reader.code_page(encoding.map_err(Error::bad_message)?).games(bytes),
        (_, Some(text), _) => reader.games_in_text(text),
        (_, _, Some(position)) => {
            let mut board = Board::new(size.unwrap_or_default(), rule.unwrap_or_default());
            for (side, points) in Stone::BOTH.into_iter().zip([&position.black, &position.white]) {
                for point in points {
                    board.place(point.on(board.size())?, side).map_err(Error::cannot_open)?;
                }
            }
            board.set_side_to_move(position.to_move.into());
            let trees = vec![GameTree::setting_up(&board)];
            Ok(Collection { trees, warnings: Vec::new(), skipped: 0 })
        }
        (None, None, None) => return Ok(None),
    };
    games.map(Some).map_err(Error::cannot_open)
}

fn note(warnings: &[String]) -> Option<Phrase> {
    (!warnings.is_empty()).then(|| Phrase::verbatim(warnings.join(" ")))
}

/// Reads a JSON string or number as the command line would.
fn parse<T: FromStr<Err: Display>>(value: &Option<Value>) -> Result<Option<T>, Error> {
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    value.as_ref().map(|value| text(value).parse().map_err(Error::bad_message)).transpose()
}
