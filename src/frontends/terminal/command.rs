//! What a player can type.

use std::path::PathBuf;

use super::wording::say;
use crate::game::Point;
use crate::game::opening::{Choice, Task};
use crate::session::language::{Phrase, phrase};
use crate::session::messages::{Command as Request, Xy};
use crate::session::{LiveGame, Refusal};
use crate::util::text::one_line;

/// What to type, and the message that says what it does. Each must fit a window of 80x24.
const HELP: [(&str, &str); 18] = [
    ("H8 or 8,8", "help-move"),
    ("undo, redo", "help-undo"),
    ("hint, why", "help-hint"),
    ("review, rules", "help-review"),
    ("restart, rematch", "help-restart"),
    ("resign, draw", "help-resign"),
    ("level L, strength S", "help-level"),
    ("save PATH", "help-save"),
    ("open PATH", "help-open"),
    ("resume [NAME]", "help-resume"),
    ("games, delete NAME", "help-games"),
    ("pause, go", "help-pause"),
    ("black, white", "help-colour"),
    ("add, ten", "help-add"),
    ("declare N", "help-declare"),
    ("offer H8, keep H8", "help-offer"),
    ("pass", "help-pass"),
    ("help, quit", "help-quit"),
];

/// A line for each of these keys, and then for each command.
pub(super) fn help(keys: &[(&'static str, &'static str)]) -> Vec<String> {
    let line = |&(words, id): &(&str, &'static str)| format!("{words:<21}{}", say(Phrase::new(id)));
    keys.iter().chain(&HELP).map(line).collect()
}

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
    Rules,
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
            ("why", "") => Self::Room(Request::Why),
            ("review", "") => Self::Room(Request::Review { time_ms: None }),
            ("rules", "") => Self::Rules,
            ("strength", number) => {
                Self::Room(Request::Level { level: format!("strength-{number}") })
            }
            ("restart", "") => Self::Room(Request::Restart),
            ("resign", "") => Self::Room(Request::Resign),
            ("rematch", "") => Self::Room(Request::Rematch),
            ("draw", "") => Self::Room(Request::Draw { ask: Some(true) }),
            ("resume", "") => Self::Resume(None),
            ("resume", name) => Self::Resume(Some(name.to_ascii_lowercase())),
            ("games", "") => Self::Games,
            ("delete", "") => return Err(say(phrase!("term-name-game"))),
            ("delete", name) => Self::Delete(name.to_ascii_lowercase()),
            ("pause", "") => Self::Room(Request::Pause { paused: true }),
            ("go", "") => Self::Room(Request::Pause { paused: false }),
            ("help" | "?", "") => Self::Help,
            ("quit" | "q" | "exit", "") => Self::Quit,
            ("level", level) => Self::Room(Request::Level { level: level.to_owned() }),
            (word @ ("save" | "open"), "") => {
                return Err(say(phrase!("term-name-file", word = word)));
            }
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
        ("declare", count, _) => {
            Request::Declare { count: count.parse().map_err(|_| say(phrase!("term-name-number")))? }
        }
        ("offer", at, Task::Offer) | ("keep", at, Task::Keep) => move_at(point(at, game)?),
        ("offer" | "keep", ..) => return Err(say(Refusal::NoSuchChoice.phrase())),
        (_, "", _) if let Some(choice) = Choice::from_word(word) => Request::Choose { choice },
        (_, _, Task::Declare(_)) if let Ok(count) = line.parse() => Request::Declare { count },
        _ => move_at(point(line, game)?),
    })
}

fn point(text: &str, game: &LiveGame) -> Result<Point, String> {
    let (size, rows) = (game.board().size(), game.setup().rows);
    let (column, row) = column_and_row(text).ok_or_else(|| {
        let start: String = one_line(text).chars().take(24).collect();
        say(phrase!("term-cannot-read", text = start))
    })?;
    let typed = size.point(column.saturating_sub(1), row.saturating_sub(1));
    typed.map(|point| rows.flip(point, size)).ok_or_else(|| say(Refusal::OffBoard(size).phrase()))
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
