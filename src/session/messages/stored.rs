//! How a room appears in a list.

use serde::{Deserialize, Serialize};

use crate::session::language::Phrase;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Summary {
    pub(crate) title: String,
    pub(crate) study: bool,
    /// Whether it has nothing but an empty board.
    pub(crate) blank: bool,
    /// The titles of the games that a restart or a rematch has replaced, the oldest first.
    pub(crate) earlier: Vec<String>,
    /// The title and then the earlier ones, for any language.
    #[serde(default)]
    pub(crate) phrases: Vec<Phrase>,
}

impl Summary {
    pub(crate) fn new(title: Phrase, earlier: Vec<Phrase>, study: bool, blank: bool) -> Self {
        Self {
            title: title.to_string(),
            study,
            blank,
            earlier: earlier.iter().map(Phrase::to_string).collect(),
            phrases: [vec![title], earlier].concat(),
        }
    }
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
