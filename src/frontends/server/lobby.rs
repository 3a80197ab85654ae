//! Every client and every room in memory, and the one loop that changes them.

use std::collections::{HashMap, HashSet};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use axum::extract::ws::Message;
use tokio::sync::{mpsc, oneshot};
use tokio::time::{MissedTickBehavior, interval};

use super::book::SharedBook;
use super::clients::{Asker, ClientId};
use super::files::Folder;
use super::hosted::{HostedRoom, Services};
use super::limits;
use super::searches::{Engines, Found};
use super::secret::Secret;
use super::store::{Loaded, Store, Written};
use crate::engine::nnue::Model;
use crate::engine::outside::Outside;
use crate::session::language::phrase;
use crate::session::messages::{Delete, Error, GameSearch, Join, Reply, Role};
use crate::session::{Envelope, Request, Start};

/// Short, so that senders take turns and none can queue far ahead of the others.
const INBOX_LENGTH: usize = 16;

pub(super) type Inbox = mpsc::Sender<Event>;

pub(super) enum Event {
    Arrived {
        client: ClientId,
        outbox: mpsc::Sender<Message>,
        is_owner: bool,
    },
    Requested(ClientId, Envelope),
    Left(ClientId),
    /// Bring a room back from the disk, unless it is in memory, and then signal.
    Wanted(Secret, oneshot::Sender<()>),
    Loaded(Secret, Box<Loaded>, oneshot::Sender<()>),
    Written(Secret, Written),
    /// The answer to a request that another thread has carried out.
    Answered(Option<Asker>, Reply),
    /// The same, for a study that was added to the book.
    AddedToBook(Option<Asker>, Reply, Secret),
    /// Store everything, and then say how many rooms could not be stored.
    Closing(oneshot::Sender<usize>),
}

pub(crate) struct Settings {
    pub(crate) folder: Folder,
    pub(crate) model: Arc<Model>,
    /// The engine that plays and analyses in place of ours.
    pub(crate) outside: Option<Arc<dyn Outside>>,
    pub(crate) book: Option<Arc<SharedBook>>,
    /// Only a shared server has one.
    pub(crate) owner_key: Option<Secret>,
}

struct Lobby {
    services: Services,
    rooms: HashMap<Secret, HostedRoom>,
    room_of: HashMap<ClientId, Secret>,
    /// The last room that could not be brought back, and why.
    unloaded: Option<(Secret, Error)>,
    owner_key: Option<Secret>,
    /// The clients that may write to the book, and list and delete every room.
    owners: HashSet<ClientId>,
    inbox: Inbox,
}

