//! The limits that the manager has set, and the match clock between its reports.

use std::time::{Duration, Instant};

use crate::engine::Limits;

/// The time for a move when the manager has set no limit of any kind.
const TURN_UNASKED: Duration = Duration::from_secs(2);
/// The most that the first move keeps back for the launch, which GomocupJudge charges to it.
const LAUNCH_RESERVE: Duration = Duration::from_millis(20);

/// `None` is no limit.
#[derive(Debug, Default)]
pub(super) struct Allowance {
    pub(super) turn: Option<Duration>,
    pub(super) nodes: Option<u64>,
    pub(super) depth: Option<u32>,
    pub(super) clock: MatchClock,
    has_moved: bool,
}

impl Allowance {
    /// Whether nodes or depth are limited, which makes a search repeatable.
    pub(super) fn is_counted(&self) -> bool {
        self.nodes.is_some() || self.depth.is_some()
    }

    /// The limits of a move that was asked for at `start`.
    pub(super) fn limits(&self, start: Instant) -> Limits {
        let left = self.clock.left;
        let unbounded = left.is_none() && !self.is_counted();
        let turn = self.turn.or(unbounded.then_some(TURN_UNASKED));
        let reserve = if self.has_moved { Duration::ZERO } else { LAUNCH_RESERVE };
        let turn = turn.map(|turn| turn - reserve.min(turn / 10));
        let limits = Limits::new().since(start).increment(self.clock.increment);
        let limits = turn.into_iter().fold(limits, Limits::turn_time);
        let limits = left.into_iter().fold(limits, Limits::time_left);
        let limits = self.nodes.into_iter().fold(limits, Limits::nodes);
        self.depth.into_iter().fold(limits, Limits::depth)
    }

    /// About a third of a move's time and nodes, as a cap for the first of two searches.
    #[cfg(feature = "book")]
    pub(super) fn third(&self) -> Limits {
        let (turn, nodes) = self.limits(Instant::now()).turn_and_nodes();
        let time = turn.into_iter().chain(self.clock.left.map(|left| left / 20)).min();
        let cap = time.into_iter().fold(Limits::new(), |cap, time| cap.turn_time(time / 3));
        nodes.into_iter().fold(cap, |cap, nodes| cap.nodes(nodes.div_ceil(3)))
    }

    pub(super) fn charge(&mut self, spent: Duration) {
        self.clock.charge(spent);
        self.has_moved = true;
    }
}

/// Follows `time_left`, and keeps count itself for a manager that sends only `timeout_match`.
#[derive(Debug, Default)]
pub(super) struct MatchClock {
    pub(super) increment: Duration,
    /// What a game starts with, once the manager has said so.
    whole: Option<Option<Duration>>,
    left: Option<Duration>,
    /// The manager has sent `left` for the coming move, so a new game must not reset it.
    is_reported: bool,
}

impl MatchClock {
    pub(super) fn set_whole(&mut self, whole: Option<Duration>) {
        self.whole = Some(whole);
        self.new_game();
    }

    pub(super) fn set_left(&mut self, left: Option<Duration>) {
        (self.left, self.is_reported) = (left, true);
    }

    /// Yixin-Board sends `START` between `time_left` and each move request.
    pub(super) fn new_game(&mut self) {
        if !self.is_reported {
            self.left = self.whole.unwrap_or(self.left);
        }
    }

    fn charge(&mut self, spent: Duration) {
        self.left = self.left.map(|left| left.saturating_sub(spent).saturating_add(self.increment));
        self.is_reported = false;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seconds(count: u64) -> Option<Duration> {
        Some(Duration::from_secs(count))
    }

    #[test]
    fn the_clock_runs_down_by_itself_and_a_new_game_winds_it_up() {
        let mut clock = MatchClock { increment: Duration::from_secs(1), ..MatchClock::default() };
        clock.set_whole(seconds(60));
        clock.charge(Duration::from_secs(11));
        assert_eq!(clock.left, seconds(50));
        clock.new_game();
        assert_eq!(clock.left, seconds(60));
    }

    #[test]
    fn the_managers_word_holds_for_the_coming_move() {
        let mut clock = MatchClock::default();
        clock.set_left(seconds(3));
        clock.set_whole(None);
        clock.new_game();
        assert_eq!(clock.left, seconds(3));
        clock.charge(Duration::from_secs(1));
        clock.new_game();
        assert_eq!(clock.left, None);
    }
}
