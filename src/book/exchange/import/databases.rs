//! Rapfi's databases, which hold positions and not the moves between them.

use std::collections::HashSet;
use std::path::Path;

use anyhow::Result;

use super::batch::Importer;
use crate::book::entry::Entry;
use crate::book::exchange::rapfi;
use crate::book::position::{Position, last_moves};
use crate::game::Stone;

impl Importer<'_> {
    pub(super) fn add_database(&mut self, path: &Path) -> Result<()> {
        let mut held = HashSet::new();
        let database = rapfi::read(path, self.code_page, |board| {
            held.extend([Position::of(board).key.digest()])
        });
        let Some(database) = self.readable(path, database) else { return Ok(()) };
        database.each(|board, entry| {
            let position = Position::of(&board);
            let by_move = last_moves(&board).map(|point| (position.before(point), Some(point)));
            let has_passed = Stone::BOTH[board.stones().len() % 2] != board.side_to_move();
            let before_pass = if has_passed { position.after(None) } else { None };
            for (parent, played) in by_move.chain(before_pass.map(|parent| (parent, None))) {
                // Rapfi keeps no record of the empty board.
                if parent.stones() == 0 || held.contains(&parent.key.digest()) {
                    self.push(&parent, Entry { moves: vec![played], ..Entry::default() })?;
                }
            }
            self.push(&position, entry)
        })
    }
}
