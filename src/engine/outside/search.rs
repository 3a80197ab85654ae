//! What is asked of an outside engine.

use std::panic::RefUnwindSafe;
use std::time::Duration;

use crate::engine::memory::Resources;
use crate::engine::{Limits, Report, StopFlag};
use crate::game::{Board, Point, Verdict};

/// So many allowed moves can each get a search.
const FEW_MOVES: usize = 8;

pub(crate) trait Outside: Send + Sync + RefUnwindSafe {
    /// What its scores are filed under.
    fn name(&self) -> &str;

    /// Tells this build of the program from any other.
    fn checksum(&self) -> &str;

    /// The error is a sentence that names the engine.
    fn think(&self, search: &Search, progress: &mut dyn FnMut(&Report)) -> Result<Report, String>;
}

#[derive(Clone)]
pub(crate) struct Search<'a> {
    pub(super) board: &'a Board,
    pub(super) time: Option<Duration>,
    pub(super) nodes: Option<u64>,
    pub(super) depth: Option<u32>,
    pub(super) lines: usize,
    pub(super) excluded: &'a [Point],
    /// The moves to score one by one, if the engine cannot be kept from an excluded one.
    pub(super) likely: Vec<Point>,
    /// Whether these are all the allowed moves. They are then scored one by one in any case, since
    /// an engine may never look at them: Rapfi crashes if it is left with only distant moves.
    pub(super) is_named: bool,
    pub(super) threads: usize,
    pub(super) memory: usize,
    pub(super) stop: &'a StopFlag,
}

impl<'a> Search<'a> {
    pub(in crate::engine) fn new(
        board: &'a Board,
        limits: &'a Limits,
        mut likely: Vec<Point>,
        resources: Resources,
        stop: &'a StopFlag,
    ) -> Self {
        let is_foul =
            |point| matches!(board.verdict(point, board.side_to_move()), Verdict::Fouls(_));
        let is_allowed = |&point: &Point| !limits.excluded.contains(&point) && !is_foul(point);
        let allowed: Vec<_> = board.empty_points().filter(is_allowed).collect();
        let (bounds, lines) = (limits.bounds(), limits.lines.min(allowed.len()).max(1));
        let excluded = if allowed.is_empty() { &[] } else { &limits.excluded[..] };
        likely.truncate(lines);
        let is_named = !excluded.is_empty() && allowed.len() <= lines.max(FEW_MOVES);
        if is_named {
            likely = allowed;
        }
        Self {
            board,
            time: bounds.time.map(|time| time.soft),
            nodes: bounds.nodes,
            depth: bounds.depth,
            lines,
            excluded,
            likely,
            is_named,
            threads: resources.threads.max(1),
            memory: resources.process_bytes.unwrap_or(resources.largest_table()),
            stop,
        }
    }
}
