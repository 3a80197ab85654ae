//! What one search may spend.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::engine::Limits;

/// The first limit that is reached ends the search. With none, each task takes its usual time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Budget {
    pub(crate) time_ms: Option<u64>,
    pub(crate) nodes: Option<u64>,
    pub(crate) depth: Option<u32>,
}

impl Budget {
    /// Until the search is stopped or has nothing left to find.
    pub(crate) const ENDLESS: Self = Self { time_ms: Some(u64::MAX), nodes: None, depth: None };

    pub(crate) fn time(time: Duration) -> Self {
        Self { time_ms: Some(time.as_millis().try_into().unwrap_or(u64::MAX)), ..Self::default() }
    }

    pub(crate) fn nodes(nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..Self::default() }
    }

    /// The limits go together, so that a budget that states its nodes inherits no clock.
    pub(crate) fn or(self, other: Self) -> Self {
        if self == Self::default() { other } else { self }
    }

    pub(super) fn time_limit(self, usual: Duration) -> Option<Duration> {
        match self.time_ms {
            None if self == Self::default() => Some(usual),
            None | Some(u64::MAX) => None,
            Some(time_ms) => Some(Duration::from_millis(time_ms)),
        }
    }

    pub(super) fn limits(self, usual_time: Duration) -> Limits {
        let mut limits = Limits::new();
        if let Some(time) = self.time_limit(usual_time) {
            limits = limits.turn_time(time);
        }
        if let Some(nodes) = self.nodes {
            limits = limits.nodes(nodes);
        }
        if let Some(depth) = self.depth {
            limits = limits.depth(depth);
        }
        limits
    }
}
