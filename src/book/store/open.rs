//! Opening a book, with or without the right to write it.

use std::fs::{self, File};
use std::io::{ErrorKind, Read};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use rusqlite::config::DbConfig;
use rusqlite::{Connection, ErrorCode, MAIN_DB, OpenFlags, Transaction, TransactionBehavior};

use super::{Book, BookError, Files, code, plain};

/// Version 2 has the same tables, but strategies and jobs that a reader of version 1 would refuse.
const VERSION: i32 = 2;
/// "5fld", by which `file` and we tell a book from other SQLite files.
const APPLICATION_ID: i32 = 0x3566_6c64;
const SCHEMA: &str = include_str!("schema.sql");
/// How long to wait for another program's write.
const BUSY_TIMEOUT: Duration = Duration::from_secs(60);
const NO_LOCKS: &str = if cfg!(windows) { "vfs=win32-none" } else { "vfs=unix-none" };

impl Book {
    /// Opens a book, or makes an empty one. A file that is something else is left alone, and the
    /// name of a new book cannot end in `.db`, which stands for Rapfi's format.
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

    /// Opens the book again if it is read without locks, and its owner has written to it since.
    pub(crate) fn refresh(&mut self) -> Result<()> {
        if self.is_outdated() {
            *self = Self::open(&self.path)?;
        }
        Ok(())
    }

    /// Whether a file could belong to an open book, and so must be left to SQLite.
    pub(crate) fn is_sqlites(path: &Path) -> bool {
        Self::is_side_file(path) || Self::is_database(path)
    }

    /// Whether a file is an SQLite database, of any program.
    pub(crate) fn is_database(path: &Path) -> bool {
        let probe = || {
            // No sound database has such a length, so no lock is lost by this much quicker look.
            if !path.metadata()?.len().is_multiple_of(512) {
                let mut start = [0; 16];
                File::open(path)?.read_exact(&mut start)?;
                ensure!(&start == b"SQLite format 3\0", "it has no header");
            }
            let connection = open_uri(&Files::of(path)?, "immutable=1")?;
            anyhow::Ok(connection.pragma_query(None, "schema_version", |_| Ok(()))?)
        };
        // SQLite takes a file of one byte for an empty database.
        path.metadata().is_ok_and(|file| file.is_file() && file.len() > 1)
            && !Self::is_side_file(path)
            && probe()
                .map_or_else(|error| code(&error) == Some(ErrorCode::DatabaseCorrupt), |()| true)
    }

    /// Whether a file is one that SQLite keeps beside a database.
    pub(crate) fn is_side_file(path: &Path) -> bool {
        let database = path.to_str().and_then(|name| {
            ["-wal", "-shm", "-journal"].iter().find_map(|ending| name.strip_suffix(ending))
        });
        database.is_some_and(|name| Path::new(name).is_file())
    }

    /// Adds the tables that a book of an earlier release lacks. That release can still open it.
    pub(in crate::book) fn add_missing_tables(&self) -> Result<()> {
        self.write(|| Ok(self.connection.execute_batch(SCHEMA)?))
    }

    /// Marks a book of an earlier release, in the write that adds what that release cannot read.
    pub(in crate::book) fn raise_version(&self) -> Result<()> {
        if identity(&self.connection)?.1 < VERSION {
            self.connection.pragma_update(None, "user_version", VERSION)?;
        }
        Ok(())
    }

    fn connect(path: &Path, flags: OpenFlags) -> Result<Self> {
        let connect = || {
            ensure!(!path.exists() || path.is_file(), "it is not a file");
            let is_new = path.metadata().map_or(true, |file| file.len() == 0);
            ensure!(
                !(is_new && has_rapfis_ending(path)),
                "a .db file is Rapfi's, so give the book another ending, such as .book"
            );
            let files = Files::of(path)?;
            ensure!(files.database.parent().is_none_or(Path::is_dir), "there is no such folder");
            let (connection, unlocked_since) = match open_to_write(&files, flags) {
                Ok(Some(connection)) => (connection, None),
                Err(error) if is_new || !is_denied(&error) => return Err(error),
                _ if files.log.exists() && files.index.exists() => {
                    (open_uri(&files, "readonly_shm=1")?, None)
                }
                _ => {
                    let stamps = files.stamps();
                    (open_unlocked(&files)?, Some(stamps))
                }
            };
            check_version(&connection)?;
            Ok(Self {
                connection,
                path: path.to_owned(),
                files,
                unlocked_since,
                engine: None.into(),
            })
        };
        connect().map_err(plain).with_context(|| format!("cannot open the book {}", path.display()))
    }
}

