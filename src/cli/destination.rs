//! Writing a result to a file that the user names, without losing what is there.

use std::path::Path;

use anyhow::{Result, ensure};
use same_file::Handle;

use super::output::note;
use crate::util::save::{self, Otherwise, Ours};

/// Refuses a file name before any long work, whose result would have nowhere to go.
/// `input` is the file that is read, or `-` for stdin.
pub(super) fn check(path: &Path, input: Option<&Path>) -> Result<()> {
    ensure!(
        !input.is_some_and(|input| is_input(path, input)),
        "{} is the input file, and writing over it could lose part of it",
        path.display()
    );
    save::check(path, Ours::Nothing, Otherwise::Backup)
}

/// Whether `path` is the file that is read, under whatever name, link or redirection.
pub(super) fn is_input(path: &Path, input: &Path) -> bool {
    // Opening a named pipe would wait for its other end.
    let open = |path: &Path| if path.is_file() { Handle::from_path(path).ok() } else { None };
    let input = if input == Path::new("-") { Handle::stdin().ok() } else { open(input) };
    input.is_some() && open(path) == input
}

/// Writes a file. Any other content that it had is kept as `NAME.N.bak`.
pub(super) fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    if let Some(backup) = save::save(path, bytes, Ours::Nothing, Otherwise::Backup)?.note {
        note(backup);
    }
    Ok(())
}
