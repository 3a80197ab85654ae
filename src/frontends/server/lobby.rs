//! Every client and every room in memory, and the one loop that changes them.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::Arc;

use axum::extract::ws::Message;
use tokio::sync::{mpsc, oneshot};
use tokio::time::{MissedTickBehavior, interval};

use super::book::SharedBook;
use super::clients::{ClientId, Outboxes};
use super::hosted::{HostedRoom, Services};
use super::limits;
use super::searches::{Engines, Found};
use super::secret::Secret;
use super::store::{Loaded, Store};
use crate::engine::nnue::Model;
use crate::session::messages::{Error, Join, Reply, Role};
use crate::session::{Envelope, Request, Start};

/// Short, so that senders take turns and none can queue far ahead of the others.
const INBOX_LENGTH: usize = 16;

pub(super) type Inbox = mpsc::Sender<Event>;

pub(super) enum Event {
    Arrived(ClientId, mpsc::Sender<Message>),
    Requested(ClientId, Envelope),
    Left(ClientId),
    /// Bring a room back from the disk, unless it is in memory, and then signal.
    Wanted(Secret, oneshot::Sender<()>),
    Loaded(Secret, Box<Loaded>, oneshot::Sender<()>),
    NotStored(Secret, String),
    /// What came of adding a study to the book.
    Booked(Secret, String),
    /// Store everything, and then signal.
    Closing(oneshot::Sender<()>),
}

struct Lobby {
    services: Services,
    rooms: HashMap<Secret, HostedRoom>,
    room_of: HashMap<ClientId, Secret>,
    /// The last room that could not be brought back, and why.
    unloaded: Option<(Secret, Error)>,
    inbox: Inbox,
}

/// Starts the lobby's task.
pub(super) fn open(
    folder: PathBuf,
    model: Arc<Model>,
    book: Option<Arc<SharedBook>>,
) -> std::io::Result<Inbox> {
    let (inbox, mut events) = mpsc::channel(INBOX_LENGTH);
    let (findings, mut found) = mpsc::unbounded_channel();
    let failures = inbox.clone();
    let failed = move |game, cause| drop(failures.blocking_send(Event::NotStored(game, cause)));
    let (store, engines) = (Store::open(folder, failed)?, Engines { model, book, findings });
    let services = Services { out: Outboxes::default(), store, engines, contested: HashMap::new() };
    let (rooms, room_of) = Default::default();
    let mut lobby = Lobby { services, rooms, room_of, unloaded: None, inbox: inbox.clone() };
    let [mut clocks, mut storing] = [limits::CLOCK_TICK, limits::STORING_TICK].map(|period| {
        let mut timer = interval(period);
        timer.set_missed_tick_behavior(MissedTickBehavior::Delay);
        timer
    });
    tokio::spawn(async move {
        loop {
            lobby.services.out.asker = None;
            // A panic has been reported, and one game's fault must not end the others.
            let _ = tokio::select! {
                Some(event) = events.recv() => catch_unwind(AssertUnwindSafe(|| lobby.handle(event))),
                Some(found) = found.recv() => catch_unwind(AssertUnwindSafe(|| lobby.deliver(found))),
                _ = clocks.tick() => catch_unwind(AssertUnwindSafe(|| lobby.tick())),
                _ = storing.tick() => catch_unwind(AssertUnwindSafe(|| lobby.store_all())),
            };
        }
    });
    Ok(inbox)
}

impl Lobby {
    fn handle(&mut self, event: Event) {
        match event {
            Event::Arrived(client, outbox) => {
                self.services.out.queues.insert(client, outbox);
                self.services.out.send([client], &Reply::HELLO);
            }
            Event::Requested(client, Envelope { id, request }) => {
                self.services.out.asker = id.map(|id| (client, id));
                if let Err(error) = request.and_then(|request| self.dispatch(client, request)) {
                    self.services.out.send([client], &Reply::Error(error));
                }
            }
            Event::Left(client) => {
                self.services.out.queues.remove(&client);
                self.leave(client);
            }
            Event::Wanted(game, _) if self.rooms.contains_key(&game) => {}
            Event::Wanted(game, done) => {
                let inbox = self.inbox.clone();
                let pass_on = move |room| {
                    drop(inbox.blocking_send(Event::Loaded(game, Box::new(room), done)))
                };
                self.services.store.load(game, pass_on);
            }
            Event::Loaded(game, loaded, _done) => {
                self.unloaded = self.take_back(game, *loaded).err().map(|error| (game, error));
            }
            Event::NotStored(game, cause) => {
                let out = &mut self.services.out;
                self.rooms.get_mut(&game).into_iter().for_each(|room| room.warn(&cause, out));
            }
            Event::Booked(game, text) => {
                self.rooms.get(&game).inspect(|room| room.tell_of_book(text, &mut self.services));
            }
            Event::Closing(done) => {
                self.store_all();
                self.services.store.flush(|| drop(done));
            }
        }
    }

    fn deliver(&mut self, Found { game, asker, stop, finding }: Found) {
        self.services.out.asker = asker;
        if let Some(room) = self.rooms.get_mut(&game) {
            room.receive(finding, || stop.is_raised(), &mut self.services);
        }
    }

