//! The trees of a study, the way through them, and the history of their changes.

use std::iter::successors;
use std::sync::Arc;

use crate::game::tree::{ANALYSIS, GameTree, NodeId, Patch};
use crate::game::{Board, Rows};
use crate::record::Format;
use crate::session::analysis::{Course, Position};
use crate::session::refusal::Refusal;

/// One thing that the player did, and the node that was shown on its other side.
pub(super) struct Change {
    game: usize,
    patches: Vec<Patch>,
    shown: NodeId,
    /// The node whose comment it wrote. Further typing there joins it.
    pub(super) commented: Option<NodeId>,
}

impl Change {
    pub(super) fn is_comment_on(&self, game: usize, node: NodeId) -> bool {
        (self.game, self.commented) == (game, Some(node))
    }
}

pub(crate) struct Study {
    /// Shared, so that a front end can store them while the study goes on.
    pub(crate) trees: Arc<Vec<GameTree>>,
    pub(crate) game: usize,
    /// The line through the shown node. Stepping back and forth stays on it.
    pub(crate) course: Course,
    /// Counts the changes to the trees.
    pub(crate) revision: u64,
    /// Whether there are changes that no download has.
    pub(crate) is_unsaved: bool,
    pub(super) done: Vec<Change>,
    undone: Vec<Change>,
}

impl Study {
    pub(crate) fn new(trees: Arc<Vec<GameTree>>, game: usize, node: NodeId) -> Self {
        let course = course_through(&trees[game], node);
        let (done, undone) = Default::default();
        Self { trees, game, course, revision: 0, is_unsaved: false, done, undone }
    }

    /// Where a reader starts: at the end of a game, but at the start of a problem or a library.
    pub(crate) fn first_node(tree: &GameTree) -> NodeId {
        let is_library = tree.is_branched() && tree.info("RE").or(tree.info("PB")).is_none();
        if tree.is_problem() || is_library { tree.start() } else { tree.end() }
    }

    pub(crate) fn tree(&self) -> &GameTree {
        &self.trees[self.game]
    }

    pub(crate) fn shown(&self) -> &Position {
        self.course.shown()
    }

    pub(crate) fn node(&self) -> NodeId {
        self.shown().node
    }

    pub(crate) fn board(&self) -> &Board {
        &self.shown().board
    }

    /// The board, unless its game is over.
    pub(crate) fn open_board(&self) -> Result<&Board, Refusal> {
        self.shown().outcome.is_none().then(|| self.board()).ok_or(Refusal::GameOver)
    }

    pub(crate) fn find(&self, index: usize) -> Result<NodeId, Refusal> {
        self.tree().node_at_index(index).ok_or(Refusal::NoSuchNode)
    }

    // Moving about.

    pub(crate) fn visit(&mut self, node: NodeId) {
        match self.course.positions.iter().position(|position| position.node == node) {
            Some(at) => self.course.at = at,
            None => self.course = course_through(self.tree(), node),
        }
    }

    /// Goes along the line, at most to its ends.
    pub(crate) fn step(&mut self, by: isize) {
        let last = self.course.positions.len() - 1;
        self.course.at = self.course.at.saturating_add_signed(by).min(last);
    }

    /// Goes to a neighbouring variation, at the nearest branch that has one.
    pub(crate) fn switch(&mut self, by: isize) {
        let tree = self.tree();
        let neighbour = |(before, at): (&Position, &Position)| {
            let rank = tree.children(before.node).position(|child| child == at.node)?;
            tree.children(before.node).nth(rank.checked_add_signed(by)?)
        };
        if let Some(node) = self.course.steps().take(self.course.at).filter_map(neighbour).last() {
            self.visit(node);
        }
    }

    /// Goes to the last place of the line that has no more stones than this.
    pub(crate) fn go_to_stones(&mut self, stones: usize) {
        let fits = |position: &&Position| position.board.stones().len() <= stones;
        self.course.at = self.course.positions.iter().take_while(fits).count().saturating_sub(1);
    }

    pub(crate) fn select(&mut self, game: usize) -> Result<(), Refusal> {
        let tree = self.trees.get(game).ok_or(Refusal::NoSuchGame(self.trees.len()))?;
        (self.game, self.course) = (game, course_through(tree, Self::first_node(tree)));
        Ok(())
    }

    // Changing.

    /// Lets `edit` change the tree, which first notes in patches how to bring back what it
    /// touches. It gives the node to show.
    pub(super) fn change(&mut self, edit: impl FnOnce(&mut GameTree, &mut Vec<Patch>) -> NodeId) {
        let (game, shown, mut patches) = (self.game, self.node(), Vec::new());
        let node = edit(&mut Arc::make_mut(&mut self.trees)[game], &mut patches);
        self.done.push(Change { game, patches, shown, commented: None });
        self.undone.clear();
        self.changed(game, node);
    }

    fn changed(&mut self, game: usize, node: NodeId) {
        let end = self.line_end();
        let stays = game == self.game && self.tree().node_at_index(end.index()).is_some();
        (self.game, self.revision, self.is_unsaved) = (game, self.revision + 1, true);
        let is_on_line = stays && self.course.positions.iter().any(|at| at.node == node);
        self.course = course_through(self.tree(), if is_on_line { end } else { node });
        self.visit(node);
    }

    pub(crate) fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    pub(crate) fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub(super) fn undo(&mut self) -> Result<(), Refusal> {
        let change = self.done.pop().ok_or(Refusal::NothingToUndo)?;
        let inverse = self.revert(change);
        self.undone.push(inverse);
        Ok(())
    }

    pub(super) fn redo(&mut self) -> Result<(), Refusal> {
        let change = self.undone.pop().ok_or(Refusal::NothingToRedo)?;
        let inverse = self.revert(change);
        self.done.push(inverse);
        Ok(())
    }

    fn revert(&mut self, Change { game, mut patches, shown, .. }: Change) -> Change {
        let before = if game == self.game { self.node() } else { shown };
        let tree = &mut Arc::make_mut(&mut self.trees)[game];
        patches.reverse();
        patches.iter_mut().for_each(|patch| patch.apply(tree));
        self.changed(game, shown);
        Change { game, patches, shown: before, commented: None }
    }

    // Records.

    fn line_end(&self) -> NodeId {
        self.course.positions.last().map_or(NodeId::ROOT, |last| last.node)
    }

    /// The line alone. Only the main line has the game's result.
    pub(crate) fn line_alone(&self) -> GameTree {
        let mut line = self.tree().line_to(self.line_end());
        if self.line_end() != self.tree().end() {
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
            Format::Psq => Arc::new(vec![self.line_alone()]),
            _ => Arc::clone(&self.trees),
        };
        if let Some(text) = analysis.filter(|_| format == Format::Sgf) {
            Arc::make_mut(&mut trees)[0].add(NodeId::ROOT, ANALYSIS, &text);
        }
        let bytes = format.write(&trees, rows)?;
        let lost = format.left_out(&trees);
        Ok((bytes, lost))
    }
}

/// The way to a node, and on through the first children.
fn course_through(tree: &GameTree, node: NodeId) -> Course {
    let end = successors(Some(node), |&node| tree.first_child(node)).last().unwrap_or(node);
    Course::of_tree(tree, end, node)
}
