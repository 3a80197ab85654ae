//! What only a study has.

use serde::Serialize;

use super::basics::{Colour, Shape, Xy, xy};
use crate::game::{Rows, Size};
use crate::session::analysis::Wins;
use crate::session::language::Phrase;
use crate::solver::ProofWalk;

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
    winner: Colour,
    line: Vec<Xy>,
    /// The loser's moves that need an answer of their own.
    defences: Vec<Xy>,
    /// If the shortest win was asked for in this position.
    length: Option<WinLength>,
    /// If all the winning moves were.
    alternatives: Option<WinningMoves>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct WinLength {
    plies: u32,
    plies_without_idle_fours: u32,
    /// Whether every shorter win has been ruled out.
    shortest: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct WinningMoves {
    winning: Vec<Xy>,
    /// Those that are not settled.
    open: Vec<Xy>,
    /// A later ply of the main line, from 1, and the other moves that win there.
    duals: Vec<(usize, Vec<Xy>)>,
}

impl ProofState {
    /// `wins` is of the same position.
    pub(crate) fn new(walk: &ProofWalk, wins: Option<&Wins>) -> Self {
        let length = wins.and_then(|wins| wins.length).map(|length| WinLength {
            plies: length.plies,
            plies_without_idle_fours: length.plies_without_idle_fours,
            shortest: length.is_shortest,
        });
        let alternatives =
            wins.and_then(|wins| wins.alternatives.clone()).map(|found| WinningMoves {
                winning: xy(found.winning),
                open: xy(found.open),
                duals: found.duals.into_iter().map(|(at, others)| (at + 1, xy(others))).collect(),
            });
        let (line, defences) = (xy(walk.line()), xy(walk.defences()));
        Self { winner: walk.winner().into(), line, defences, length, alternatives }
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(crate) enum DrillPhase {
    #[default]
    Preparing,
    Asking,
    Checking,
    Solved,
    Unsolvable,
    Finished,
}

#[derive(Default, Serialize)]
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
    /// In a repertoire, `count` is of its positions, and `index` of those that are not due.
    pub(crate) repertoire: Option<RepertoireCounts>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct RepertoireCounts {
    pub(crate) due: usize,
    /// Those that were never asked.
    pub(crate) new: usize,
}

impl DrillState {
    pub(crate) fn saying(phase: DrillPhase, phrases: Vec<Phrase>, size: Size, rows: Rows) -> Self {
        let in_english = |phrase: &Phrase| phrase.clone().on(size, rows).to_string();
        let text = phrases.iter().map(in_english).collect::<Vec<_>>().join(" ");
        Self { phase, text, phrases, ..Self::default() }
    }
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
