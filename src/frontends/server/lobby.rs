//! Every client and every game, and the one loop that changes them.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicU64, Ordering};

use axum::extract::ws::Utf8Bytes;
use tokio::sync::mpsc;

use super::limits;
use super::reply::{Error, Reply};
use super::request::{Join, Order, Start};
use super::room::Room;
use super::searches::{Finding, Searches};
use super::seats::{Role, Secret};
use crate::engine::StopFlag;

const PROTOCOL: u32 = 1;
/// Short, so that senders take turns and none can queue far ahead of the others.
const INBOX_LENGTH: usize = 16;

pub(super) type Inbox = mpsc::Sender<Event>;
/// Searches have a queue of their own. In the inbox, their slow threads would hold the places
/// that players wait for. It needs no bound, as a search reports only once an iteration.
pub(super) type Findings = mpsc::UnboundedSender<Found>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct ClientId(u64);

impl ClientId {
    pub(super) fn new() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

pub(super) enum Event {
    Arrived(ClientId, mpsc::Sender<Utf8Bytes>),
    Ordered(ClientId, Result<Box<Order>, Error>),
    Left(ClientId),
}

/// From a search for this game. It is out of date if the flag is raised.
pub(super) struct Found(pub(super) Secret, pub(super) StopFlag, pub(super) Finding);

/// The way to each client.
#[derive(Default)]
pub(super) struct Post(HashMap<ClientId, mpsc::Sender<Utf8Bytes>>);

impl Post {
    /// Never waits. Dropping the way to a client that does not read ends its connection.
    pub(super) fn send(&mut self, client: ClientId, text: &Utf8Bytes) {
        if self.0.get(&client).is_some_and(|outbox| outbox.try_send(text.clone()).is_err()) {
            self.0.remove(&client);
        }
    }

    pub(super) fn tell(&mut self, client: ClientId, reply: &Reply) {
        self.send(client, &reply.encode());
    }
}

struct Lobby {
    post: Post,
    rooms: HashMap<Secret, Room>,
    whereabouts: HashMap<ClientId, Secret>,
    findings: Findings,
}

/// Starts the lobby's task.
pub(super) fn open() -> Inbox {
    let (inbox, mut events) = mpsc::channel(INBOX_LENGTH);
    let (findings, mut found) = mpsc::unbounded_channel();
    let (post, rooms, whereabouts) = Default::default();
    let mut lobby = Lobby { post, rooms, whereabouts, findings };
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
                self.post.0.insert(client, outbox);
                self.post.tell(client, &Reply::Hello { protocol: PROTOCOL });
            }
            Event::Ordered(client, order) => {
                if let Err(error) = order.and_then(|order| self.obey(client, *order)) {
                    self.post.tell(client, &Reply::Error(error));
                }
            }
            Event::Left(client) => {
                self.post.0.remove(&client);
                self.leave(client);
            }
        }
    }

    fn deliver(&mut self, Found(game, stop, finding): Found) {
        if let Some(room) = self.rooms.get_mut(&game).filter(|_| !stop.is_raised()) {
            room.receive(finding, &mut self.post);
        }
    }

    fn obey(&mut self, client: ClientId, order: Order) -> Result<(), Error> {
        match order {
            Order::Start(start) => self.start(client, *start),
            Order::Join(join) => self.join(client, &join),
            Order::InGame(request) => {
                if !self.whereabouts.contains_key(&client) {
                    self.start(client, Start::default())?;
                }
                let room = self.rooms.get_mut(&self.whereabouts[&client]);
                room.ok_or_else(Error::no_game)?.obey(client, request, &mut self.post)
            }
        }
    }

    fn start(&mut self, client: ClientId, start: Start) -> Result<(), Error> {
        self.make_room(client)?;
        self.leave(client);
        let game = Secret::new();
        let searches = Searches::new(game, self.findings.clone());
        let mut room = Room::new(game, start.session, start.kind, searches);
        room.admit(client, Role::Host, &mut self.post);
        self.rooms.insert(game, room);
        self.whereabouts.insert(client, game);
        if !start.notes.is_empty() {
            self.post.tell(client, &Reply::Notice { text: start.notes.join(" ") });
        }
        Ok(())
    }

    /// At the limit, gives up the game that is least likely to be missed.
    fn make_room(&mut self, asker: ClientId) -> Result<(), Error> {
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
        let role = room.role_for(client, join)?;
        room.admit(client, role, &mut self.post);
        if self.whereabouts.get(&client) != Some(&game) {
            self.leave(client);
            self.whereabouts.insert(client, game);
        }
        Ok(())
    }

    fn leave(&mut self, client: ClientId) {
        let game = self.whereabouts.remove(&client);
        if let Some(room) = game.and_then(|game| self.rooms.get_mut(&game)) {
            room.dismiss(client, &mut self.post);
        }
    }
}
