//! The one room of a page, whose only client is its host.

use std::time::Duration;

use rand::RngExt;
use serde::Deserialize;
use serde_json::{Value, json};

use super::host;
use crate::session::messages::{Encoded, Error, Reply, Role};
use crate::session::{Effect, Envelope, Finding, Lane, Request, Room, Start};
use crate::util::clock::Instant;

/// Of what is stored in the browser.
const VERSION: u32 = 1;

#[derive(Deserialize)]
#[serde(tag = "call", rename_all = "lowercase")]
pub(super) enum Call {
    Hello,
    /// A client's message, as it would go over the WebSocket.
    Text,
    Binary,
    /// The answer to a `load` event, with the SGF as its payload. `copy` gives it a new name.
    Loaded {
        game: String,
        id: Option<Value>,
        stored: Option<Stored>,
        copy: bool,
    },
    Finding {
        id: Option<Value>,
    },
    Failed {
        lane: Lane,
        text: String,
    },
    Tick {
        store_analysis: bool,
    },
    Search,
    /// A request of the batch mode.
    Query,
}

#[derive(Deserialize)]
pub(super) struct Stored {
    version: u32,
    /// JSON, which stays text because JavaScript would round its hashes.
    head: String,
}

#[derive(Default)]
pub(super) struct LocalRoom {
    present: Option<(String, Room)>,
    /// Of the games that the browser has.
    stored_revision: u64,
    last_tick: Option<Instant>,
    /// Of the request that the present event comes from.
    id: Option<Value>,
}

impl LocalRoom {
    pub(super) fn obey(&mut self, call: Call, payload: &[u8]) {
        self.id = None;
        let elapsed =
            self.last_tick.replace(Instant::now()).map_or(Duration::ZERO, |last| last.elapsed());
        self.with_room(|room| room.tick(elapsed));
        // A loss on time has cancelled the search that this comes from.
        let is_stale = self.carry_out(false);
        let store_analysis = matches!(call, Call::Tick { store_analysis: true });
        let done = match call {
            Call::Text => self.answer(Envelope::from_json(&String::from_utf8_lossy(payload))),
            Call::Binary => self.answer(Envelope::from_binary(payload)),
            Call::Loaded { game, id, stored, copy } => {
                self.id = id;
                self.restore((!copy).then_some(game), stored, payload)
            }
            Call::Finding { id } if !is_stale => {
                self.id = id;
                let finding = serde_json::from_slice(payload).map_err(Error::from);
                finding.map(|finding| self.with_room(|room| room.receive(finding)))
            }
            Call::Failed { lane, text } => {
                self.with_room(|room| room.receive(Finding::Failed(lane, text)));
                Ok(())
            }
            Call::Hello => {
                self.send(&Reply::HELLO);
                Ok(())
            }
            _ => Ok(()),
        };
        self.carry_out(store_analysis);
        if let Err(error) = done {
            self.send(&Reply::Error(error));
        }
    }

    fn with_room(&mut self, event: impl FnOnce(&mut Room)) {
        if let Some((_, room)) = &mut self.present {
            event(room);
        }
    }

    fn answer(&mut self, Envelope { id, request }: Envelope) -> Result<(), Error> {
        self.id = id;
        match request? {
            Request::Answered(reply) => self.send(&reply),
            Request::AddToBook => return Err(Error::refused("A book needs the server")),
            Request::Start(start) if start.room.has_open_seat() => {
                return Err(Error::refused(
                    "Games between friends need the server: fivefold serve",
                ));
            }
            Request::Start(start) => self.enter(None, *start),
            Request::Copy(at) => {
                let room =
                    self.present.as_ref().ok_or_else(Error::no_game)?.1.copy(Role::Host, at)?;
                self.enter(None, Start { room, notes: Vec::new() });
            }
            Request::Join(join) => {
                self.carry_out(true);
                host::tell(&json!({"event": "load", "game": join.game, "id": self.id}), &[]);
            }
            Request::Command(command, rows) => {
                if self.present.is_none() {
                    self.enter(None, Start::default());
                }
                let (_, room) = self.present.as_mut().ok_or_else(Error::no_game)?;
                let replies = room.handle(Role::Host, command, rows)?;
                self.carry_out(false);
                replies.iter().for_each(|reply| self.send(reply));
            }
        }
        Ok(())
    }

