//! Flags that several commands share.

use crate::game::{Rule, Size};

/// The rule and the board. Each is optional, so that a record's own value can stand in.
#[derive(Clone, Copy, Debug, clap::Args)]
pub(super) struct GameOptions {
    /// freestyle, standard, renju, caro, caro-overline, or a protocol number [default: freestyle]
    #[arg(long)]
    pub(super) rule: Option<Rule>,
    /// Board size from 5 to 26, such as 15 or 20x15 [default: 15]
    #[arg(long, value_name = "N")]
    pub(super) size: Option<Size>,
}

impl GameOptions {
    pub(super) fn rule(self) -> Rule {
        self.rule.unwrap_or_default()
    }

    pub(super) fn size(self) -> Size {
        self.size.unwrap_or_default()
    }
}
