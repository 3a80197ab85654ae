//! When the threads of a search stop.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use crate::util::clock::{Budget, Instant, StopFlag};

/// What a search may spend. `None` is no limit.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Bounds {
    pub(crate) time: Option<Budget>,
    /// The seconds for an ordinary move under a match clock, which a turn limit may not allow.
    pub(crate) aim: Option<f32>,
    pub(crate) nodes: Option<u64>,
    pub(crate) depth: Option<u32>,
}

/// Shared by all the threads of one search.
pub(crate) struct Control<'a> {
    pub(crate) bounds: Bounds,
    start: Instant,
    user: &'a StopFlag,
    finished: StopFlag,
    nodes: AtomicU64,
}

impl<'a> Control<'a> {
    /// Nodes between two looks at the clock: well under a millisecond.
    const CHECK_INTERVAL: u64 = 512;
    /// The most nodes that a first scored move may take. Among many fours it can need thousands.
    const GRACE_NODES: u64 = 16_384;

    pub(crate) fn new(bounds: Bounds, start: Instant, user: &'a StopFlag) -> Self {
        Self { bounds, start, user, finished: StopFlag::new(), nodes: AtomicU64::new(0) }
    }

    /// Ends the other threads' searches.
    pub(crate) fn finish(&self) {
        self.finished.raise();
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.start.elapsed()
    }

    /// The nodes that all threads have reported.
    pub(crate) fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// Preparation may take a sixth of the time.
    pub(super) fn has_time_to_prepare(&self) -> bool {
        !self.user.is_raised()
            && self.bounds.time.is_none_or(|budget| self.elapsed() < budget.soft / 6)
    }

    /// Takes a thread's latest nodes, and returns how many more it may search before it asks again.
    pub(super) fn add_nodes(&self, nodes: u64, has_move: bool) -> u64 {
        let total = self.nodes.fetch_add(nodes, Relaxed) + nodes;
        // Any time at all pays for one scored move, since the policy alone overlooks threats.
        let in_grace = !has_move && total < Self::GRACE_NODES;
        let spent = if in_grace { Duration::ZERO } else { self.elapsed() };
        let late = self.bounds.time.is_some_and(|budget| spent >= budget.hard);
        if late || self.user.is_raised() || self.finished.is_raised() {
            return 0;
        }
        self.bounds.nodes.unwrap_or(u64::MAX).saturating_sub(total).min(Self::CHECK_INTERVAL)
    }
}
