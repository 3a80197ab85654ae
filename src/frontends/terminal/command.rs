//! What a player can type.

use std::path::PathBuf;

use crate::game::Point;
use crate::game::opening::{Action, Choice, Task};
use crate::session::{Level, Refusal, Session};
use crate::util::text::one_line;

pub(super) const HELP: [(&str, &str); 16] = [
    ("H8 or 8,8", "move: column and row, or row,column from 1"),
    ("undo, redo", "take a move back, or play it again"),
    ("hint", "ask for a good move"),
    ("restart, rematch", "begin again, or play again with colours swapped"),
    ("resign, draw", "give up, or offer a draw"),
    ("level L", "1 (random) to 6 (full strength)"),
    ("save PATH", "write SGF, or psq or RenLib if PATH ends in .psq or .lib"),
    ("open PATH", "go on from a record"),
    ("resume", "go back to the last unfinished game"),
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
    Act(Action),
    Undo,
    Redo,
    Hint,
    Restart,
    Rematch,
    Resign,
    Draw,
    Level(Level),
    Save(PathBuf),
    /// The answer to whether a file may be written over, or to an offer of a draw.
    Confirm(bool),
    Open(PathBuf),
    Resume,
    Pause(bool),
    Help,
    Quit,
}

impl Command {
    /// Reads a line that is not blank. The error is a sentence for the player.
    pub(super) fn parse(line: &str, session: &Session) -> Result<Self, String> {
        let line = line.trim();
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        Ok(match (word.to_ascii_lowercase().as_str(), rest.trim()) {
            ("undo" | "u", "") => Self::Undo,
            ("redo" | "r", "") => Self::Redo,
            ("hint", "") => Self::Hint,
            ("restart", "") => Self::Restart,
            ("resign", "") => Self::Resign,
            ("rematch", "") => Self::Rematch,
            ("draw", "") => Self::Draw,
            ("resume", "") => Self::Resume,
            ("pause", "") => Self::Pause(true),
            ("go", "") => Self::Pause(false),
            ("help" | "?", "") => Self::Help,
            ("quit" | "q" | "exit", "") => Self::Quit,
            ("level", level) => Self::Level(level.parse()?),
            (word @ ("save" | "open"), "") => return Err(format!("Name a file: {word} game.sgf")),
            ("save", path) => Self::Save(typed_path(path)),
            ("open", path) => Self::Open(typed_path(path)),
            ("yes" | "y", "") => Self::Confirm(true),
            ("no" | "n", "") => Self::Confirm(false),
            (word, rest) => Self::Act(action(line, word, rest, session)?),
        })
    }

    /// What a click on a point asks for: a move, an offer, or the offer to keep.
    pub(super) fn at(point: Point, session: &Session) -> Self {
        Self::Act(task(session).action_at(point))
    }
}

fn task(session: &Session) -> Task {
    session.turn().map_or(Task::Move, |(_, task)| task)
}

/// `word` is the first of the line, in lower case, and `rest` follows it.
fn action(line: &str, word: &str, rest: &str, session: &Session) -> Result<Action, String> {
    let held =
        session.turn().map_or(session.board().side_to_move(), |(seat, _)| session.side(seat));
    let declare = |text: &str| {
        text.parse().map(Action::Declare).map_err(|_| "Name a number: declare 3".to_owned())
    };
    Ok(match (word, rest) {
        ("pass" | "--", "") => Action::Pass,
        ("swap", "") => Action::Choose(Choice::colour(held.opponent())),
        ("stay", "") => Action::Choose(Choice::colour(held)),
        ("declare", count) => declare(count)?,
        ("offer", at) => Action::Offer(point(at, session)?),
        ("keep", at) => Action::Keep(point(at, session)?),
        _ => match (
            Choice::from_word(word).filter(|_| rest.is_empty()),
            task(session),
            declare(line),
        ) {
            (Some(choice), ..) => Action::Choose(choice),
            (_, Task::Declare(_), Ok(declaration)) => declaration,
            (_, task, _) => task.action_at(point(line, session)?),
        },
    })
}

fn point(text: &str, session: &Session) -> Result<Point, String> {
    let (size, rows) = (session.board().size(), session.setup().rows);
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
        let c5 = Ok(Command::Act(Action::Place(Point::new(2, 4))));
        for text in ["C5", "c5", " c 5\r", "5,3", "5 , 3", "5 3"] {
            assert_eq!(Command::parse(text, &Session::new(Setup::default())), c5, "{text:?}");
        }
    }

    #[test]
    fn a_bad_point_gets_its_reason() {
        let reason = |text| Command::parse(text, &Session::new(Setup::default())).unwrap_err();
        for text in ["p1", "a16", "a0", "0,1", "1,16", "-3,4", "z99", "1,-9223372036854775808"] {
            assert!(reason(text).contains("off the 15x15 board"), "{text}");
        }
        for text in ["8", "é8", "8,8,8", "undo 2", "h8i9", "\u{1b}[2J"] {
            assert!(reason(text).starts_with("Cannot read") && !reason(text).contains('\u{1b}'));
        }
    }
}
