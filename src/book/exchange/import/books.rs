//! Other books, such as those of shards. Their proofs are checked before they count.

use std::cmp::Reverse;
use std::path::Path;

use anyhow::Result;

use super::batch::{Game, Importer};
use crate::book::entry::{Entry, ProofKind};
use crate::book::key::Key;
use crate::book::position::Position;
use crate::book::store::Book;
use crate::book::store::rows::{board_of, parse_moves, parse_outcome};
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
            self.copy_games(&other)?;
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

    /// Games are counted anew, so that one which both books have counts once.
    fn copy_games(&mut self, other: &Book) -> Result<()> {
        let mut select =
            other.connection.prepare("SELECT digest, start, moves, result FROM games")?;
        for row in
            select.query_map([], |row| <([u8; 16], Vec<u8>, String, String)>::try_from(row))?
        {
            let (digest, start, moves, result) = row?;
            let start = board_of(&Key(start))?;
            self.push_game(Game {
                digest: u128::from_be_bytes(digest),
                start: Position::of(&start),
                moves: parse_moves(&moves, start.size())?,
                result: parse_outcome(&result)?,
            })?;
        }
        Ok(())
    }
}
