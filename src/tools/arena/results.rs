//! The results file: a header line with the plan, then a line of JSON for each finished game.

use std::collections::BTreeMap;
use std::fmt;
use std::io::{BufReader, Read};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Plan;
use super::process::Fault;
use crate::game::Stone;
use crate::util::lines::{End, Lines};

const FORMAT: &str = "fivefold-match";
/// How the header line starts.
pub(super) const RESULTS_START: &str = r#"{"format":"fivefold-match""#;
const VERSION: u64 = 1;
pub(super) const MAX_LINE_BYTES: usize = 4 << 20;

/// A finished game. Engines are numbered from 0, as the plan lists them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct FinishedGame {
    pub(crate) game: u64,
    pub(super) black: usize,
    pub(super) white: usize,
    pub(super) winner: Option<usize>,
    pub(super) reason: Reason,
    /// The ending in words.
    pub(crate) detail: String,
    pub(super) stones: usize,
    /// The longest wait for a move of Black and of White.
    pub(super) slowest_ms: [u64; 2],
    /// The number and the total time of the requests to each. Older folders have neither.
    #[serde(default)]
    pub(super) requests: [u64; 2],
    #[serde(default)]
    pub(super) total_ms: [u64; 2],
    /// The peak memory of each one's process so far, where the system tells it.
    #[serde(default)]
    pub(super) peak_memory_mb: [Option<u64>; 2],
    /// In a tuning, the values that the two versions lay around.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) values: Vec<f64>,
    /// As a move string. Older folders have none.
    pub(super) moves: Option<String>,
}

impl FinishedGame {
    pub(super) fn engine(&self, side: Stone) -> usize {
        [self.black, self.white][side as usize]
    }

    pub(super) fn winning_side(&self) -> Option<Stone> {
        Stone::BOTH.into_iter().find(|&side| self.winner == Some(self.engine(side)))
    }

    /// Whether an engine lost by its own failure.
    pub(crate) fn is_forfeit(&self) -> bool {
        !matches!(
            self.reason,
            Reason::Five | Reason::FullBoard | Reason::MoveLimit | Reason::Adjudication
        )
    }

    fn fits(&self, plan: &Plan) -> bool {
        let seated = |[a, b]: [usize; 2]| [[a, b], [b, a]].contains(&[self.black, self.white]);
        plan.fixture(self.game).is_some_and(|fixture| seated(fixture.seats))
            && self.values.len() == plan.tuned.len()
            && self.winner.is_none_or(|winner| winner == self.black || winner == self.white)
    }
}

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Reason {
    Five,
    FullBoard,
    MoveLimit,
    Adjudication,
    Foul,
    Time,
    Memory,
    IllegalMove,
    Crash,
    Flood,
    Refusal,
}

impl From<Fault> for Reason {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::Time => Self::Time,
            Fault::Memory => Self::Memory,
            Fault::IllegalMove => Self::IllegalMove,
            Fault::Crash => Self::Crash,
            Fault::Flood => Self::Flood,
            Fault::Refusal => Self::Refusal,
        }
    }
}

/// Whether this is all that a kill has left of a header line, which may be nothing.
pub(super) fn is_torn_header(content: &[u8]) -> bool {
    content.iter().zip(RESULTS_START.as_bytes()).all(|(a, b)| a == b)
        && !content.contains(&b'\n')
        && serde_json::from_slice::<Value>(content).is_err()
}

pub(super) fn header_line(plan: &Plan) -> Result<String> {
    #[derive(Serialize)]
    struct Header<'a> {
        format: &'a str,
        version: u64,
        plan: &'a Plan,
    }
    Ok(serde_json::to_string(&Header { format: FORMAT, version: VERSION, plan })? + "\n")
}

pub(super) fn game_line(played: &FinishedGame) -> Result<String> {
    Ok(serde_json::to_string(played)? + "\n")
}

/// Reads a results file a line at a time.
pub(super) struct ResultsReader<R> {
    lines: Lines<BufReader<R>>,
    line_number: u64,
    /// Where the last line starts, if a kill has cut it short.
    pub(super) torn_at: Option<u64>,
    pub(super) lacks_line_end: bool,
}

impl<R: Read> ResultsReader<R> {
    pub(super) fn open(source: R) -> Result<(Self, Plan)> {
        let mut reader = Self {
            lines: Lines::new(BufReader::new(source), MAX_LINE_BYTES),
            line_number: 0,
            torn_at: None,
            lacks_line_end: false,
        };
        let line = reader.next_line()?.unwrap_or_default();
        let header: Value = serde_json::from_slice(&line).unwrap_or_default();
        ensure!(header["format"] == FORMAT, "line 1: this is not a results file of fivefold");
        ensure!(
            header["version"] == VERSION,
            "line 1: version {} of the format needs a later fivefold",
            header["version"]
        );
        let plan = Plan::deserialize(&header["plan"]).context("line 1 is damaged")?;
        plan.check().context("line 1 is damaged")?;
        Ok((reader, plan))
    }

    pub(super) fn next_game(&mut self, plan: &Plan) -> Result<Option<FinishedGame>> {
        let Some(line) = self.next_line()? else { return Ok(None) };
        let number = self.line_number;
        let played: FinishedGame =
            serde_json::from_slice(&line).with_context(|| format!("line {number} is damaged"))?;
        ensure!(played.fits(plan), "line {number}: game {} is not of this match", played.game);
        Ok(Some(played))
    }

    /// The next line that is not blank. A last one that a kill cut short is left out.
    fn next_line(&mut self) -> Result<Option<Vec<u8>>> {
        for line in &mut self.lines {
            let line = line?;
            self.line_number += 1;
            line.check_whole().with_context(|| format!("line {}", self.line_number))?;
            if line.end == End::Input && serde_json::from_slice::<Value>(&line.bytes).is_err() {
                self.torn_at = Some(line.offset);
            } else if !line.bytes.is_empty() {
                self.lacks_line_end = line.end == End::Input;
                return Ok(Some(line.bytes));
            }
        }
        Ok(None)
    }
}

/// Game numbers, at a bit each.
#[derive(Default)]
pub(super) struct GameSet(BTreeMap<u64, u128>);

impl GameSet {
    /// Adds a game, and says whether it is new.
    pub(super) fn insert(&mut self, game: u64) -> bool {
        let is_new = !self.contains(game);
        *self.0.entry(game / 128).or_default() |= 1 << (game % 128);
        is_new
    }

    pub(super) fn contains(&self, game: u64) -> bool {
        self.0.get(&(game / 128)).is_some_and(|bits| bits >> (game % 128) & 1 == 1)
    }
}

impl fmt::Display for FinishedGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "game {}: {}", self.game, self.detail)
    }
}
