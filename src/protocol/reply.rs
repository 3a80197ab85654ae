//! Every line that the brain can write.

use std::fmt;
use std::io::{self, Write};

use crate::game::Point;

#[derive(Debug)]
pub(super) enum Reply {
    Ok,
    Move(Point),
    About,
    Forbidden(Vec<Point>),
    Message(String),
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

impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Ok => f.write_str("OK"),
            Self::Move(point) => Xy(*point).fmt(f),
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
            Self::Error(cause) => write!(f, "ERROR {cause}"),
            Self::Unknown(word) => write!(f, "UNKNOWN command {word}"),
        }
    }
}

impl Reply {
    /// Writes one line of printable ASCII in one piece, whatever text the reply quotes.
    pub(super) fn send(&self, output: &mut dyn Write) -> io::Result<()> {
        // Piskvork reads a line into a buffer of fixed size, and takes what is left over for another.
        const MAX_CHARS: usize = 250;
        let most = if matches!(self, Self::Forbidden(_)) { usize::MAX } else { MAX_CHARS };
        let printable = |c: char| if c.is_ascii_graphic() || c == ' ' { c } else { '?' };
        let line: String =
            self.to_string().chars().take(most).map(printable).chain(['\n']).collect();
        log::debug!("write {}", line.trim_end());
        output.write_all(line.as_bytes())?;
        output.flush()
    }
}
