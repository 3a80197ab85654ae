//! The results file: a header line with the plan, then a line of JSON for each finished game.

use std::collections::BTreeMap;
use std::fmt;
use std::io::{BufRead, BufReader, Read};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Plan;
use crate::game::Stone;

const FORMAT: &str = "fivefold-match";
const VERSION: u64 = 1;
const MAX_LINE_BYTES: u64 = 4 << 20;

/// A finished game. Engines are numbered from 0, as the plan lists them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Played {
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
}

impl Played {
    pub(super) fn engine(&self, side: Stone) -> usize {
        [self.black, self.white][side as usize]
    }

    /// Whether an engine lost by its own failure.
    pub(crate) fn is_forfeit(&self) -> bool {
        !matches!(self.reason, Reason::Five | Reason::FullBoard | Reason::MoveLimit)
    }

    fn fits(&self, plan: &Plan) -> bool {
        let seated = |[a, b]: [usize; 2]| [[a, b], [b, a]].contains(&[self.black, self.white]);
        plan.fixture(self.game).is_some_and(|fixture| seated(fixture.seats))
            && self.winner.is_none_or(|winner| winner == self.black || winner == self.white)
    }
}

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Reason {
    Five,
    FullBoard,
    MoveLimit,
    Foul,
    Time,
    IllegalMove,
    Crash,
    Flood,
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

pub(super) fn game_line(played: &Played) -> Result<String> {
    Ok(serde_json::to_string(played)? + "\n")
}

/// Reads a results file a line at a time.
pub(super) struct ResultsReader<R> {
    source: BufReader<R>,
    line_number: u64,
    /// Where the last whole line ends.
    pub(super) length: u64,
    pub(super) lacks_line_end: bool,
}

impl<R: Read> ResultsReader<R> {
    pub(super) fn open(source: R) -> Result<(Self, Plan)> {
        let mut reader = Self {
            source: BufReader::new(source),
            line_number: 0,
            length: 0,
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

    pub(super) fn next_game(&mut self, plan: &Plan) -> Result<Option<Played>> {
        let Some(line) = self.next_line()? else { return Ok(None) };
        let number = self.line_number;
        let played: Played =
            serde_json::from_slice(&line).with_context(|| format!("line {number} is damaged"))?;
        ensure!(played.fits(plan), "line {number}: game {} is not of this match", played.game);
        Ok(Some(played))
    }

    /// The next line that is not blank. A last one that a kill cut short is left out.
    fn next_line(&mut self) -> Result<Option<Vec<u8>>> {
        loop {
            let mut line = Vec::new();
            let bytes =
                (&mut self.source).take(MAX_LINE_BYTES).read_until(b'\n', &mut line)? as u64;
            self.line_number += 1;
            ensure!(bytes < MAX_LINE_BYTES, "line {} is longer than 4 MiB", self.line_number);
            let has_end = line.ends_with(b"\n");
            if !has_end && serde_json::from_slice::<Value>(&line).is_err() {
                return Ok(None);
            }
            self.lacks_line_end = !has_end;
            self.length += bytes;
            let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line).trim_ascii();
            if !line.is_empty() {
                return Ok(Some(line.to_vec()));
            }
        }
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

impl fmt::Display for Played {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "game {}: {}", self.game, self.detail)
    }
}
