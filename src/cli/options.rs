//! Flags that several commands share.

use std::path::Path;
use std::sync::Arc;

use anyhow::Context;

use crate::engine::nnue::Model;
use crate::engine::outside::{Brain, Outside};
use crate::game::{Rows, Rule, Size};
use crate::util::cores;

/// The rule and the board. Each is optional, so that a record's own value can stand in.
#[derive(Clone, Copy, Debug, clap::Args)]
pub(super) struct GameOptions {
    /// freestyle, standard, renju, caro, caro-overline, or a protocol number [default: freestyle]
    #[arg(long)]
    pub(super) rule: Option<Rule>,
    /// The rule where neither --rule nor a record names one
    #[arg(long, value_name = "RULE", env = "FIVEFOLD_RULE", hide_short_help = true)]
    pub(super) default_rule: Option<Rule>,
    /// Board size from 5 to 26, such as 15 or 20x15 [default: 15]
    #[arg(long, value_name = "N")]
    pub(super) size: Option<Size>,
}

impl GameOptions {
    pub(super) fn rule(self) -> Rule {
        self.rule.or(self.default_rule).unwrap_or_default()
    }

    pub(super) fn size(self) -> Size {
        self.size.unwrap_or_default()
    }
}

#[derive(Clone, Copy, Debug, clap::Args)]
pub(super) struct RowOptions {
    /// Where row 1 is, in all that is read and printed: top, or bottom as in renju books
    #[arg(long, value_name = "EDGE", env = "FIVEFOLD_ROWS", default_value = "top")]
    pub(super) rows: Rows,
}

#[derive(clap::Args)]
pub(super) struct Threads {
    /// Threads to work on [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Threads {
    pub(super) fn count(&self) -> usize {
        self.threads.map_or_else(cores, usize::from)
    }
}

#[derive(clap::Args)]
pub(super) struct EngineOption {
    /// Let this Gomocup brain search in place of fivefold: a program with its arguments
    #[arg(long, value_name = "COMMAND")]
    engine: Option<String>,
}

impl EngineOption {
    /// Runs the program once, so that one which is no brain is refused before any work.
    pub(super) fn start(&self) -> anyhow::Result<Option<Arc<dyn Outside>>> {
        let brain = self.engine.as_deref().map(Brain::start).transpose()?;
        Ok(brain.map(|brain| Arc::new(brain) as _))
    }
}

pub(super) fn model(name: &Path) -> anyhow::Result<Arc<Model>> {
    Model::named(name).with_context(|| name.display().to_string())
}

pub(super) fn bytes(megabytes: u64) -> usize {
    usize::try_from(megabytes.saturating_mul(1 << 20)).unwrap_or(usize::MAX)
}
