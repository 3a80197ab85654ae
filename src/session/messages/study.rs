//! What only a study has.

use serde::Serialize;

use super::basics::{Colour, Shape, Xy};
use crate::session::language::Phrase;

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct StudyState {
    /// As its file or its owner has named it, or else empty.
    pub(crate) name: String,
    /// What to call it: its name or else its players, and whether it is a copy.
    pub(crate) heading: Phrase,
    pub(crate) title: String,
    /// The place of this game in its file, and how many that has.
    pub(crate) game: usize,
    pub(crate) games: usize,
    pub(crate) tree: Vec<TreeNode>,
    /// Whether the position on the board is on the main line.
    pub(crate) is_main: bool,
    /// The moves that the tree has from here, the main one first.
    pub(crate) next: Vec<Xy>,
    pub(crate) labels: Vec<Label>,
    pub(crate) marks: Vec<Mark>,
    /// At its full length.
    pub(crate) comment: String,
    pub(crate) unsaved: bool,
    pub(crate) can_undo: bool,
    pub(crate) can_redo: bool,
    pub(crate) proof: Option<ProofState>,
    pub(crate) drill: Option<DrillState>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct TreeNode {
    pub(crate) node: usize,
    pub(crate) parent: Option<usize>,
    pub(crate) colour: Option<Colour>,
    pub(crate) point: Option<Xy>,
    pub(crate) commented: bool,
    /// How many of its children are left out.
    pub(crate) hidden: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Label {
    pub(crate) point: Xy,
    pub(crate) text: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Mark {
    pub(crate) point: Xy,
    pub(crate) shape: Shape,
}

/// The position on the board lies inside a checked proof.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct ProofState {
    pub(crate) winner: Colour,
    pub(crate) line: Vec<Xy>,
    /// The loser's moves that need an answer of their own.
    pub(crate) defences: Vec<Xy>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(crate) enum DrillPhase {
    Preparing,
    Asking,
    Checking,
    Solved,
    Unsolvable,
    Finished,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct DrillState {
    pub(crate) phase: DrillPhase,
    pub(crate) text: String,
    /// The sentences of the text, and the points that the coach speaks of.
    pub(crate) phrases: Vec<Phrase>,
    pub(crate) points: Vec<Xy>,
    pub(crate) title: String,
    pub(crate) index: usize,
    pub(crate) count: usize,
    /// The problems that were solved at the first try, and those that were not.
    pub(crate) right: usize,
    pub(crate) wrong: usize,
    /// The mistake of the game, the move that is wrong or being checked, and the revealed one.
    pub(crate) played: Option<Xy>,
    pub(crate) tried: Option<Xy>,
    pub(crate) answer: Option<Xy>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct GameList {
    pub(crate) query: String,
    pub(crate) skip: usize,
    pub(crate) total: usize,
    pub(crate) games: Vec<GameEntry>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct GameEntry {
    pub(crate) index: usize,
    pub(crate) title: String,
    pub(crate) moves: usize,
}
