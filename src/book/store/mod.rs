//! The SQLite file: opening it, transactions, and entries as rows.

pub(super) mod open;
pub(super) mod rows;

use std::cell::Cell;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, anyhow, ensure};
use rusqlite::{Connection, ErrorCode, Transaction, TransactionBehavior};

/// Why a book cannot be opened, read or written.
#[derive(Debug, thiserror::Error)]
#[error("{0:#}")]
pub struct BookError(pub(super) anyhow::Error);

/// An open book. Any number of threads and programs can each have their own on one file.
#[derive(Debug)]
pub struct Book {
    pub(super) connection: Connection,
    /// As the user named it.
    path: PathBuf,
    files: Files,
    /// A reader that may not write cannot always take SQLite's locks. It then watches the files.
    unlocked_since: Option<Stamps>,
    /// While this is set, the entries are an outside engine's, whose keys start with these bytes.
    pub(super) engine: Cell<Option<[u8; 8]>>,
}

/// The length and the time of the database and of its log.
type Stamps = [Option<(u64, SystemTime)>; 2];

/// The database, and the two files that SQLite keeps beside it while it is open.
///
/// Only SQLite may open the database and the index. To close any other handle of a file would
/// cancel all of this process's POSIX locks on it, and another program could then delete the log.
#[derive(Clone, Debug)]
struct Files {
    database: PathBuf,
    log: PathBuf,
    index: PathBuf,
}

impl Files {
    fn of(path: &Path) -> Result<Self> {
        // An absolute name means nothing special to SQLite, as `:memory:` would.
        let database =
            if path.is_symlink() { path.canonicalize()? } else { std::path::absolute(path)? };
        let beside = |ending| {
            let mut name = database.clone().into_os_string();
            name.push(ending);
            PathBuf::from(name)
        };
        Ok(Self { log: beside("-wal"), index: beside("-shm"), database })
    }

    fn stamps(&self) -> Stamps {
        [&self.database, &self.log].map(|file| {
            let metadata = file.metadata().ok()?;
            Some((metadata.len(), metadata.modified().ok()?))
        })
    }
}

impl Book {
    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// How long a write may wait for another program's.
    pub(crate) fn set_busy_timeout(&self, time: Duration) -> Result<()> {
        Ok(self.connection.busy_timeout(time)?)
    }

    /// Whether this is the error of a write that has waited so long.
    pub(crate) fn is_busy(error: &anyhow::Error) -> bool {
        error.is::<Busy>()
    }

    /// Returns once every write so far would survive a power cut. It waits for no other program.
    pub(crate) fn sync(&self) -> Result<()> {
        // A write goes to the log, and SQLite syncs whatever it moves from there to the database.
        if let Ok(log) = File::options().write(true).open(&self.files.log) {
            log.sync_all().with_context(|| format!("cannot save {}", self.path.display()))?;
        }
        // Not every system can sync a folder.
        _ = self.files.log.parent().map(|folder| File::open(folder)?.sync_all());
        Ok(())
    }

    /// Whether anything was written through this connection.
    pub(crate) fn has_written(&self) -> bool {
        self.connection.total_changes() > 0
    }

    /// Keeps 128 MB of the file in memory, or SQLite's usual 2 MB.
    pub(super) fn set_cache(&self, is_large: bool) -> Result<()> {
        let kilobytes = if is_large { 128_000 } else { 2_000 };
        Ok(self.connection.pragma_update(None, "cache_size", -kilobytes)?)
    }

    /// Runs `work` on one state of the book, whatever others write meanwhile.
    pub(super) fn read<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        self.transaction(TransactionBehavior::Deferred, work)
    }

    /// Runs `work` as one write, of which all or nothing is kept.
    pub(super) fn write<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        self.transaction(TransactionBehavior::Immediate, work)
    }

    fn transaction<T>(
        &self,
        kind: TransactionBehavior,
        work: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        if !self.connection.is_autocommit() {
            return work();
        }
        let run = || {
            let transaction = Transaction::new_unchecked(&self.connection, kind)?;
            let result = work();
            ensure!(!self.is_outdated(), "another program has changed it: open it again");
            let value = result?;
            transaction.commit()?;
            Ok(value)
        };
        run().map_err(plain).with_context(|| self.path.display().to_string())
    }

    fn is_outdated(&self) -> bool {
        self.unlocked_since.is_some_and(|stamps| stamps != self.files.stamps())
    }
}

impl Drop for Book {
    /// SQLite syncs only when the last program closes the book.
    fn drop(&mut self) {
        if self.has_written() {
            _ = self.sync();
        }
    }
}

#[derive(Debug, thiserror::Error)]
#[error("another program is writing to it")]
struct Busy;

fn code(error: &anyhow::Error) -> Option<ErrorCode> {
    error.downcast_ref::<rusqlite::Error>()?.sqlite_error_code()
}

/// SQLite's errors in plain words, and without their source, which says the same again.
fn plain(error: anyhow::Error) -> anyhow::Error {
    let is_sqlite =
        error.chain().next().is_some_and(<dyn std::error::Error>::is::<rusqlite::Error>);
    match code(&error) {
        _ if !is_sqlite => error,
        Some(ErrorCode::DatabaseBusy) => Busy.into(),
        Some(ErrorCode::ReadOnly) => anyhow!("the book or its folder is write-protected"),
        Some(ErrorCode::NotADatabase) => {
            anyhow!("it is not a book (`fivefold book import` reads other formats)")
        }
        _ => anyhow!("{error}"),
    }
}
