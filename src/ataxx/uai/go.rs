//! The limits of a `go` command.

use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use crate::ataxx::Side;
use crate::ataxx::input::quoted;
use crate::ataxx::search::Limits;
use crate::util::clock::{Budget, Clocks, StopFlag};

/// Longer times count as this one, so that no sum of them overflows.
const LONGEST_TIME: Duration = Duration::from_secs(365 * 24 * 3600);

#[derive(Default)]
pub(super) struct Go {
    /// Black's, then White's.
    clocks: [Option<Duration>; 2],
    increments: [Duration; 2],
    moves_to_go: Option<u64>,
    move_time: Option<Duration>,
    depth: Option<u64>,
    nodes: Option<u64>,
    infinite: bool,
    pub(super) stop: StopFlag,
}

impl Go {
    pub(super) fn parse(words: &[&str]) -> Result<Self> {
        let mut go = Self::default();
        let mut words = words.iter().copied();
        while let Some(name) = words.next() {
            match name {
                "btime" => go.clocks[0] = Some(clock(name, words.next())?),
                "wtime" => go.clocks[1] = Some(clock(name, words.next())?),
                "binc" => go.increments[0] = time(name, words.next())?,
                "winc" => go.increments[1] = time(name, words.next())?,
                "movestogo" => go.moves_to_go = Some(number(name, words.next())?),
                "movetime" => go.move_time = Some(time(name, words.next())?),
                "depth" => go.depth = Some(number(name, words.next())?),
                // python-ataxx sends both, for engines of either kind.
                "nodes" | "simulations" => go.nodes = Some(number(name, words.next())?),
                "infinite" => go.infinite = true,
                _ => bail!("go has no limit called {}", quoted(name)),
            }
        }
        Ok(go)
    }

    /// Whether only `stop` ends the search.
    pub(super) fn is_infinite(&self) -> bool {
        self.infinite || (self.clocks == [None; 2] && !self.has_fixed_limit())
    }

    fn has_fixed_limit(&self) -> bool {
        self.move_time.is_some() || self.depth.is_some() || self.nodes.is_some()
    }

    pub(super) fn limits(&self, side: Side) -> Result<Limits> {
        let (clock, increment) = (self.clocks[side as usize], self.increments[side as usize]);
        ensure!(
            clock.is_some() || self.has_fixed_limit() || self.is_infinite(),
            "go gives no clock for {side}, who is to move"
        );
        let by_turn = Clocks { turn: self.move_time, ..Clocks::default() }.budget();
        let by_clock = clock.map(|left| share_of_clock(left, increment, self.moves_to_go));
        let time = by_turn
            .into_iter()
            .chain(by_clock)
            .reduce(|a, b| Budget { soft: a.soft.min(b.soft), hard: a.hard.min(b.hard) });
        let time = if self.infinite { None } else { time };
        Ok(Limits { depth: self.depth, nodes: self.nodes, time, stop: self.stop.clone() })
    }
}

/// Ataxx games are longer than gomoku's and their clocks shorter, so they are shared out apart.
fn share_of_clock(left: Duration, increment: Duration, moves_to_go: Option<u64>) -> Budget {
    // With no increment, the reserve must pay the pipe's delay on every move that remains.
    let reserve = Duration::from_millis(if increment.as_millis() < 2 { 200 } else { 100 });
    let spare = left.saturating_sub(reserve);
    let moves = moves_to_go.filter(|&moves| moves > 0).map_or(30, |moves| moves.min(30) as u32);
    let share = spare / moves + increment / 2;
    let hard = (share * 4).min(spare / 2);
    Budget { soft: share.min(hard * 3 / 4), hard }
}

fn number(name: &str, value: Option<&str>) -> Result<u64> {
    let value = value.with_context(|| format!("{name} needs a number"))?;
    value
        .parse()
        .ok()
        .with_context(|| format!("{name} needs a whole number from 0 up, not {}", quoted(value)))
}

fn time(name: &str, value: Option<&str>) -> Result<Duration> {
    Ok(Duration::from_millis(number(name, value)?).min(LONGEST_TIME))
}

/// Managers that forgive a little lateness send an overdrawn clock as a negative number.
fn clock(name: &str, value: Option<&str>) -> Result<Duration> {
    match value.map(str::parse::<i64>) {
        Some(Ok(..0)) => Ok(Duration::ZERO),
        _ => time(name, value),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hard_limit(line: &str, side: Side) -> Duration {
        let words: Vec<_> = line.split(' ').collect();
        Go::parse(&words).unwrap().limits(side).unwrap().time.unwrap().hard
    }

    #[test]
    fn each_side_spends_its_own_clock() {
        let line = "btime 100 wtime 600000 binc 5000 winc 0";
        assert!(hard_limit(line, Side::Black) < Duration::from_millis(50));
        assert!(hard_limit(line, Side::White) > Duration::from_secs(10));
        assert!(hard_limit("wtime 600000 movetime 80", Side::White) < Duration::from_millis(80));
        assert_eq!(hard_limit("btime -40 binc 100", Side::Black), Duration::ZERO);
        let huge = format!("btime {0} binc {0} movestogo {0}", u64::MAX);
        assert!(hard_limit(&huge, Side::Black) < LONGEST_TIME);
    }

    #[test]
    fn a_clock_without_increment_lasts_through_a_long_game() {
        let mut left = Duration::from_secs(1);
        for _ in 0..250 {
            let spent =
                share_of_clock(left, Duration::ZERO, None).hard + Duration::from_micros(500);
            left = left.checked_sub(spent).expect("the clock ran out");
        }
    }
}
