//! The messages that need no room: those that lead into one, and those that are answered at once.

use serde::Deserialize;
use serde_json::Value;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
#[serde(tag = "type", rename_all = "lowercase")]
pub(crate) enum Entry {
    New(Settings),
    Study(Settings),
    Join(Join),
    // Study a copy of the present room, at this place of its line.
    Copy { at: Option<usize> },
    Preview(Settings),
    Ping,
    // Add the present study to the server's book.
    Book,
}

impl Entry {
    pub(crate) const TYPES: [&str; 7] = ["new", "study", "join", "copy", "preview", "ping", "book"];
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub(crate) struct Join {
    pub(crate) game: String,
    pub(crate) token: Option<String>,
    pub(crate) name: Option<String>,
    /// True leaves a free seat alone, and false moves a watcher to it.
    pub(crate) watch: Option<bool>,
}

#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub(crate) struct Settings {
    #[cfg_attr(test, ts(optional, type = "string | number | null"))]
    pub(crate) rule: Option<Value>,
    #[cfg_attr(test, ts(optional, type = "string | number | null"))]
    pub(crate) size: Option<Value>,
    #[cfg_attr(test, ts(optional, type = "string | number | null"))]
    pub(crate) level: Option<Value>,
    #[cfg_attr(test, ts(optional, type = "string | number | null"))]
    pub(crate) clock: Option<Value>,
    #[cfg_attr(test, ts(optional, type = "string | null"))]
    pub(crate) opening: Option<Value>,
    pub(crate) black: Option<String>,
    pub(crate) white: Option<String>,
    pub(crate) time_ms: Option<u64>,
    pub(crate) swap2: Option<bool>,
    pub(crate) name: Option<String>,
    pub(crate) record: Option<String>,
    /// A record in any encoding.
    pub(crate) record_bytes: Option<Vec<u8>>,
    /// Open a problem or a library at its start.
    pub(crate) rewind: Option<bool>,
}
