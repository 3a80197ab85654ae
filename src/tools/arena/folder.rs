//! A match on disk: `results.jsonl`, and a record of each game under `games/`.
//!
//! A game counts once its line is in the results file. Its record is written first, so a kill at
//! any moment leaves at most a record or part of a line, which resuming replaces.

use std::fs::{File, TryLockError};
use std::io::{Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::results::{self, GameSet, ResultsReader};
use super::{Plan, Played, RecordFormat, Tally};

pub(super) const RESULTS: &str = "results.jsonl";
const GAMES: &str = "games";

/// A folder that this process alone may add games to.
pub(crate) struct Folder {
    path: PathBuf,
    results: File,
    format: RecordFormat,
    /// The games that it held when it was opened.
    pub(super) earlier: GameSet,
}

impl Folder {
    /// Opens the folder of this match, or makes it, and counts the games that it holds.
    pub(crate) fn open(path: &Path, plan: &Plan, tally: &mut Tally) -> Result<Self> {
        Self::open_unnamed(path, plan, tally)
            .with_context(|| format!("cannot use the folder {}", path.display()))
    }

    fn open_unnamed(path: &Path, plan: &Plan, tally: &mut Tally) -> Result<Self> {
        let is_new = path.join(RESULTS).metadata().map_or(true, |found| found.len() == 0);
        let has_games = path.join(GAMES).read_dir().is_ok_and(|mut files| files.next().is_some());
        ensure!(!(is_new && has_games), "it has files in {GAMES}/ but no {RESULTS}");
        std::fs::create_dir_all(path)?;
        let mut options = File::options();
        let results = options.read(true).write(true).create(true).open(path.join(RESULTS))?;
        // Some cluster file systems have no locks at all, which is no reason to stop.
        if let Err(TryLockError::WouldBlock) = results.try_lock() {
            bail!("another match is running in it");
        }
        let (format, earlier) = (plan.records, GameSet::default());
        let mut folder = Self { path: path.to_owned(), results, format, earlier };
        if folder.results.metadata()?.len() == 0 {
            folder.append(&results::header_line(plan)?)?;
        } else {
            folder.resume(plan, tally)?;
        }
        std::fs::create_dir_all(path.join(GAMES))?;
        Ok(folder)
    }

    fn resume(&mut self, plan: &Plan, tally: &mut Tally) -> Result<()> {
        let (mut reader, stored) = ResultsReader::open(&self.results).context(RESULTS)?;
        if let Some(difference) = stored.difference(plan, &[]) {
            bail!("it holds a different match, where {difference}");
        }
        while let Some(played) = reader.next_game(plan).context(RESULTS)? {
            if self.earlier.insert(played.game) {
                tally.add(&played);
            }
        }
        let ResultsReader { length, lacks_line_end, .. } = reader;
        self.results.set_len(length)?;
        self.results.seek(SeekFrom::Start(length))?;
        if lacks_line_end {
            self.append("\n")?;
        }
        Ok(())
    }

    /// Puts a game on disk.
    pub(super) fn add(&mut self, played: &Played, record: &[u8]) -> Result<()> {
        let path = record_path(&self.path, played.game, self.format);
        File::create(&path)
            .and_then(|mut file| file.write_all(record).and_then(|()| file.sync_data()))
            .with_context(|| format!("cannot write {}", path.display()))?;
        self.append(&results::game_line(played)?)
    }

    fn append(&mut self, line: &str) -> Result<()> {
        (self.results.write_all(line.as_bytes()).and_then(|()| self.results.sync_data()))
            .with_context(|| format!("cannot write {}", self.path.join(RESULTS).display()))
    }
}

pub(super) fn record_path(folder: &Path, game: u64, format: RecordFormat) -> PathBuf {
    let extension = match format {
        RecordFormat::Sgf => "sgf",
        RecordFormat::Psq => "psq",
    };
    folder.join(GAMES).join(format!("{game:06}.{extension}"))
}
