//! Writing a part of the book in another format.

use std::collections::HashSet;
use std::path::Path;

use anyhow::Result;

use super::rapfi::Writer;
use super::value_label;
use crate::book::entry::Entry;
use crate::book::position::{Position, is_game};
use crate::book::store::Book;
use crate::book::store::rows::board_of;
use crate::game::tree::{GameTree, NodeId, Ply};
use crate::game::{Board, Point, Rows};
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
        let known = [("sgf", Self::Sgf), ("lib", Self::Lib), ("db", Self::Db)];
        known
            .into_iter()
            .find(|(other, _)| name.eq_ignore_ascii_case(other))
            .map(|(_, format)| format)
    }
}

pub(crate) struct Exported {
    pub(crate) bytes: Vec<u8>,
    pub(crate) positions: u64,
    /// Sentences on what the file lacks.
    pub(crate) notes: Vec<String>,
}

impl Book {
    /// The line to `root`, and all that follows it.
    pub(crate) fn export(&self, root: &Board, format: ExportFormat) -> Result<Exported> {
        self.read(|| match format {
            ExportFormat::Sgf => self.export_tree(root, Format::Sgf),
            ExportFormat::Lib => self.export_tree(root, Format::Lib),
            ExportFormat::Db => {
                let (mut writer, mut board) =
                    (Writer::default(), Board::new(root.size(), root.rule()));
                for &point in line_to(root) {
                    writer.add(&board, &self.entry(&Position::of(&board))?.unwrap_or_default());
                    board.play(point)?;
                }
                let position = Position::of(root);
                let entry = self.entry(&position)?.unwrap_or_default();
                self.add_records(&mut writer, root, &position, &entry, &mut HashSet::new())?;
                Ok(finish(writer))
            }
        })
    }

    /// Every position, of any rule and size, as Rapfi's database.
    pub(crate) fn export_all(&self) -> Result<Exported> {
        let mut writer = Writer::default();
        self.read(|| {
            self.scan(|key, entry| {
                let board = board_of(&key)?;
                writer.add(&board, &entry);
                let Some(best) = entry.best else { return Ok(()) };
                match Position::of(&board).after(Some(best)) {
                    Some(next) if self.row(&next.key)?.is_none() => {
                        writer.add(&after(&board, Some(best)), &after_best(&entry));
                    }
                    _ => {}
                }
                Ok(())
            })
        })?;
        Ok(finish(writer))
    }

    fn add_records(
        &self,
        writer: &mut Writer,
        board: &Board,
        position: &Position,
        entry: &Entry,
        seen: &mut HashSet<u128>,
    ) -> Result<()> {
        if seen.insert(position.key.digest()) {
            writer.add(board, entry);
            for (played, next, entry) in self.children(position, entry)? {
                self.add_records(writer, &after(board, played), &next, &entry, seen)?;
            }
        }
        Ok(())
    }

    fn export_tree(&self, root: &Board, format: Format) -> Result<Exported> {
        let mut notes = Vec::new();
        let mut draft = self.draft(root, true)?;
        if draft.is_too_large {
            notes.push(
                "A position that several move orders reach has its moves only after the first."
                    .to_owned(),
            );
            draft = self.draft(root, false)?;
        }
        let bytes = format.write(&[draft.tree], Rows::Top)?;
        Ok(Exported { bytes, positions: draft.seen.len() as u64, notes })
    }

    fn draft(&self, root: &Board, repeats: bool) -> Result<TreeWriter<'_>> {
        let mut board =
            if is_game(root) { Board::new(root.size(), root.rule()) } else { root.clone() };
        let tree = if is_game(root) {
            GameTree::new(root.size(), root.rule())
        } else {
            GameTree::setting_up(root)
        };
        let mut draft =
            TreeWriter { book: self, tree, seen: HashSet::new(), repeats, is_too_large: false };
        let mut node = NodeId::ROOT;
        for &point in line_to(root) {
            let position = Position::of(&board);
            draft.seen.insert(position.key.digest());
            draft.annotate(node, &self.entry(&position)?.unwrap_or_default());
            node = draft
                .tree
                .add_child(node, Some(Ply { side: board.side_to_move(), point: Some(point) }));
            board.play(point)?;
        }
        let position = Position::of(root);
        draft.fill(node, &position, &self.entry(&position)?.unwrap_or_default(), false)?;
        Ok(draft)
    }

    /// The moves of a position, no two the same by symmetry, with what they lead to.
    fn children(
        &self,
        position: &Position,
        entry: &Entry,
    ) -> Result<Vec<(Option<Point>, Position, Entry)>> {
        let mut children: Vec<(_, Position, _)> = Vec::new();
        for played in entry.moves.iter().copied().chain(entry.best.map(Some)) {
            let Some(next) = position.after(played) else { continue };
            if children.iter().all(|(_, other, _)| other.key != next.key) {
                let implied =
                    || (played.is_some() && played == entry.best).then(|| after_best(entry));
                children
                    .extend(self.entry(&next)?.or_else(implied).map(|entry| (played, next, entry)));
            }
        }
        Ok(children)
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
    fn fill(
        &mut self,
        node: NodeId,
        position: &Position,
        entry: &Entry,
        is_return: bool,
    ) -> Result<()> {
        let is_new = self.seen.insert(position.key.digest());
        self.annotate(node, entry);
        self.is_too_large |= self.repeats && node.index() > MAX_REPEATING_NODES;
        if self.is_too_large || is_return || !(is_new || self.repeats) {
            return Ok(());
        }
        let has_passed = self.tree.ply(node).is_some_and(|ply| ply.point.is_none());
        for (point, next, next_entry) in self.book.children(position, entry)? {
            let unlabelled = point.filter(|point| !entry.labels.contains_key(point));
            if let Some((point, label)) = unlabelled.zip(value_label::write(&next_entry)) {
                self.tree.add_label(node, point, &label);
            }
            let child =
                self.tree.add_child(node, Some(Ply { side: position.side_to_move(), point }));
            self.fill(child, &next, &next_entry, has_passed && point.is_none())?;
        }
        Ok(())
    }

    fn annotate(&mut self, node: NodeId, entry: &Entry) {
        self.tree.set_comment(node, &entry.comment);
        entry.labels.iter().for_each(|(&point, label)| self.tree.add_label(node, point, label));
    }
}

fn line_to(root: &Board) -> &[Point] {
    if is_game(root) { root.stones() } else { &[] }
}

fn after(board: &Board, played: Option<Point>) -> Board {
    let mut next = board.clone();
    played.inspect(|&point| next.play(point).expect("the point is empty"));
    next.set_side_to_move(board.side_to_move().opponent());
    next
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
