//! Files that are made from other files, such as a report. Making one again replaces it.

use std::io::Read;
use std::path::Path;

use anyhow::{Result, ensure};

use super::{destination, output};

/// Refuses a place unless it is free or holds an earlier such file, which is known by its `start`.
pub(super) fn check(path: &Path, start: &str) -> Result<()> {
    destination::check(path, None)?;
    let mut found = Vec::new();
    if path.is_file() {
        std::fs::File::open(path)?.take(start.len() as u64).read_to_end(&mut found)?;
    }
    let is_ours = found.is_empty() || found == start.as_bytes();
    ensure!(is_ours, "{} exists, and this command did not write it", path.display());
    Ok(())
}

pub(super) fn save(path: &Path, start: &str, text: &str) -> Result<()> {
    check(path, start)?;
    output::save(path, text)
}
