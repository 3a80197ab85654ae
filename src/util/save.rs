//! The one way to write a file. It is replaced in one step, so a crash leaves the old content or
//! the new. Content that cannot be shown to be ours is kept as a backup, or the write is refused.

use std::fmt;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

/// Which content a save may replace without a trace. An empty file always counts.
#[derive(Clone, Copy)]
pub(crate) enum Ours<'a> {
    Nothing,
    /// The bytes that this program last wrote, or read without losing any of them.
    Unchanged(Fingerprint),
    /// A file that starts with this mark, which only we write.
    Marked(&'a str),
    /// A file that this test accepts, such as one with a valid checksum.
    Recognised(&'a dyn Fn(&Path) -> bool),
}

/// What a save does about content that is not [`Ours`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Otherwise {
    /// Keeps it as `NAME.N.bak`, with the first free number.
    Backup,
    Refuse,
}

/// The length and the checksum of a file's content.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fingerprint {
    length: u64,
    checksum: u32,
}

#[derive(Debug)]
pub(crate) struct Saved {
    /// Of the new content, for the next save's [`Ours::Unchanged`].
    pub(crate) fingerprint: Fingerprint,
    /// A sentence for the user that names the backup, if one was made.
    pub(crate) note: Option<String>,
}

/// Writes `bytes` to `path`, and returns once they are on disk.
pub(crate) fn save(path: &Path, bytes: &[u8], ours: Ours, otherwise: Otherwise) -> Result<Saved> {
    let backup = write(path, bytes, ours, otherwise).with_context(|| cannot_write(path))?;
    let note =
        backup.map(|name| format!("What {} held is kept as {}.", path.display(), name.display()));
    Ok(Saved { fingerprint: Fingerprint::of(bytes), note })
}

/// Fails as [`save`] would, but changes nothing. Call it before long work.
pub(crate) fn check(path: &Path, ours: Ours, otherwise: Otherwise) -> Result<()> {
    let attempt = || {
        if !is_device(path) {
            new_draft(&follow_links(path))?;
            ensure!(otherwise == Otherwise::Backup || ours.covers(path), not_ours(path));
        }
        Ok(())
    };
    attempt().with_context(|| cannot_write(path))
}

impl Ours<'_> {
    /// Whether replacing the file at `path` loses nothing.
    pub(crate) fn covers(self, path: &Path) -> bool {
        let length = match path.metadata() {
            Ok(found) if found.is_file() && found.len() > 0 => found.len(),
            _ => return true,
        };
        match self {
            Self::Nothing => false,
            Self::Unchanged(known) => {
                known.length == length && Fingerprint::of_file(path).is_ok_and(|now| now == known)
            }
            Self::Marked(mark) => {
                let mut start = vec![0; mark.len()];
                let read = File::open(path).and_then(|mut file| file.read_exact(&mut start));
                read.is_ok() && start == mark.as_bytes()
            }
            Self::Recognised(test) => test(path),
        }
    }
}

impl From<Option<Fingerprint>> for Ours<'_> {
    fn from(known: Option<Fingerprint>) -> Self {
        known.map_or(Self::Nothing, Self::Unchanged)
    }
}

impl Fingerprint {
    pub(crate) fn of(bytes: &[u8]) -> Self {
        Self { length: bytes.len() as u64, checksum: crc32fast::hash(bytes) }
    }

    pub(crate) fn of_file(path: &Path) -> io::Result<Self> {
        let mut file = BufReader::with_capacity(1 << 16, File::open(path)?);
        let (mut length, mut hasher) = (0, crc32fast::Hasher::new());
        while let piece @ [_, ..] = file.fill_buf()? {
            let read = piece.len();
            hasher.update(piece);
            length += read as u64;
            file.consume(read);
        }
        Ok(Self { length, checksum: hasher.finalize() })
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {:08x}", self.length, self.checksum)
    }
}

/// Returns the name of the backup, if one was made.
fn write(path: &Path, bytes: &[u8], ours: Ours, otherwise: Otherwise) -> Result<Option<PathBuf>> {
    if is_device(path) {
        fs::write(path, bytes)?;
        return Ok(None);
    }
    let target = follow_links(path);
    let mut draft = new_draft(&target)?;
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    // The old content is judged last, so that a change made during a slow write is seen.
    let is_same = || {
        target.metadata().is_ok_and(|old| old.len() == bytes.len() as u64)
            && fs::read(&target).is_ok_and(|old| old == bytes)
    };
    let mut backup = None;
    if !ours.covers(&target) && !is_same() {
        ensure!(otherwise == Otherwise::Backup, not_ours(path));
        backup = Some(back_up(&target, path).context("cannot keep a backup of it")?);
    }
    draft.persist(&target).map_err(|failure| failure.error)?;
    // The new name is on disk only when its folder is. Some systems cannot sync a folder.
    File::open(folder_of(&target)).and_then(|folder| folder.sync_all()).ok();
    Ok(backup)
}

/// An empty file beside `target`, with its permissions. It is removed when it is dropped.
fn new_draft(target: &Path) -> Result<NamedTempFile> {
    ensure!(folder_of(target).is_dir(), "there is no such folder");
    ensure!(!target.is_dir(), "it is a folder");
    let permissions = target.metadata().ok().map(|old| old.permissions());
    ensure!(!permissions.as_ref().is_some_and(|old| old.readonly()), "it is write-protected");
    // A temporary file would be private, where a new file's permissions come from the umask.
    let draft =
        tempfile::Builder::new().make_in(folder_of(target), |name| File::create_new(name))?;
    if let Some(permissions) = permissions {
        draft.as_file().set_permissions(permissions)?;
    }
    Ok(draft)
}

