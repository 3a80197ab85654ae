//! The results that are about more than one position.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::game::Board;
use crate::solver::{Alternatives, Length};
use crate::task::{Moment, SwapTable};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Findings {
    /// The latest swap table.
    pub(crate) swaps: Option<Arc<SwapTable>>,
    /// The reviews of a tournament, by each game's record.
    pub(crate) games: BTreeMap<String, Arc<[Moment]>>,
    /// Of the latest proof for which they were asked.
    pub(crate) wins: Option<Wins>,
}

/// What the solver has found out beyond a proof.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Wins {
    pub(crate) board: Board,
    pub(crate) length: Option<Length>,
    pub(crate) alternatives: Option<Alternatives>,
}

impl Findings {
    pub(super) fn is_empty(&self) -> bool {
        self.swaps.is_none() && self.games.is_empty() && self.wins.is_none()
    }
}
