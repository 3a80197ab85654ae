//! One engine's clocks in one game.

use std::time::Duration;

use crate::tools::arena::Limits;

pub(in crate::tools::arena) struct Clock {
    turn: Duration,
    increment: Duration,
    pub(super) tolerance: Duration,
    /// The match clock with the tolerance on top, which is thus granted once and not on each move.
    credit: Option<Duration>,
    pub(in crate::tools::arena) last_move: Duration,
    pub(in crate::tools::arena) slowest_move: Duration,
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

    /// The protocol's `time_left`, whose largest value means no limit.
    pub(super) fn time_left_ms(&self) -> i32 {
        let left = self.credit.map(|credit| credit.saturating_sub(self.tolerance).as_millis());
        left.and_then(|ms| ms.try_into().ok()).unwrap_or(i32::MAX)
    }

    /// A move that takes this long loses.
    pub(super) fn allowance(&self) -> Duration {
        (self.turn + self.tolerance).min(self.credit.unwrap_or(Duration::MAX))
    }

    pub(super) fn charge(&mut self, time: Duration) {
        self.credit = self.credit.map(|credit| credit.saturating_sub(time) + self.increment);
        (self.last_move, self.slowest_move) = (time, self.slowest_move.max(time));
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
            (clock.time_left_ms(), clock.allowance().as_millis())
        };
        assert_eq!(
            [after(410), after(510), after(160), after(40)],
            [(600, 600), (100, 200), (0, 50), (0, 20)]
        );
    }
}
