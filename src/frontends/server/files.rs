//! The files of the stored rooms.
//!
//! `GAME.sgf` has a room's games, `GAME.edits` the journal of a large study, `GAME.analysis` what
//! the engine has found, and `GAME.json` the tokens and all else.

use std::collections::HashMap;
use std::fs;
use std::io::{self, ErrorKind, Seek, SeekFrom, Write};
use std::path::PathBuf;
use std::time::UNIX_EPOCH;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::secret::Secret;
use crate::session::messages::{StoredRoom, Summary};
use crate::session::{Games, Head, Inventory, Room, StoredParts, Update};
use crate::util::save::{Fingerprint, Otherwise, Ours, save};

/// The head is last. A room exists while it does, so one that is half deleted can be deleted again.
const ENDINGS: [&str; 4] = ["sgf", "edits", "analysis", "json"];
const OUR_JSON: Ours = Ours::Marked(r#"{"version":"#);

/// The host's and the guest's.
pub(super) type Tokens = [Secret; 2];

#[derive(Serialize, Deserialize)]
struct HeadFile<H> {
    version: u32,
    tokens: Tokens,
    room: H,
}

pub(crate) struct Folder {
    path: PathBuf,
    known: HashMap<Secret, KnownFiles>,
}

/// What a room's files held when they were last read or written.
struct KnownFiles {
    sgf: Fingerprint,
    /// The journal's first line. It names its SGF, so a crash cannot pair it with a newer one.
    heading: String,
    /// Of the journal's whole lines.
    journal_bytes: usize,
}

impl KnownFiles {
    fn of(sgf: &[u8]) -> Self {
        let heading = format!("fivefold edits {} {:08x}\n", sgf.len(), crc32fast::hash(sgf));
        Self { sgf: Fingerprint::of(sgf), heading, journal_bytes: 0 }
    }
}

impl Folder {
    pub(crate) fn new(path: PathBuf) -> Self {
        Self { path, known: HashMap::new() }
    }

    fn file(&self, game: Secret, ending: &str) -> PathBuf {
        self.path.join(format!("{game}.{ending}"))
    }

    fn create(&self) -> Result<()> {
        let mut folder = fs::DirBuilder::new();
        // The files' names and contents are the keys to the seats.
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut folder, 0o700);
        let created = folder.recursive(true).create(&self.path);
        created.with_context(|| format!("cannot create {}", self.path.display()))
    }

    /// The key that shows a client to be the server's owner. It stays the same over restarts.
    pub(crate) fn owner_key(&self) -> Result<Secret> {
        let path = self.path.join("owner.key");
        if let Some(key) = fs::read_to_string(&path).ok().and_then(|it| Secret::parse(it.trim())) {
            return Ok(key);
        }
        let key = Secret::new();
        self.create()?;
        save(&path, format!("{key}\n").as_bytes(), Ours::Nothing, Otherwise::Backup)?;
        Ok(key)
    }

    /// A room that cannot be read is listed too, so that it can be deleted.
    pub(super) fn inventory(&self) -> Inventory {
        let stored = |entry: fs::DirEntry| {
            let game = Secret::parse(entry.file_name().to_str()?.strip_suffix(".json")?)?;
            let time = entry.metadata().ok()?.modified().ok()?.duration_since(UNIX_EPOCH).ok()?;
            let (token, summary) = match self.head(game) {
                Ok(([host, _], head)) => (Some(host.to_string()), head.summary()),
                Err(_) => (None, Summary { title: "Unreadable".to_owned(), ..Summary::default() }),
            };
            let (time_ms, bytes) = (time.as_millis() as u64, self.bytes(game));
            Some(StoredRoom { game: game.to_string(), token, summary, time_ms, bytes })
        };
        self.path.read_dir().into_iter().flatten().flatten().filter_map(stored).collect()
    }

    fn bytes(&self, game: Secret) -> u64 {
        let files = ENDINGS.iter().filter_map(|ending| self.file(game, ending).metadata().ok());
        files.map(|file| file.len()).sum()
    }

    /// Gives the bytes that the room takes. After a failure, `update` has what is left to write.
    pub(super) fn write(
        &mut self,
        game: Secret,
        tokens: Tokens,
        update: &mut Update,
    ) -> Result<u64> {
        if let Some(sgf) = update.games.take().map(Games::into_sgf)
            && let Err(cause) = self.write_games(game, &sgf)
        {
            update.games = Some(Games::Sgf(sgf));
            return Err(cause);
        }
        if !update.edits.is_empty() {
            self.append_edits(game, &update.edits)?;
            update.edits.clear();
        }
        if let Some(json) = update.analysis_json() {
            save(&self.file(game, "analysis"), json.as_bytes(), OUR_JSON, Otherwise::Backup)?;
        }
        let head = HeadFile { version: Head::VERSION, tokens, room: &update.head };
        save(&self.file(game, "json"), &serde_json::to_vec(&head)?, OUR_JSON, Otherwise::Backup)?;
        Ok(self.bytes(game))
    }

    fn write_games(&mut self, game: Secret, sgf: &[u8]) -> Result<()> {
        self.create()?;
        let ours = self.known.get(&game).map(|known| known.sgf).into();
        save(&self.file(game, "sgf"), sgf, ours, Otherwise::Backup)?;
        self.known.insert(game, KnownFiles::of(sgf));
        Ok(unless_missing(fs::remove_file(self.file(game, "edits")))?)
    }

    fn append_edits(&mut self, game: Secret, lines: &str) -> Result<()> {
        let path = self.file(game, "edits");
        let known = self.known.get_mut(&game).context("the study has not been stored")?;
        if known.journal_bytes == 0 {
            save(&path, known.heading.as_bytes(), Ours::Nothing, Otherwise::Backup)?;
            known.journal_bytes = known.heading.len();
        }
        let append = || {
            let mut file = fs::OpenOptions::new().write(true).open(&path)?;
            // A write that failed may have left a part of a line.
            file.set_len(known.journal_bytes as u64)?;
            file.seek(SeekFrom::End(0))?;
            file.write_all(lines.as_bytes())?;
            file.sync_data()
        };
        append().with_context(|| format!("cannot write {}", path.display()))?;
        known.journal_bytes += lines.len();
        Ok(())
    }

    fn head(&self, game: Secret) -> Result<(Tokens, Head)> {
        let bytes = fs::read(self.file(game, "json"))?;
        let file: HeadFile<serde_json::Value> = serde_json::from_slice(&bytes)?;
        ensure!(file.version <= Head::VERSION, "a later version of fivefold has stored it");
        Ok((file.tokens, Head::deserialize(file.room)?))
    }

    pub(super) fn load(&mut self, game: Secret) -> Result<Option<(Tokens, Room)>> {
        if !self.file(game, "json").exists() {
            return Ok(None);
        }
        let (tokens, head) = self.head(game).with_context(|| format!("{game}.json"))?;
        let read = |ending| {
            unless_missing(fs::read(self.file(game, ending))).context(format!("{game}.{ending}"))
        };
        let (sgf, journal, analysis) = (read("sgf")?, read("edits")?, read("analysis")?);
        let (mut known, mut edits) = (KnownFiles::of(&sgf), "");
        if let Some(lines) = journal.strip_prefix(known.heading.as_bytes()) {
            let whole = lines.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
            edits = str::from_utf8(&lines[..whole]).with_context(|| format!("{game}.edits"))?;
            known.journal_bytes = known.heading.len() + whole;
        }
        let room = Room::restore(StoredParts { head, sgf: &sgf, edits, analysis: &analysis });
        let room = room.with_context(|| format!("{game}.sgf"))?;
        self.known.insert(game, known);
        Ok(Some((tokens, room)))
    }

    pub(super) fn delete(&mut self, game: Secret) -> Result<()> {
        self.known.remove(&game);
        for ending in ENDINGS {
            unless_missing(fs::remove_file(self.file(game, ending)))?;
        }
        Ok(())
    }
}

/// A file that does not exist counts as empty, and as removed.
fn unless_missing<T: Default>(outcome: io::Result<T>) -> io::Result<T> {
    match outcome {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(T::default()),
        outcome => outcome,
    }
}
