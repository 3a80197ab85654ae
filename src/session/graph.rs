//! The graph of a game: Black's winning chance after each stone.

use super::messages::rounded;
use super::model::Session;
use crate::game::Point;

/// Each stone, undone ones too, with the chance after it once a search has found it.
#[derive(Clone, Default)]
pub(crate) struct Graph(pub(super) Vec<(Point, Option<f64>)>);

impl Graph {
    /// Takes over the session's line, and keeps the chances that still hold for it.
    pub(super) fn follow(&mut self, session: &Session) {
        let stones = session.board().stones().iter().copied().chain(session.undone_stones());
        let stones: Vec<_> = stones.collect();
        let kept = self.0.iter().zip(&stones).take_while(|(old, new)| old.0 == **new).count();
        self.0.truncate(kept);
        self.0.extend(stones[kept..].iter().map(|&point| (point, None)));
    }

    pub(super) fn chances(&self) -> Vec<Option<f64>> {
        self.0.iter().map(|&(_, chance)| chance).collect()
    }

    pub(super) fn set(&mut self, stones: usize, chance: f64) {
        self.0[stones - 1].1 = Some(rounded(chance));
    }

    pub(super) fn has_gaps(&self) -> bool {
        self.0.iter().any(|(_, chance)| chance.is_none())
    }
}
