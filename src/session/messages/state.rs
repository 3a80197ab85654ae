//! A game as one client sees it.

use serde::{Deserialize, Serialize};

use super::basics::{Colour, Remark, Xy};
use super::progress::{Line, Progress};
use super::stored::Summary;
use super::study::StudyState;
use crate::game::opening::Choice;
use crate::session::language::Phrase;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct State {
    pub(crate) mode: Mode,
    pub(crate) role: Role,
    pub(crate) rule: &'static str,
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) moves: Vec<Xy>,
    pub(crate) forbidden: Vec<Xy>,
    /// Black first.
    pub(crate) players: [PlayerState; 2],
    pub(crate) turn: Option<Turn>,
    pub(crate) result: Option<GameResult>,
    pub(crate) request: Option<Proposal>,
    pub(crate) can_undo: bool,
    pub(crate) can_redo: bool,
    pub(crate) paused: bool,
    pub(crate) watchers: usize,
    pub(crate) comment: String,
    pub(crate) stones: Vec<PlacedStone>,
    pub(crate) to_move: Colour,
    pub(crate) line: Vec<Step>,
    /// The place in `line` of the position on the board.
    pub(crate) at: usize,
    pub(crate) opening: OpeningState,
    /// Such as `5+3`.
    pub(crate) clock: Option<String>,
    pub(crate) clock_runs: bool,
    pub(crate) can_pass: bool,
    pub(crate) progress: Progress,
    pub(crate) study: Option<StudyState>,
    pub(crate) summary: Summary,
    /// A warning, for as long as the room cannot be stored.
    pub(crate) storage_fault: Option<String>,
    /// In a game against the engine, the threes and fours that the person to move must answer.
    pub(crate) threats: Vec<Remark>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Mode {
    Local,
    Friend,
    Study,
}

/// The host created the game, and the guest took the friend's seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Role {
    Host,
    Guest,
    Watcher,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Stone"))]
pub(crate) struct PlacedStone {
    pub(crate) x: i64,
    pub(crate) y: i64,
    pub(crate) colour: Colour,
    /// Of its move. A set-up stone has none.
    pub(crate) number: Option<usize>,
}

/// A position of the line. The start and a set-up have no colour, and a pass has no point.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Step {
    pub(crate) node: usize,
    pub(crate) colour: Option<Colour>,
    pub(crate) point: Option<Xy>,
    pub(crate) reviewed: bool,
    pub(crate) advice: Option<Advice>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Advice {
    #[cfg_attr(test, ts(type = r#""inaccuracy" | "mistake" | "blunder" | "missed_win""#))]
    pub(crate) fault: String,
    pub(crate) better: Line,
    pub(crate) proved: bool,
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct OpeningState {
    pub(crate) rule: Option<String>,
    pub(crate) name: Option<String>,
    pub(crate) offers: Vec<Xy>,
    pub(crate) offers_due: Option<usize>,
    /// Whether a swap may still change the colours.
    pub(crate) unsettled: bool,
    /// The colour that the player who began holds now.
    pub(crate) opener: Option<Colour>,
    pub(crate) decisions: Vec<Decision>,
}

/// A step of an opening that puts down no stone: a `choice`, or the `count` of fifth moves.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Decision {
    /// The place in the line that it follows.
    pub(crate) at: usize,
    /// The colour that its player holds now.
    pub(crate) by: Colour,
    pub(crate) choice: Option<Choice>,
    pub(crate) count: Option<usize>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct PlayerState {
    pub(crate) name: Option<String>,
    pub(crate) kind: PlayerKind,
    /// An engine's, from 0 to 100.
    pub(crate) strength: Option<u8>,
    pub(crate) yours: bool,
    pub(crate) connected: bool,
    pub(crate) time_ms: u64,
    pub(crate) time_left_ms: Option<u64>,
}

/// A seat is open while it waits for a friend.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(crate) enum PlayerKind {
    Human,
    Engine,
    Open,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Turn {
    pub(crate) player: Colour,
    pub(crate) task: TaskKind,
    pub(crate) choices: Vec<Choice>,
    /// The side of the central square that the stone must be within, or outside of.
    pub(crate) within: Option<usize>,
    pub(crate) outside: Option<usize>,
    /// The stones that are left to place, or the most that can be declared.
    pub(crate) count: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(crate) enum TaskKind {
    Move,
    Place,
    Choose,
    Declare,
    Offer,
    Keep,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct GameResult {
    pub(crate) winner: Option<Colour>,
    pub(crate) text: String,
    pub(crate) reason: &'static str,
    pub(crate) five: Vec<Xy>,
}

/// What waits for the opponent's consent.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Proposal {
    pub(crate) kind: ProposalKind,
    pub(crate) by: Colour,
    /// What agreeing does, such as `take back 2 moves`, and the stones that go or come.
    pub(crate) text: String,
    pub(crate) phrase: Phrase,
    pub(crate) points: Vec<Xy>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(crate) enum ProposalKind {
    Undo,
    Redo,
    Restart,
    Draw,
    Rematch,
}
