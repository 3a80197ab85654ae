//! The fields of a request.

use std::fmt::Display;
use std::num::NonZero;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::engine::Limits;
use crate::game::{Rows, Rule, Size, Stone};

#[derive(Clone, Copy, Default, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Task {
    #[default]
    Analyze,
    Solve,
    Review,
    Referee,
}

#[derive(Clone)]
pub(super) enum Word {
    Text(String),
    /// `[x, y]`, as `x,y`. In the text of a record that would be an offset from the centre.
    Pair(String),
}

/// What a search may spend.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Effort {
    pub(crate) time_ms: Option<u64>,
    pub(crate) nodes: Option<u64>,
    pub(crate) depth: Option<u32>,
}

impl Effort {
    pub(crate) const POSITION_TIME: Duration = Duration::from_secs(5);
    pub(crate) const REVIEWED_MOVE_TIME: Duration = Duration::from_millis(500);
    pub(crate) const PROOF_TIME: Duration = Duration::from_secs(10);

    /// The `usual` time applies only when nothing else limits the search.
    pub(crate) fn time(self, usual: Duration) -> Option<Duration> {
        self.time_ms.map(Duration::from_millis).or((self == Self::default()).then_some(usual))
    }

    pub(crate) fn limits(self, usual: Duration) -> Limits {
        let limits = self.time(usual).into_iter().fold(Limits::new(), Limits::turn_time);
        let limits = self.nodes.into_iter().fold(limits, Limits::nodes);
        self.depth.into_iter().fold(limits, Limits::depth)
    }
}

#[derive(Clone, Default)]
pub(crate) struct Request {
    pub(super) task: Task,
    /// A record of any text format.
    pub(super) moves: Option<Vec<Word>>,
    pub(super) after: Option<usize>,
    /// Black's and White's stones, in place of moves.
    pub(super) stones: Option<[String; 2]>,
    pub(super) side: Option<Stone>,
    pub(crate) rule: Option<Rule>,
    pub(crate) size: Option<Size>,
    pub(crate) rows: Rows,
    pub(crate) effort: Effort,
    pub(crate) lines: Option<usize>,
    pub(crate) static_scores: bool,
    pub(super) fours_only: bool,
    pub(super) with_sgf: bool,
    pub(super) opening_moves: Option<usize>,
}

impl Request {
    /// These fields, and this request's for those that are missing or null. The limits go
    /// together, so that a request that states its nodes inherits no clock.
    pub(crate) fn with(mut self, fields: &Value) -> Result<Self> {
        let fields = fields.as_object().context("a request is a JSON object")?;
        let inherited = std::mem::take(&mut self.effort);
        for (name, value) in fields.iter().filter(|(_, value)| !value.is_null()) {
            self.set(name, value).with_context(|| format!("\"{name:.60}\""))?;
        }
        if self.effort == Effort::default() {
            self.effort = inherited;
        }
        Ok(self)
    }

    fn set(&mut self, name: &str, value: &Value) -> Result<()> {
        match name {
            "id" => {}
            "task" => self.task = task(value)?,
            "moves" => self.moves = Some(words(value)?),
            "after" => self.after = typed(value)?,
            "black" => self.stones.get_or_insert_default()[0] = points(value)?,
            "white" => self.stones.get_or_insert_default()[1] = points(value)?,
            "side" => self.side = Some(side(value)?),
            "rule" => self.rule = Some(parsed(value)?),
            "size" => self.size = Some(size(value)?),
            "rows" => self.rows = parsed(value)?,
            "time_ms" => self.effort.time_ms = typed(value)?,
            "nodes" => self.effort.nodes = Some(typed::<NonZero<u64>>(value)?.get()),
            "depth" => self.effort.depth = Some(typed::<NonZero<u32>>(value)?.get()),
            "lines" => self.lines = Some(typed::<NonZero<usize>>(value)?.get()),
            "static" => self.static_scores = typed(value)?,
            "vcf" => self.fours_only = typed(value)?,
            "sgf" => self.with_sgf = typed(value)?,
            "opening_moves" => self.opening_moves = typed(value)?,
            _ => bail!("there is no such field"),
        }
        Ok(())
    }
}

fn typed<T: DeserializeOwned>(value: &Value) -> Result<T> {
    // Some languages write a million as 1e6.
    let is_whole = |number: &f64| value.is_f64() && (*number as u64) as f64 == *number;
    let whole = value.as_f64().filter(is_whole).map(|number| Value::from(number as u64));
    T::deserialize(whole.as_ref().unwrap_or(value))
        .map_err(|cause| anyhow!("{:.200}", cause.to_string()))
}

/// A name, or a number as the command line takes it.
fn parsed<T: FromStr<Err: Display>>(value: &Value) -> Result<T> {
    let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    format!("{text:.60}").parse().map_err(|cause| anyhow!("{cause}"))
}

fn side(value: &Value) -> Result<Stone> {
    let name: String = typed(value)?;
    let is_named = |side: &Stone| side.to_string().eq_ignore_ascii_case(&name);
    Stone::BOTH.into_iter().find(is_named).context("expected black or white")
}

fn task(value: &Value) -> Result<Task> {
    typed(&typed::<String>(value)?.to_lowercase().into())
}

/// A number, a text such as `20x15`, or `[20, 15]`.
fn size(value: &Value) -> Result<Size> {
    match value {
        Value::Array(_) => {
            Ok(typed(value).map(|[width, height]: [usize; 2]| Size::new(width, height))??)
        }
        Value::Number(_) => Ok(Size::square(typed(value)?)?),
        _ => parsed(value),
    }
}

/// A text, or a list of texts and pairs.
fn words(value: &Value) -> Result<Vec<Word>> {
    let word = |item: &Value| match item {
        Value::Array(_) => typed(item).map(|[x, y]: [i64; 2]| Word::Pair(format!("{x},{y}"))),
        _ => typed(item).map(Word::Text),
    };
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice).iter().map(word).collect()
}

fn points(value: &Value) -> Result<String> {
    let texts = words(value)?.into_iter().map(|(Word::Text(text) | Word::Pair(text))| text);
    Ok(texts.collect::<Vec<_>>().join(" "))
}
