//! Games in progress, kept on disk after every move so that no way of leaving loses one.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Context;

use crate::frontends::folder::games_folder;
use crate::game::Rows;
use crate::record::Reader;
use crate::session::Session;
use crate::util::files::write_atomically;

const PREFIX: &str = "unfinished-";
const MOST_KEPT: usize = 50;

/// The file of one game. Every game has its own, so a new one never replaces an older one.
pub(crate) struct Unfinished {
    path: PathBuf,
}

impl Unfinished {
    /// A file that does not exist yet.
    pub(crate) fn new() -> Self {
        Self { path: games_folder().join(format!("{PREFIX}{:08x}.sgf", rand::random::<u32>())) }
    }

    /// The game that was played last, apart from `current`.
    pub(crate) fn latest(current: Option<&Self>) -> Option<Self> {
        let is_other = |path: &PathBuf| current.is_none_or(|current| current.path != *path);
        newest_first().into_iter().find(is_other).map(|path| Self { path })
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// Writes the game, or removes the file if nothing is left to resume.
    pub(crate) fn update(&self, session: &Session) -> anyhow::Result<()> {
        let is_new = !self.path.exists();
        if session.ending().is_some() || session.board().stones().is_empty() {
            return if is_new { Ok(()) } else { Ok(fs::remove_file(&self.path)?) };
        }
        if is_new {
            fs::create_dir_all(games_folder())?;
            newest_first().into_iter().skip(MOST_KEPT - 1).try_for_each(fs::remove_file)?;
        }
        Ok(write_atomically(&self.path, &session.suspend()?)?)
    }

    pub(crate) fn read(&self, rows: Rows) -> anyhow::Result<Session> {
        let tree = Reader::new().games_in_file(&self.path)?.trees.swap_remove(0);
        Session::resume(tree, rows).with_context(|| self.path.display().to_string())
    }
}

fn newest_first() -> Vec<PathBuf> {
    let mut files: Vec<_> = (games_folder().read_dir().into_iter().flatten().flatten())
        .filter(|file| {
            file.file_name().to_str().is_some_and(|n| n.starts_with(PREFIX) && n.ends_with(".sgf"))
        })
        .filter_map(|file| Some((file.metadata().ok()?.modified().ok()?, file.path())))
        .collect();
    files.sort();
    files.into_iter().rev().map(|(_, path)| path).collect()
}
