//! What `INFO` has set. All of it survives `START`.

use anyhow::{Context, Result, ensure};

use super::setting::{Detail, Setting};
use super::timing::Allowance;
use super::variety::Variety;
use super::words::quoted;
#[cfg(feature = "book")]
use super::yixin::database::Database;
use crate::engine::Engine;
use crate::game::Rule;

/// The next move request names the causes of so many refused settings.
const MAX_REFUSALS: usize = 8;

/// The settings that the engine does not keep itself.
#[derive(Debug, Default)]
pub(super) struct Options {
    pub(super) allowance: Allowance,
    /// The manager is Yixin-Board.
    pub(super) is_yixin: bool,
    pub(super) detail: Detail,
    pub(super) may_ponder: bool,
    #[cfg(feature = "book")]
    pub(super) database: Database,
    pub(super) lists_distinct_moves: bool,
    pub(super) variety: Variety,
    /// `INFO` never gets a reply, so these causes wait for the next move request.
    pub(super) refusals: Vec<String>,
}

impl Options {
    /// Whether the client is dhbloo's fork of Yixin-Board, which counts itself as thinking until a move line comes.
    pub(super) fn is_yixin_fork(&self) -> bool {
        self.is_yixin && self.detail.labels
    }

    /// A refused setting leaves the earlier value in force.
    pub(super) fn apply(&mut self, setting: Result<Setting, String>, engine: &mut Engine) {
        let set = |setting| self.set(setting, engine).map_err(|cause| format!("{cause:#}"));
        if let Err(cause) = setting.and_then(set) {
            match self.refusals.len() {
                ..MAX_REFUSALS => self.refusals.push(cause),
                MAX_REFUSALS => self.refusals.push("further settings too".to_owned()),
                _ => {}
            }
        }
    }

    fn set(&mut self, setting: Setting, engine: &mut Engine) -> Result<()> {
        let allowance = &mut self.allowance;
        match setting {
            Setting::TurnTime(time) => allowance.turn = Some(time),
            Setting::MatchTime(time) => allowance.clock.set_whole(time),
            Setting::TimeLeft(time) => allowance.clock.set_left(time),
            Setting::Increment(time) => allowance.clock.increment = time,
            Setting::Nodes(nodes) => allowance.nodes = nodes,
            Setting::Depth(depth) => allowance.depth = depth,
            Setting::MemoryBytes(bytes) => engine.set_memory_limit(bytes),
            Setting::TableBytes(bytes) => engine.set_table_limit(bytes),
            Setting::Threads(count) => engine.set_threads(count),
            Setting::Rule(rule) => engine.set_rule(rule),
            Setting::RuleTwo if self.is_yixin => engine.set_rule(Rule::Renju),
            Setting::RuleTwo => engine.set_rule(Rule::Freestyle),
            Setting::Pondering(on) => self.may_ponder = on,
            Setting::Detail(detail) => self.detail = detail,
            Setting::DistinctMoves(on) => self.lists_distinct_moves = on,
            Setting::Variety(margin) => self.variety.margin = margin,
            Setting::Seed(seed) => self.variety.seed(seed),
            Setting::Level(level) => self.variety.level = level,
            #[cfg(feature = "book")]
            Setting::Network(name) if crate::book::Book::is_sqlites(&name) => {
                anyhow::bail!("INFO network: that is a book")
            }
            Setting::Network(name) => engine.choose_network(&name).with_context(|| {
                format!("INFO network {}", quoted(name.as_os_str().as_encoded_bytes()))
            })?,
            Setting::Margin(name, value) => ensure!(
                engine.set_param(&name, value),
                "INFO tune_{name:.60}: there is no such margin, or the value is out of range"
            ),
            #[cfg(feature = "book")]
            Setting::Book(path) => self.database.play_from(&path).context("INFO book")?,
            #[cfg(feature = "book")]
            Setting::UseDatabase(on) => self.database.switch(on).context("INFO usedatabase")?,
            #[cfg(feature = "book")]
            Setting::DatabaseReadOnly(on) => self.database.is_read_only = on,
            #[cfg(not(feature = "book"))]
            Setting::Book(_) => anyhow::bail!("INFO book: this build has no book"),
            #[cfg(not(feature = "book"))]
            Setting::UseDatabase(_) | Setting::DatabaseReadOnly(_) => {}
            Setting::Unused => {}
        }
        Ok(())
    }
}
