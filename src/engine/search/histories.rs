//! The history tables of one thread. They are kept from move to move of a game.

use super::correction::CorrectionHistory;
use super::history::History;

pub(crate) struct Histories {
    pub(super) history: History,
    pub(super) correction: CorrectionHistory,
}

impl Histories {
    pub(crate) fn new() -> Self {
        Self { history: History::new(), correction: CorrectionHistory::new() }
    }
}
