//! Every room on disk, so that neither a restart nor a full server loses one.
//!
//! `GAME.sgf` has a room's games, and `GAME.json` its tokens and all else. One thread does all the
//! reading and writing, in order, so a room is never read back before it has been written.

use std::collections::HashMap;
use std::fs;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, Sender, channel};

use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};

use super::limits;
use super::secret::Secret;
use crate::session::{Head, Room, Snapshot};
use crate::util::files::write_atomically;

const VERSION: u32 = 1;

/// The host's and the guest's.
pub(super) type Tokens = [Secret; 2];
/// `None` if there is no such room.
pub(super) type Loaded = anyhow::Result<Option<(Tokens, Room)>>;

enum Task {
    Write(Secret, Tokens, Snapshot),
    Then(Box<dyn FnOnce(&mut Folder) + Send>),
}

#[derive(Serialize, Deserialize)]
struct File<H> {
    version: u32,
    tokens: Tokens,
    room: H,
}

#[derive(Clone)]
pub(super) struct Store(Sender<Task>);

struct Folder {
    path: PathBuf,
    /// The revision of the games that each SGF file has.
    revisions: HashMap<Secret, u64>,
}

impl Store {
    /// `failed` hears of each room that could not be written.
    pub(super) fn open(
        path: PathBuf,
        failed: impl Fn(Secret, String) + Send + 'static,
    ) -> std::io::Result<Self> {
        let (sender, tasks) = channel();
        let folder = Folder { path, revisions: HashMap::new() };
        std::thread::Builder::new().name("store".into()).spawn(|| folder.work(tasks, failed))?;
        Ok(Self(sender))
    }

    pub(super) fn write(&self, game: Secret, tokens: Tokens, snapshot: Snapshot) {
        let _ = self.0.send(Task::Write(game, tokens, snapshot));
    }

    pub(super) fn load(&self, game: Secret, done: impl FnOnce(Loaded) + Send + 'static) {
        let _ = self.0.send(Task::Then(Box::new(move |folder| done(folder.load(game)))));
    }

    /// Calls `done` once all that came before is on disk.
    pub(super) fn flush(&self, done: impl FnOnce() + Send + 'static) {
        let _ = self.0.send(Task::Then(Box::new(|_| done())));
    }
}

impl Folder {
    fn work(mut self, tasks: Receiver<Task>, failed: impl Fn(Secret, String)) {
        while let Ok(first) = tasks.recv() {
            // Of the snapshots that have piled up, only each room's last is worth writing.
            let (mut latest, mut others) = (HashMap::new(), Vec::new());
            for task in std::iter::once(first).chain(tasks.try_iter()) {
                match task {
                    Task::Write(game, tokens, snapshot) => {
                        _ = latest.insert(game, (tokens, snapshot))
                    }
                    Task::Then(then) => others.push(then),
                }
            }
            let has_grown = latest.keys().any(|game| !self.revisions.contains_key(game));
            for (game, (tokens, snapshot)) in latest {
                if let Err(cause) = self.write(game, tokens, &snapshot) {
                    failed(game, format!("{cause:#}"));
                }
            }
            others.into_iter().for_each(|then| then(&mut self));
            if has_grown {
                self.prune();
            }
        }
    }

    fn files(&self, game: Secret) -> [PathBuf; 2] {
        ["json", "sgf"].map(|ending| self.path.join(format!("{game}.{ending}")))
    }

    fn write(&mut self, game: Secret, tokens: Tokens, snapshot: &Snapshot) -> anyhow::Result<()> {
        let [json, sgf] = self.files(game);
        if self.revisions.get(&game) != Some(&snapshot.revision) || !sgf.exists() {
            let mut folder = fs::DirBuilder::new();
            // The files' names and contents are the keys to the seats.
            #[cfg(unix)]
            std::os::unix::fs::DirBuilderExt::mode(&mut folder, 0o700);
            folder.recursive(true).create(&self.path)?;
            write_atomically(&sgf, &snapshot.sgf())?;
            self.revisions.insert(game, snapshot.revision);
        }
        let file = File { version: VERSION, tokens, room: &snapshot.head };
        Ok(write_atomically(&json, &serde_json::to_vec(&file)?)?)
    }

    fn head(&self, game: Secret) -> anyhow::Result<(Tokens, Head)> {
        let bytes = fs::read(&self.files(game)[0])?;
        let file: File<serde_json::Value> = serde_json::from_slice(&bytes)?;
        ensure!(file.version == VERSION, "a later version of fivefold has stored it");
        Ok((file.tokens, Head::deserialize(file.room)?))
    }

    fn load(&mut self, game: Secret) -> Loaded {
        let [json, sgf] = self.files(game);
        if !json.exists() {
            return Ok(None);
        }
        let (tokens, head) = self.head(game).with_context(|| format!("{game}.json"))?;
        let restore = || Room::restore(head, &fs::read(&sgf)?);
        let room = restore().with_context(|| format!("{game}.sgf"))?;
        // Its next snapshot may number other games alike.
        self.revisions.insert(game, 0);
        Ok(Some((tokens, room)))
    }

    /// Past the limits, removes the rooms that were used longest ago, but no unsaved study.
    fn prune(&mut self) {
        let stored = |entry: fs::DirEntry| {
            let game = Secret::parse(entry.file_name().to_str()?.strip_suffix(".json")?)?;
            let bytes = self.files(game)[1].metadata().ok()?.len();
            Some((std::cmp::Reverse(entry.metadata().ok()?.modified().ok()?), game, bytes))
        };
        let mut rooms: Vec<_> =
            self.path.read_dir().into_iter().flatten().flatten().filter_map(stored).collect();
        rooms.sort_by_key(|room| room.0);
        let mut total = 0;
        for (rank, (_, game, bytes)) in rooms.into_iter().enumerate() {
            let fits = rank < limits::STORED_GAMES && total + bytes <= limits::STORED_BYTES;
            if fits || !self.head(game).is_ok_and(|(_, head)| !head.is_unsaved()) {
                total += if fits { bytes } else { 0 };
            } else if self.files(game).iter().try_for_each(fs::remove_file).is_ok() {
                self.revisions.remove(&game);
            }
        }
    }
}
