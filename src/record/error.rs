//! Why a record cannot be read, written or replayed.

use std::fmt;

use crate::game::tree::LineError;

/// A file that cannot be read. Its text names the file, the line and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    file: Option<String>,
    line: Option<usize>,
    cause: String,
    is_no_record: bool,
}

impl ReadError {
    pub(crate) fn new(cause: impl fmt::Display) -> Self {
        Self { file: None, line: None, cause: cause.to_string(), is_no_record: false }
    }

    pub(crate) fn at(line: usize, cause: impl fmt::Display) -> Self {
        Self { line: Some(line), ..Self::new(cause) }
    }

    pub(crate) fn in_file(self, name: impl fmt::Display) -> Self {
        Self { file: Some(name.to_string()), ..self }
    }

    /// Marks the content as of no known format, and so not as a broken record.
    pub(super) fn of_no_record(self) -> Self {
        Self { is_no_record: true, ..self }
    }

    /// Whether the content is of no known format. In a folder, such a file is passed over.
    pub(crate) fn is_no_record(&self) -> bool {
        self.is_no_record
    }

    /// The line of the fault, counted from 1, unless it concerns the whole file.
    pub fn line(&self) -> Option<usize> {
        self.line
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = &self.file {
            write!(f, "{file}: ")?;
        }
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        f.write_str(&self.cause)
    }
}

impl std::error::Error for ReadError {}

/// A recorded move that the referee refuses, because the game has ended under the record's rule.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ReplayError(pub(super) LineError);

/// Games that a format cannot hold at all.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct WriteError(pub(super) String);
