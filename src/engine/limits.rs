//! What one search may spend, and what it is asked for.

use std::time::Duration;

use crate::engine::search::Bounds;
use crate::game::Point;
use crate::util::clock::{Clocks, Instant};

/// The limits of one search. With none, it runs until it is stopped or the game is decided.
///
/// ```
/// use std::time::Duration;
/// use fivefold::engine::{Engine, Limits};
///
/// let mut engine = Engine::new();
/// engine.play("h8".parse()?)?;
/// // The search ends at whichever limit comes first.
/// let limits = Limits::new().turn_time(Duration::from_secs(30)).depth(5).lines(3);
/// let report = engine.think(&limits.without(["i9".parse()?]))?;
/// assert_eq!(report.lines().len(), 3);
/// assert_ne!(report.best_move().to_string(), "i9");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Limits {
    clocks: Clocks,
    nodes: Option<u64>,
    depth: Option<u32>,
    pub(super) start: Option<Instant>,
    pub(super) lines: usize,
    pub(super) shortens_wins: bool,
    pub(super) excluded: Vec<Point>,
    /// The search that the transposition table is made for, if that is not this one.
    table_bounds: Option<Bounds>,
}

impl Limits {
    /// No limits, and one line.
    pub fn new() -> Self {
        Self::default()
    }

    /// The move must arrive within this time. Zero asks for an answer at once.
    pub fn turn_time(mut self, time: Duration) -> Self {
        self.clocks.turn = Some(time);
        self
    }

    /// This much is left for the rest of the game.
    pub fn time_left(mut self, time: Duration) -> Self {
        self.clocks.match_left = Some(time);
        self
    }

    /// This much is added to the time left after each move.
    pub fn increment(mut self, time: Duration) -> Self {
        self.clocks.increment = time;
        self
    }

    /// The clocks have been running since this moment, not since the search began.
    pub fn since(mut self, start: Instant) -> Self {
        self.start = Some(start);
        self
    }

    /// Search at most this many positions.
    pub fn nodes(mut self, nodes: u64) -> Self {
        self.nodes = Some(nodes);
        self
    }

    /// Search at most this many iterations.
    pub fn depth(mut self, depth: u32) -> Self {
        self.depth = Some(depth);
        self
    }

    /// Score this many of the best moves, each with its line.
    pub fn lines(mut self, count: usize) -> Self {
        self.lines = count;
        self
    }

    /// Go on after a forced five is found, in search of a quicker one. A game has no need of that.
    pub fn shorten_wins(mut self) -> Self {
        self.shortens_wins = true;
        self
    }

    /// Do not consider these first moves, unless no other is legal.
    pub fn without(mut self, points: impl IntoIterator<Item = Point>) -> Self {
        self.excluded.extend(points);
        self
    }

    /// No limits, for a search that shares its table with one under these limits, as pondering does.
    pub(crate) fn lifted(&self) -> Self {
        Self { table_bounds: Some(self.table_bounds()), ..Self::new() }
    }

    /// These limits, but with no more turn time, nodes or depth than `cap` has.
    pub(crate) fn capped_by(mut self, cap: &Self) -> Self {
        fn least<T: Ord>(ours: Option<T>, theirs: Option<T>) -> Option<T> {
            ours.into_iter().chain(theirs).min()
        }
        self.clocks.turn = least(self.clocks.turn, cap.clocks.turn);
        Self { nodes: least(self.nodes, cap.nodes), depth: least(self.depth, cap.depth), ..self }
    }

    pub(crate) fn turn_and_nodes(&self) -> (Option<Duration>, Option<u64>) {
        (self.clocks.turn, self.nodes)
    }

    pub(crate) fn line_count(&self) -> usize {
        self.lines
    }

    pub(super) fn table_bounds(&self) -> Bounds {
        self.table_bounds.unwrap_or_else(|| self.bounds())
    }

    pub(super) fn bounds(&self) -> Bounds {
        Bounds {
            time: self.clocks.budget(),
            aim: self.clocks.aim(),
            nodes: self.nodes,
            depth: self.depth,
        }
    }
}
