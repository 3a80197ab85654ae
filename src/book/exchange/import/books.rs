//! Other books, such as those of shards. Their proofs are checked before they count.

use std::cmp::Reverse;
use std::path::Path;

use anyhow::Result;

use super::batch::Importer;
use crate::book::entry::{Entry, ProofKind};
use crate::book::position::Position;
use crate::book::store::Book;
use crate::book::store::rows::board_of;
use crate::game::Rows;
use crate::solver::SolveLimits;
use crate::util::cores;

impl Importer<'_> {
    pub(super) fn add_book(&mut self, path: &Path) -> Result<()> {
        let other = match Book::open(path) {
            Ok(other) => other,
            Err(error) => return self.fail(error),
        };
        other.read(|| {
            let memory = SolveLimits::DEFAULT_MEGABYTES << 20;
            let checked = other.check_all(cores(), memory, Rows::Top, &|_| {});
            let Some(checked) = self.readable(path, checked) else { return Ok(()) };
            if checked.proved > 0 {
                self.copy_proofs(&other)?;
            }
            let mut grown = Vec::new();
            other.scan(|key, entry| {
                if entry.rest.is_some() {
                    grown.push(key.clone());
                }
                self.push_row(key, Entry { games: Default::default(), ..entry })
            })?;
            self.book.copy_engines(&other)?;
            other.each_game(|game| self.push_game(game))?;
            self.flush()?;
            grown.sort_by_key(|key| Reverse(key.stones()));
            self.book.write(|| {
                grown.iter().try_for_each(|key| {
                    self.book.revise(&Position::of(&board_of(key)?)).map(drop)
                })?;
                self.book.copy_jobs(&other)
            })
        })
    }

    /// Copies all proved entries in one write, since each may rest on others.
    fn copy_proofs(&mut self, other: &Book) -> Result<()> {
        let book = self.book;
        book.write(|| {
            other.scan(|key, entry| {
                if entry.is_proved() && !book.row(&key)?.is_some_and(|own| own.is_proved()) {
                    if let Some(ProofKind::Strategy(digest)) = entry.proof {
                        book.add_strategy(&other.packed_strategy(digest)?)?;
                    }
                    let entry = Entry { games: Default::default(), ..entry };
                    self.report.new_positions += u64::from(book.merge_row(&key, entry)?);
                }
                Ok(())
            })
        })
    }
}
