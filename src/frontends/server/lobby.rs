//! Every client and every game, and the one loop that changes them.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

use axum::extract::ws::Utf8Bytes;
use tokio::sync::mpsc;

use super::clients::{ClientId, Outboxes};
use super::hosted::HostedRoom;
use super::limits;
use super::searches::{Findings, Found};
use super::secret::Secret;
use crate::session::Room;
use crate::session::messages::{Error, Join, Reply, Request, Role, Start};

/// Short, so that senders take turns and none can queue far ahead of the others.
const INBOX_LENGTH: usize = 16;

pub(super) type Inbox = mpsc::Sender<Event>;

pub(super) enum Event {
    Arrived(ClientId, mpsc::Sender<Utf8Bytes>),
    Requested(ClientId, Result<Request, Error>),
    Left(ClientId),
}

struct Lobby {
    outboxes: Outboxes,
    rooms: HashMap<Secret, HostedRoom>,
    room_of: HashMap<ClientId, Secret>,
    findings: Findings,
}

/// Starts the lobby's task.
pub(super) fn open() -> Inbox {
    let (inbox, mut events) = mpsc::channel(INBOX_LENGTH);
    let (findings, mut found) = mpsc::unbounded_channel();
    let (outboxes, rooms, room_of) = Default::default();
    let mut lobby = Lobby { outboxes, rooms, room_of, findings };
    tokio::spawn(async move {
        loop {
            // A panic has been reported, and one game's fault must not end the others.
            let _ = tokio::select! {
                Some(event) = events.recv() => catch_unwind(AssertUnwindSafe(|| lobby.handle(event))),
                Some(found) = found.recv() => catch_unwind(AssertUnwindSafe(|| lobby.deliver(found))),
            };
        }
    });
    inbox
}

impl Lobby {
    fn handle(&mut self, event: Event) {
        match event {
            Event::Arrived(client, outbox) => {
                self.outboxes.0.insert(client, outbox);
                self.outboxes.send(client, &Reply::HELLO);
            }
            Event::Requested(client, request) => {
                if let Err(error) = request.and_then(|request| self.dispatch(client, request)) {
                    self.outboxes.send(client, &Reply::Error(error));
                }
            }
            Event::Left(client) => {
                self.outboxes.0.remove(&client);
                self.leave(client);
            }
        }
    }

    fn deliver(&mut self, Found(game, stop, finding): Found) {
        if let Some(room) = self.rooms.get_mut(&game).filter(|_| !stop.is_raised()) {
            room.receive(finding, &mut self.outboxes);
        }
    }

    fn dispatch(&mut self, client: ClientId, request: Request) -> Result<(), Error> {
        match request {
            Request::Start(start) => self.start(client, *start),
            Request::Join(join) => self.join(client, &join),
            Request::Command(command) => {
                if !self.room_of.contains_key(&client) {
                    self.start(client, Start::default())?;
                }
                let room = self.rooms.get_mut(&self.room_of[&client]);
                room.ok_or_else(Error::no_game)?.handle(client, command, &mut self.outboxes)
            }
        }
    }

    fn start(&mut self, client: ClientId, start: Start) -> Result<(), Error> {
        self.free_a_place(client)?;
        self.leave(client);
        let game = Secret::new();
        let room = Room::new(start.session, start.kind);
        let mut room = HostedRoom::new(game, room, self.findings.clone());
        room.admit(client, Role::Host, &mut self.outboxes);
        self.rooms.insert(game, room);
        self.room_of.insert(client, game);
        if !start.notes.is_empty() {
            self.outboxes.send(client, &Reply::Notice { text: start.notes.join(" ") });
        }
        Ok(())
    }

    /// At the limit, gives up the game that is least likely to be missed.
    fn free_a_place(&mut self, asker: ClientId) -> Result<(), Error> {
        if self.rooms.len() >= limits::GAMES {
            let spare =
                self.rooms.iter().filter_map(|(&game, room)| Some((room.worth(asker)?, game)));
            let (_, game) = spare.min_by_key(|&(worth, _)| worth).ok_or_else(|| {
                Error::limit(format!("The server has reached its limit of {} games", limits::GAMES))
            })?;
            self.rooms.remove(&game);
        }
        Ok(())
    }

    fn join(&mut self, client: ClientId, join: &Join) -> Result<(), Error> {
        let game = Secret::parse(&join.game).ok_or_else(Error::no_game)?;
        let room = self.rooms.get_mut(&game).ok_or_else(Error::no_game)?;
        room.join(client, join, &mut self.outboxes)?;
        if self.room_of.get(&client) != Some(&game) {
            self.leave(client);
            self.room_of.insert(client, game);
        }
        Ok(())
    }

    fn leave(&mut self, client: ClientId) {
        let game = self.room_of.remove(&client);
        if let Some(room) = game.and_then(|game| self.rooms.get_mut(&game)) {
            room.dismiss(client, &mut self.outboxes);
        }
    }
}
