//! The trees of a study, the history of their edits, and the journal by which those are stored.
//!
//! A library may have millions of nodes, so it is stored whole only now and then. In between, each
//! edit adds one line of JSON to a journal, which is replayed when the study is read back.

use std::sync::Arc;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use crate::game::tree::{GameTree, NodeId, Patch, Ply};
use crate::game::{Point, Rows, Rule, Stone};
use crate::record::{Format, stored_sgf};
use crate::session::refusal::Refusal;

/// Up to about this size, a study is stored whole after each edit.
const SMALL_BYTES: usize = 64 << 10;
/// About what a move takes in SGF.
const NODE_BYTES: usize = 8;
/// The journal may grow to this size, or to the size of the trees if that is more.
const LEAST_JOURNAL_BYTES: usize = 4 << 20;

/// Each property's name, with all its new values.
pub(super) type PropertyValues = Vec<(String, Vec<String>)>;

/// An edit at one node. It has been checked already. Journals hold these, so none may change.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Operation {
    Play(Vec<(Stone, Option<Point>)>),
    /// Adds a child that has no move.
    Add(PropertyValues),
    /// The same, for a set-up that corrects the node's own, and so becomes its main line.
    Correct(PropertyValues),
    Set(PropertyValues),
    Comment(String),
    Name(Stone, String),
    Promote,
    Remove,
    Rule(Rule),
    /// By the number of a symmetry.
    Transform(usize),
    Shift(i32, i32),
    Undo,
    Redo,
}

/// An edit that can be taken back or made again.
struct Change {
    game: usize,
    patches: Vec<Patch>,
    /// The node that was shown before it.
    shown: NodeId,
    /// The node whose comment it wrote. Further typing there joins it.
    commented: Option<NodeId>,
    /// The [`Document::generation`] that it was made in.
    generation: u64,
}

/// The games of a room, for storage. A large study leaves the writing to the thread that stores it.
pub(crate) enum Games {
    Sgf(Vec<u8>),
    Trees(Arc<Vec<GameTree>>),
}

impl Games {
    pub(crate) fn into_sgf(self) -> Vec<u8> {
        match self {
            Self::Sgf(bytes) => bytes,
            Self::Trees(trees) => {
                Format::Sgf.write(&trees, Rows::default()).expect("SGF holds any tree")
            }
        }
    }
}

pub(crate) struct Document {
    /// An edit copies the trees only while a copy of the study or a store still reads them.
    trees: Arc<Vec<GameTree>>,
    done: Vec<Change>,
    undone: Vec<Change>,
    /// Counts the times that the trees were stored whole. A journal knows only its own changes.
    generation: u64,
    /// The work of replaying the stored journal, as bytes.
    journal_cost: usize,
    unstored_lines: String,
    is_due_whole: bool,
    /// The SGF of the trees as they were opened, until it is stored.
    first_sgf: Option<Vec<u8>>,
}

impl Document {
    /// Trees that have yet to be stored.
    pub(crate) fn new(trees: Arc<Vec<GameTree>>) -> Self {
        let (done, undone, unstored_lines, first_sgf) = Default::default();
        let (generation, journal_cost, is_due_whole) = (0, 0, true);
        Self {
            trees,
            done,
            undone,
            generation,
            journal_cost,
            unstored_lines,
            is_due_whole,
            first_sgf,
        }
    }

    /// Writes the SGF at once, so that the first edit need not copy trees that are being stored.
    pub(crate) fn opened(trees: Vec<GameTree>) -> Self {
        let trees = Arc::new(trees);
        Self { first_sgf: Some(Games::Trees(Arc::clone(&trees)).into_sgf()), ..Self::new(trees) }
    }

    pub(crate) fn from_stored(sgf: &[u8], journal: &str) -> Result<Self> {
        let mut document = Self { is_due_whole: false, ..Self::new(Arc::new(stored_sgf(sgf)?)) };
        for (number, line) in (1..).zip(journal.lines()) {
            document.replay(line).with_context(|| format!("edit {number} cannot be made again"))?;
        }
        document.unstored_lines.clear();
        Ok(document)
    }

    fn replay(&mut self, line: &str) -> Result<()> {
        let (game, ranks, operation): (usize, Vec<usize>, _) = serde_json::from_str(line)?;
        let node = self.trees.get(game).and_then(|tree| tree.node_at_ranks(&ranks));
        let node = node.ok_or(Refusal::NoSuchNode)?;
        self.apply(game, node, operation, node)?;
        Ok(())
    }

    pub(crate) fn trees(&self) -> &Arc<Vec<GameTree>> {
        &self.trees
    }

    pub(crate) fn node_count(&self) -> usize {
        self.trees.iter().map(GameTree::node_count).sum()
    }

    pub(crate) fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    pub(crate) fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// Edits a node while `shown` is on the board. It gives the game and the node to show next.
    pub(super) fn apply(
        &mut self,
        game: usize,
        node: NodeId,
        operation: Operation,
        shown: NodeId,
    ) -> Result<(usize, NodeId), Refusal> {
        let entry = (game, self.trees[game].ranks(node), &operation);
        let line = serde_json::to_string(&entry).expect("an operation has no map") + "\n";
        let next = match operation {
            Operation::Undo => {
                let change = self.done.pop().ok_or(Refusal::NothingToUndo)?;
                let (inverse, next) = self.revert(change, game, shown);
                self.undone.push(inverse);
                next
            }
            Operation::Redo => {
                let change = self.undone.pop().ok_or(Refusal::NothingToRedo)?;
                let (inverse, next) = self.revert(change, game, shown);
                self.done.push(inverse);
                next
            }
            operation => (game, self.change(game, node, operation, shown)),
        };
        self.first_sgf = None;
        self.journal_cost += line.len();
        self.unstored_lines += &line;
        Ok(next)
    }

