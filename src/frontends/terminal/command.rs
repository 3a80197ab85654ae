//! What a player can type.

use std::path::PathBuf;

use crate::game::Point;
use crate::game::opening::{Choice, Task};
use crate::session::messages::{Command as Request, Xy};
use crate::session::{LiveGame, Refusal};
use crate::util::text::one_line;

pub(super) const HELP: [(&str, &str); 17] = [
    ("H8 or 8,8", "move: column and row, or row,column from 1"),
    ("undo, redo", "take a move back, or play it again"),
    ("hint", "ask for a good move"),
    ("restart, rematch", "begin again, or play again with colours swapped"),
    ("resign, draw", "give up, or offer a draw"),
    ("level L", "1 (random) to 6 (full strength)"),
    ("save PATH", "write SGF, or psq or RenLib if PATH ends in .psq or .lib"),
    ("open PATH", "go on from a record"),
    ("resume [NAME]", "go back to the last unfinished game, or to a kept one"),
    ("games, delete NAME", "list the kept games, or delete one"),
    ("pause, go", "hold or continue a game between engines"),
    ("black, white", "in an opening, take that colour (or: swap, stay)"),
    ("add, ten", "add two stones in Swap2, or offer ten in Taraguchi-10"),
    ("declare N", "set the number of fifth moves (or just N)"),
    ("offer H8, keep H8", "offer or keep a fifth move (or just H8)"),
    ("pass", "give up your turn, in renju"),
    ("help, quit", "show this, or leave"),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Command {
    Room(Request),
    Save(PathBuf),
    /// The answer to whether a file may be written over, or to an offer of a draw.
    Confirm(bool),
    Open(PathBuf),
    Resume(Option<String>),
    Games,
    Delete(String),
    Help,
    Quit,
}

impl Command {
    /// Reads a line that is not blank. The error is a sentence for the player.
    pub(super) fn parse(line: &str, game: &LiveGame) -> Result<Self, String> {
        let line = line.trim();
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        Ok(match (word.to_ascii_lowercase().as_str(), rest.trim()) {
            ("undo" | "u", "") => Self::Room(Request::Undo),
            ("redo" | "r", "") => Self::Room(Request::Redo),
            ("hint", "") => Self::Room(Request::Hint),
            ("restart", "") => Self::Room(Request::Restart),
            ("resign", "") => Self::Room(Request::Resign),
            ("rematch", "") => Self::Room(Request::Rematch),
            ("draw", "") => Self::Room(Request::Draw { ask: Some(true) }),
            ("resume", "") => Self::Resume(None),
            ("resume", name) => Self::Resume(Some(name.to_ascii_lowercase())),
            ("games", "") => Self::Games,
            ("delete", "") => return Err("Name a game from the list that games shows".to_owned()),
            ("delete", name) => Self::Delete(name.to_ascii_lowercase()),
            ("pause", "") => Self::Room(Request::Pause { paused: true }),
            ("go", "") => Self::Room(Request::Pause { paused: false }),
            ("help" | "?", "") => Self::Help,
            ("quit" | "q" | "exit", "") => Self::Quit,
            ("level", level) => Self::Room(Request::Level { level: level.to_owned() }),
            (word @ ("save" | "open"), "") => return Err(format!("Name a file: {word} game.sgf")),
            ("save", path) => Self::Save(typed_path(path)),
            ("open", path) => Self::Open(typed_path(path)),
            ("yes" | "y", "") => Self::Confirm(true),
            ("no" | "n", "") => Self::Confirm(false),
            (word, rest) => Self::Room(step(line, word, rest, game)?),
        })
    }

    /// What a click on a point asks for: a move, an offer, or the offer to keep.
    pub(super) fn at(point: Point) -> Self {
        Self::Room(move_at(point))
    }
}

fn move_at(point: Point) -> Request {
    let Xy { x, y } = point.into();
    Request::Move { x, y }
}

/// A move or a step of the opening. `word` is the first of the line, in lower case, and `rest`
/// follows it.
fn step(line: &str, word: &str, rest: &str, game: &LiveGame) -> Result<Request, String> {
    let (held, task) = match game.turn() {
        Some((seat, task)) => (game.side(seat), task),
        None => (game.board().side_to_move(), Task::Move),
    };
    Ok(match (word, rest, task) {
        ("pass" | "--", "", _) => Request::Pass,
        ("swap", "", _) => Request::Choose { choice: Choice::colour(held.opponent()) },
        ("stay", "", _) => Request::Choose { choice: Choice::colour(held) },
        ("declare", count, _) => Request::Declare {
            count: count.parse().map_err(|_| "Name a number: declare 3".to_owned())?,
        },
        ("offer", at, Task::Offer) | ("keep", at, Task::Keep) => move_at(point(at, game)?),
        ("offer" | "keep", ..) => return Err(Refusal::NoSuchChoice.to_string()),
        (_, "", _) if let Some(choice) = Choice::from_word(word) => Request::Choose { choice },
        (_, _, Task::Declare(_)) if let Ok(count) = line.parse() => Request::Declare { count },
        _ => move_at(point(line, game)?),
    })
}

fn point(text: &str, game: &LiveGame) -> Result<Point, String> {
    let (size, rows) = (game.board().size(), game.setup().rows);
    let (column, row) = column_and_row(text).ok_or_else(|| {
        let start: String = one_line(text).chars().take(24).collect();
        format!("Cannot read \"{start}\": type a point such as H8 or 8,8, or help")
    })?;
    let typed = size.point(column.saturating_sub(1), row.saturating_sub(1));
    typed.map(|point| rows.flip(point, size)).ok_or_else(|| Refusal::OffBoard(size).to_string())
}

/// Both from 1.
fn column_and_row(text: &str) -> Option<(i64, i64)> {
    let number = |text: &str| text.trim().parse::<i64>().ok();
    if let Some(letter) = text.bytes().next().filter(u8::is_ascii_alphabetic) {
        return Some(((letter.to_ascii_lowercase() - b'a' + 1).into(), number(&text[1..])?));
    }
    let (row, column) = text.split_once([',', '，']).or_else(|| text.split_once(' '))?;
    Some((number(column)?, number(row)?))
}

/// No shell has seen the path, so quotes and `~/` are still in it.
fn typed_path(text: &str) -> PathBuf {
    let unquote = |quote| text.strip_prefix(quote)?.strip_suffix(quote);
    let text = unquote('"').or_else(|| unquote('\'')).unwrap_or(text);
    let at_home = text.strip_prefix("~/").and_then(|rest| Some(dirs::home_dir()?.join(rest)));
    at_home.unwrap_or_else(|| text.into())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::session::Setup;

    #[test]
    fn a_point_reads_the_same_in_every_spelling() {
        let c5 = Ok(Command::at(Point::new(2, 4)));
        for text in ["C5", "c5", " c 5\r", "5,3", "5 , 3", "5 3"] {
            assert_eq!(Command::parse(text, &LiveGame::new(Setup::default())), c5, "{text:?}");
        }
    }

    #[test]
    fn a_bad_point_gets_its_reason() {
        let reason = |text| Command::parse(text, &LiveGame::new(Setup::default())).unwrap_err();
        for text in ["p1", "a16", "a0", "0,1", "1,16", "-3,4", "z99", "1,-9223372036854775808"] {
            assert!(reason(text).contains("off the 15x15 board"), "{text}");
        }
        for text in ["8", "é8", "8,8,8", "undo 2", "h8i9", "\u{1b}[2J"] {
            assert!(reason(text).starts_with("Cannot read") && !reason(text).contains('\u{1b}'));
        }
    }
}
