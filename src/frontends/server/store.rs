//! The thread that keeps every room on disk, so that neither a restart nor a full server loses one.
//!
//! It does all the reading and writing, in order, so a room is never read before it is written. An
//! update that cannot be written stays in memory, and is tried again until it can.

use std::collections::{HashMap, HashSet};
use std::io::Write;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};

use anyhow::{Result, bail};

use super::files::{Folder, Tokens};
use super::limits;
use super::secret::Secret;
use crate::session::{Room, Update};

/// `None` if there is no such room.
pub(super) type Loaded = Result<Option<(Tokens, Room)>>;
/// The bytes that a room now takes, or why it could not be written.
pub(super) type Written = Result<u64, String>;

enum Task {
    Write(Secret, Tokens, Box<Update>),
    Then(Box<dyn FnOnce(&mut Writer) + Send>),
}

pub(super) struct Store(Sender<Task>);

struct Writer {
    folder: Folder,
    waiting: HashMap<Secret, (Tokens, Update)>,
    /// The rooms whose failure the console has been told of.
    failing: HashSet<Secret>,
}

impl Store {
    /// `report` hears what came of each write.
    pub(super) fn open(
        folder: Folder,
        report: impl Fn(Secret, Written) + Send + 'static,
    ) -> std::io::Result<Self> {
        let (sender, tasks) = channel();
        let writer = Writer { folder, waiting: HashMap::new(), failing: HashSet::new() };
        std::thread::Builder::new().name("store".into()).spawn(|| writer.work(tasks, report))?;
        Ok(Self(sender))
    }

    pub(super) fn write(&self, game: Secret, tokens: Tokens, update: Update) {
        let _ = self.0.send(Task::Write(game, tokens, Box::new(update)));
    }

    pub(super) fn load(&self, game: Secret, done: impl FnOnce(Loaded) + Send + 'static) {
        self.then(move |writer| done(writer.load(game)));
    }

    pub(super) fn delete(&self, game: Secret, done: impl FnOnce(Result<()>) + Send + 'static) {
        self.then(move |writer| {
            writer.waiting.remove(&game);
            done(writer.folder.delete(game));
        });
    }

    /// Tries to write all that came before, and tells `done` how many rooms could not be written.
    pub(super) fn flush(&self, done: impl FnOnce(usize) + Send + 'static) {
        self.then(|writer| done(writer.waiting.len()));
    }

    fn then(&self, task: impl FnOnce(&mut Writer) + Send + 'static) {
        let _ = self.0.send(Task::Then(Box::new(task)));
    }
}

impl Writer {
    fn work(mut self, tasks: Receiver<Task>, report: impl Fn(Secret, Written)) {
        loop {
            let first = match tasks.recv_timeout(limits::STORING_TICK) {
                Err(RecvTimeoutError::Disconnected) => return,
                received => received.ok(),
            };
            // The updates of a room that have piled up are written as one.
            let mut others = Vec::new();
            for task in first.into_iter().chain(tasks.try_iter()) {
                match task {
                    Task::Write(game, tokens, update) => self.enqueue(game, tokens, *update),
                    Task::Then(then) => others.push(then),
                }
            }
            for (game, (tokens, update)) in std::mem::take(&mut self.waiting) {
                report(game, self.write(game, tokens, update));
            }
            for then in others {
                then(&mut self);
            }
        }
    }

    fn enqueue(&mut self, game: Secret, tokens: Tokens, mut update: Update) {
        if let Some((_, earlier)) = self.waiting.remove(&game) {
            update = update.after(earlier);
        }
        self.waiting.insert(game, (tokens, update));
    }

    fn write(&mut self, game: Secret, tokens: Tokens, mut update: Update) -> Written {
        // The console may be gone, which must not end the storing.
        let mut console = std::io::stderr();
        match self.folder.write(game, tokens, &mut update) {
            Ok(bytes) => {
                if self.failing.remove(&game) {
                    let _ = writeln!(console, "The game {game} is stored again.");
                }
                Ok(bytes)
            }
            Err(cause) => {
                if self.failing.insert(game) {
                    let _ = writeln!(console, "warning: {cause:#}. The server keeps trying.");
                }
                self.waiting.insert(game, (tokens, update));
                // Players are not told the server's paths.
                Err(cause.root_cause().to_string())
            }
        }
    }

    fn load(&mut self, game: Secret) -> Loaded {
        if self.waiting.contains_key(&game) {
            bail!("its last changes are waiting for the server's disk");
        }
        self.folder.load(game)
    }
}