    fn restore(
        &mut self,
        game: Option<String>,
        stored: Option<Stored>,
        sgf: &[u8],
    ) -> Result<(), Error> {
        let Stored { version, head } = stored.ok_or_else(Error::no_game)?;
        if version != VERSION {
            return Err(Error::refused("A later version of fivefold has stored that game"));
        }
        let restore = || Room::restore(serde_json::from_str(&head)?, sgf);
        let unreadable =
            |cause| Error::refused(format!("The stored game cannot be read: {cause:#}"));
        let mut room = restore().map_err(unreadable)?;
        let notes = Vec::from_iter(
            game.is_none().then(|| "That is open in another tab, so this is a copy.".to_owned()),
        );
        room.touch();
        self.enter(game, Start { room, notes });
        Ok(())
    }

    /// A room that has a name is in the browser's storage already.
    fn enter(&mut self, game: Option<String>, Start { mut room, notes }: Start) {
        self.carry_out(true);
        for lane in [Lane::Foreground, Lane::Background] {
            host::tell(&json!({"event": "cancel", "lane": lane}), &[]);
        }
        self.stored_revision = if game.is_some() { 0 } else { u64::MAX };
        let game = game.unwrap_or_else(|| format!("{:032x}", host::random().random::<u128>()));
        host::tell(&json!({"event": "enter", "game": game}), &[]);
        self.send(&Reply::Joined { game: game.clone(), token: None });
        room.move_client(None, Some(Role::Host));
        self.present = Some((game, room));
        self.carry_out(false);
        if !notes.is_empty() {
            self.send(&Reply::Notice { text: notes.join(" ") });
        }
    }

    fn send(&self, reply: &Reply) {
        let bytes = match reply.encode(self.id.as_ref()) {
            Encoded::Text(text) => text.into_bytes(),
            Encoded::Binary(bytes) => bytes,
        };
        host::tell(&json!({"event": "reply"}), &bytes);
    }

    /// Says whether there were any effects.
    fn carry_out(&mut self, store_analysis: bool) -> bool {
        let Some((game, mut room)) = self.present.take() else { return false };
        let effects = room.take_effects();
        let has_effects = !effects.is_empty();
        for effect in effects {
            match effect {
                Effect::Broadcast(reply) => self.send(&reply),
                Effect::ShowState => self.send(&room.state(Role::Host)),
                Effect::Run(job) => {
                    let (lane, delay) = (job.lane(), job.delay().as_millis() as u64);
                    let job = serde_json::to_vec(&job).expect("a job has only string keys");
                    host::tell(
                        &json!({"event": "run", "lane": lane, "delay": delay, "id": self.id}),
                        &job,
                    );
                }
                Effect::Cancel(lane) => host::tell(&json!({"event": "cancel", "lane": lane}), &[]),
                Effect::FreeSeat => {}
            }
        }
        if let Some(snapshot) = room.take_snapshot(store_analysis) {
            let is_new = std::mem::replace(&mut self.stored_revision, snapshot.revision)
                != snapshot.revision;
            let head = serde_json::to_string(&snapshot.head).expect("a head has only string keys");
            let stored =
                json!({"version": VERSION, "head": head, "unsaved": snapshot.head.is_unsaved()});
            let sgf = if is_new { snapshot.sgf() } else { Vec::new() };
            host::tell(&json!({"event": "store", "game": game, "stored": stored}), &sgf);
        }
        self.present = Some((game, room));
        has_effects
    }
}
