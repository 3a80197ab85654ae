//! The lines of the input, and the data that follows a command which has had its reply.
//!
//! Yixin-Board sends its database commands even to a build without the book. Their data includes
//! file names and comments that a user typed, which must never run as commands.

use std::io::BufRead;

use super::words::first_word;
use crate::util::lines::{End, Line, Lines};

const MAX_COMMAND_BYTES: usize = 4096;
/// Twice the longest comment that the board sends, all of which may be one line.
const MAX_TEXT_BYTES: usize = 128 << 10;

/// What is still to come of a command that got `UNKNOWN` or `ERROR`.
#[derive(Clone, Copy)]
pub(super) enum Leftovers {
    /// Any points, and then `DONE` if it comes.
    Points,
    /// The rest of a label, and points, up to `DONE`.
    Label,
    /// One line, whatever it holds.
    FileName,
    /// Lines up to the closing quote, which points follow.
    QuotedText,
}

impl Leftovers {
    /// What follows this line, if its command is refused.
    fn after(line: &Line) -> Option<Self> {
        match first_word(line).strip_prefix("YX")? {
            "SETDATABASE" | "HASHDUMP" | "HASHLOAD" | "DBMERGE" | "DBSPLIT" | "DBTOPOS"
            | "DBTOTXT" | "DBTOTXTALL" | "TXTTODB" | "LIBTODB" | "DBTOLIB" => Some(Self::FileName),
            "EDITLABELDATABASE" => Some(Self::Label),
            "EDITTEXTDATABASE" => match line.bytes.iter().position(|&byte| byte == b'"') {
                Some(quote) => Self::after_text(&line.bytes[quote + 1..]),
                None => Some(Self::Points),
            },
            _ => Some(Self::Points),
        }
    }

    /// What follows these bytes of a quoted text, in which a backslash escapes the next byte.
    /// The first point, or `DONE`, follows the closing quote on the same line.
    fn after_text(mut bytes: &[u8]) -> Option<Self> {
        loop {
            bytes = match bytes {
                [] => return Some(Self::QuotedText),
                [b'"', rest @ ..] if rest.trim_ascii().eq_ignore_ascii_case(b"DONE") => {
                    return None;
                }
                [b'"', ..] => return Some(Self::Points),
                [b'\\', _, rest @ ..] | [_, rest @ ..] => rest,
            };
        }
    }
}

pub(super) struct Input<R> {
    lines: Lines<R>,
    /// What the latest line would leave over as an unknown command.
    if_unknown: Option<Leftovers>,
    leftovers: Option<Leftovers>,
    /// The rest of the line after a closing quote.
    rest_of_line: Option<Line>,
}

impl<R: BufRead> Input<R> {
    pub(super) fn new(input: R) -> Self {
        Self {
            lines: Lines::new(input, MAX_TEXT_BYTES),
            if_unknown: None,
            leftovers: None,
            rest_of_line: None,
        }
    }

    /// The next line that is neither blank nor left over. An input that fails has ended.
    pub(super) fn next_line(&mut self) -> Option<Line> {
        loop {
            let mut line = self.rest_of_line.take().or_else(|| self.lines.next()?.ok())?;
            let word = first_word(&line);
            let is_point = word.starts_with(|c: char| c.is_ascii_digit() || c == '-');
            self.leftovers = match self.leftovers {
                Some(Leftovers::FileName) => None,
                Some(Leftovers::QuotedText) => Leftovers::after_text(&line.bytes),
                Some(Leftovers::Points | Leftovers::Label) if word == "DONE" => None,
                Some(Leftovers::Points) if is_point => continue,
                Some(Leftovers::Label) => continue,
                _ if word.is_empty() => continue,
                _ => {
                    (self.leftovers, self.if_unknown) = (None, Leftovers::after(&line));
                    if line.bytes.len() > MAX_COMMAND_BYTES && word != "YXEDITTEXTDATABASE" {
                        line.bytes.truncate(MAX_COMMAND_BYTES);
                        line.end = End::Limit(MAX_COMMAND_BYTES);
                    }
                    return Some(line);
                }
            };
        }
    }

    /// The next line, whatever it holds.
    pub(super) fn verbatim_line(&mut self) -> Option<Line> {
        self.lines.verbatim().ok()?
    }

    /// Makes the rest of a line the next one.
    pub(super) fn put_back(&mut self, rest: &[u8]) {
        self.rest_of_line =
            Some(Line { bytes: rest.trim_ascii().to_vec(), offset: 0, end: End::Break });
    }

    /// Skips the data of the latest line's command.
    pub(super) fn skip_unknown(&mut self) {
        self.leftovers = self.if_unknown;
    }

    /// A new block begins, whose points are wanted.
    pub(super) fn end_skipping(&mut self) {
        self.leftovers = None;
    }

    /// Skips the rest of a block that another command has broken into.
    pub(super) fn skip_points(&mut self) {
        self.leftovers = Some(Leftovers::Points);
    }
}
