//! Every line that the brain can write.

use std::fmt;
use std::io::{self, Write};

use crate::engine::{Line, Report};
use crate::game::Point;
use crate::game::opening::{Swap2Action, Transcript};

#[derive(Debug)]
pub(super) enum Reply {
    Ok,
    Moves(Vec<Point>),
    /// A move line that names no point, for a client that would wait for one.
    NoMove,
    Swap2(Swap2Action),
    Opening(Transcript),
    About,
    Forbidden(Vec<Point>),
    Message(String),
    /// A line for `show_detail 2`.
    Info(String),
    /// An answer to a database command. It alone may hold a person's text, in UTF-8 and with line breaks.
    Database(String),
    Error(String),
    Unknown(String),
}

/// A point as the protocol writes it.
pub(super) struct Xy(pub(super) Point);

impl fmt::Display for Xy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.0.x(), self.0.y())
    }
}

/// Points with spaces between them.
pub(super) fn point_list(points: &[Point]) -> String {
    points.iter().map(|&point| Xy(point).to_string()).collect::<Vec<_>>().join(" ")
}

/// As much of a line of play as a reply shows.
pub(super) fn shown_moves(line: &Line) -> &[Point] {
    const MOST: usize = 20;
    &line.moves()[..line.moves().len().min(MOST)]
}

/// The deepest ply that the search has reached. A line may end in moves that needed no search.
pub(super) fn selective_depth(report: &Report, line: &Line) -> usize {
    report.statistics().deepest_ply.max(line.moves().len())
}

impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Ok => f.write_str("OK"),
            Self::Moves(points) => f.write_str(&point_list(points)),
            Self::NoMove => f.write_str("-1,-1"),
            Self::Swap2(Swap2Action::TakeBlack) => f.write_str("SWAP"),
            Self::Swap2(action) => f.write_str(&point_list(action.stones())),
            Self::Opening(transcript) => write!(f, "OPENING {transcript}"),
            Self::About => write!(
                f,
                r#"name="fivefold", version="{}", author="The fivefold authors", country="""#,
                env!("CARGO_PKG_VERSION")
            ),
            Self::Forbidden(points) => {
                f.write_str("FORBID ")?;
                points
                    .iter()
                    .try_for_each(|point| write!(f, "{:02}{:02}", point.x(), point.y()))?;
                f.write_str(".")
            }
            Self::Message(text) => write!(f, "MESSAGE {text}"),
            Self::Database(text) => write!(f, "MESSAGE DATABASE {text}"),
            Self::Info(text) => write!(f, "INFO {text}"),
            Self::Error(cause) => write!(f, "ERROR {cause}"),
            Self::Unknown(word) => write!(f, "UNKNOWN command {word} is not supported"),
        }
    }
}

impl Reply {
    /// Says why a setting is not used. An `ERROR` line would forfeit the game under Piskvork.
    pub(super) fn refusal(cause: &str) -> Self {
        Self::Message(format!("error: refused {cause}"))
    }

    /// Writes one line of printable ASCII in one piece, whatever text the reply quotes.
    pub(super) fn send(&self, output: &mut dyn Write) -> io::Result<()> {
        let printable = |c: char| match self {
            Self::Database(_)
                if matches!(c, '\n' | '\t') || !(c.is_control() || c == '\u{2029}') =>
            {
                c
            }
            _ if c.is_ascii_graphic() || c == ' ' => c,
            _ => '?',
        };
        let line: String = self.to_string().chars().map(printable).chain(['\n']).collect();
        log::debug!("write {}", line.trim_end());
        output.write_all(line.as_bytes())?;
        output.flush()
    }
}