    fn change(&mut self, game: usize, node: NodeId, operation: Operation, shown: NodeId) -> NodeId {
        if matches!(operation, Operation::Transform(_) | Operation::Shift(..)) {
            self.journal_cost += self.trees[game].node_count();
        }
        let commented = matches!(operation, Operation::Comment(_)).then_some(node);
        let mut patches = Vec::new();
        let next = edit(&mut Arc::make_mut(&mut self.trees)[game], node, operation, &mut patches);
        let is_more_typing = commented.is_some()
            && self.done.last().is_some_and(|it| (it.game, it.commented) == (game, commented));
        if !is_more_typing {
            self.done.push(Change { game, patches, shown, commented, generation: self.generation });
        }
        self.undone.clear();
        next.unwrap_or(shown)
    }

    /// Gives the change that undoes this in turn, and the place to show.
    fn revert(&mut self, change: Change, game: usize, shown: NodeId) -> (Change, (usize, NodeId)) {
        let mut inverse = Change { commented: None, ..change };
        let next = (inverse.game, inverse.shown);
        if inverse.game == game {
            inverse.shown = shown;
        }
        let tree = &mut Arc::make_mut(&mut self.trees)[inverse.game];
        inverse.patches.reverse();
        for patch in &mut inverse.patches {
            patch.apply(tree);
        }
        self.is_due_whole |= inverse.generation != self.generation;
        (inverse, next)
    }

    pub(crate) fn store_whole(&mut self) {
        self.is_due_whole = true;
    }

    /// What is not yet stored: the whole games, which end the journal, or more lines for it.
    pub(crate) fn take_unstored(&mut self) -> (Option<Games>, String) {
        let lines = std::mem::take(&mut self.unstored_lines);
        if !self.is_due_whole && lines.is_empty() {
            return (None, lines);
        }
        let is_small = self.is_small();
        let is_long = self.journal_cost > LEAST_JOURNAL_BYTES
            && self.journal_cost > NODE_BYTES * self.node_count();
        if !(self.is_due_whole || is_small || is_long) {
            return (None, lines);
        }
        (self.generation, self.journal_cost, self.is_due_whole) = (self.generation + 1, 0, false);
        let trees = Games::Trees(Arc::clone(&self.trees));
        let games = match self.first_sgf.take() {
            Some(sgf) => Games::Sgf(sgf),
            None if is_small => Games::Sgf(trees.into_sgf()),
            None => trees,
        };
        (Some(games), String::new())
    }

    fn is_small(&self) -> bool {
        let mut bytes = 0;
        self.trees.iter().all(|tree| {
            tree.walk(NodeId::ROOT).all(|(node, _)| {
                bytes += NODE_BYTES + tree.properties(node).map(|it| it.1.len()).sum::<usize>();
                bytes <= SMALL_BYTES
            })
        })
    }
}

/// Edits a tree, and adds the patches that bring it back. It gives the node to show, if another.
fn edit(
    tree: &mut GameTree,
    node: NodeId,
    operation: Operation,
    patches: &mut Vec<Patch>,
) -> Option<NodeId> {
    let mut whole_tree = |mut patch: Patch| {
        patch.apply(tree);
        patches.push(patch);
    };
    match operation {
        Operation::Rule(rule) => whole_tree(Patch::rule(rule)),
        Operation::Transform(symmetry) => whole_tree(Patch::transform(symmetry)),
        Operation::Shift(dx, dy) => whole_tree(Patch::shift(dx, dy)),
        Operation::Play(moves) => {
            return moves.into_iter().try_fold(node, |parent, (side, point)| {
                patches.push(Patch::children(tree, parent));
                Some(tree.play(parent, Ply { side, point }))
            });
        }
        Operation::Add(properties) => {
            patches.push(Patch::children(tree, node));
            let child = tree.add_child(node, None);
            set_properties(tree, child, properties);
            return Some(child);
        }
        Operation::Correct(properties) => {
            let child = edit(tree, node, Operation::Add(properties), patches)?;
            edit(tree, child, Operation::Promote, patches);
            return Some(child);
        }
        Operation::Set(properties) => {
            patches.push(Patch::properties(tree, node));
            set_properties(tree, node, properties);
        }
        Operation::Comment(text) => {
            patches.push(Patch::properties(tree, node));
            tree.set_comment(node, &text);
        }
        Operation::Name(side, name) => {
            patches.extend(tree.main_line().map(|node| Patch::properties(tree, node)));
            tree.set_name(side, &name);
        }
        Operation::Promote => {
            patches.extend(tree.path(node).into_iter().map(|above| Patch::children(tree, above)));
            tree.promote(node);
        }
        Operation::Remove => {
            let parent = tree.parent(node)?;
            patches.push(Patch::children(tree, parent));
            tree.remove(node);
            return Some(parent);
        }
        Operation::Undo | Operation::Redo => unreachable!("they belong to the history"),
    }
    None
}

fn set_properties(tree: &mut GameTree, node: NodeId, properties: PropertyValues) {
    for (name, values) in properties {
        tree.unset(node, &name);
        for value in values {
            tree.add(node, &name, &value);
        }
    }
}
