//! Which files `save` may write over without asking.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// A file's length and time, which change when another program writes it.
type Stamp = (u64, Option<SystemTime>);

#[derive(Default)]
pub(super) struct OwnFiles {
    stamps: HashMap<PathBuf, Stamp>,
    /// The file that the game was opened from.
    source: Option<PathBuf>,
}

impl OwnFiles {
    /// The game now comes from this file, or from none. Saving to it keeps all that it holds,
    /// if it is of a format that we write. The file of the game before is a stranger again.
    pub(super) fn opened(&mut self, path: Option<&Path>) {
        self.source.take().inspect(|before| {
            self.stamps.remove(before);
        });
        let is_ours = |path: &&Path| {
            let ending = path.extension().unwrap_or_default();
            ["sgf", "psq", "lib"].iter().any(|ours| ending.eq_ignore_ascii_case(ours))
        };
        self.source = path.and_then(|path| path.canonicalize().ok());
        self.stamps.extend(path.filter(is_ours).and_then(stamp));
    }

    pub(super) fn wrote(&mut self, path: &Path) {
        self.stamps.extend(stamp(path));
    }

    pub(super) fn is_source(&self, path: &Path) -> bool {
        self.source.is_some() && path.canonicalize().ok() == self.source
    }

    /// Whether writing to `path` would destroy something that this game does not hold.
    pub(super) fn would_lose(&self, path: &Path) -> bool {
        stamp(path)
            .is_some_and(|(path, stamp)| stamp.0 > 0 && self.stamps.get(&path) != Some(&stamp))
    }
}

/// The real path and the stamp of an ordinary file.
fn stamp(path: &Path) -> Option<(PathBuf, Stamp)> {
    let metadata = path.metadata().ok().filter(|metadata| metadata.is_file())?;
    Some((path.canonicalize().ok()?, (metadata.len(), metadata.modified().ok())))
}
