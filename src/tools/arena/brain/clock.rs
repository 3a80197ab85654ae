//! One engine's clocks in one game.

use std::time::Duration;

use crate::tools::arena::Limits;

/// By default a move may be late by one part in this many of its turn, but by no more than
/// [`MAX_GRACE`].
const GRACE_SHARE: u32 = 20;
const MAX_GRACE: Duration = Duration::from_millis(250);

pub(crate) struct Clock {
    turn: Duration,
    increment: Duration,
    pub(super) tolerance: Duration,
    /// How late any move may be.
    grace: Duration,
    /// What is left for lateness beyond the grace, such as a slow start.
    reserve: Duration,
    /// The match clock with the tolerance on top, which is thus granted once and not on each move.
    credit: Option<Duration>,
    /// The time of the move in progress, or else of the last one.
    pub(crate) last_move: Duration,
    pub(crate) slowest_move: Duration,
    pub(crate) total: Duration,
    pub(crate) moves: u64,
}

impl Clock {
    /// The tolerance is a reserve for the whole game, or else it is granted on every turn.
    pub(super) fn new(limits: Limits, tolerance_ms: u32, is_reserve: bool) -> Self {
        let duration = |ms: u32| Duration::from_millis(ms.into());
        let (turn, tolerance) = (duration(limits.turn_ms()), duration(tolerance_ms));
        let (grace, reserve) = match is_reserve {
            true => ((turn / GRACE_SHARE).min(MAX_GRACE), tolerance),
            false => (tolerance, Duration::ZERO),
        };
        Self {
            turn,
            increment: duration(limits.increment_ms()),
            tolerance,
            grace,
            reserve,
            credit: limits.match_ms().map(|ms| duration(ms) + tolerance),
            last_move: Duration::ZERO,
            slowest_move: Duration::ZERO,
            total: Duration::ZERO,
            moves: 0,
        }
    }

    pub(super) fn shorten_turn(&mut self, most: Duration) {
        self.turn = self.turn.min(most);
    }

    /// What is left on the match clock, if there is one.
    pub(crate) fn time_left(&self) -> Option<Duration> {
        self.credit.map(|credit| credit.saturating_sub(self.tolerance))
    }

    /// Returns the protocol's `time_left`, whose largest value means no limit.
    pub(super) fn start_move(&mut self) -> i32 {
        self.last_move = Duration::ZERO;
        self.moves += 1;
        self.time_left().and_then(|left| left.as_millis().try_into().ok()).unwrap_or(i32::MAX)
    }

    /// The move loses if it takes this much longer.
    pub(super) fn allowance(&self) -> Duration {
        (self.turn + self.grace + self.reserve)
            .saturating_sub(self.last_move)
            .min(self.credit.unwrap_or(Duration::MAX))
    }

    pub(super) fn charge(&mut self, time: Duration) {
        self.credit = self.credit.map(|credit| credit.saturating_sub(time));
        self.last_move += time;
        self.total += time;
        self.slowest_move = self.slowest_move.max(self.last_move);
    }

    pub(super) fn end_move(&mut self) {
        let lateness = self.last_move.saturating_sub(self.turn + self.grace);
        self.reserve = self.reserve.saturating_sub(lateness);
        self.credit = self.credit.map(|credit| credit + self.increment);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The `time_left` and the allowance after each of these moves.
    fn after(mut clock: Clock, moves: [u64; 4]) -> [(i32, u128); 4] {
        moves.map(|ms| {
            clock.charge(Duration::from_millis(ms));
            clock.end_move();
            (clock.start_move(), clock.allowance().as_millis())
        })
    }

    #[test]
    fn the_tolerance_is_granted_on_each_turn_but_once_on_the_match_clock() {
        let limits = r#"{"turn_ms": 500, "match_ms": 1000, "increment_ms": 10}"#;
        let clock = Clock::new(serde_json::from_str(limits).unwrap(), 100, false);
        assert_eq!(after(clock, [410, 510, 160, 40]), [(600, 600), (100, 200), (0, 50), (0, 20)]);
    }

    #[test]
    fn lateness_beyond_a_twentieth_of_the_turn_uses_up_the_reserve() {
        let allowances = after(Clock::new(Limits::default(), 1000, true), [210, 1100, 5, 320]);
        assert_eq!(allowances.map(|(_, ms)| ms), [1210, 320, 320, 210]);
    }
}
