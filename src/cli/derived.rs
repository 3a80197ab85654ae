//! Files that are made from other files, such as a report. Making one again replaces it.

use std::path::Path;

use anyhow::Result;

use crate::util::save::{self, Otherwise, Ours};

pub(super) fn check(path: &Path, mark: &str) -> Result<()> {
    save::check(path, Ours::Marked(mark), Otherwise::Refuse)
}

pub(super) fn save(path: &Path, mark: &str, text: &str) -> Result<()> {
    save::save(path, text.as_bytes(), Ours::Marked(mark), Otherwise::Refuse).map(drop)
}
