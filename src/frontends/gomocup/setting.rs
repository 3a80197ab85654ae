//! The keys of `INFO`, and the values that have a special meaning.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail};

use super::words::{integer, path, quoted, split_word};
use crate::engine::Level;
use crate::game::Rule;
use crate::util::lines::Line;

/// What one `INFO` line sets. `None` is no limit.
#[derive(Debug, PartialEq)]
pub(super) enum Setting {
    TurnTime(Duration),
    MatchTime(Option<Duration>),
    TimeLeft(Option<Duration>),
    Increment(Duration),
    Nodes(Option<u64>),
    Depth(Option<u32>),
    MemoryBytes(Option<usize>),
    TableBytes(Option<usize>),
    Threads(usize),
    Rule(Rule),
    /// Rule 2: continuous freestyle to Piskvork, and renju to Yixin-Board.
    RuleTwo,
    Pondering(bool),
    Detail(Detail),
    /// `yxnbest` lists one move of each symmetric set.
    DistinctMoves(bool),
    /// In points.
    Variety(u32),
    Seed(u64),
    Level(Level),
    Network(PathBuf),
    Book(PathBuf),
    UseDatabase(bool),
    DatabaseReadOnly(bool),
    Margin(String, f32),
    /// A key that changes nothing here, such as `folder` or `game_type`.
    Unused,
}

/// The bits of `show_detail`. With either, every iteration is reported.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Detail {
    /// `REALTIME` messages, which mark moves on the board.
    pub(super) marks: bool,
    /// `INFO` lines, from which dhbloo's board labels moves. The original takes them for moves.
    pub(super) labels: bool,
}

/// The `time_left` of a match with no clock.
const ENDLESS: i64 = i32::MAX as i64;

impl Setting {
    /// Reads a line whose first word is `INFO`.
    pub(super) fn parse(line: &Line) -> Result<Self> {
        let (key, value) = split_word(split_word(&line.bytes).1);
        let key = String::from_utf8_lossy(key).to_ascii_lowercase();
        let setting = Self::of(&key, value).and_then(|setting| match setting {
            Self::Unused => Ok(setting),
            _ => line.check_whole().map(|()| setting),
        });
        setting.with_context(|| format!("INFO {key:.60}"))
    }

    fn of(key: &str, value: &[u8]) -> Result<Self> {
        let text = String::from_utf8_lossy(value);
        let number = || integer(&text);
        let natural = || u64::try_from(number()?).ok().context("the value is negative");
        let bytes = |unit: u64| {
            let bytes = usize::try_from(natural()?.saturating_mul(unit)).unwrap_or(usize::MAX);
            anyhow::Ok((bytes > 0).then_some(bytes))
        };
        let limit = || anyhow::Ok(u64::try_from(number()?).ok().filter(|&limit| limit > 0));
        Ok(match key {
            "timeout_turn" => Self::TurnTime(milliseconds(number()?)),
            "timeout_match" => Self::MatchTime(limit()?.map(Duration::from_millis)),
            "time_left" => {
                Self::TimeLeft(Some(number()?).filter(|&ms| ms < ENDLESS).map(milliseconds))
            }
            "time_increment" => Self::Increment(Duration::from_millis(natural()?)),
            "max_node" => Self::Nodes(limit()?),
            "max_depth" => Self::Depth(limit()?.map(|depth| depth.try_into().unwrap_or(u32::MAX))),
            "max_memory" => Self::MemoryBytes(bytes(1)?),
            "hash_size" => Self::TableBytes(bytes(1024)?),
            "thread_num" => Self::Threads(natural()?.try_into().unwrap_or(usize::MAX)),
            "rule" => rule(number()?)?,
            "pondering" => Self::Pondering(natural()? > 0),
            "show_detail" => {
                Self::Detail(Detail { marks: natural()? & 1 != 0, labels: natural()? & 2 != 0 })
            }
            "nbestsym" => Self::DistinctMoves(natural()? > 0),
            "variety" => Self::Variety(natural()?.try_into().unwrap_or(u32::MAX)),
            "seed" => Self::Seed(text.parse().or_else(|_| natural())?),
            "level" => Self::Level(format!("{text:.60}").parse().map_err(anyhow::Error::msg)?),
            // Rapfi's scale, from 0 to 100.
            "strength" => {
                Self::Level(Level::of_strength(natural()?.min(100)).map_err(anyhow::Error::msg)?)
            }
            "network" if value.is_empty() => bail!("expected a file, none or built-in"),
            "network" => Self::Network(path(value)?),
            "book" if value.is_empty() => bail!("expected a file or none"),
            "book" => Self::Book(path(value)?),
            "usedatabase" => Self::UseDatabase(natural()? > 0),
            "database_readonly" => Self::DatabaseReadOnly(natural()? > 0),
            _ => match key.strip_prefix("tune_") {
                Some(name) => {
                    let margin = text.parse().ok();
                    let fault = || format!("{} is not a number", quoted(value));
                    Self::Margin(name.to_owned(), margin.with_context(fault)?)
                }
                None => Self::Unused,
            },
        })
    }
}

/// An overdrawn clock has nothing left.
fn milliseconds(count: i64) -> Duration {
    Duration::from_millis(count.try_into().unwrap_or(0))
}

/// The bits are 1 for exactly five, 2 for a continuous game, 4 for renju and 8 for caro.
fn rule(bits: i64) -> Result<Setting> {
    const CONTINUOUS: i64 = 2;
    if bits == CONTINUOUS {
        return Ok(Setting::RuleTwo);
    }
    // A continuous game differs only in its dead stones, and those come with the position.
    Ok(Setting::Rule(match bits & !CONTINUOUS {
        0 => Rule::Freestyle,
        1 => Rule::Standard,
        4 | 5 => Rule::Renju,
        8 => Rule::CaroOverline,
        9 => Rule::Caro,
        _ => bail!("there is no rule {bits}: use 0, 1, 4, 8 or 9, plus 2 for a continuous game"),
    }))
}
