//! Writing a part of the book in another format.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use anyhow::Result;

use super::rapfi::Writer;
use super::value_label;
use crate::book::entry::{Entry, Outcome, ProofKind};
use crate::book::games::GameFilter;
use crate::book::position::{Position, is_game};
use crate::book::proofs::proved::proved_winner;
use crate::book::store::Book;
use crate::book::store::rows::board_of;
use crate::game::tree::{GameTree, NodeId, Ply};
use crate::game::{Board, Point, Rows, Stone};
use crate::record::Format;

/// A tree repeats what follows a transposition, unless that takes it past so many moves.
const MAX_REPEATING_NODES: usize = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ExportFormat {
    Sgf,
    Lib,
    Db,
}

impl ExportFormat {
    /// The format that a file's name asks for.
    pub(crate) fn of_path(path: &Path) -> Option<Self> {
        Self::named(path.extension()?.to_str()?)
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        match name.to_ascii_lowercase().as_str() {
            "sgf" => Some(Self::Sgf),
            "lib" => Some(Self::Lib),
            "db" => Some(Self::Db),
            _ => None,
        }
    }
}

pub(crate) struct Exported {
    pub(crate) bytes: Vec<u8>,
    pub(crate) positions: u64,
    /// Sentences on what the file lacks.
    pub(crate) notes: Vec<String>,
}

/// A position on the way down the book.
struct Node {
    board: Board,
    position: Position,
    /// With the result of any proof that covers the position, in place of what was claimed.
    entry: Entry,
}

impl Book {
    /// The line to `root`, and all that follows it.
    pub(crate) fn export(&self, root: &Board, format: ExportFormat) -> Result<Exported> {
        self.read(|| match format {
            ExportFormat::Sgf => self.export_tree(root, Format::Sgf),
            ExportFormat::Lib => self.export_tree(root, Format::Lib),
            ExportFormat::Db => {
                let mut writer = Writer::default();
                for (node, _) in self.line_to(root)? {
                    self.add_record(&mut writer, &node)?;
                }
                self.add_records(&mut writer, &self.node(root.clone())?, &mut HashSet::new())?;
                Ok(finish(writer))
            }
        })
    }

    /// Every position, of any rule and size, as Rapfi's database.
    pub(crate) fn export_all(&self) -> Result<Exported> {
        let (mut writer, mut seen) = (Writer::default(), HashSet::new());
        self.read(|| {
            // From the proofs downwards first, since they overrule the claims below them.
            for key in self.proved_keys()? {
                self.add_records(&mut writer, &self.node(board_of(&key)?)?, &mut seen)?;
            }
            for start in self.game_starts()? {
                self.add_records(&mut writer, &self.node(start)?, &mut seen)?;
            }
            self.scan(|key, entry| {
                if seen.contains(&key.digest()) {
                    return Ok(());
                }
                let board = board_of(&key)?;
                let node = Node { position: Position::of(&board), board, entry };
                self.add_record(&mut writer, &node)?;
                if node.entry.best.is_some()
                    && let Some(next) = self.child(&node, node.entry.best)?
                    && self.row(&next.position.key)?.is_none()
                {
                    writer.add(&next.board, &next.entry);
                }
                Ok(())
            })
        })?;
        Ok(finish(writer))
    }

    fn add_record(&self, writer: &mut Writer, node: &Node) -> Result<()> {
        writer.add(&node.board, &Entry { labels: self.labels(node)?, ..node.entry.clone() });
        Ok(())
    }

    fn add_records(
        &self,
        writer: &mut Writer,
        node: &Node,
        seen: &mut HashSet<u128>,
    ) -> Result<()> {
        if seen.insert(node.position.key.digest()) {
            self.add_record(writer, node)?;
            for (_, child) in self.children(node)? {
                self.add_records(writer, &child, seen)?;
            }
        }
        Ok(())
    }

    fn export_tree(&self, root: &Board, format: Format) -> Result<Exported> {
        let mut notes = Vec::new();
        let mut writer = self.write_tree(root, true)?;
        if writer.is_too_large {
            let note =
                "A position that several move orders reach has its moves only after the first.";
            notes.push(note.to_owned());
            writer = self.write_tree(root, false)?;
        }
        let bytes = format.write(&[writer.tree], Rows::Top)?;
        Ok(Exported { bytes, positions: writer.seen.len() as u64, notes })
    }

