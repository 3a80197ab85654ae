//! All the games of a training. Only their places are in memory, so there may be many millions.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::game::PlayedGame;
use super::games_file::{EXTENSION, GameReader};
use crate::engine::nnue::network::variant;
use crate::game::Stone;

/// Where a game lies. The order is that of the files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Stored {
    file: u32,
    offset: u64,
    pub(super) fingerprint: u32,
}

#[derive(Default)]
pub(crate) struct Corpus {
    files: Vec<PathBuf>,
    pub(super) games: Vec<Stored>,
    /// A bit for each variant of the network that the games have.
    pub(super) variants: u32,
}

impl Corpus {
    /// Checks every game in these files, and in the game files anywhere under these folders.
    pub(crate) fn open(paths: &[PathBuf]) -> Result<Self> {
        let mut corpus = Self::default();
        paths.iter().try_for_each(|path| corpus.add(path))?;
        Ok(corpus)
    }

    fn add(&mut self, path: &Path) -> Result<()> {
        if !path.is_dir() {
            return self.add_file(path).with_context(|| cannot_read(path));
        }
        let entries = path.read_dir().and_then(|all| all.map(|entry| Ok(entry?.path())).collect());
        let mut inside: Vec<PathBuf> = entries.with_context(|| cannot_read(path))?;
        inside.retain(|path| {
            path.is_dir() || path.extension().is_some_and(|e| e.eq_ignore_ascii_case(EXTENSION))
        });
        inside.sort();
        inside.iter().try_for_each(|path| self.add(path))
    }

    fn add_file(&mut self, path: &Path) -> Result<()> {
        let (mut reader, file) = (GameReader::open(path)?, self.files.len() as u32);
        self.files.push(path.to_owned());
        loop {
            let offset = reader.offset();
            let Some(game) = reader.next_game()? else { return Ok(()) };
            self.games.push(Stored { file, offset, fingerprint: game.fingerprint() });
            for side in Stone::BOTH {
                self.variants |= 1 << variant(game.rule, side);
            }
        }
    }

    /// Calls `take` with each of these games. That is quickest when they are sorted.
    pub(super) fn read(
        &self,
        games: &[Stored],
        mut take: impl FnMut(Stored, PlayedGame),
    ) -> Result<()> {
        for games in games.chunk_by(|a, b| a.file == b.file) {
            let path = &self.files[games[0].file as usize];
            let mut read = || {
                let mut reader = GameReader::open(path)?;
                for &stored in games {
                    reader.seek(stored.offset)?;
                    take(stored, reader.next_game()?.context("it has been cut short")?);
                }
                anyhow::Ok(())
            };
            read().with_context(|| cannot_read(path))?;
        }
        Ok(())
    }
}

fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", path.display())
}
