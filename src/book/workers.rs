//! The threads of a long task on the book, and their limits.

use anyhow::Result;

use super::position::Position;
use crate::engine::{Engine, Limits, Line, Report};
use crate::game::{Board, Point, Verdict};
use crate::solver::SolveLimits;
use crate::util::clock::StopFlag;

/// The moves that one search adds.
pub(super) const LINES: usize = 3;
/// The solver and the checker recurse as deep as a game is long.
const STACK_BYTES: usize = 32 << 20;

#[derive(Clone, Copy)]
pub(crate) struct Workers<'a> {
    pub(crate) threads: usize,
    /// Bytes for each thread.
    pub(crate) memory: usize,
    /// The playing search's nodes for one position.
    pub(crate) nodes: u64,
    /// Whether this shard has the line or reply of that number. `None` if there are no shards.
    pub(crate) shard: Option<&'a (dyn Fn(u64) -> bool + Sync)>,
    pub(crate) stop: &'a StopFlag,
}

impl Workers<'_> {
    /// The best legal moves that are not `known`, no two the same by symmetry. A search that is
    /// stopped gives `None`. Each starts afresh, so that shards find the same moves.
    pub(super) fn search(
        &self,
        engine: &mut Engine,
        board: &Board,
        known: &[Point],
    ) -> Result<Option<(Report, Vec<Line>)>> {
        let position = Position::of(board);
        let known: Vec<_> = known.iter().map(|&point| position.representative(point)).collect();
        let is_new = |point| {
            position.representative(point) == point
                && !known.contains(&point)
                && !matches!(board.verdict(point, board.side_to_move()), Verdict::Fouls(_))
        };
        let limits = Limits::new().nodes(self.nodes).lines(LINES);
        let limits = limits.without(board.empty_points().filter(|&point| !is_new(point)));
        engine.forget();
        engine.set_board(board.clone());
        let report = engine.think_aloud(&limits, self.stop, |_| {});
        if self.stop.is_raised() {
            return Ok(None);
        }
        let report = report?.scored()?;
        let lines = report.lines().iter().filter(|line| is_new(line.moves()[0])).cloned().collect();
        Ok(Some((report, lines)))
    }
}

/// The limits of the checker: memory, and no time limit.
pub(super) fn check_limits(memory: usize) -> SolveLimits {
    SolveLimits { time: None, memory, ..SolveLimits::within(Default::default()) }
}

/// Runs `task` on so many threads, and `meanwhile` on this one.
pub(super) fn in_parallel<T>(
    threads: usize,
    task: impl Fn() -> Result<()> + Sync,
    meanwhile: impl FnOnce() -> Result<T>,
) -> Result<T> {
    std::thread::scope(|scope| {
        let spawn =
            |_| std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, &task);
        let workers: Vec<_> = (0..threads).map(spawn).collect();
        let result = meanwhile();
        for worker in workers {
            worker?.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
        }
        result
    })
}