    fn write_tree(&self, root: &Board, repeats: bool) -> Result<TreeWriter<'_>> {
        let tree = if is_game(root) {
            GameTree::new(root.size(), root.rule())
        } else {
            GameTree::setting_up(root)
        };
        let mut writer =
            TreeWriter { book: self, tree, seen: HashSet::new(), repeats, is_too_large: false };
        let mut id = NodeId::ROOT;
        for (node, point) in self.line_to(root)? {
            writer.annotate(id, &node)?;
            id = writer.add_move(id, &node, Some(point));
        }
        writer.fill(id, &self.node(root.clone())?, false)?;
        Ok(writer)
    }

    /// The positions of the game before `root`, each with its move. A set-up position has none.
    fn line_to(&self, root: &Board) -> Result<Vec<(Node, Point)>> {
        let (mut line, mut board) = (Vec::new(), Board::new(root.size(), root.rule()));
        for &point in if is_game(root) { root.stones() } else { &[] } {
            line.push((self.node(board.clone())?, point));
            board.play(point)?;
        }
        Ok(line)
    }

    fn node(&self, board: Board) -> Result<Node> {
        let position = Position::of(&board);
        let winner = self.proved_play(&board)?.map(|(winner, _)| winner);
        let entry = self.entry_with_games(&position, &GameFilter::default())?.unwrap_or_default();
        let entry = with_proof(entry, &board, winner);
        Ok(Node { board, position, entry })
    }

    /// The position after a move or a pass, if the book knows anything of it.
    fn child(&self, parent: &Node, played: Option<Point>) -> Result<Option<Node>> {
        let Some(position) = parent.position.after(played) else { return Ok(None) };
        let (mover, mut board) = (parent.board.side_to_move(), parent.board.clone());
        match played {
            Some(point) => board.play(point)?,
            None => board.set_side_to_move(mover.opponent()),
        }
        let is_best = played.is_some() && played == parent.entry.best;
        let mut entry = self.entry_with_games(&position, &GameFilter::default())?;
        if is_best && self.row(&position.key)?.is_none() {
            let moves = entry.map(|entry| entry.moves).unwrap_or_default();
            entry = Some(Entry { moves, ..after_best(&parent.entry) });
        }
        let winner = match proved_winner(&parent.entry, mover) {
            Some(winner) if played.is_some() && (is_best || winner != mover) => Some(winner),
            Some(_) => self.proved_play(&board)?.map(|(winner, _)| winner),
            None => None,
        };
        if entry.is_none() && winner.is_none() {
            return Ok(None);
        }
        Ok(Some(Node {
            entry: with_proof(entry.unwrap_or_default(), &board, winner),
            board,
            position,
        }))
    }

    /// The moves of a position, no two the same by symmetry, with what they lead to.
    fn children(&self, node: &Node) -> Result<Vec<(Option<Point>, Node)>> {
        let mut children: Vec<(_, Node)> = Vec::new();
        for played in node.entry.moves.iter().copied().chain(node.entry.best.map(Some)) {
            if let Some(child) = self.child(node, played)?
                && children.iter().all(|(_, other)| other.position.key != child.position.key)
            {
                children.push((played, child));
            }
        }
        Ok(children)
    }

    /// The labels of a position. One that states a value is corrected if the result is another.
    fn labels(&self, node: &Node) -> Result<BTreeMap<Point, String>> {
        let mut labels = node.entry.labels.clone();
        for (&point, label) in &node.entry.labels {
            let Some(spelled) = value_label::read(label) else { continue };
            let Some(Node { entry: known, .. }) = self.child(node, Some(point))? else { continue };
            let is_claim = value_label::claim(&node.entry.labels, point).is_some();
            // A claim is wrong, or a true one has come to stand among letters and looks like one.
            if known.result.is_some() && is_claim != (spelled.result == known.result) {
                labels.extend(value_label::write(&known, &labels).map(|label| (point, label)));
            }
        }
        Ok(labels)
    }
}

struct TreeWriter<'a> {
    book: &'a Book,
    tree: GameTree,
    seen: HashSet<u128>,
    /// Whether a position gets its moves each time that it is reached.
    repeats: bool,
    is_too_large: bool,
}

impl TreeWriter<'_> {
    /// `is_return` tells that two passes have led back to an earlier position of the line.
    fn fill(&mut self, id: NodeId, node: &Node, is_return: bool) -> Result<()> {
        let is_new = self.annotate(id, node)?;
        self.is_too_large |= self.repeats && id.index() > MAX_REPEATING_NODES;
        if self.is_too_large || is_return || !(is_new || self.repeats) {
            return Ok(());
        }
        let has_passed = self.tree.ply(id).is_some_and(|ply| ply.point.is_none());
        for (played, child) in self.book.children(node)? {
            if let Some(point) = played
                && !node.entry.labels.contains_key(&point)
                && let Some(label) = value_label::write(&child.entry, &node.entry.labels)
            {
                self.tree.add_label(id, point, &label);
            }
            let next = self.add_move(id, node, played);
            self.fill(next, &child, has_passed && played.is_none())?;
        }
        Ok(())
    }

    fn add_move(&mut self, id: NodeId, node: &Node, point: Option<Point>) -> NodeId {
        self.tree.add_child(id, Some(Ply { side: node.board.side_to_move(), point }))
    }

    /// Writes the texts of a position, and says whether it comes for the first time.
    fn annotate(&mut self, id: NodeId, node: &Node) -> Result<bool> {
        self.tree.set_comment(id, &node.entry.comment);
        for (point, label) in self.book.labels(node)? {
            self.tree.add_label(id, point, &label);
        }
        Ok(self.seen.insert(node.position.key.digest()))
    }
}

/// An entry with the result that a proof gives its position.
fn with_proof(mut entry: Entry, board: &Board, winner: Option<Stone>) -> Entry {
    if winner.is_some() && !entry.is_proved() {
        // A move from a search need not be the one that the proof wins by.
        if let Some(best) = entry.best.take() {
            entry.link(Some(best));
        }
        entry.result = Some(Outcome::of(board.side_to_move(), winner));
        entry.proof = Some(ProofKind::Step);
    }
    entry
}

/// What an entry implies of the position after its best move.
fn after_best(entry: &Entry) -> Entry {
    let value = entry.effective_value().map(|value| value.after_move());
    Entry { value, result: entry.result.map(|result| -result), ..Entry::default() }
}

fn finish(writer: Writer) -> Exported {
    let (bytes, positions, notes) = writer.finish();
    Exported { bytes, positions, notes }
}
