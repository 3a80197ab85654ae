//! How a room appears in a list.

use serde::{Deserialize, Serialize};

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Summary {
    pub(crate) title: String,
    pub(crate) study: bool,
    /// Whether it has nothing but an empty board.
    pub(crate) blank: bool,
    /// The titles of the games that a restart or a rematch has replaced, the oldest first.
    pub(crate) earlier: Vec<String>,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct StoredRoom {
    pub(crate) game: String,
    /// The host's, on a server.
    pub(crate) token: Option<String>,
    pub(crate) summary: Summary,
    /// Of the last change, since 1970.
    pub(crate) time_ms: u64,
    pub(crate) bytes: u64,
}
