//! What a client is sent.

use serde::Serialize;
use serde_json::Value;

use super::basics::{RecordFormat, Remark, Xy};
use super::book::{BookGames, BookPage};
use super::error::Error;
use super::preparation::{Departures, Preparation};
use super::progress::{Line, Progress, rounded};
use super::state::{PlacedStone, State};
use super::stored::StoredRoom;
use super::study::GameList;
use crate::game::Point;
use crate::session::analysis::{Analysis, AnalysisKind};
use crate::session::language::Phrase;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "lowercase")]
pub(crate) enum Reply {
    Hello {
        protocol: u32,
        file_bytes: usize,
        owner: bool,
    },
    Joined {
        game: String,
        token: Option<String>,
    },
    State(Box<State>),
    Progress(Progress),
    Thinking(Thinking),
    Heat(Heat),
    Hint {
        text: String,
        phrase: Phrase,
        points: Vec<Xy>,
        remark: Option<Remark>,
    },
    Coach {
        remarks: Vec<Remark>,
    },
    Proof(Proof),
    Book(BookPage),
    Games(BookGames),
    Preparation(Preparation),
    Departures(Departures),
    File {
        ending: &'static str,
        text: String,
    },
    Record {
        format: RecordFormat,
        text: String,
        // Of a format that is no text.
        #[serde(skip)]
        bytes: Vec<u8>,
    },
    List(GameList),
    Preview(Preview),
    Notice {
        text: String,
        phrase: Phrase,
    },
    Stored {
        rooms: Vec<StoredRoom>,
    },
    Deleted {
        game: String,
    },
    Owner,
    Pong,
    Error(Error),
}

/// A reply as it travels. A binary one is its JSON, a zero byte, and a file.
pub(crate) enum Encoded {
    Text(String),
    Binary(Vec<u8>),
}

impl Reply {
    /// The largest file that a client can open.
    pub(crate) const FILE_BYTES: usize = 32 << 20;

    /// The first message on every connection. It says whether the client counts as the owner.
    pub(crate) fn hello(owner: bool) -> Self {
        Self::Hello { protocol: 1, file_bytes: Self::FILE_BYTES, owner }
    }

    pub(crate) fn notice(phrase: Phrase) -> Self {
        Self::Notice { text: phrase.to_string(), phrase }
    }

    pub(crate) fn record(format: RecordFormat, bytes: Vec<u8>) -> Self {
        match format {
            RecordFormat::Lib => Self::Record { format, text: String::new(), bytes },
            _ => Self::Record {
                format,
                text: String::from_utf8_lossy(&bytes).into_owned(),
                bytes: Vec::new(),
            },
        }
    }

    /// With the `id` of the request that it answers, if that had one.
    pub(crate) fn encode(&self, id: Option<&Value>) -> Encoded {
        #[derive(Serialize)]
        struct Answer<'a> {
            #[serde(flatten)]
            reply: &'a Reply,
            #[serde(skip_serializing_if = "Option::is_none")]
            id: Option<&'a Value>,
        }
        let json = serde_json::to_string(&Answer { reply: self, id });
        let json = json.expect("a reply has only string keys");
        match self {
            Self::Record { bytes, .. } if !bytes.is_empty() => {
                Encoded::Binary([json.as_bytes(), &[0], bytes].concat())
            }
            _ => Encoded::Text(json),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Thinking {
    aim: AnalysisKind,
    depth: u32,
    nodes: u64,
    done: bool,
    lines: Vec<Line>,
}

impl Thinking {
    pub(crate) fn new(aim: AnalysisKind, analysis: &Analysis, done: bool) -> Self {
        let lines = analysis.lines.iter().map(Line::from).collect();
        Self { aim, depth: analysis.depth, nodes: analysis.nodes, done, lines }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Heat {
    points: Vec<HeatPoint>,
}

impl Heat {
    pub(crate) fn new(chances: &[(Point, f64)]) -> Self {
        let points = (chances.iter()).map(|&(at, chance)| HeatPoint {
            x: at.x(),
            y: at.y(),
            chance: rounded(chance),
        });
        Self { points: points.filter(|point| point.chance > 0.0).collect() }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct HeatPoint {
    x: usize,
    y: usize,
    /// The policy's chance that this is the best move.
    chance: f64,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Proof {
    /// `win`, `loss` or `unknown`, for the side to move.
    pub(crate) result: &'static str,
    pub(crate) text: String,
    pub(crate) line: Vec<Xy>,
}

/// What a text would open as, and what it leaves to the reader.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Preview {
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) rule: &'static str,
    pub(crate) stones: Vec<PlacedStone>,
    pub(crate) games: usize,
    pub(crate) states_rule: bool,
    pub(crate) states_size: bool,
    pub(crate) states_rows: bool,
}
