//! A game as one client sees it.

use serde::Serialize;

use crate::game::opening::Choice;
use crate::game::{Point, Stone};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct State {
    pub(crate) mode: Mode,
    pub(crate) role: Role,
    pub(crate) rule: &'static str,
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) moves: Vec<Xy>,
    pub(crate) undone: Vec<Xy>,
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
    pub(crate) chances: Vec<Option<f64>>,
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
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Point"))]
pub(crate) struct Xy {
    x: usize,
    y: usize,
}

pub(crate) fn xy(points: impl IntoIterator<Item = Point>) -> Vec<Xy> {
    points.into_iter().map(|point| Xy { x: point.x(), y: point.y() }).collect()
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Colour {
    Black,
    White,
}

impl From<Stone> for Colour {
    fn from(side: Stone) -> Self {
        if side == Stone::Black { Self::Black } else { Self::White }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct PlayerState {
    pub(crate) name: Option<String>,
    pub(crate) kind: PlayerKind,
    pub(crate) yours: bool,
    pub(crate) connected: bool,
    pub(crate) time_ms: u64,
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
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(crate) enum TaskKind {
    Move,
    Place,
    Choose,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct GameResult {
    pub(crate) winner: Option<Colour>,
    pub(crate) text: String,
    pub(crate) reason: &'static str,
    pub(crate) five: Vec<Xy>,
}

/// What waits for a friend's consent.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Proposal {
    pub(crate) kind: ProposalKind,
    pub(crate) by: Colour,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(crate) enum ProposalKind {
    Undo,
    Redo,
    Restart,
}
