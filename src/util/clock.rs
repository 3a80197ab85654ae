//! How long a move may take, and how to end a search early.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
#[cfg(not(target_family = "wasm"))]
pub(crate) use std::time::Instant;

#[cfg(target_family = "wasm")]
pub(crate) use super::wasm::Instant;

/// Ends a search from another thread. Clones share one flag.
#[derive(Clone, Debug, Default)]
pub struct StopFlag(Arc<AtomicBool>);

impl StopFlag {
    /// A flag that is not raised.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes the search answer with what it has. The flag stays raised.
    pub fn raise(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`StopFlag::raise`] has been called.
    pub fn is_raised(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    /// A flag that Ctrl-C and SIGTERM raise, in place of ending the process.
    #[cfg(feature = "cli")]
    pub(crate) fn on_interrupt() -> std::io::Result<Self> {
        let stop = Self::new();
        for signal in [signal_hook::consts::SIGINT, signal_hook::consts::SIGTERM] {
            signal_hook::flag::register(signal, Arc::clone(&stop.0))?;
        }
        Ok(stop)
    }
}

/// The clocks that bind a move. `None` is no limit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Clocks {
    pub(crate) turn: Option<Duration>,
    pub(crate) match_left: Option<Duration>,
    pub(crate) increment: Duration,
}

/// The time for one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Budget {
    /// What an ordinary move should take. It equals `hard` when saved time has no use.
    pub(crate) soft: Duration,
    /// When the search stops, whatever it is doing.
    pub(crate) hard: Duration,
}

impl Clocks {
    /// The time for the next move, or `None` when no clock runs.
    pub(crate) fn budget(self) -> Option<Budget> {
        let by_turn = self.turn.map(|turn| turn.saturating_sub(turn_reserve(turn)));
        let Some(left) = self.match_left else {
            return by_turn.map(|hard| Budget { soft: hard, hard });
        };
        // Even the reserve can spare a thousandth, for a search of one ply.
        let longest = self.part_of(left, LONG_MOVES_AHEAD).max(left / 1000);
        let hard = longest.min(by_turn.unwrap_or(Duration::MAX));
        Some(Budget { soft: self.part_of(left, MOVES_AHEAD).min(hard), hard })
    }

    /// The seconds that an ordinary move should aim at, even beyond the turn limit, under a match clock.
    pub(crate) fn aim(self) -> Option<f32> {
        let left = self.match_left?;
        // What a turn limit denies the hard moves is left for the easy ones.
        let denied = self.part_of(left, LONG_MOVES_AHEAD).div_duration_f32(self.budget()?.hard);
        Some(self.part_of(left, MOVES_AHEAD).as_secs_f32() * denied.max(1.0).sqrt())
    }

    fn part_of(self, left: Duration, parts: u32) -> Duration {
        // Spending a share of what is left never runs out, provided that the reserve
        // covers the pipe's delay on every instant move of a game that fills the board.
        let spare = left.saturating_sub((left / 50).saturating_add(MATCH_RESERVE));
        (spare / parts).saturating_add(self.increment / 4 * 3).min(spare / 2)
    }
}

const MOVES_AHEAD: u32 = 18;
const LONG_MOVES_AHEAD: u32 = 6;
const MATCH_RESERVE: Duration = Duration::from_millis(250);

/// Kept back from a turn for start-up, the pipe and a late wake-up by the scheduler.
fn turn_reserve(turn: Duration) -> Duration {
    (turn / 50 + Duration::from_millis(20)).min(turn / 2).min(Duration::from_millis(150))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn clocks(turn: u64, left: u64) -> Clocks {
        let [turn, match_left] = [turn, left].map(|ms| Some(Duration::from_millis(ms)));
        Clocks { turn, match_left, increment: Duration::ZERO }
    }

    fn budget(turn: u64, left: u64) -> Budget {
        clocks(turn, left).budget().unwrap()
    }

    #[test]
    fn a_budget_stays_inside_both_clocks() {
        for turn in [1, 50, 300, 30_000, u64::MAX] {
            for left in [1, 50, 1_000, 180_000, u64::MAX] {
                let Budget { soft, hard } = budget(turn, left);
                assert!(soft <= hard && hard < Duration::from_millis(turn.min(left)));
            }
        }
        assert_eq!(budget(0, 60_000).hard, Duration::ZERO);
        assert_eq!(budget(9_000, 0).hard, Duration::ZERO);
        assert_eq!(Clocks::default().budget(), None);
    }

    #[test]
    fn an_ample_match_clock_leaves_the_whole_turn() {
        let Budget { soft, hard } = budget(300, 1_000_000);
        assert!(soft == hard && hard > Duration::from_millis(270));
    }

    #[test]
    fn a_short_turn_limit_raises_the_aim() {
        let aim = |turn, left| clocks(turn, left).aim().unwrap();
        assert_eq!(aim(30_000, 120_000), budget(30_000, 120_000).soft.as_secs_f32());
        assert!(aim(5_000, 120_000) > 1.9 * aim(30_000, 120_000));
        assert_eq!(aim(0, 0), 0.0);
    }

    #[test]
    fn the_match_clock_lasts_through_a_full_board() {
        let mut left = 5_000u64;
        for _ in 0..200 {
            let spent = budget(5_000, left).hard.as_millis() as u64 + 1;
            left = left.checked_sub(spent).expect("the clock ran out");
        }
    }
}
