//! Telling what a path holds.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::batch::Importer;
use crate::book::exchange::rapfi;
use crate::book::store::Book;
use crate::solver::Proof;

/// Inside a folder, only these files and books are read.
const EXTENSIONS: [&str; 8] = ["sgf", "psq", "rec", "rif", "lib", "db", "pos", "sav"];

impl Importer<'_> {
    /// Adds a file, or all that is in a folder. An error is one of the book's own, and a file
    /// that cannot be read is only reported.
    pub(crate) fn add(&mut self, path: &Path) -> Result<()> {
        self.repeats.clear();
        let (mut files, mut visited) =
            (Vec::new(), HashSet::from_iter(self.book.path().canonicalize()));
        let listed = list(path, &mut files, &mut visited);
        if self.readable(path, listed).is_some() && files.is_empty() {
            let cause = if path.is_dir() {
                "it holds no record and no other book"
            } else {
                "it is the book itself"
            };
            self.report.failures.push(format!("{}: {cause}", path.display()));
        }
        self.book.set_cache(true)?;
        let added =
            files.iter().try_for_each(|file| self.add_file(file)).and_then(|()| self.flush());
        self.book.set_cache(false).and(added)
    }

    fn add_file(&mut self, path: &Path) -> Result<()> {
        let failures = self.report.failures.len();
        if Book::is_database(path) {
            self.add_book(path)?;
        } else if rapfi::is_database(path) {
            self.add_database(path)?;
        } else {
            match self.reader.games_in_file(path) {
                Ok(games) => {
                    games.warnings.iter().for_each(|warning| self.warn(path, warning));
                    for tree in games.trees {
                        if Proof::is_proof(&tree) {
                            self.add_proof(path)?
                        } else {
                            self.add_tree(path, &tree)?
                        }
                    }
                }
                Err(error) => self.fail(error)?,
            }
        }
        self.report.files += u64::from(self.report.failures.len() == failures);
        Ok(())
    }
}

fn list(path: &Path, files: &mut Vec<PathBuf>, visited: &mut HashSet<PathBuf>) -> Result<()> {
    if !visited.insert(path.canonicalize().unwrap_or_else(|_| path.to_owned())) {
        return Ok(());
    } else if !path.is_dir() {
        files.push(path.to_owned());
        return Ok(());
    }
    let inside = path.read_dir().and_then(|inside| inside.map(|file| Ok(file?.path())).collect());
    let mut inside: Vec<PathBuf> =
        inside.with_context(|| format!("cannot list {}", path.display()))?;
    inside.sort();
    let is_wanted = |file: &&PathBuf| {
        let ending = file.extension().unwrap_or_default();
        file.is_dir()
            || EXTENSIONS.iter().any(|known| ending.eq_ignore_ascii_case(known))
            || Book::is_database(file)
    };
    inside.iter().filter(is_wanted).try_for_each(|file| list(file, files, visited))
}
