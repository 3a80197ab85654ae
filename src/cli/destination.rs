//! Writing a result to a file that the user names, without losing what is there.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use same_file::Handle;

use super::output::note;
use crate::util::files::write_atomically;

/// Refuses a file name before any long work, whose result would have nowhere to go.
/// `input` is the file that is read, or `-` for stdin.
pub(super) fn check(path: &Path, input: Option<&Path>) -> Result<()> {
    let name = path.display();
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    ensure!(folder.is_none_or(Path::is_dir), "cannot write {name}: there is no such folder");
    ensure!(!path.is_dir(), "cannot write {name}: it is a folder");
    ensure!(
        !input.is_some_and(|input| is_input(path, input)),
        "{name} is the input file, and writing over it could lose part of it"
    );
    Ok(())
}

/// Whether `path` is the file that is read, under whatever name, link or redirection.
pub(super) fn is_input(path: &Path, input: &Path) -> bool {
    // Opening a named pipe would wait for its other end.
    let open = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let input = if input == Path::new("-") { Handle::stdin().ok() } else { open(input) };
    input.is_some() && open(path) == input
}

/// Writes a file. Any other content that it had is kept as `NAME.N.bak`.
pub(super) fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || {
        let length =
            path.metadata().ok().filter(|found| found.is_file()).map_or(0, |found| found.len());
        if length > 0 && (length != bytes.len() as u64 || std::fs::read(path)? != bytes) {
            let backup = free_backup_name(path);
            std::fs::copy(path, &backup)?;
            note(format_args!("What {} held is kept as {}.", path.display(), backup.display()));
        }
        write_atomically(path, bytes)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

fn free_backup_name(path: &Path) -> PathBuf {
    let mut names = (1u64..).map(|number| path.with_added_extension(format!("{number}.bak")));
    names.find(|name| name.symlink_metadata().is_err()).expect("the numbers do not end")
}
