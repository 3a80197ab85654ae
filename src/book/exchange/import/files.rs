//! Telling what a path holds, by its content.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::batch::Importer;
use crate::book::exchange::rapfi;
use crate::book::store::Book;
use crate::game::tree::GameTree;
use crate::record::{self, Collection, Listed, ReadError, Reader};
use crate::solver::Proof;

/// The files that one path stands for.
pub(crate) struct Files {
    path: PathBuf,
    listed: Vec<Listed>,
    /// What a pipe held, since it can be read only once.
    piped: Option<Vec<u8>>,
}

enum Kind {
    Book,
    /// The log or the index of a book.
    SideFile,
    Rapfi,
    Record,
}

impl Kind {
    fn of(path: &Path) -> Self {
        match path {
            _ if Book::is_side_file(path) => Self::SideFile,
            _ if Book::is_database(path) => Self::Book,
            _ if rapfi::is_database(path) => Self::Rapfi,
            _ => Self::Record,
        }
    }
}

impl Files {
    /// A file, a folder, or `-` for stdin.
    pub(crate) fn list(path: &Path) -> Result<Self> {
        let is_pipe =
            path == Path::new("-") || (path.exists() && !path.is_file() && !path.is_dir());
        let piped = is_pipe.then(|| record::with_file(path, |bytes| Ok(bytes.to_vec())));
        let path = path.to_owned();
        Ok(Self {
            listed: record::files_in(std::slice::from_ref(&path))?,
            piped: piped.transpose()?,
            path,
        })
    }

    /// The first file with a record whose rule nothing tells, and which could so be misfiled.
    pub(crate) fn first_without_rule(&self, reader: &Reader) -> Option<&Path> {
        self.listed.iter().map(|file| file.path.as_path()).find(|path| {
            let mut needs_rule = false;
            matches!(Kind::of(path), Kind::Record)
                && self
                    .each_game(reader, path, |tree| needs_rule |= record::needs_rule(&tree))
                    .is_ok()
                && needs_rule
        })
    }

    fn each_game(
        &self,
        reader: &Reader,
        path: &Path,
        on_game: impl FnMut(GameTree),
    ) -> Result<Collection, ReadError> {
        self.with_bytes(path, |bytes| reader.each_game(bytes, on_game))
    }

    fn with_bytes<T>(
        &self,
        path: &Path,
        parse: impl FnOnce(&[u8]) -> Result<T, ReadError>,
    ) -> Result<T, ReadError> {
        match &self.piped {
            Some(bytes) => parse(bytes).map_err(|error| error.in_file(path.display())),
            None => record::with_file(path, parse),
        }
    }
}

impl Importer<'_> {
    /// An error is one of the book's own. A file that cannot be read is only reported.
    pub(crate) fn add(&mut self, files: &Files) -> Result<()> {
        let (own, before) = (self.book.path().canonicalize()?, self.report.files);
        let failures = self.report.failures.len();
        let is_other = |file: &&Listed| !file.path.canonicalize().is_ok_and(|path| path == own);
        self.run(|this| {
            files.listed.iter().filter(is_other).try_for_each(|file| this.add_file(files, file))
        })?;
        if self.report.files == before && self.report.failures.len() == failures {
            let cause = if files.path.is_dir() {
                "it holds no record and no other book"
            } else {
                "it is the book itself, or a part of a book"
            };
            self.fail(format_args!("{}: {cause}", files.path.display()))?;
        }
        Ok(())
    }

    fn add_file(&mut self, files: &Files, Listed { path, is_named }: &Listed) -> Result<()> {
        let (kind, failures) = (Kind::of(path), self.report.failures.len());
        // A book sums up its own sources, and a pipe has no name to know it by.
        let is_source = matches!(kind, Kind::Rapfi | Kind::Record) && files.piped.is_none();
        self.set_source(if is_source { self.book.source_of_file(path)? } else { None });
        match kind {
            Kind::SideFile => return Ok(()),
            Kind::Book => self.add_book(path)?,
            Kind::Rapfi => self.add_database(path)?,
            Kind::Record => match self.add_records(files, path)? {
                Ok(read) => read.warnings.iter().for_each(|warning| self.warn(path, warning)),
                Err(error) if error.is_no_record() && !is_named => return Ok(()),
                Err(error) => self.fail(error)?,
            },
        }
        self.report.files += u64::from(self.report.failures.len() == failures);
        Ok(())
    }

    /// The file is read to its end first, so that a damaged one adds nothing. One with many games
    /// is then read again, since they would not fit in memory together.
    fn add_records(&mut self, files: &Files, path: &Path) -> Result<Result<Collection, ReadError>> {
        const GAMES_HELD: usize = 1_000;
        let (reader, mut held) = (self.reader, Vec::new());
        let read = files.each_game(&reader, path, |tree| {
            if held.len() < GAMES_HELD {
                held.push(tree);
            }
        });
        if read.is_err() {
            return Ok(read);
        }
        if held.len() < GAMES_HELD {
            return held
                .iter()
                .try_for_each(|tree| self.add_record(files, path, tree))
                .map(|()| read);
        }
        drop(held);
        let mut added = Ok(());
        let read = files.each_game(&reader, path, |tree| {
            if added.is_ok() {
                added = self.add_record(files, path, &tree);
            }
        });
        added.map(|()| read)
    }

    fn add_record(&mut self, files: &Files, path: &Path, tree: &GameTree) -> Result<()> {
        if !Proof::is_proof(tree) {
            return self.add_tree(path, tree);
        }
        match files.with_bytes(path, Proof::from_sgf) {
            Ok(proof) => self.add_proof(path, proof),
            Err(error) => self.fail(error),
        }
    }
}
