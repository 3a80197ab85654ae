//! How one case or script went.

use std::collections::VecDeque;
use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use serde::Serialize;

use crate::tools::arena::process::{Listener, Stream};

/// Only the end of a longer dialogue is kept.
const MAX_LINES: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Status {
    Pass,
    /// The engine refused something optional, in the way that the protocol asks.
    Unsupported,
    /// The case cannot be tried here.
    Skipped,
    Fault,
}

#[derive(Serialize)]
pub(crate) struct CaseResult {
    name: String,
    pub(crate) status: Status,
    detail: String,
    /// The lines that led to a fault, each with its stream's mark.
    dialogue: Vec<String>,
}

impl CaseResult {
    pub(super) fn new(name: &str, status: Status, detail: String, transcript: &Transcript) -> Self {
        let lines = if status == Status::Fault { transcript.lines() } else { Vec::new() };
        let dialogue =
            lines.iter().map(|(stream, text)| format!("{} {text}", stream.mark())).collect();
        Self { name: name.to_owned(), status, detail, dialogue }
    }
}

impl fmt::Display for CaseResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let status = match self.status {
            Status::Pass => "ok",
            Status::Unsupported => "unsupported",
            Status::Skipped => "skipped",
            Status::Fault => "FAULT",
        };
        f.write_str(format!("{status:11}  {:15} {}", self.name, self.detail).trim_end())?;
        self.dialogue.iter().try_for_each(|line| write!(f, "\n{:15}{line}", ""))
    }
}

/// The latest lines of a process's three pipes.
#[derive(Clone, Default)]
pub(super) struct Transcript(Arc<Mutex<VecDeque<(Stream, String)>>>);

impl Transcript {
    pub(super) fn listener(&self) -> Listener {
        let lines = Arc::clone(&self.0);
        Arc::new(move |stream, text| {
            let mut lines = lines.lock().unwrap_or_else(PoisonError::into_inner);
            if lines.len() == MAX_LINES {
                lines.pop_front();
            }
            lines.push_back((stream, text.to_owned()));
        })
    }

    pub(super) fn lines(&self) -> Vec<(Stream, String)> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).iter().cloned().collect()
    }
}
