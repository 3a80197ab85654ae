//! Which record files `save` may replace without asking.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::record::Format;
use crate::util::save::{Fingerprint, Otherwise, Ours, save};

#[derive(Default)]
pub(crate) struct RecordFiles {
    /// By their real paths, the source and the files that `save` has written.
    own: HashMap<PathBuf, Fingerprint>,
    /// The real path of the file that the game was opened from.
    source: Option<PathBuf>,
}

impl RecordFiles {
    /// The game now comes from this file. Saving to it keeps all that it holds, if it
    /// `is_read_whole` and of a format that we write.
    pub(crate) fn opened(&mut self, path: &Path, is_read_whole: bool) {
        self.leave_source();
        let ending = path.extension().unwrap_or_default();
        let is_ours = ["sgf", "psq", "lib"].iter().any(|ours| ending.eq_ignore_ascii_case(ours));
        self.source = path.canonicalize().ok();
        if is_read_whole && is_ours && path.is_file() {
            self.own.extend(self.source.clone().zip(Fingerprint::of_file(path).ok()));
        }
    }

    /// The game no longer holds what its file does, so a save must not replace that unasked.
    pub(super) fn leave_source(&mut self) {
        if let Some(source) = self.source.take() {
            self.own.remove(&source);
        }
    }

    pub(super) fn is_source(&self, path: &Path) -> bool {
        self.source.is_some() && path.canonicalize().ok() == self.source
    }

    fn ours(&self, path: &Path, is_only_line: bool) -> Ours<'static> {
        // psq holds one line, so there new moves can only follow the old ones.
        if Format::of_path(path) == Format::Psq && self.is_source(path) && !is_only_line {
            return Ours::Nothing;
        }
        path.canonicalize().ok().and_then(|path| self.own.get(&path).copied()).into()
    }

    /// Whether writing to `path` would replace something that this game does not hold.
    pub(super) fn would_lose(&self, path: &Path, is_only_line: bool) -> bool {
        !self.ours(path, is_only_line).covers(path)
    }

    /// Such content is kept as a backup. The result is a sentence that names it.
    pub(super) fn write(
        &mut self,
        path: &Path,
        bytes: &[u8],
        is_only_line: bool,
    ) -> Result<Option<String>> {
        let saved = save(path, bytes, self.ours(path, is_only_line), Otherwise::Backup)?;
        self.own.extend(path.canonicalize().ok().map(|path| (path, saved.fingerprint)));
        Ok(saved.note)
    }
}
