//! Relevance zones (Wu and Lin, 2010): which further stones of the loser's a checked strategy bears.
//!
//! A strategy that wins after the loser has passed also wins after a real reply, unless that stone
//! takes a point that the winner needs, helps the loser to a four, or changes what is a foul.
//! Only such replies have to be played out.

use crate::game::{Point, Size};

/// Each point has a slack. The strategy still wins with more stones of the loser's on the board,
/// if for every `k` at most `k` of them lie on points with a slack of `k` or less.
#[derive(Clone)]
pub(super) struct Zone {
    size: Size,
    slacks: Box<[u8]>,
}

impl Zone {
    /// The zone in which no point matters.
    pub(super) fn new(size: Size) -> Self {
        Self { size, slacks: vec![u8::MAX; size.area()].into() }
    }

    /// Whether a single stone on this point could spoil the strategy.
    pub(super) fn contains(&self, point: Point) -> bool {
        self.slacks[self.size.index(point)] == 0
    }

    pub(super) fn limit(&mut self, points: impl IntoIterator<Item = Point>, slack: u8) {
        for point in points {
            let old = &mut self.slacks[self.size.index(point)];
            *old = slack.min(*old);
        }
    }

    /// For a strategy that turns on a foul. The foul test recurses, so any stone may change it.
    pub(super) fn cover_board(&mut self) {
        self.slacks.fill(0);
    }

    /// Counts the unknown stone that a pass stands for.
    pub(super) fn spend_one(&mut self) {
        self.slacks.iter_mut().for_each(|slack| *slack = slack.saturating_sub(1));
    }

    pub(super) fn add(&mut self, other: &Self) {
        for (ours, &theirs) in self.slacks.iter_mut().zip(&other.slacks) {
            *ours = theirs.min(*ours);
        }
    }
}
