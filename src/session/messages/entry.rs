//! The messages that need no room: those that lead into one, and those that are answered at once.

use serde::Deserialize;
use serde_json::Value;

use super::basics::{Colour, Xy};
use super::book::GameSearch;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
#[serde(tag = "type", rename_all = "lowercase")]
pub(crate) enum Entry {
    New(Settings),
    Study(Settings),
    Join(Join),
    // Study a copy of the present room, at this place of its line, or one of its earlier games.
    Copy {
        at: Option<usize>,
        earlier: Option<usize>,
    },
    Preview(Settings),
    Ping,
    // Add the present study to the server's book.
    Book,
    Games(GameSearch),
    // Find where a record's games left the present study, as the repertoire of this colour.
    Compare {
        colour: Colour,
        #[serde(flatten)]
        record: Settings,
    },
    // Show that this client is the owner of the server.
    Owner {
        key: String,
    },
    // List the stored rooms.
    Stored,
    Delete(Delete),
}

impl Entry {
    pub(crate) const TYPES: [&str; 12] = [
        "new", "study", "join", "copy", "preview", "ping", "book", "games", "compare", "owner",
        "stored", "delete",
    ];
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
    /// From 0 to 100, in place of a level.
    pub(crate) strength: Option<u64>,
    #[cfg_attr(test, ts(optional, type = "string | number | null"))]
    pub(crate) clock: Option<Value>,
    #[cfg_attr(test, ts(optional, type = "string | null"))]
    pub(crate) opening: Option<Value>,
    pub(crate) black: Option<String>,
    pub(crate) white: Option<String>,
    pub(crate) time_ms: Option<u64>,
    pub(crate) name: Option<String>,
    pub(crate) record: Option<String>,
    /// Stones to set up, in place of a record.
    pub(crate) position: Option<SetUp>,
    /// Of the file, such as `gbk`, in place of what it states or seems to be.
    pub(crate) encoding: Option<String>,
    /// Open a problem or a library at its start.
    pub(crate) rewind: Option<bool>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct SetUp {
    pub(crate) black: Vec<Xy>,
    pub(crate) white: Vec<Xy>,
    pub(crate) to_move: Colour,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub(crate) struct Delete {
    pub(crate) game: String,
    /// The host's. The owner of the server needs none.
    pub(crate) token: Option<String>,
}