/// Starts the lobby's task.
pub(super) fn open(
    Settings { folder, model, outside, book, owner_key }: Settings,
) -> std::io::Result<Inbox> {
    let (inbox, mut events) = mpsc::channel(INBOX_LENGTH);
    let (outputs, mut found) = mpsc::unbounded_channel();
    let (reports, inventory) = (inbox.clone(), folder.inventory());
    let report = move |game, written| drop(reports.blocking_send(Event::Written(game, written)));
    let (store, engines) =
        (Store::open(folder, report)?, Engines { model, outside, book, outputs });
    let (out, contested, rooms, room_of, owners, unloaded) = Default::default();
    let services = Services { out, store, inventory, engines, contested };
    let mut lobby =
        Lobby { services, rooms, room_of, unloaded, owner_key, owners, inbox: inbox.clone() };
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
            Event::Arrived { client, outbox, is_owner } => {
                if is_owner {
                    self.owners.insert(client);
                }
                self.services.out.queues.insert(client, outbox);
                self.services.out.send([client], &Reply::hello(is_owner));
            }
            Event::Requested(client, Envelope { id, request }) => {
                let is_owner = self.owners.contains(&client);
                self.services.out.asker = Some(Asker { client, id, is_owner });
                if let Err(error) = request.and_then(|request| self.dispatch(client, request)) {
                    self.services.out.send([client], &Reply::Error(error));
                }
            }
            Event::Left(client) => {
                self.services.out.queues.remove(&client);
                self.owners.remove(&client);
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
            Event::Written(game, written) => {
                let listed = self.services.inventory.0.get_mut(&game.to_string());
                if let (Some(listed), Ok(bytes)) = (listed, &written) {
                    listed.bytes = *bytes;
                }
                if let Some(room) = self.rooms.get_mut(&game) {
                    room.set_storage_fault(written.err().as_deref(), &mut self.services);
                }
            }
            Event::Answered(asker, reply) => {
                self.services.out.asker = asker;
                self.services.out.answer(&reply);
            }
            Event::AddedToBook(asker, reply, game) => {
                self.handle(Event::Answered(asker, reply));
                if let Some(room) = self.rooms.get(&game) {
                    room.show_book(&mut self.services);
                }
            }
            Event::Closing(done) => {
                // Leaving stops the clocks, and stores them.
                for client in self.room_of.keys().copied().collect::<Vec<_>>() {
                    self.leave(client);
                }
                self.store_all();
                self.services.store.flush(|lost| _ = done.send(lost));
            }
        }
    }

    fn deliver(&mut self, Found { game, asker, stop, output }: Found) {
        self.services.out.asker = asker;
        if let Some(room) = self.rooms.get_mut(&game) {
            room.receive(output, || stop.is_raised(), &mut self.services);
        }
    }

    fn tick(&mut self) {
        self.rooms.values_mut().for_each(|room| room.tick(&mut self.services));
    }

    fn store_all(&mut self) {
        self.rooms.values_mut().for_each(|room| room.store(true, &mut self.services));
    }

    fn dispatch(&mut self, client: ClientId, request: Request) -> Result<(), Error> {
        match request {
            Request::Answered(reply) => self.services.out.send([client], &reply),
            Request::Start(start) => self.start(client, *start)?,
            Request::Join(join) => self.join(client, &join)?,
            Request::AddToBook => self.add_to_book(client)?,
            Request::FindGames(search) => self.find_games(client, search)?,
            Request::Owner(key) => {
                if self.owner_key.is_none() || Secret::parse(&key) != self.owner_key {
                    return Err(Error::refused("That is not the key of this server's owner"));
                }
                self.owners.insert(client);
                self.services.out.answer(&Reply::Owner);
            }
            Request::ListStored => {
                self.check_owner(client, "list all its games")?;
                self.services.out.answer(&self.services.inventory.list());
            }
            Request::Delete(delete) => self.delete(client, delete)?,
            Request::Copy { at, earlier } => {
                let game = *self.room_of.get(&client).ok_or_else(Error::no_game)?;
                let room = self.rooms.get(&game).ok_or_else(Error::no_game)?;
                self.start(client, Start { room: room.copy(at, earlier)?, note: None })?;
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

    fn check_owner(&self, client: ClientId, wish: &str) -> Result<(), Error> {
        match self.owners.contains(&client) {
            true => Ok(()),
            false => Err(Error::refused(format!("Only the server's owner can {wish}"))),
        }
    }

    fn delete(&mut self, client: ClientId, Delete { game, token }: Delete) -> Result<(), Error> {
        let game = Secret::parse(&game).ok_or_else(Error::no_game)?;
        let listed = self.services.inventory.0.get(&game.to_string()).ok_or_else(Error::no_game)?;
        if token.is_none() || token != listed.token {
            self.check_owner(client, "delete another host's game")?;
        }
        if self.rooms.get(&game).is_some_and(|room| room.deserted_since(Some(client)).is_none()) {
            return Err(phrase!("still-in-use").into());
        }
        if self.room_of.get(&client) == Some(&game) {
            self.leave(client);
        }
        let (inbox, asker) = (self.inbox.clone(), self.services.out.asker.clone());
        self.remove(game, move |outcome| {
            let reply = match outcome {
                Ok(()) => Reply::Deleted { game: game.to_string() },
                Err(cause) => Reply::Error(Error::refused(format!("Cannot delete it: {cause}"))),
            };
            drop(inbox.blocking_send(Event::Answered(asker, reply)));
        });
        Ok(())
    }

    fn remove(&mut self, game: Secret, done: impl FnOnce(anyhow::Result<()>) + Send + 'static) {
        self.rooms.remove(&game);
        self.services.contested.remove(&game);
        self.services.inventory.0.remove(&game.to_string());
        self.services.store.delete(game, done);
    }

    fn book(&self) -> Result<Arc<SharedBook>, Error> {
        let book = self.services.engines.book.clone();
        book.ok_or_else(|| Error::refused("The server has no book: start it with --book FILE"))
    }

    fn find_games(&self, client: ClientId, search: GameSearch) -> Result<(), Error> {
        let room = self.room_of.get(&client).and_then(|game| self.rooms.get(game));
        let board = room.and_then(HostedRoom::studied_board).cloned();
        let board = board.ok_or_else(|| Error::refused("Games are found from a study"))?;
        if self.services.is_contested(&board) {
            return Err(phrase!("keeps-quiet").into());
        }
        let (book, inbox, asker) =
            (self.book()?, self.inbox.clone(), self.services.out.asker.clone());
        tokio::task::spawn_blocking(move || {
            drop(inbox.blocking_send(Event::Answered(asker, book.games(board, search))))
        });
        Ok(())
    }

    fn add_to_book(&self, client: ClientId) -> Result<(), Error> {
        let game = *self.room_of.get(&client).ok_or_else(Error::no_game)?;
        let trees = self.rooms.get(&game).and_then(|room| room.own_study(client));
        let trees =
            trees.ok_or_else(|| Error::refused("Only a study of your own can go into the book"))?;
        let book = self.book()?;
        self.check_owner(client, "write to the book")?;
        let (inbox, asker) = (self.inbox.clone(), self.services.out.asker.clone());
        tokio::task::spawn_blocking(move || {
            drop(inbox.blocking_send(Event::AddedToBook(asker, book.add(game, &trees), game)))
        });
        Ok(())
    }

    fn start(&mut self, client: ClientId, start: Start) -> Result<(), Error> {
        if start.room.engines_board().is_some_and(|board| self.services.is_contested(board)) {
            return Err(phrase!("keeps-quiet").into());
        }
        let is_in_use = |game: &str| {
            let room = Secret::parse(game).and_then(|game| self.rooms.get(&game));
            room.is_some_and(|room| room.deserted_since(Some(client)).is_none())
        };
        let blank = self.services.inventory.admit(is_in_use)?;
        let game = Secret::new();
        let mut room =
            HostedRoom::new(game, [Secret::new(), Secret::new()], start.room, &self.services);
        self.make_space(room.weight, Some(client))?;
        self.leave(client);
        if let Some(blank) = blank.as_deref().and_then(Secret::parse) {
            self.remove(blank, drop);
        }
        room.admit(client, Role::Host, &mut self.services);
        self.room_of.insert(client, game);
        if let Some(note) = start.note {
            self.services.out.send([client], &Reply::notice(note));
        }
        self.rooms.insert(game, room);
        Ok(())
    }

    fn take_back(&mut self, game: Secret, loaded: Loaded) -> Result<(), Error> {
        let unreadable =
            |cause| Error::refused(format!("The stored game cannot be read: {cause:#}"));
        // Two clients may have asked for it at once.
        if let Some((tokens, room)) = loaded.map_err(unreadable)?
            && !self.rooms.contains_key(&game)
        {
            let room = HostedRoom::new(game, tokens, room, &self.services);
            self.make_space(room.weight, None)?;
            self.rooms.insert(game, room);
        }
        Ok(())
    }

    /// At a limit, drops the rooms that have been deserted longest from memory. They stay on disk.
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
            if let Some(client) = leaver
                && self.room_of.get(&client) == Some(&game)
            {
                self.leave(client);
            }
            self.rooms.remove(&game);
            self.services.contested.remove(&game);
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
