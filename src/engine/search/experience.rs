//! What one thread learns as it searches. It still holds at the game's next move.

use super::correction::Correction;
use super::history::History;

pub(crate) struct Experience {
    pub(super) history: History,
    pub(super) correction: Correction,
}

impl Experience {
    pub(crate) fn new() -> Self {
        Self { history: History::new(), correction: Correction::new() }
    }
}
