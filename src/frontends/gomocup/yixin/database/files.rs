//! The database commands that name a file. No export writes over one.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::command::FileAction;
use super::state::{Database, Mirror};
use crate::book::{Book, ExportFormat, Exported, Files, Imported, Importer, is_rapfi_database};
use crate::frontends::gomocup::reply::Reply;
use crate::game::Board;
use crate::record::Reader;
use crate::util::save::{self, Otherwise, Ours};
use crate::util::text::one_line;

impl Database {
    /// `empty` has the rule and the size in force.
    pub(super) fn use_file(
        &mut self,
        action: FileAction,
        path: &Path,
        empty: &Board,
        say: &mut dyn FnMut(Reply),
    ) -> Result<Vec<Reply>> {
        let verb =
            if matches!(action, FileAction::Open | FileAction::Import) { "LOAD" } else { "SAVE" };
        let named = match &self.book {
            Some(book) if action == FileAction::Import => book.path(),
            _ => path,
        };
        say(start(verb, named));
        let sentences = match action {
            FileAction::Open => self.open(path),
            FileAction::Import => self.writable().and_then(|book| import(book, path, empty)),
            FileAction::ExportSubtree => {
                let format = ExportFormat::of_path(path).unwrap_or(ExportFormat::Db);
                self.export(path, |book| {
                    book.export(self.position.as_ref().unwrap_or(empty), format)
                })
            }
            FileAction::ExportLibrary => {
                self.export(path, |book| book.export(empty, ExportFormat::Lib))
            }
            FileAction::ExportTable { of_all_rules } => {
                self.export(path, |book| book.export_table((!of_all_rules).then_some(empty)))
            }
        };
        say(Reply::Database(format!("{verb} DONE")));
        Ok(sentences?.into_iter().map(Reply::Message).collect())
    }

    /// `SAVE DONE` comes once everything would survive a power cut, or just before an error.
    pub(super) fn save(&mut self, say: &mut dyn FnMut(Reply)) -> Result<Vec<Reply>> {
        let Some(book) = &self.book else {
            return Ok(vec![Reply::Message("no database is open".to_owned())]);
        };
        say(start("SAVE", book.path()));
        let notes =
            if self.is_read_only { book.sync().map(|()| Vec::new()) } else { self.write_all() };
        say(Reply::Database("SAVE DONE".to_owned()));
        Ok(notes?.into_iter().map(Reply::Message).collect())
    }

    /// Returns sentences on what Rapfi's database lacks.
    fn write_all(&mut self) -> Result<Vec<String>> {
        let mirror = self.mirror.as_ref().map(|mirror| mirror.path.clone());
        let book = self.writable()?;
        book.sync()?;
        let Some(path) = mirror else { return Ok(Vec::new()) };
        Ok(match book.write_mirror(&path)? {
            Some(exported) => exported.notes,
            None => {
                let (path, own) = (path.display(), book.path().display());
                vec![format!("{path} is left as it is, and changes go into {own}")]
            }
        })
    }

    pub(super) fn check(&self) -> Result<Vec<Reply>> {
        let proved = self.book.as_ref().context("no database is open")?.check()?;
        Ok(vec![Reply::Message(format!("the book is sound, with {proved} proved position(s)"))])
    }

    /// Opens a book. For Rapfi's `NAME.db` that is `NAME.db.book`, which stands in for it.
    fn open(&mut self, path: &Path) -> Result<Vec<String>> {
        ensure!(path.exists() || !self.is_read_only, "there is no book {}", path.display());
        if Book::is_sqlites(path) || !is_rapfi_database(path) {
            return self.replace_book(Some(Book::open_or_create(path)?)).map(|()| Vec::new());
        }
        let own = path.with_added_extension("book");
        let (is_new, book) = (!own.exists(), Book::open_or_create(&own)?);
        let imported = match book.read_mirror(path) {
            Ok(imported) => imported,
            Err(cause) if is_new => {
                drop(book);
                std::fs::remove_file(&own)?;
                return Err(cause);
            }
            Err(cause) => return Err(cause),
        };
        self.replace_book(Some(book))?;
        self.mirror = Some(Mirror { path: path.to_owned(), stamp: None });
        let mut said = imported.map(sentences).unwrap_or_default();
        if !self.is_read_only {
            said.extend(self.write_all()?);
        }
        Ok(said)
    }

    /// Imports what another program has changed in Rapfi's database since the last command.
    pub(super) fn read_mirror(&mut self) -> Result<Vec<String>> {
        let (Some(book), Some(mirror)) = (&self.book, &mut self.mirror) else {
            return Ok(Vec::new());
        };
        let stamp = mirror.path.metadata().and_then(|file| Ok((file.len(), file.modified()?))).ok();
        if stamp == mirror.stamp {
            return Ok(Vec::new());
        }
        let imported = book.read_mirror(&mirror.path);
        if !imported.as_ref().is_err_and(Book::is_busy) {
            mirror.stamp = stamp;
        }
        Ok(imported?.map(sentences).unwrap_or_default())
    }

    fn export(
        &self,
        path: &Path,
        make: impl FnOnce(&Book) -> Result<Exported>,
    ) -> Result<Vec<String>> {
        ensure!(!Book::is_sqlites(path), "{} exists already, as part of a book", path.display());
        save::check(path, Ours::Nothing, Otherwise::Refuse)?;
        let Exported { bytes, positions, mut notes } =
            make(self.book.as_ref().context("no database is open")?)?;
        save::save(path, &bytes, Ours::Nothing, Otherwise::Refuse)?;
        notes.push(format!("wrote {positions} position(s)"));
        Ok(notes)
    }
}

fn import(book: &Book, path: &Path, empty: &Board) -> Result<Vec<String>> {
    // To a reader that name is the standard input, which holds the commands.
    ensure!(path.exists() && path != Path::new("-"), "there is no file {}", path.display());
    let reader = Reader::new().fallback_rule(empty.rule()).fallback_size(empty.size());
    let mut importer = Importer::new(book, reader, &|_| {});
    importer.add(&Files::list(path)?)?;
    ensure!(importer.report.failures.is_empty(), importer.report.failures.join("; "));
    Ok(sentences(importer.report))
}

fn sentences(mut report: Imported) -> Vec<String> {
    report.warnings.push(format!("added {} position(s)", report.new_positions));
    if report.corrections > 0 {
        report.warnings.push(format!("followed {} correction(s)", report.corrections));
    }
    report.warnings
}

/// Opens the board's waiting dialog, which `DONE` closes.
fn start(verb: &str, path: &Path) -> Reply {
    Reply::Database(format!("{verb} START {}", one_line(&path.to_string_lossy())))
}
