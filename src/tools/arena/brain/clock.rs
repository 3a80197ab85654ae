//! One engine's clocks in one game.

use std::time::Duration;

use crate::tools::arena::Limits;

pub(crate) struct Clock {
    turn: Duration,
    increment: Duration,
    pub(super) tolerance: Duration,
    /// The match clock with the tolerance on top, which is thus granted once and not on each move.
    credit: Option<Duration>,
    /// The time of the move in progress, or else of the last one.
    pub(crate) last_move: Duration,
    pub(crate) slowest_move: Duration,
}

impl Clock {
    pub(super) fn new(limits: Limits, tolerance_ms: u32) -> Self {
        let duration = |ms: u32| Duration::from_millis(ms.into());
        Self {
            turn: duration(limits.turn_ms()),
            increment: duration(limits.increment_ms()),
            tolerance: duration(tolerance_ms),
            credit: limits.match_ms().map(|ms| duration(ms) + duration(tolerance_ms)),
            last_move: Duration::ZERO,
            slowest_move: Duration::ZERO,
        }
    }

    pub(super) fn shorten_turn(&mut self, most: Duration) {
        self.turn = self.turn.min(most);
    }

    /// Returns the protocol's `time_left`, whose largest value means no limit.
    pub(super) fn start_move(&mut self) -> i32 {
        self.last_move = Duration::ZERO;
        let left = self.credit.map(|credit| credit.saturating_sub(self.tolerance).as_millis());
        left.and_then(|ms| ms.try_into().ok()).unwrap_or(i32::MAX)
    }

    /// The move loses if it takes this much longer.
    pub(super) fn allowance(&self) -> Duration {
        (self.turn + self.tolerance)
            .saturating_sub(self.last_move)
            .min(self.credit.unwrap_or(Duration::MAX))
    }

    pub(super) fn charge(&mut self, time: Duration) {
        self.credit = self.credit.map(|credit| credit.saturating_sub(time));
        self.last_move += time;
        self.slowest_move = self.slowest_move.max(self.last_move);
    }

    pub(super) fn end_move(&mut self) {
        self.credit = self.credit.map(|credit| credit + self.increment);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tolerance_is_granted_on_each_turn_but_once_on_the_match_clock() {
        let limits = r#"{"turn_ms": 500, "match_ms": 1000, "increment_ms": 10}"#;
        let mut clock = Clock::new(serde_json::from_str(limits).unwrap(), 100);
        let mut after = |ms| {
            clock.charge(Duration::from_millis(ms));
            clock.end_move();
            (clock.start_move(), clock.allowance().as_millis())
        };
        assert_eq!(
            [after(410), after(510), after(160), after(40)],
            [(600, 600), (100, 200), (0, 50), (0, 20)]
        );
    }
}
