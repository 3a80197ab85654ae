//! The trees of a study, and the way through them.

use std::iter::successors;
use std::sync::Arc;

use super::document::{Document, Operation};
use crate::game::tree::{ANALYSIS, GameTree, NodeId};
use crate::game::{Board, Rows};
use crate::record::Format;
use crate::session::analysis::{Branch, Position};
use crate::session::refusal::Refusal;
use crate::session::repertoire::Schedule;
use crate::util::text::one_line;

const MAX_NAME_CHARS: usize = 100;

pub(crate) struct Study {
    pub(crate) document: Document,
    pub(crate) game: usize,
    /// The line through the shown node. Stepping back and forth stays on it.
    pub(crate) branch: Branch,
    /// Whether there are changes that no download has.
    pub(crate) is_unsaved: bool,
    /// As its file or its owner has named it, or else empty.
    pub(crate) name: String,
    /// Whether it is a copy of another study, and has not been named since.
    pub(crate) is_copy: bool,
    /// When its positions are asked again, as a repertoire.
    pub(crate) schedule: Schedule,
}

impl Study {
    pub(crate) fn new(document: Document, game: usize, node: NodeId) -> Self {
        let branch = branch_through(&document.trees()[game], node);
        let (name, schedule) = Default::default();
        Self { document, game, branch, is_unsaved: false, name, is_copy: false, schedule }
    }

    pub(crate) fn rename(&mut self, name: &str) {
        (self.name, self.is_copy) = (one_line(name).chars().take(MAX_NAME_CHARS).collect(), false);
    }

    pub(crate) fn trees(&self) -> &Arc<Vec<GameTree>> {
        self.document.trees()
    }

    pub(crate) fn tree(&self) -> &GameTree {
        &self.trees()[self.game]
    }

    pub(crate) fn shown(&self) -> &Position {
        self.branch.shown()
    }

    pub(crate) fn node(&self) -> NodeId {
        self.shown().node
    }

    pub(crate) fn board(&self) -> &Board {
        &self.shown().board
    }

    /// The board, unless its game is over.
    pub(crate) fn open_board(&self) -> Result<&Board, Refusal> {
        if self.shown().outcome.is_none() { Ok(self.board()) } else { Err(Refusal::GameOver) }
    }

    pub(crate) fn find(&self, index: usize) -> Result<NodeId, Refusal> {
        self.tree().node_at_index(index).ok_or(Refusal::NoSuchNode)
    }

    // Moving about.

    pub(crate) fn visit(&mut self, node: NodeId) {
        match self.branch.positions.iter().position(|position| position.node == node) {
            Some(at) => self.branch.at = at,
            None => self.branch = branch_through(self.tree(), node),
        }
    }

    /// Goes along the line, at most to its ends.
    pub(crate) fn step(&mut self, by: isize) {
        let last = self.branch.positions.len() - 1;
        self.branch.at = self.branch.at.saturating_add_signed(by).min(last);
    }

    /// Goes to a neighbouring variation, at the nearest branch that has one.
    pub(crate) fn switch(&mut self, by: isize) {
        let tree = self.tree();
        let neighbour = |(before, at): (&Position, &Position)| {
            let rank = tree.children(before.node).position(|child| child == at.node)?;
            tree.children(before.node).nth(rank.checked_add_signed(by)?)
        };
        if let Some(node) = self.branch.steps().take(self.branch.at).filter_map(neighbour).last() {
            self.visit(node);
        }
    }

    /// Goes to the last place of the line that has no more stones than this.
    pub(crate) fn go_to_stones(&mut self, stones: usize) {
        let fits = |position: &&Position| position.board.stones().len() <= stones;
        self.branch.at = self.branch.positions.iter().take_while(fits).count().saturating_sub(1);
    }

    pub(crate) fn select(&mut self, game: usize) -> Result<(), Refusal> {
        let tree = self.trees().get(game).ok_or(Refusal::NoSuchGame(self.trees().len()))?;
        (self.game, self.branch) = (game, branch_through(tree, tree.browsing_node()));
        Ok(())
    }

    /// Edits a node. The shown line stays, if it still has the node that is to be shown.
    pub(super) fn apply(&mut self, at: NodeId, operation: Operation) -> Result<(), Refusal> {
        let (game, node) = self.document.apply(self.game, at, operation, self.node())?;
        let end = self.line_end();
        let stays = game == self.game
            && self.tree().node_at_index(end.index()).is_some()
            && self.branch.positions.iter().any(|position| position.node == node);
        (self.game, self.is_unsaved) = (game, true);
        self.branch = branch_through(self.tree(), if stays { end } else { node });
        self.visit(node);
        Ok(())
    }

    // Records.

    fn line_end(&self) -> NodeId {
        self.branch.positions.last().map_or(NodeId::ROOT, |last| last.node)
    }

    /// The line alone, up to a node. Only the whole main line has the game's result.
    pub(crate) fn line_alone(&self, end: NodeId) -> GameTree {
        let mut line = self.tree().line_to(end);
        if end != self.tree().end() {
            line.set_result(None);
        }
        line
    }

    /// A record, and a sentence on what it lacks. SGF has all, with `analysis` at its root; psq
    /// has the line, and SVG the position.
    pub(crate) fn save(
        &self,
        format: Format,
        rows: Rows,
        analysis: Option<String>,
    ) -> anyhow::Result<(Vec<u8>, Option<String>)> {
        let mut trees = match format {
            Format::Svg => Arc::new(vec![self.tree().line_to(self.node())]),
            Format::Psq => Arc::new(vec![self.line_alone(self.line_end())]),
            _ => Arc::clone(self.trees()),
        };
        if let (Some(text), Format::Sgf) = (analysis, format) {
            Arc::make_mut(&mut trees)[0].add(NodeId::ROOT, ANALYSIS, &text);
        }
        let bytes = format.write(&trees, rows)?;
        let lost = format.left_out(&trees);
        Ok((bytes, lost))
    }
}

/// The way to a node, and on through the first children.
fn branch_through(tree: &GameTree, node: NodeId) -> Branch {
    let end = successors(Some(node), |&node| tree.first_child(node)).last().unwrap_or(node);
    Branch::of_tree(tree, end, node)
}
