//! The database commands that name a file. None writes over one.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::command::FileAction;
use super::state::Database;
use crate::book::{Book, ExportFormat, Exported, Importer, is_rapfi_database};
use crate::frontends::gomocup::reply::Reply;
use crate::game::Board;
use crate::record::Reader;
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
        // These two open and close the board's waiting dialog.
        let verb =
            if matches!(action, FileAction::Open | FileAction::Import) { "LOAD" } else { "SAVE" };
        let named = self.book.as_ref().map(Book::path).filter(|_| action == FileAction::Import);
        say(Reply::Database(format!(
            "{verb} START {}",
            one_line(&named.unwrap_or(path).to_string_lossy())
        )));
        let sentences = match action {
            FileAction::Open => self.open(path, empty),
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

    /// Every change is on disk already.
    pub(super) fn save(&self) -> Vec<Reply> {
        let Some(book) = &self.book else {
            return vec![Reply::Message("no database is open".to_owned())];
        };
        let start = format!("SAVE START {}", one_line(&book.path().to_string_lossy()));
        vec![Reply::Database(start), Reply::Database("SAVE DONE".to_owned())]
    }

    pub(super) fn check(&self) -> Result<Vec<Reply>> {
        let proved = self.book.as_ref().context("no database is open")?.check()?;
        Ok(vec![Reply::Message(format!("the book is sound, with {proved} proved position(s)"))])
    }

    /// Rapfi's database stays as it is. The first time, it is imported into a book beside it.
    fn open(&mut self, path: &Path, empty: &Board) -> Result<Vec<String>> {
        let has_content = path.metadata().is_ok_and(|file| file.len() > 0);
        if !has_content || Book::is_database(path) || !is_rapfi_database(path) {
            self.adopt(if self.is_read_only {
                Book::open(path)
            } else {
                Book::open_or_create(path)
            }?)?;
            return Ok(Vec::new());
        }
        let (own, mut sentences) = (path.with_added_extension("book"), Vec::new());
        if !own.exists() {
            // An import that is cut off must not pass for a whole one.
            let draft = own.with_added_extension("part");
            let imported = import(&Book::open_or_create(&draft)?, path, empty);
            sentences = imported.inspect_err(|_| _ = std::fs::remove_file(&draft))?;
            std::fs::rename(&draft, &own)?;
        }
        self.adopt(Book::open(&own)?)?;
        sentences
            .push(format!("that file is left as it is, and changes go into {}", own.display()));
        Ok(sentences)
    }

    fn export(
        &self,
        path: &Path,
        make: impl FnOnce(&Book) -> Result<Exported>,
    ) -> Result<Vec<String>> {
        ensure!(!path.exists(), "{} exists already", path.display());
        let Exported { bytes, positions, mut notes } =
            make(self.book.as_ref().context("no database is open")?)?;
        let written = std::fs::File::create_new(path).and_then(|mut file| file.write_all(&bytes));
        written.with_context(|| format!("cannot write {}", path.display()))?;
        notes.push(format!("wrote {positions} position(s)"));
        Ok(notes)
    }
}

fn import(book: &Book, path: &Path, empty: &Board) -> Result<Vec<String>> {
    // To a reader that name is the standard input, which holds the commands.
    ensure!(path.exists() && path != Path::new("-"), "there is no file {}", path.display());
    let reader = Reader::new().fallback_rule(empty.rule()).fallback_size(empty.size());
    let mut importer = Importer::new(book, reader, &|_| {});
    importer.add(path)?;
    let mut report = importer.report;
    ensure!(report.failures.is_empty(), report.failures.join("; "));
    report.warnings.push(format!("added {} position(s)", report.new_positions));
    Ok(report.warnings)
}
