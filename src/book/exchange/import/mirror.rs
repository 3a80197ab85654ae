//! A book that stands in for a database of Rapfi's, which Yixin-Board's user has named.
//!
//! Changes to that file come into the book. A file that we made is written again from the book,
//! until another program changes it. Any other file is only read.

use std::path::Path;

use anyhow::{Result, bail};
use rusqlite::OptionalExtension;

use super::batch::{Imported, Importer};
use super::sources::Source;
use crate::book::exchange::export::Exported;
use crate::book::store::Book;
use crate::record::Reader;
use crate::util::save::{self, Fingerprint, Otherwise, Ours};

/// The name of the source. It is not the path, so that both files can be moved together.
const NAME: &[u8] = b"the database beside the book";

impl Book {
    /// Imports what is new in the database, if it has changed since it was last read or written.
    pub(crate) fn read_mirror(&self, path: &Path) -> Result<Option<Imported>> {
        let Some(now) = content_of(path)? else { return Ok(None) };
        if self.mirror_state()?.is_some_and(|(known, _)| known == now.to_string()) {
            return Ok(None);
        }
        let mut importer = Importer::new(self, Reader::new(), &|_| {});
        importer.run(|importer| {
            importer.set_source(Some(Source { adds_only_changes: true, ..self.source(NAME)? }));
            importer.add_database(path)
        })?;
        if let Some(failure) = importer.report.failures.pop() {
            bail!(failure);
        }
        self.set_mirror_state(now, false)?;
        Ok(Some(importer.report))
    }

    /// Writes the book to the database, if that is missing or is as we wrote it.
    pub(crate) fn write_mirror(&self, path: &Path) -> Result<Option<Exported>> {
        let now = content_of(path)?;
        if let Some(now) = now
            && self.mirror_state()? != Some((now.to_string(), true))
        {
            return Ok(None);
        }
        self.add_missing_tables()?;
        let exported = self.export_all()?;
        let saved = save::save(path, &exported.bytes, Ours::from(now), Otherwise::Refuse)?;
        self.set_mirror_state(saved.fingerprint, true)?;
        Ok(Some(exported))
    }

    /// The fingerprint that the file last had, and whether we wrote it.
    fn mirror_state(&self) -> Result<Option<(String, bool)>> {
        self.read(|| {
            if !self.connection.table_exists(None, "sources")? {
                return Ok(None);
            }
            let query =
                "SELECT fingerprint, is_ours FROM sources WHERE id = ? AND fingerprint NOT NULL";
            let row =
                self.connection.query_row(query, [self.source(NAME)?.id], |row| row.try_into());
            Ok(row.optional()?)
        })
    }

    fn set_mirror_state(&self, fingerprint: Fingerprint, is_ours: bool) -> Result<()> {
        let row = (self.source(NAME)?.id, fingerprint.to_string(), is_ours);
        self.write(|| {
            Ok(self.connection.execute("REPLACE INTO sources VALUES (?, ?, ?)", row).map(drop)?)
        })
    }
}

/// `None` if the file is missing or empty.
fn content_of(path: &Path) -> Result<Option<Fingerprint>> {
    let has_content = !Ours::Nothing.covers(path);
    Ok(has_content.then(|| Fingerprint::of_file(path)).transpose()?)
}
