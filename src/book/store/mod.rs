//! The file: opening it, its version, and transactions.

pub(super) mod rows;

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use rusqlite::{Connection, ErrorCode, OpenFlags, Transaction, TransactionBehavior};

const VERSION: i32 = 1;
/// "5fld", by which `file` and we tell a book from other SQLite files.
const APPLICATION_ID: i32 = 0x3566_6c64;
const SCHEMA: &str = include_str!("schema.sql");
/// How long to wait for another program's write.
const PATIENCE: Duration = Duration::from_secs(60);

/// Why a book cannot be opened, read or written.
#[derive(Debug, thiserror::Error)]
#[error("{0:#}")]
pub struct BookError(pub(in crate::book) anyhow::Error);

/// An open book. Any number of threads and programs can each have their own on one file.
#[derive(Debug)]
pub struct Book {
    pub(in crate::book) connection: Connection,
    path: PathBuf,
}

impl Book {
    /// Opens a book, or makes an empty one. A file that is something else is left alone.
    pub fn open_or_create(path: impl AsRef<Path>) -> Result<Self, BookError> {
        Self::connect(path.as_ref(), OpenFlags::SQLITE_OPEN_CREATE).map_err(BookError)
    }

    /// Opens a book that exists.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, BookError> {
        let path = path.as_ref();
        if !path.exists() {
            return Err(BookError(anyhow!("there is no book {}", path.display())));
        }
        Self::connect(path, OpenFlags::empty()).map_err(BookError)
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// Whether a file starts as every SQLite file does.
    pub(crate) fn is_database(path: &Path) -> bool {
        let mut start = [0; 16];
        let read = |mut file| std::io::Read::read_exact(&mut file, &mut start);
        path.is_file()
            && std::fs::File::open(path).and_then(read).is_ok()
            && start == *b"SQLite format 3\0"
    }

    /// How long a read or a write may wait for other programs.
    pub(crate) fn set_patience(&self, time: Duration) -> Result<()> {
        Ok(self.connection.busy_timeout(time)?)
    }

    /// Keeps 128 MB of the file in memory, or SQLite's usual 2 MB.
    pub(in crate::book) fn set_cache(&self, is_large: bool) -> Result<()> {
        Ok(self.connection.pragma_update(
            None,
            "cache_size",
            if is_large { -128_000 } else { -2_000 },
        )?)
    }

    fn connect(path: &Path, flags: OpenFlags) -> Result<Self> {
        let open = |name: &Path, flags| {
            let connection =
                Connection::open_with_flags(name, flags | OpenFlags::SQLITE_OPEN_NO_MUTEX)?;
            connection.busy_timeout(PATIENCE)?;
            prepare(&connection).map(|()| Self { connection, path: path.to_owned() })
        };
        let connect = || {
            ensure!(!path.exists() || path.is_file(), "it is not a file");
            // So that no name means anything special to SQLite, as `:memory:` does.
            let name = std::path::absolute(path)?;
            ensure!(name.parent().is_none_or(Path::is_dir), "there is no such folder");
            open(&name, flags | OpenFlags::SQLITE_OPEN_READ_WRITE).or_else(|error| {
                match code(&error) {
                    // The write-ahead log needs a writable folder. Where there is none, nobody writes.
                    Some(ErrorCode::ReadOnly | ErrorCode::CannotOpen) if name.is_file() => {
                        let bytes = name.as_os_str().as_encoded_bytes().iter();
                        let escaped: String = bytes.map(|byte| format!("%{byte:02x}")).collect();
                        let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
                        open(format!("file:{escaped}?immutable=1").as_ref(), flags)
                    }
                    Some(ErrorCode::NotADatabase) => {
                        bail!("it is not a book (`fivefold book import` reads other formats)")
                    }
                    _ => Err(error),
                }
            })
        };
        connect().map_err(plain).with_context(|| format!("cannot open the book {}", path.display()))
    }

    /// Runs `work` on one state of the book, whatever others write meanwhile.
    pub(in crate::book) fn read<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        self.transaction(TransactionBehavior::Deferred, work)
    }

    /// Runs `work` as one write, of which all or nothing is kept.
    pub(in crate::book) fn write<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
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
            let result = work()?;
            transaction.commit()?;
            Ok(result)
        };
        run().map_err(plain).with_context(|| self.path.display().to_string())
    }
}

/// Checks the version, and gives an empty file its tables.
fn prepare(connection: &Connection) -> Result<()> {
    let identity = || {
        let query = "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
            FROM pragma_application_id, pragma_user_version";
        connection.query_row(query, [], |row| <(i32, i32, i32)>::try_from(row))
    };
    if identity()? == (0, 0, 0) {
        let transaction = Transaction::new_unchecked(connection, TransactionBehavior::Immediate)?;
        // Another program may have been quicker.
        if identity()? == (0, 0, 0) {
            connection.execute_batch(SCHEMA)?;
            connection.pragma_update(None, "application_id", APPLICATION_ID)?;
            connection.pragma_update(None, "user_version", VERSION)?;
        }
        transaction.commit()?;
    }
    let (application, version, _) = identity()?;
    ensure!(application == APPLICATION_ID, "it is the database of another program");
    ensure!(version == VERSION, "its format, version {version}, needs a newer fivefold");
    // With a write-ahead log readers never wait. The file remembers the mode, so if another
    // program is in the way, the next to open it makes the change.
    connection.pragma_update(None, "journal_mode", "wal").ok();
    Ok(connection
        .execute_batch("PRAGMA synchronous = NORMAL; PRAGMA journal_size_limit = 67108864")?)
}

fn code(error: &anyhow::Error) -> Option<ErrorCode> {
    error.downcast_ref::<rusqlite::Error>()?.sqlite_error_code()
}

/// SQLite's errors say everything twice: as text, and as their source.
fn plain(error: anyhow::Error) -> anyhow::Error {
    let is_sqlite =
        error.chain().next().is_some_and(<dyn std::error::Error>::is::<rusqlite::Error>);
    if is_sqlite { anyhow!("{error}") } else { error }
}
