//! The fields of a request.

use std::fmt::Display;
use std::num::NonZero;
use std::str::FromStr;

use anyhow::{Result, anyhow, bail};
use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use crate::game::opening::OpeningRule;
use crate::game::{Rows, Rule, Size, Stone};
use crate::task::Budget;

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(super) enum Task {
    #[default]
    Analyze,
    Solve,
    Review,
    Balance,
    Referee,
    Swaps,
    Games,
    Tournament,
    Sheet,
}

/// One text, or a list of texts and pairs.
#[derive(Clone, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged, expecting = "expected a text, or a list of names and of points [x, y]")]
pub(super) enum Points {
    Text(String),
    List(Vec<Word>),
}

#[derive(Clone, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub(super) enum Word {
    Text(String),
    Pair([i64; 2]),
}

// `docs/batch.md` describes the fields.
#[derive(Clone, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Query", optional_fields))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Request {
    #[serde(deserialize_with = "in_any_case")]
    pub(super) task: Option<Task>,
    pub(super) moves: Option<Points>,
    pub(super) after: Option<usize>,
    pub(super) black: Option<Points>,
    pub(super) white: Option<Points>,
    #[serde(deserialize_with = "in_any_case")]
    pub(super) side: Option<Stone>,
    #[serde(deserialize_with = "as_option")]
    pub(super) rule: Option<Rule>,
    #[serde(deserialize_with = "as_option")]
    #[cfg_attr(test, ts(optional, type = "number | string | [number, number]"))]
    pub(super) size: Option<Size>,
    #[serde(deserialize_with = "as_option")]
    #[cfg_attr(test, ts(optional, type = r#""top" | "bottom""#))]
    rows: Option<Rows>,
    time_ms: Option<u64>,
    nodes: Option<NonZero<u64>>,
    depth: Option<NonZero<u32>>,
    pub(super) lines: Option<NonZero<usize>>,
    pub(super) only: Option<Points>,
    pub(super) avoid: Option<Points>,
    pub(super) r#static: Option<bool>,
    pub(super) vcf: Option<bool>,
    pub(super) shortest: Option<bool>,
    pub(super) all: Option<bool>,
    pub(super) sgf: Option<bool>,
    pub(super) opening_moves: Option<usize>,
    pub(super) stones: Option<usize>,
    #[serde(deserialize_with = "as_option")]
    #[cfg_attr(test, ts(optional, type = "string"))]
    pub(super) opening: Option<OpeningRule>,
    pub(super) declare: Option<usize>,
    pub(super) player: Option<String>,
    #[serde(deserialize_with = "in_any_case")]
    pub(super) colour: Option<Stone>,
    pub(super) event: Option<String>,
    #[serde(deserialize_with = "as_option")]
    #[cfg_attr(test, ts(optional, type = "number | string"))]
    pub(super) from: Option<String>,
    #[serde(deserialize_with = "as_option")]
    #[cfg_attr(test, ts(optional, type = "number | string"))]
    pub(super) to: Option<String>,
    pub(super) pattern: Option<String>,
    pub(super) limit: Option<usize>,
    pub(super) report: Option<bool>,
    pub(super) puzzles: Option<bool>,
    #[serde(skip)]
    pub(super) defaults: Defaults,
}

/// What stands in for the fields that a request leaves out.
#[derive(Clone, Copy, Default)]
pub(crate) struct Defaults {
    pub(crate) rule: Option<Rule>,
    /// Unlike `rule`, this gives way to the rule of a record.
    pub(crate) usual_rule: Option<Rule>,
    pub(crate) size: Option<Size>,
    pub(crate) rows: Rows,
    pub(crate) budget: Budget,
    pub(crate) lines: Option<usize>,
    pub(crate) candidates: bool,
}

impl Request {
    /// An error names the field. `id` is passed over, and so is every field that is null.
    pub(crate) fn read(fields: Value, defaults: Defaults) -> Result<Self> {
        let Value::Object(mut fields) = fields else { bail!("a request is a JSON object") };
        fields.retain(|name, value| name != "id" && !value.is_null());
        fields.values_mut().for_each(make_whole);
        let request: Self =
            serde_path_to_error::deserialize(Value::Object(fields)).map_err(|error| {
                anyhow!("\"{:.60}\": {:.300}", error.path().to_string(), error.inner().to_string())
            })?;
        let (rule, size) = (request.rule.or(defaults.rule), request.size.or(defaults.size));
        let mut request = Self { rule, size, defaults, ..request };
        let is_named =
            request.moves.is_some() || request.black.is_some() || request.white.is_some();
        if !is_named && matches!(request.task, Some(Task::Swaps | Task::Games)) {
            request.moves = Some(Points::Text(String::new()));
        }
        Ok(request)
    }

    pub(crate) fn rows(&self) -> Rows {
        self.rows.unwrap_or(self.defaults.rows)
    }

    pub(super) fn budget(&self) -> Budget {
        let (nodes, depth) = (self.nodes.map(NonZero::get), self.depth.map(NonZero::get));
        Budget { time_ms: self.time_ms, nodes, depth }.or(self.defaults.budget)
    }
}

/// Some languages write a million as 1e6, and 15 as 15.0.
fn make_whole(value: &mut Value) {
    if let Value::Array(items) = value {
        items.iter_mut().for_each(make_whole);
    } else if let Some(number) = value.as_f64()
        && value.is_f64()
        && (number as u64) as f64 == number
    {
        *value = (number as u64).into();
    }
}

fn in_any_case<'de, D: Deserializer<'de>, T: DeserializeOwned>(from: D) -> Result<T, D::Error> {
    T::deserialize(Value::from(String::deserialize(from)?.to_lowercase())).map_err(Error::custom)
}

/// A name or a number, as the option of that name takes it. `[20, 15]` is the size `20x15`.
fn as_option<'de, D: Deserializer<'de>, T: FromStr<Err: Display>>(
    from: D,
) -> Result<Option<T>, D::Error> {
    let text = match Value::deserialize(from)? {
        Value::String(text) => text,
        Value::Array(sides) if sides.len() == 2 => format!("{}x{}", sides[0], sides[1]),
        other => other.to_string(),
    };
    format!("{text:.60}").parse().map(Some).map_err(Error::custom)
}

#[cfg(test)]
mod tests {
    use ts_rs::TypeVisitor;

    use crate::task::typescript::Declarations;

    #[test]
    fn the_typescript_types_are_up_to_date() {
        let mut types = Declarations::of_answers();
        types.visit::<super::Request>();
        types.assert_stored("bindings/wasm/tasks.d.ts", "");
    }
}
