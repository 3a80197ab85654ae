//! Removing positions at a person's wish. Proved ones stay, since others rest on them.

use std::collections::HashSet;

use anyhow::Result;

use super::entry::Entry;
use super::key::Key;
use super::position::{Position, parents};
use super::store::Book;
use crate::game::Board;

/// Which moves of a position go, each with all that only it leads to.
pub(crate) struct Deletion<'a> {
    /// Judges a move by the entry after it.
    pub(crate) selects: &'a dyn Fn(&Entry) -> bool,
    /// Whether the moves that stay are searched too.
    pub(crate) is_recursive: bool,
}

impl Book {
    /// Removes one position, and says whether it is gone.
    pub(crate) fn delete(&self, board: &Board) -> Result<bool> {
        let key = Position::of(board).key;
        self.write(|| {
            let is_proved = self.row(&key)?.is_some_and(|entry| entry.is_proved());
            if is_proved { Ok(false) } else { self.remove(board, &key).map(|()| true) }
        })
    }

    /// Also clears the position's labels, as Rapfi does. Returns how many positions are gone.
    pub(crate) fn delete_moves(&self, board: &Board, deletion: &Deletion) -> Result<u64> {
        let position = Position::of(board);
        self.write(|| {
            if self.row(&position.key)?.is_some() {
                self.edit(&position, |entry| entry.labels.clear())?;
            }
            self.prune(board, deletion, &mut HashSet::new())
        })
    }

    fn prune(&self, board: &Board, deletion: &Deletion, seen: &mut HashSet<Key>) -> Result<u64> {
        let mut count = 0;
        for (next, key) in successors(board) {
            match self.row(&key)? {
                Some(entry) if (deletion.selects)(&entry) => {
                    count += self.remove_subtree(&next, &key)?
                }
                Some(_) if deletion.is_recursive && seen.insert(key) => {
                    count += self.prune(&next, deletion, seen)?
                }
                _ => {}
            }
        }
        Ok(count)
    }

    fn remove_subtree(&self, board: &Board, key: &Key) -> Result<u64> {
        if self.row(key)?.is_none_or(|entry| entry.is_proved()) {
            return Ok(0);
        }
        self.remove(board, key)?;
        let mut count = 1;
        for (next, key) in successors(board) {
            if self.row(&key)?.is_some() && !self.has_parent(&next)? {
                count += self.remove_subtree(&next, &key)?;
            }
        }
        Ok(count)
    }

    /// Removes a position, and the moves that lead to it.
    fn remove(&self, board: &Board, key: &Key) -> Result<()> {
        for parent in parents(board).map(|parent| Position::of(&parent)) {
            let stays = |point| parent.after(point).is_some_and(|next| next.key != *key);
            if self.row(&parent.key)?.is_some_and(|entry| !entry.is_proved()) {
                self.edit(&parent, |entry| {
                    entry.moves.retain(|&played| stays(played));
                    entry.games.retain(|&point, _| stays(Some(point)));
                    entry.best = entry.best.filter(|&point| stays(Some(point)));
                })?;
            }
        }
        self.remove_row(key)
    }

    fn has_parent(&self, board: &Board) -> Result<bool> {
        for parent in parents(board) {
            if self.row(&Position::of(&parent).key)?.is_some() {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

fn successors(board: &Board) -> impl Iterator<Item = (Board, Key)> {
    let position = Position::of(board);
    board.empty_points().filter_map(move |point| {
        let mut next = board.clone();
        next.play(point).ok()?;
        Some((next, position.after(Some(point))?.key))
    })
}