    fn tick(&mut self) {
        self.rooms.values_mut().for_each(|room| room.tick(&mut self.services));
    }

    fn store_all(&mut self) {
        self.rooms.values_mut().for_each(|room| room.store(true, &self.services));
    }

    fn dispatch(&mut self, client: ClientId, request: Request) -> Result<(), Error> {
        match request {
            Request::Answered(reply) => self.services.out.send([client], &reply),
            Request::Start(start) => _ = self.start(client, *start)?,
            Request::Join(join) => self.join(client, &join)?,
            Request::AddToBook => self.add_to_book(client)?,
            Request::Copy(at) => {
                let game = *self.room_of.get(&client).ok_or_else(Error::no_game)?;
                let room = self.rooms.get(&game).ok_or_else(Error::no_game)?;
                let watched = (room.role(client) == Role::Watcher).then_some(game);
                let start = Start { room: room.copy(client, at)?, notes: Vec::new() };
                self.start(client, start)?.watched = watched;
            }
            Request::Command(command, rows) => {
                if !self.room_of.contains_key(&client) {
                    self.start(client, Start::default())?;
                }
                let room = self.rooms.get_mut(&self.room_of[&client]).ok_or_else(Error::no_game)?;
                room.handle(client, command, rows, &mut self.services)?;
            }
        }
        Ok(())
    }

    fn add_to_book(&self, client: ClientId) -> Result<(), Error> {
        let game = *self.room_of.get(&client).ok_or_else(Error::no_game)?;
        let trees = self.rooms.get(&game).and_then(|room| room.own_study(client));
        let trees =
            trees.ok_or_else(|| Error::refused("Only a study of your own can go into the book"))?;
        let book = self.services.engines.book.clone();
        let book = book
            .ok_or_else(|| Error::refused("The server has no book: start it with --book FILE"))?;
        let inbox = self.inbox.clone();
        tokio::task::spawn_blocking(move || {
            drop(inbox.blocking_send(Event::Booked(game, book.add(&trees))))
        });
        Ok(())
    }

    fn start(&mut self, client: ClientId, start: Start) -> Result<&mut HostedRoom, Error> {
        let game = Secret::new();
        let mut room = HostedRoom::new(game, [Secret::new(), Secret::new()], start.room);
        self.make_space(room.weight, Some(client))?;
        self.leave(client);
        room.admit(client, Role::Host, &mut self.services);
        self.room_of.insert(client, game);
        if !start.notes.is_empty() {
            self.services.out.send([client], &Reply::Notice { text: start.notes.join(" ") });
        }
        Ok(self.rooms.entry(game).or_insert(room))
    }

    fn take_back(&mut self, game: Secret, loaded: Loaded) -> Result<(), Error> {
        let unreadable =
            |cause| Error::refused(format!("The stored game cannot be read: {cause:#}"));
        // Two clients may have asked for it at once.
        if let Some((tokens, room)) = loaded.map_err(unreadable)?
            && !self.rooms.contains_key(&game)
        {
            let room = HostedRoom::new(game, tokens, room);
            self.make_space(room.weight, None)?;
            self.rooms.insert(game, room);
        }
        Ok(())
    }

    /// At a limit, leaves the rooms that have been deserted longest to the disk.
    fn make_space(&mut self, weight: usize, leaver: Option<ClientId>) -> Result<(), Error> {
        loop {
            let nodes: usize = self.rooms.values().map(|room| room.weight).sum();
            let is_crowded = self.rooms.len() >= limits::GAMES;
            if !is_crowded && (nodes == 0 || weight == 0 || nodes + weight <= limits::NODES) {
                return Ok(());
            }
            let spare = (self.rooms.iter())
                .filter(|(_, room)| is_crowded || room.weight > 0)
                .filter_map(|(&game, room)| Some((room.deserted_since(leaver)?, game)));
            let (_, game) = spare.min_by_key(|&(since, _)| since).ok_or_else(|| {
                let limit = match is_crowded {
                    true => format!("{} games", limits::GAMES),
                    false => format!("{} moves in open studies", limits::NODES),
                };
                Error::limit(format!("The server has reached its limit of {limit}"))
            })?;
            leaver
                .filter(|client| self.room_of.get(client) == Some(&game))
                .inspect(|&client| self.leave(client));
            self.rooms.remove(&game);
        }
    }

    fn join(&mut self, client: ClientId, join: &Join) -> Result<(), Error> {
        let game = Secret::parse(&join.game).ok_or_else(Error::no_game)?;
        let why_not = self.unloaded.take_if(|(unloaded, _)| *unloaded == game);
        let missing = || why_not.map_or_else(Error::no_game, |(_, error)| error);
        self.rooms.get_mut(&game).ok_or_else(missing)?.join(client, join, &mut self.services)?;
        if self.room_of.get(&client) != Some(&game) {
            self.leave(client);
            self.room_of.insert(client, game);
        }
        Ok(())
    }

    fn leave(&mut self, client: ClientId) {
        let game = self.room_of.remove(&client);
        if let Some(room) = game.and_then(|game| self.rooms.get_mut(&game)) {
            room.dismiss(client, &mut self.services);
        }
    }
}
