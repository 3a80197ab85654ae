//! The time that each player has for a game.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

const MOST_MINUTES: f64 = 1440.0;
const MOST_SECONDS: f64 = 3600.0;

/// A Fischer clock. As text it is minutes and seconds, such as `5+3`, or minutes alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TimeControl {
    pub(crate) main: Duration,
    /// Added after each turn.
    pub(crate) increment: Duration,
}

impl FromStr for TimeControl {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (main, increment) = text.split_once('+').unwrap_or((text, "0"));
        let read = |text: &str, most: f64, milliseconds: f64| {
            let number = text.trim().parse().ok().filter(|number| (0.0..=most).contains(number))?;
            Some(Duration::from_millis((number * milliseconds).round() as u64))
        };
        let main = read(main, MOST_MINUTES, 60_000.0).filter(|main| !main.is_zero());
        let both = main.zip(read(increment, MOST_SECONDS, 1000.0));
        both.map(|(main, increment)| Self { main, increment }).ok_or_else(|| {
            format!(
                "{text:?} is no clock: give up to {MOST_MINUTES} minutes, and up to \
                 {MOST_SECONDS} seconds more for each move, as in 5+3"
            )
        })
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}+{}", self.main.as_secs_f64() / 60.0, self.increment.as_secs_f64())
    }
}
