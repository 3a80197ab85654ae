//! The time and memory of one attempt, and why an attempt can end without a result.

use std::fmt;
use std::time::Instant;

use crate::util::clock::StopFlag;

/// Why a result is unknown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Doubt {
    Time,
    Memory,
    Stopped,
    /// The search has tried all that it can.
    Exhausted,
    /// The checker found this flaw.
    Rejected(String),
}

impl Doubt {
    pub(crate) fn name(&self) -> &'static str {
        match self {
            Self::Time => "time",
            Self::Memory => "memory",
            Self::Stopped => "stopped",
            Self::Exhausted => "exhausted",
            Self::Rejected(_) => "rejected",
        }
    }
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Time => "the time ran out",
            Self::Memory => "the memory ran out",
            Self::Stopped => "the search was stopped",
            Self::Exhausted => "the search has tried all that it can",
            Self::Rejected(flaw) => flaw,
        })
    }
}

#[derive(Clone, Copy)]
pub(super) struct Allowance<'a> {
    pub(super) deadline: Option<Instant>,
    pub(super) bytes: usize,
    pub(super) stop: &'a StopFlag,
}

impl Allowance<'_> {
    pub(super) fn go_on(&self) -> Result<(), Doubt> {
        match self.deadline {
            _ if self.stop.is_raised() => Err(Doubt::Stopped),
            Some(deadline) if Instant::now() >= deadline => Err(Doubt::Time),
            _ => Ok(()),
        }
    }

    /// One of `parts` shares of the memory, but no more than `bytes_per_second` can fill in time.
    pub(super) fn table_bytes(&self, parts: usize, bytes_per_second: f64) -> usize {
        let left = self.deadline.map(|end| end.saturating_duration_since(Instant::now()));
        let useful = left.map_or(usize::MAX, |time| {
            (time.as_secs_f64().ceil().max(1.0) * bytes_per_second) as usize
        });
        useful.min(self.bytes / parts)
    }
}
