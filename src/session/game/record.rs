//! The tree that a game is played on. A move is added when it is played and removed when it is
//! undone, so the tree is at all times the game's record.

use std::time::Duration;

use crate::game::Board;
use crate::game::tree::{GameTree, NAMES, NodeId, OPENING_LENGTH, OPENING_STEPS, Ply};

/// The game information that play may write over.
const PLAYED_INFO: [&str; 7] =
    [NAMES[0], NAMES[1], "TM", "OT", OPENING_STEPS, OPENING_LENGTH, "RE"];

pub(super) struct Record {
    pub(super) tree: GameTree,
    /// The games of the same file that come before and after this one.
    pub(super) neighbours: [Vec<GameTree>; 2],
    /// The node of the position before the first move.
    pub(super) start: NodeId,
    /// The node of each move that has been played.
    pub(super) moves: Vec<NodeId>,
    /// The first of `moves` that play added. The nodes before it are the file's, and outlive undo.
    pub(super) first_added: Option<usize>,
    pub(super) original: Original,
    /// The end of the main line before play began.
    pub(super) original_end: NodeId,
}

/// What the tree said before play began.
#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
pub(super) struct Original {
    /// The values of [`PLAYED_INFO`].
    info: [String; 7],
    /// The names and the result belong to a decided game, so a new line stays its variation.
    pub(super) is_decided: bool,
    /// A library is more than one game, so it takes neither the players nor the clock.
    pub(super) is_library: bool,
}

impl Original {
    fn of(tree: &GameTree) -> Self {
        Self {
            info: PLAYED_INFO.map(|name| tree.info(name).unwrap_or_default().to_owned()),
            is_decided: tree.info("RE").is_some() || tree.result().is_some(),
            is_library: tree.is_branched(),
        }
    }

    fn result(&self) -> &str {
        &self.info[PLAYED_INFO.len() - 1]
    }

    pub(super) fn forget_result(&mut self) {
        self.info[PLAYED_INFO.len() - 1].clear();
        self.is_decided = false;
    }
}

impl Record {
    /// Play begins at the node `start`.
    pub(super) fn new(tree: GameTree, start: NodeId) -> Self {
        let (original, original_end) = (Original::of(&tree), tree.end());
        let (neighbours, moves) = Default::default();
        Self { tree, neighbours, start, moves, first_added: None, original, original_end }
    }

    /// A record that has only this position.
    pub(super) fn starting_at(board: &Board) -> Self {
        let is_set_up = *board != Board::new(board.size(), board.rule());
        let tree = match is_set_up {
            true => GameTree::setting_up(board),
            false => GameTree::new(board.size(), board.rule()),
        };
        Self::new(tree, NodeId::ROOT)
    }

    /// The node of the present position.
    pub(super) fn cursor(&self) -> NodeId {
        self.moves.last().copied().unwrap_or(self.start)
    }

    /// The cursor, and the nodes below it that only add a remark.
    fn cursor_and_remarks(&self) -> impl Iterator<Item = NodeId> {
        let tree = &self.tree;
        let is_remark = |&node: &NodeId| {
            tree.ply(node).is_none() && !tree.sets_up(node) && tree.stated_turn(node).is_none()
        };
        let next = move |&node: &NodeId| tree.first_child(node).filter(is_remark);
        std::iter::successors(Some(self.cursor()), next)
    }

    /// The node that a new move is added to.
    fn tip(&self) -> NodeId {
        self.cursor_and_remarks().last().unwrap_or(self.start)
    }

    pub(super) fn is_at_main_end(&self) -> bool {
        self.tip() == self.tree.end()
    }

    /// Follows the tree if it has the move, and else adds it.
    pub(super) fn play(&mut self, ply: Ply, time: Duration) {
        let known = (self.cursor_and_remarks())
            .flat_map(|parent| self.tree.children(parent))
            .find(|&child| self.tree.ply(child) == Some(ply));
        let node = known.unwrap_or_else(|| {
            let node = self.tree.add_child(self.tip(), Some(ply));
            self.tree.set_time(node, time);
            self.first_added.get_or_insert(self.moves.len());
            node
        });
        self.moves.push(node);
    }

    /// Goes back until only so many moves have been played.
    pub(super) fn take_back_to(&mut self, count: usize) {
        if let Some(first) = self.first_added
            && let Some(&node) = self.moves.get(first.max(count))
        {
            self.tree.remove(node);
            self.first_added = (first < count).then_some(first);
        }
        self.moves.truncate(count);
    }

    /// Writes what the players have done into the game information, if their line is the main
    /// one. Otherwise the tree says what it said at first. `is_exit` is an end off the board.
    pub(super) fn describe(&mut self, mut played: Vec<(&str, String)>, is_exit: bool) {
        if !self.original.is_decided {
            self.tree.promote(self.cursor());
        }
        let is_main = self.is_at_main_end();
        let is_overruled = self.tree.end() != self.original_end || (is_main && is_exit);
        if !is_main {
            played.clear();
        }
        if is_overruled {
            played.push(("RE", String::new()));
        } else if self.original.is_decided {
            played.retain(|(name, _)| *name != "RE");
        }
        for (name, original) in PLAYED_INFO.into_iter().zip(&self.original.info) {
            let text = played.iter().find(|entry| entry.0 == name).map_or(original, |it| &it.1);
            if self.tree.info(name).unwrap_or_default() != text {
                self.tree.set_info(name, text);
            }
        }
        self.remark_on_original_result(is_overruled);
    }

    /// A result that play has overruled is kept as a comment where it came about.
    fn remark_on_original_result(&mut self, is_overruled: bool) {
        if self.original.result().is_empty() {
            return;
        }
        let remark = format!("The game ended here: {}", self.original.result());
        let comment = self.tree.comment(self.original_end);
        let comment = match (comment.strip_suffix(&remark), is_overruled) {
            (None, true) => format!("{comment}\n{remark}").trim_start().to_owned(),
            (Some(rest), false) => rest.strip_suffix('\n').unwrap_or(rest).to_owned(),
            _ => return,
        };
        self.tree.set_comment(self.original_end, &comment);
    }

    /// A copy with no other line and no other game. It has yet to be described.
    pub(super) fn line_alone(&self) -> Self {
        let (path, tree) = (self.tree.path(self.tip()), self.tree.line_to(self.tip()));
        let copies: Vec<_> = tree.main_line().collect();
        let copy = |node: NodeId| path.iter().position(|&on| on == node).map(|at| copies[at]);
        let mut original = self.original.clone();
        if copy(self.original_end).is_none() {
            original.forget_result();
        }
        Self {
            neighbours: Default::default(),
            start: copy(self.start).unwrap_or(NodeId::ROOT),
            moves: self.moves.iter().copied().filter_map(copy).collect(),
            first_added: self.first_added,
            original,
            original_end: copy(self.original_end).unwrap_or(NodeId::ROOT),
            tree,
        }
    }

    /// The games of the file, with this one in its place.
    pub(super) fn file_games(&self) -> impl Iterator<Item = &GameTree> {
        let [before, after] = &self.neighbours;
        before.iter().chain([&self.tree]).chain(after)
    }
}
