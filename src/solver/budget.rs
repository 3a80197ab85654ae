//! The time and memory of one attempt, and why an attempt can end without a result.

use std::fmt;

use super::check::Flaw;
use crate::game::{Point, Rows, Size};
use crate::util::clock::{Instant, StopFlag};

/// Why a result is unknown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum NoProof {
    Time,
    Nodes,
    Memory,
    Stopped,
    /// The search has tried all that it can.
    Exhausted,
    /// The checker found this flaw after these moves.
    Rejected(Vec<Point>, Flaw),
}

impl NoProof {
    pub(crate) fn name(&self) -> &'static str {
        match self {
            Self::Time => "time",
            Self::Nodes => "nodes",
            Self::Memory => "memory",
            Self::Stopped => "stopped",
            Self::Exhausted => "exhausted",
            Self::Rejected(..) => "rejected",
        }
    }

    /// In words, with the points of a board of this size named by these rows.
    pub(crate) fn describe(&self, rows: Rows, size: Size) -> String {
        match self {
            Self::Time => "the time ran out".to_owned(),
            Self::Nodes => "the nodes ran out".to_owned(),
            Self::Memory => "the memory ran out".to_owned(),
            Self::Stopped => "the search was stopped".to_owned(),
            Self::Exhausted => "the search has tried all that it can".to_owned(),
            Self::Rejected(moves, flaw) => {
                let place = match rows.names(moves, size).join(" ") {
                    moves if moves.is_empty() => "at its start".to_owned(),
                    moves => format!("after {moves}"),
                };
                format!(
                    "the proof fails {place}: {}",
                    flaw.describe(|point| rows.name(point, size))
                )
            }
        }
    }
}

impl fmt::Display for NoProof {
    /// With row 1 at the top, where a point's name does not depend on the board.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe(Rows::Top, Size::default()))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Allowance<'a> {
    pub(super) deadline: Option<Instant>,
    pub(super) nodes: u64,
    pub(super) bytes: usize,
    pub(super) stop: &'a StopFlag,
}

impl Allowance<'_> {
    pub(super) fn go_on(&self) -> Result<(), NoProof> {
        match self.deadline {
            _ if self.stop.is_raised() => Err(NoProof::Stopped),
            Some(deadline) if Instant::now() >= deadline => Err(NoProof::Time),
            _ => Ok(()),
        }
    }

    /// The size of a table: one of `parts` shares of the memory, or less if a search that fills
    /// `bytes_per_second` would not use it all.
    pub(super) fn table_bytes(&self, parts: usize, bytes_per_second: f64) -> usize {
        const NODES_PER_SECOND: f64 = 1e6;
        let left = self.deadline.map(|end| end.saturating_duration_since(Instant::now()));
        let by_nodes = self.nodes as f64 / NODES_PER_SECOND;
        let seconds = left.map_or(by_nodes, |time| time.as_secs_f64().min(by_nodes));
        ((seconds.ceil().max(1.0) * bytes_per_second) as usize).min(self.bytes / parts)
    }
}
