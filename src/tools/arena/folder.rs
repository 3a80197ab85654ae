//! A match on disk: `results.jsonl`, and a record of each game under `games/`.
//!
//! A game counts once its line is in the results file. Its record is written first, so a kill at
//! any moment leaves at most a record or part of a line, which resuming replaces.

use std::fs::{File, TryLockError};
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::results::{self, GameSet, MAX_LINE_BYTES, ResultsReader};
use super::{FinishedGame, Plan, RecordFormat, Scoreboard};
use crate::util::save::{Otherwise, Ours, save};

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
    /// The plan may have more games than the folder was made for.
    pub(crate) fn open(path: &Path, plan: &Plan, scoreboard: &mut Scoreboard) -> Result<Self> {
        Self::open_unnamed(path, plan, scoreboard)
            .with_context(|| format!("cannot use the folder {}", path.display()))
    }

    fn open_unnamed(path: &Path, plan: &Plan, scoreboard: &mut Scoreboard) -> Result<Self> {
        let is_new =
            File::open(path.join(RESULTS)).map_or(Ok(true), |file| holds_nothing(&file))?;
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
        if holds_nothing(&folder.results)? {
            folder.results.set_len(0)?;
            folder.append(&results::header_line(plan)?)?;
        } else {
            folder.resume(plan, scoreboard)?;
        }
        std::fs::create_dir_all(path.join(GAMES))?;
        Ok(folder)
    }

    fn resume(&mut self, plan: &Plan, scoreboard: &mut Scoreboard) -> Result<()> {
        let (mut reader, stored) = ResultsReader::open(&self.results).context(RESULTS)?;
        let grows = plan.games > stored.games;
        if let Some(difference) = stored.difference(plan, if grows { &["games"] } else { &[] }) {
            bail!("it holds a different match, where {difference}");
        }
        while let Some(played) = reader.next_game(&stored).context(RESULTS)? {
            if self.earlier.insert(played.game) {
                scoreboard.add(&played);
            }
        }
        let ResultsReader { torn_at, lacks_line_end, .. } = reader;
        if let Some(length) = torn_at {
            self.results.set_len(length)?;
        }
        self.results.seek(SeekFrom::End(0))?;
        if lacks_line_end {
            self.append("\n")?;
        }
        if grows { self.replace_header(plan) } else { Ok(()) }
    }

    /// Puts a new file in the place of the old one in one step, and moves the lock to it.
    fn replace_header(&mut self, plan: &Plan) -> Result<()> {
        let mut draft = tempfile::Builder::new().tempfile_in(&self.path)?;
        draft.write_all(results::header_line(plan)?.as_bytes())?;
        self.results.rewind()?;
        let mut games = BufReader::new(&self.results);
        games.skip_until(b'\n')?;
        std::io::copy(&mut games, &mut draft)?;
        draft.as_file().set_permissions(self.results.metadata()?.permissions())?;
        draft.as_file().sync_all()?;
        draft.as_file().try_lock().ok();
        self.results = draft.persist(self.path.join(RESULTS))?;
        Ok(())
    }

    /// Puts a game on disk.
    pub(super) fn add(&mut self, played: &FinishedGame, record: &[u8]) -> Result<()> {
        let path = record_path(&self.path, played.game, self.format);
        // A record that is there already was left by a kill, and its game never counted.
        let start = match self.format {
            RecordFormat::Sgf => "(;FF[4]GM[4]CA[UTF-8]AP[fivefold:",
            RecordFormat::Psq => "Piskvorky ",
        };
        save(&path, record, Ours::Marked(start), Otherwise::Backup)?;
        self.append(&results::game_line(played)?)
    }

    fn append(&mut self, line: &str) -> Result<()> {
        (self.results.write_all(line.as_bytes()).and_then(|()| self.results.sync_data()))
            .with_context(|| format!("cannot write {}", self.path.join(RESULTS).display()))
    }
}

/// The match that a folder holds. If that cannot be read, opening the folder will say why.
pub(crate) fn stored_plan(folder: &Path) -> Option<Plan> {
    Some(ResultsReader::open(&File::open(folder.join(RESULTS)).ok()?).ok()?.1)
}

/// Whether a results file has not even its header. It is left at its start.
fn holds_nothing(mut results: &File) -> std::io::Result<bool> {
    let mut content = Vec::new();
    results.take(MAX_LINE_BYTES as u64).read_to_end(&mut content)?;
    results.rewind()?;
    Ok(results::is_torn_header(&content))
}

/// Whether a file is one of the records in a match's folder, which its results file counts.
pub(super) fn is_record_of_match(path: &Path) -> bool {
    let games = path.parent().filter(|folder| folder.ends_with(GAMES));
    games.is_some_and(|games| games.with_file_name(RESULTS).is_file())
}

pub(super) fn record_path(folder: &Path, game: u64, format: RecordFormat) -> PathBuf {
    let extension = match format {
        RecordFormat::Sgf => "sgf",
        RecordFormat::Psq => "psq",
    };
    folder.join(GAMES).join(format!("{game:06}.{extension}"))
}
