//! What a client can ask of the room that it is in.

use std::time::Duration;

use serde::Deserialize;

use super::basics::{Colour, RecordFormat, Shape, Xy};
use super::error::Error;
use super::preparation::TournamentFile;
use crate::game::Board;
use crate::game::opening::Choice;
use crate::session::analysis::AnalysisKind;

const LONGEST_SEARCH: Duration = Duration::from_secs(60);

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum Command {
    Move {
        x: i64,
        y: i64,
    },
    Pass,
    Choose {
        choice: Choice,
    },
    Declare {
        count: usize,
    },
    Undo,
    Redo,
    Restart,
    Draw {
        ask: Option<bool>,
    },
    Rematch,
    Consent {
        agree: bool,
    },
    Resign,
    FreeSeat,
    Hint,
    Why,
    Pause {
        paused: bool,
    },
    Level {
        level: String,
    },
    Save {
        format: Option<RecordFormat>,
    },
    // A game of the studied file, or an earlier game of the room.
    Select {
        index: usize,
    },
    // The rest are for a study.
    Rename {
        name: String,
    },
    Goto {
        moves: usize,
    },
    Visit {
        node: usize,
    },
    Step {
        by: isize,
    },
    Switch {
        by: isize,
    },
    List {
        query: Option<String>,
        skip: Option<usize>,
    },
    Edit(Edit),
    Analyze {
        lines: Option<usize>,
        time_ms: Option<u64>,
        nodes: Option<u64>,
        endless: Option<bool>,
        aim: Option<AnalysisKind>,
        only: Option<Vec<Xy>>,
        avoid: Option<Vec<Xy>>,
    },
    Prove {
        time_ms: Option<u64>,
        shortest: Option<bool>,
        all: Option<bool>,
    },
    Review {
        time_ms: Option<u64>,
    },
    Drill(DrillCommand),
    Stop {
        review: Option<bool>,
        preparation: Option<bool>,
    },
    Preparation,
    Swaps {
        opening: Option<String>,
        declare: Option<usize>,
        time_ms: Option<u64>,
    },
    Tournament {
        time_ms: Option<u64>,
    },
    Export {
        file: TournamentFile,
    },
    Sheet,
    // It comes from the entry of that name. Each game is its title and its last position.
    #[serde(skip)]
    Compare {
        colour: Colour,
        games: Vec<(String, Board)>,
    },
}

/// A change to the tree, which `undo` takes back.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
#[serde(tag = "action", rename_all = "lowercase")]
pub(crate) enum Edit {
    Undo,
    Redo,
    Line { moves: Vec<Xy>, node: Option<usize> },
    Promote,
    Delete,
    Comment { text: String, node: Option<usize> },
    Label { x: i64, y: i64, text: String },
    Mark { x: i64, y: i64, shape: Option<Shape> },
    Name { colour: Colour, name: String },
    Stone { x: i64, y: i64, colour: Option<Colour> },
    Turn { colour: Colour },
    Clear,
    Rule { rule: String },
    Transform { symmetry: String },
    Shift { dx: i8, dy: i8 },
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "action", rename_all = "lowercase")]
pub(crate) enum DrillCommand {
    Problems,
    Position,
    Mistakes { colour: Colour },
    // `now` is in seconds since 1970.
    Repertoire { colour: Colour, now: u32 },
    Previous,
    Retry,
    Next,
    Reveal,
    Again,
    End,
}

pub(crate) fn search_time(milliseconds: Option<u64>, usual: Duration) -> Result<Duration, Error> {
    let time = milliseconds.map_or(usual, Duration::from_millis);
    if time > LONGEST_SEARCH {
        let most = LONGEST_SEARCH.as_secs();
        return Err(Error::limit(format!("A search can take at most {most} s")));
    }
    Ok(time)
}
