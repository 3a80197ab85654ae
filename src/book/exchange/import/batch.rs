//! Entries on their way into the book. They go in sorted batches, each one write, which keeps the
//! memory bounded and lets other programs write in between.

use std::collections::HashMap;
use std::fmt::Display;
use std::path::Path;

use anyhow::Result;
use encoding_rs::Encoding;

use super::sources::Source;
use crate::book::entry::Entry;
use crate::book::games::NewGame;
use crate::book::key::Key;
use crate::book::position::Position;
use crate::book::store::Book;
use crate::record::Reader;

/// The entries and the moves of games in one write.
const BATCH: usize = 200_000;

#[derive(Default)]
pub(crate) struct Imported {
    pub(crate) files: u64,
    pub(crate) new_positions: u64,
    pub(crate) new_games: u64,
    /// Games that the book had counted before.
    pub(crate) known_games: u64,
    /// Texts and values that were taken out, because their source no longer gives them.
    pub(crate) corrections: u64,
    pub(crate) warnings: Vec<String>,
    /// Files that could not be read, and added nothing.
    pub(crate) failures: Vec<String>,
}

type Pushed = (Key, Entry, Option<Source>);

pub(crate) struct Importer<'a> {
    pub(super) book: &'a Book,
    pub(super) reader: Reader,
    /// The encoding of a database that states none. Without one it is guessed.
    pub(crate) code_page: Option<&'static Encoding>,
    pub(crate) report: Imported,
    /// How often each game has come up in the present file or folder.
    pub(super) repeats: HashMap<u128, u32>,
    /// Called after each write.
    progress: &'a dyn Fn(&Imported),
    /// Where the entries that are pushed now come from.
    source: Option<Source>,
    /// The sources that were imported before, and may have corrections.
    known_sources: Vec<Source>,
    entries: Vec<Pushed>,
    games: Vec<NewGame>,
    /// The entries and the moves of games that wait.
    weight: usize,
}

impl<'a> Importer<'a> {
    pub(crate) fn new(book: &'a Book, reader: Reader, progress: &'a dyn Fn(&Imported)) -> Self {
        let (report, repeats) = Default::default();
        Self {
            book,
            reader,
            code_page: None,
            report,
            repeats,
            progress,
            source: None,
            known_sources: Vec::new(),
            entries: Vec::new(),
            games: Vec::new(),
            weight: 0,
        }
    }

    /// Runs one import, whose `work` pushes entries, and then follows its sources' corrections.
    pub(super) fn run(&mut self, work: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        self.repeats.clear();
        self.book.add_missing_tables()?;
        self.book.set_cache(true)?;
        let added = work(self).and_then(|()| self.flush());
        self.book.set_cache(false).and(added)?;
        for source in std::mem::take(&mut self.known_sources) {
            self.report.corrections += self.book.follow_corrections(source)?;
        }
        Ok(())
    }

    pub(super) fn set_source(&mut self, source: Option<Source>) {
        self.source = source;
        self.known_sources.extend(source.filter(|source| source.is_known));
    }

    /// Whether the present source has said something before, which it may now take back.
    pub(super) fn may_correct(&self) -> bool {
        self.source.is_some_and(|source| source.is_known)
    }

    pub(super) fn warn(&mut self, path: &Path, warning: impl Display) {
        self.report.warnings.push(format!("{}: {warning}", path.display()));
    }

    /// Reports a file that cannot be read, which does not end the import.
    pub(super) fn fail(&mut self, cause: impl Display) -> Result<()> {
        self.report.failures.push(cause.to_string());
        Ok(())
    }

    /// What was read of a file. An error is reported with the name of the file.
    pub(super) fn readable<T>(&mut self, path: &Path, read: Result<T>) -> Option<T> {
        if let Err(error) = &read {
            self.report.failures.push(format!("{}: {error:#}", path.display()));
        }
        read.ok()
    }

    pub(super) fn push(&mut self, position: &Position, entry: Entry) -> Result<()> {
        self.push_row(position.key.clone(), entry.map_points(|point| position.point_in_key(point)))
    }

    pub(super) fn push_row(&mut self, key: Key, entry: Entry) -> Result<()> {
        self.entries.push((key, entry, self.source));
        self.weigh(1)
    }

    pub(super) fn push_game(&mut self, game: NewGame) -> Result<()> {
        let length = game.game.moves.len().max(1);
        self.games.push(game);
        self.weigh(length)
    }

    fn weigh(&mut self, more: usize) -> Result<()> {
        self.weight += more;
        if self.weight >= BATCH { self.flush() } else { Ok(()) }
    }

    pub(super) fn flush(&mut self) -> Result<()> {
        let book = self.book;
        self.weight = 0;
        let (games, mut entries) =
            (std::mem::take(&mut self.games), std::mem::take(&mut self.entries));
        let (mut new_games, mut new_positions) = (0, 0);
        book.write(|| {
            if !games.is_empty() {
                new_games = book.add_games(&games)?;
            }
            // The sort is stable, so moves and texts keep their order.
            let mut order: Vec<_> = (0..entries.len()).collect();
            order.sort_by(|&a, &b| entries[a].0.cmp(&entries[b].0));
            for &index in &order {
                if let (key, entry, Some(source)) = &mut entries[index] {
                    *entry = book.note_statements(*source, key, std::mem::take(entry))?;
                }
            }
            let mut order = order.into_iter().peekable();
            while let Some(first) = order.next() {
                let mut entry = std::mem::take(&mut entries[first].1);
                while let Some(same) = order.next_if(|&next| entries[next].0 == entries[first].0) {
                    entry.merge(std::mem::take(&mut entries[same].1));
                }
                new_positions += u64::from(book.merge_row(&entries[first].0, entry)?);
            }
            Ok(())
        })?;
        self.report.new_games += new_games;
        self.report.known_games += games.len() as u64 - new_games;
        self.report.new_positions += new_positions;
        (self.progress)(&self.report);
        Ok(())
    }
}
