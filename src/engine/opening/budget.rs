//! One move's limits, shared among several searches.

use std::time::Duration;

use crate::engine::Limits;
use crate::util::clock::Instant;

/// What a choice may spend when neither time nor nodes are limited.
const DEFAULT_NODES: u64 = 2_000_000;

pub(super) struct Budget {
    start: Instant,
    time: Option<Duration>,
    nodes: Option<u64>,
    depth: Option<u32>,
}

impl Budget {
    pub(super) fn new(limits: &Limits) -> Self {
        let bounds = limits.bounds();
        let time = bounds.time.map(|budget| budget.soft);
        Self {
            start: limits.start.unwrap_or_else(Instant::now),
            time,
            nodes: bounds.nodes.or(time.is_none().then_some(DEFAULT_NODES)),
            depth: bounds.depth,
        }
    }

    fn time_left(&self) -> Option<Duration> {
        self.time.map(|time| time.saturating_sub(self.start.elapsed()))
    }

    pub(super) fn is_spent(&self) -> bool {
        self.time_left() == Some(Duration::ZERO) || self.nodes == Some(0)
    }

    /// Takes out one of `parts` equal shares of what is left.
    pub(super) fn share(&mut self, parts: usize) -> Self {
        let nodes = self.nodes.map(|left| left.div_ceil(parts as u64));
        self.nodes = self.nodes.zip(nodes).map(|(left, taken)| left - taken);
        let time = self.time_left().map(|left| left / parts as u32);
        Self { start: Instant::now(), time, nodes, depth: self.depth }
    }

    /// Takes out up to so many nodes, with all the time that is left.
    pub(super) fn take(&mut self, nodes: u64) -> Self {
        let taken = self.nodes.map_or(nodes, |left| left.min(nodes));
        self.nodes = self.nodes.map(|left| left - taken);
        Self { nodes: Some(taken), ..*self }
    }

    /// Whether more than this is left of both.
    pub(super) fn exceeds(&self, nodes: u64, time: Duration) -> bool {
        self.nodes.is_none_or(|left| left > nodes)
            && self.time_left().is_none_or(|left| left > time)
    }

    /// The limits of one search that spends it all.
    pub(super) fn into_limits(self) -> Limits {
        let limits = self.time_left().into_iter().fold(Limits::new(), Limits::turn_time);
        let limits = self.nodes.into_iter().fold(limits, Limits::nodes);
        self.depth.into_iter().fold(limits, Limits::depth)
    }
}
