//! What the page shows. The games update it, and the server reads it.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use serde::{Serialize, Serializer};

#[derive(Default)]
pub(crate) struct Live(Mutex<State>);

#[derive(Default, Serialize)]
struct State {
    /// The summary as the command prints it.
    table: String,
    games: BTreeMap<u64, LiveGame>,
}

#[derive(Serialize)]
pub(crate) struct LiveGame {
    pub(crate) width: usize,
    pub(crate) height: usize,
    /// The x and y of each move.
    pub(crate) moves: Vec<[usize; 2]>,
    /// Black and White.
    pub(crate) players: Vec<LivePlayer>,
    /// When the side to move was asked. It is sent as the time since then.
    #[serde(rename = "thinking_ms", serialize_with = "elapsed_ms")]
    pub(crate) asked_at: Instant,
}

#[derive(Serialize)]
pub(crate) struct LivePlayer {
    pub(crate) name: String,
    /// The score and depth of its last move.
    pub(crate) evaluation: String,
    pub(crate) used_ms: u128,
    /// On the match clock, if there is one.
    pub(crate) left_ms: Option<u128>,
}

fn elapsed_ms<S: Serializer>(since: &Instant, to: S) -> Result<S::Ok, S::Error> {
    to.serialize_u128(since.elapsed().as_millis())
}

impl Live {
    pub(crate) fn show_table(&self, table: String) {
        self.state().table = table;
    }

    pub(crate) fn show_game(&self, number: u64, game: LiveGame) {
        self.state().games.insert(number, game);
    }

    pub(crate) fn end_game(&self, number: u64) {
        self.state().games.remove(&number);
    }

    pub(super) fn to_json(&self) -> String {
        serde_json::to_string(&*self.state()).expect("the state has only text and numbers")
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