pub(crate) fn has_rapfis_ending(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("db"))
}

fn is_denied(error: &anyhow::Error) -> bool {
    matches!(code(error), Some(ErrorCode::ReadOnly | ErrorCode::CannotOpen))
}

/// Gives `None` for a write-protected file. To read it here would leave a log and an index
/// beside it that its owner cannot write.
fn open_to_write(files: &Files, flags: OpenFlags) -> Result<Option<Connection>> {
    let flags = flags | OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let connection = Connection::open_with_flags(&files.database, flags)?;
    if connection.is_readonly(MAIN_DB)? {
        return Ok(None);
    }
    // If that fails the book can still be read, and a write says that it is protected.
    _ = remove_stale_files(files, flags);
    connection.busy_timeout(BUSY_TIMEOUT)?;
    if identity(&connection)? == (0, 0, 0) {
        let transaction = Transaction::new_unchecked(&connection, TransactionBehavior::Immediate)?;
        // Another program may have been quicker.
        if identity(&connection)? == (0, 0, 0) {
            connection.execute_batch(SCHEMA)?;
            connection.pragma_update(None, "application_id", APPLICATION_ID)?;
            connection.pragma_update(None, "user_version", VERSION)?;
        }
        transaction.commit()?;
    }
    check_version(&connection)?;
    // With a write-ahead log readers never wait. The file remembers the mode, so if another
    // program is in the way, the next to open it makes the change.
    _ = connection.pragma_update(None, "journal_mode", "wal");
    connection
        .execute_batch("PRAGMA synchronous = NORMAL; PRAGMA journal_size_limit = 67108864")?;
    Ok(Some(connection))
}

/// Removes the write-protected index and empty log that another reader, such as `sqlite3`, has left.
fn remove_stale_files(files: &Files, flags: OpenFlags) -> Result<()> {
    let log = File::options().write(true).open(&files.log);
    let is_protected = log.is_err_and(|error| error.kind() == ErrorKind::PermissionDenied)
        || files.index.metadata().is_ok_and(|index| index.permissions().readonly());
    if is_protected {
        let alone = Connection::open_with_flags(&files.database, flags)?;
        alone.busy_timeout(Duration::ZERO)?;
        alone.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
        // In this mode a read succeeds only if no other program has the book open.
        alone.execute_batch("PRAGMA locking_mode = EXCLUSIVE")?;
        check_version(&alone)?;
        fs::remove_file(&files.index)?;
        if files.log.metadata()?.len() == 0 {
            fs::remove_file(&files.log)?;
        }
    }
    Ok(())
}

/// Reads a book that no program has open, with its log if it has one, and makes no file.
fn open_unlocked(files: &Files) -> Result<Connection> {
    if !files.log.exists() {
        return open_uri(files, "immutable=1");
    }
    let connection = open_uri(files, NO_LOCKS)?;
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    // In this mode SQLite keeps the log's index in memory.
    connection.execute_batch("PRAGMA locking_mode = EXCLUSIVE")?;
    Ok(connection)
}

/// Opens the database for reading, with an option that only a URI can carry.
fn open_uri(files: &Files, option: &str) -> Result<Connection> {
    let name = files.database.as_os_str().as_encoded_bytes();
    let escaped: String = name.iter().map(|byte| format!("%{byte:02x}")).collect();
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY
        | OpenFlags::SQLITE_OPEN_URI
        | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    Ok(Connection::open_with_flags(format!("file:{escaped}?{option}"), flags)?)
}

/// The application's number, the version, and how many tables there are.
fn identity(connection: &Connection) -> Result<(i32, i32, i32)> {
    let query = "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
        FROM pragma_application_id, pragma_user_version";
    Ok(connection.query_row(query, [], |row| row.try_into())?)
}

fn check_version(connection: &Connection) -> Result<()> {
    let (application, version, _) = identity(connection)?;
    ensure!(application == APPLICATION_ID, "it is the database of another program");
    ensure!(
        (1..=VERSION).contains(&version),
        "its format, version {version}, needs a newer fivefold"
    );
    Ok(())
}