/// Gives the content of `target` the first free backup name beside `named`.
fn back_up(target: &Path, named: &Path) -> io::Result<PathBuf> {
    let mut number = 0u64;
    loop {
        number += 1;
        let backup = named.with_added_extension(format!("{number}.bak"));
        // A link needs no space, but not every file system has them.
        match fs::hard_link(target, &backup).or_else(|_| copy_to_new(target, &backup)) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            outcome => return outcome.map(|()| backup),
        }
    }
}

fn copy_to_new(from: &Path, to: &Path) -> io::Result<()> {
    let (mut original, mut copy) = (File::open(from)?, File::create_new(to)?);
    copy.set_permissions(original.metadata()?.permissions())?;
    io::copy(&mut original, &mut copy)?;
    copy.sync_all()
}

/// A device or a pipe is written to, not replaced.
fn is_device(path: &Path) -> bool {
    path.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir())
}

/// The file that a symbolic link names, even if that does not exist yet. The link stays a link.
fn follow_links(path: &Path) -> PathBuf {
    const MOST_LINKS: usize = 40;
    let next = |link: &PathBuf| Some(folder_of(link).join(link.read_link().ok()?));
    let chain = std::iter::successors(Some(path.to_owned()), next);
    chain.take(MOST_LINKS).last().expect("the chain starts with the path")
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn not_ours(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().display();
    format!("{name} exists already, and what it holds would be lost")
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

#[cfg(test)]
mod tests {
    use super::Otherwise::{Backup, Refuse};
    use super::*;

    fn contents(folder: &Path) -> Vec<String> {
        let describe = |file: fs::DirEntry| {
            format!("{}={}", file.file_name().display(), fs::read_to_string(file.path()).unwrap())
        };
        let mut files: Vec<_> = folder.read_dir().unwrap().flatten().map(describe).collect();
        files.sort();
        files
    }

    #[test]
    fn only_our_own_content_is_replaced_without_a_backup() {
        let fingerprint = |text: &str| Ours::Unchanged(Fingerprint::of(text.as_bytes()));
        for (old, ours, is_ours) in [
            ("", Ours::Nothing, true),
            ("new", Ours::Nothing, true),
            ("old", Ours::Nothing, false),
            ("old", fingerprint("old"), true),
            ("odd", fingerprint("old"), false),
            ("#5 old", Ours::Marked("#5"), true),
            ("#", Ours::Marked("#5"), false),
            ("old", Ours::Recognised(&|_| true), true),
            ("old", Ours::Recognised(&|_| false), false),
        ] {
            let folder = tempfile::tempdir().unwrap();
            let path = folder.path().join("a");
            fs::write(&path, old).unwrap();
            assert_eq!(save(&path, b"new", ours, Refuse).is_ok(), is_ours, "{old}");
            if !is_ours {
                assert!(check(&path, ours, Refuse).is_err() && check(&path, ours, Backup).is_ok());
                assert_eq!(contents(folder.path()), [format!("a={old}")]);
                assert!(save(&path, b"new", ours, Backup).unwrap().note.is_some());
                assert_eq!(contents(folder.path()), [format!("a.1.bak={old}"), "a=new".into()]);
            } else {
                assert_eq!(contents(folder.path()), ["a=new"]);
            }
        }
    }

    #[test]
    fn a_backup_never_replaces_another() {
        let folder = tempfile::tempdir().unwrap();
        for text in ["1", "2", "3"] {
            save(&folder.path().join("a"), text.as_bytes(), Ours::Nothing, Backup).unwrap();
        }
        assert_eq!(contents(folder.path()), ["a.1.bak=1", "a.2.bak=2", "a=3"]);
    }

    #[test]
    fn a_place_that_cannot_be_written_is_refused_with_its_cause() {
        let folder = tempfile::tempdir().unwrap();
        let protected = folder.path().join("a");
        fs::write(&protected, "old").unwrap();
        let mut permissions = protected.metadata().unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&protected, permissions).unwrap();
        for (name, cause) in [("a", "write-protected"), ("", "a folder"), ("b/c", "no such folder")]
        {
            let path = folder.path().join(name);
            let saved = save(&path, b"new", Ours::Nothing, Backup).map(drop);
            for outcome in [saved, check(&path, Ours::Nothing, Backup)] {
                assert!(format!("{:#}", outcome.unwrap_err()).contains(cause), "{cause}");
            }
        }
        assert_eq!(contents(folder.path()), ["a=old"]);
    }

    #[cfg(unix)]
    #[test]
    fn a_link_stays_a_link_and_a_private_file_stays_private() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let folder = tempfile::tempdir().unwrap();
        let (link, real) = (folder.path().join("link"), folder.path().join("real"));
        symlink("real", &link).unwrap();
        let first = save(&link, b"1", Ours::Nothing, Refuse).unwrap().fingerprint;
        fs::set_permissions(&real, fs::Permissions::from_mode(0o600)).unwrap();
        save(&link, b"2", Ours::Unchanged(first), Refuse).unwrap();
        assert!(link.is_symlink());
        assert_eq!(contents(folder.path()), ["link=2", "real=2"]);
        assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }
}
