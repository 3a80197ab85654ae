//! The one room of a page, whose only client is its host.

use std::time::Duration;

use rand::RngExt;
use serde::Deserialize;
use serde_json::{Value, json};

use super::host;
use crate::session::language::{Phrase, phrase};
use crate::session::messages::{Encoded, Error, Reply, Role, StoredRoom};
use crate::session::{
    Effect, Envelope, Games, Head, Inventory, Output, Priority, Request, Room, Start, StoredParts,
};
use crate::util::clock::Instant;

#[derive(Deserialize)]
#[serde(tag = "call", rename_all = "lowercase")]
pub(super) enum Call {
    Hello,
    /// All that the browser has stored. With `answers`, it goes on to the client.
    Inventory {
        rooms: Vec<StoredHead>,
        answers: bool,
        id: Option<Value>,
    },
    /// Why the browser cannot store the rooms, or `None` once it can again.
    Written {
        fault: Option<String>,
    },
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
    Output {
        id: Option<Value>,
    },
    Failed {
        priority: Priority,
        text: String,
    },
    Tick {
        store_analysis: bool,
    },
    Search,
    /// A request of the batch mode.
    Query,
}

/// JSON stays text here, because JavaScript would round its hashes.
#[derive(Deserialize)]
pub(super) struct StoredHead {
    game: String,
    version: u32,
    head: String,
    time: u64,
}

#[derive(Deserialize)]
pub(super) struct Stored {
    head: StoredHead,
    edits: String,
    analysis: String,
}

impl StoredHead {
    fn read(&self) -> anyhow::Result<Head> {
        anyhow::ensure!(self.version <= Head::VERSION, "a later version of fivefold has stored it");
        Ok(serde_json::from_str(&self.head)?)
    }

    fn listed(self) -> StoredRoom {
        let summary = self.read().map(|head| head.summary()).unwrap_or_default();
        StoredRoom { game: self.game, token: None, summary, time_ms: self.time, bytes: 0 }
    }
}

#[derive(Default)]
pub(super) struct LocalRoom {
    present: Option<(String, Room)>,
    /// `None` if the page keeps nothing.
    inventory: Option<Inventory>,
    last_tick: Option<Instant>,
    /// Of the request that the present event comes from.
    id: Option<Value>,
}

impl LocalRoom {
    pub(super) fn execute(&mut self, call: Call, payload: &[u8]) {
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
            Call::Output { id } if !is_stale => {
                self.id = id;
                let output = serde_json::from_slice(payload).map_err(Error::from);
                output.map(|output| self.with_room(|room| room.receive(output)))
            }
            Call::Failed { priority, text } => {
                self.with_room(|room| {
                    room.receive(Output::Failed(priority, Phrase::verbatim(text)))
                });
                Ok(())
            }
            Call::Hello => {
                self.send(&Reply::hello(true));
                Ok(())
            }
            Call::Inventory { rooms, answers, id } => {
                let inventory: Inventory = rooms.into_iter().map(StoredHead::listed).collect();
                if answers {
                    self.id = id;
                    self.send(&inventory.list());
                }
                self.inventory = Some(inventory);
                Ok(())
            }
            Call::Written { fault } => {
                self.with_room(|room| room.set_storage_fault(fault.as_deref()));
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
            Request::AddToBook | Request::FindGames(_) => {
                return Err(Error::refused("A book needs the server"));
            }
            Request::Start(start) if start.room.has_open_seat() => {
                return Err(phrase!("needs-server").into());
            }
            Request::Owner(_) => self.send(&Reply::Owner),
            Request::ListStored => host::tell(&json!({"event": "list", "id": self.id}), &[]),
            Request::Delete(delete) => {
                if self.present.as_ref().is_some_and(|(game, _)| *game == delete.game) {
                    return Err(phrase!("still-in-use").into());
                }
                host::tell(&json!({"event": "delete", "game": delete.game, "id": self.id}), &[]);
            }
            Request::Start(start) => self.start(*start)?,
            Request::Copy { at, earlier } => {
                let room = self.present.as_ref().ok_or_else(Error::no_game)?.1.copy(at, earlier)?;
                self.start(Start { room, note: None })?;
            }
            Request::Join(join) => {
                self.carry_out(true);
                host::tell(&json!({"event": "load", "game": join.game, "id": self.id}), &[]);
            }
            Request::Command(command, rows) => {
                if self.present.is_none() {
                    self.start(Start::default())?;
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
        let Stored { head, edits, analysis } = stored.ok_or_else(Error::no_game)?;
        let (edits, analysis) = (&edits, analysis.as_bytes());
        let restored =
            head.read().and_then(|head| Room::restore(StoredParts { head, sgf, edits, analysis }));
        let mut room = restored.map_err(|cause| {
            Error::refused(format!("The stored game cannot be read: {cause:#}"))
        })?;
        let Some(game) = game else {
            room.store_whole();
            return self.start(Start { room, note: Some(phrase!("open-elsewhere")) });
        };
        self.enter(game, Start { room, note: None });
        Ok(())
    }

    /// Enters a new room, if the quota allows it.
    fn start(&mut self, start: Start) -> Result<(), Error> {
        if let Some(inventory) = &mut self.inventory
            && let Some(blank) = inventory.admit(|_| false)?
        {
            inventory.0.remove(&blank);
            self.present.take_if(|(game, _)| *game == blank);
            host::tell(&json!({"event": "discard", "game": blank}), &[]);
        }
        self.enter(format!("{:032x}", host::random().random::<u128>()), start);
        Ok(())
    }

    fn enter(&mut self, game: String, Start { mut room, note }: Start) {
        self.with_room(|room| room.move_client(Some(Role::Host), None));
        self.store(true);
        for priority in Priority::ALL {
            host::tell(&json!({"event": "cancel", "priority": priority}), &[]);
        }
        host::tell(&json!({"event": "enter", "game": game}), &[]);
        self.send(&Reply::Joined { game: game.clone(), token: None });
        room.move_client(None, Some(Role::Host));
        self.present = Some((game, room));
        self.carry_out(false);
        if let Some(note) = note {
            self.send(&Reply::notice(note));
        }
    }

    fn send(&self, reply: &Reply) {
        let bytes = match reply.encode(self.id.as_ref()) {
            Encoded::Text(text) => text.into_bytes(),
            Encoded::Binary(bytes) => bytes,
        };
        host::tell(&json!({"event": "reply"}), &bytes);
    }

    fn store(&mut self, with_analysis: bool) {
        let Some((game, room)) = &mut self.present else { return };
        let (Some(update), Some(inventory)) =
            (room.take_update(with_analysis), &mut self.inventory)
        else {
            return;
        };
        let event = json!({
            "event": "store",
            "game": game,
            "version": Head::VERSION,
            "head": serde_json::to_string(&update.head).expect("a head has only string keys"),
            "edits": update.edits,
            "analysis": update.analysis_json(),
        });
        let (game, summary) = (game.clone(), update.head.summary());
        inventory.insert(StoredRoom { game, token: None, summary, time_ms: u64::MAX, bytes: 0 });
        host::tell(&event, &update.games.map(Games::into_sgf).unwrap_or_default());
    }

    /// Says whether there were any effects. A change is stored before it is shown.
    fn carry_out(&mut self, store_analysis: bool) -> bool {
        self.store(store_analysis);
        let Some((game, mut room)) = self.present.take() else { return false };
        let effects = room.take_effects();
        let has_effects = !effects.is_empty();
        for effect in effects {
            match effect {
                Effect::Broadcast(reply) => self.send(&reply),
                Effect::ShowState => self.send(&room.state(Role::Host)),
                Effect::Run(job) => {
                    let (priority, delay) = (job.priority(), job.delay().as_millis() as u64);
                    let job = serde_json::to_vec(&job).expect("a job has only string keys");
                    host::tell(
                        &json!({"event": "run", "priority": priority, "delay": delay, "id": self.id}),
                        &job,
                    );
                }
                Effect::Cancel(priority) => {
                    host::tell(&json!({"event": "cancel", "priority": priority}), &[])
                }
                Effect::FreeSeat => {}
            }
        }
        self.present = Some((game, room));
        has_effects
    }
}
