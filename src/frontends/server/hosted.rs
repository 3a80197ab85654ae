//! A room on this server: its clients' tokens and connections, its real time and its threads.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant, UNIX_EPOCH};

use super::clients::{ClientId, Outboxes};
use super::files::Tokens;
use super::searches::{Engines, Searches};
use super::secret::Secret;
use super::store::Store;
use crate::game::tree::GameTree;
use crate::game::{Board, Rows};
use crate::session::language::{Phrase, phrase};
use crate::session::messages::{Command, Error, Join, Reply, Role, StoredRoom};
use crate::session::{Effect, Inventory, Job, Output, Room};

/// A game between friends counts as under way for this long after both have left it.
const RECESS: Duration = Duration::from_secs(600);

/// What all rooms share.
pub(super) struct Services {
    pub(super) out: Outboxes,
    pub(super) store: Store,
    pub(super) inventory: Inventory,
    pub(super) engines: Engines,
    /// By game, a position that two friends have just had.
    pub(super) contested: HashMap<Secret, Board>,
}

impl Services {
    /// Whether the board has all the stones of a contested position, in any of its symmetries. That
    /// covers the moves that the friends may try out, and holds under any rule.
    pub(super) fn is_contested(&self, board: &Board) -> bool {
        self.contested.values().filter(|live| live.size() == board.size()).any(|live| {
            board.size().symmetries().any(|symmetry| {
                live.stones().iter().all(|&stone| board.at(symmetry.apply(stone)) == live.at(stone))
            })
        })
    }
}

pub(super) struct HostedRoom {
    game: Secret,
    room: Room,
    tokens: Tokens,
    members: HashMap<ClientId, Role>,
    pub(super) weight: usize,
    last_left: Instant,
    last_tick: Instant,
    searches: Searches,
}

impl HostedRoom {
    pub(super) fn new(game: Secret, tokens: Tokens, mut room: Room, services: &Services) -> Self {
        room.set_outside_engine(services.engines.outside.as_ref().map(|engine| engine.name()));
        Self {
            game,
            weight: room.weight(),
            room,
            tokens,
            members: HashMap::new(),
            last_left: Instant::now(),
            last_tick: Instant::now(),
            searches: Searches::default(),
        }
    }

    /// When its last client left, if it has none but `leaver`.
    pub(super) fn deserted_since(&self, leaver: Option<ClientId>) -> Option<Instant> {
        let since = if self.members.is_empty() { self.last_left } else { Instant::now() };
        self.members.keys().all(|&member| Some(member) == leaver).then_some(since)
    }

    fn role(&self, client: ClientId) -> Role {
        self.members[&client]
    }

    pub(super) fn copy(&self, at: Option<usize>, earlier: Option<usize>) -> Result<Room, Error> {
        self.room.copy(at, earlier)
    }

    pub(super) fn own_study(&self, client: ClientId) -> Option<Arc<Vec<GameTree>>> {
        let (trees, _) = self.room.studied()?;
        (self.role(client) != Role::Watcher).then(|| Arc::clone(trees))
    }

    pub(super) fn studied_board(&self) -> Option<&Board> {
        Some(self.room.studied()?.1)
    }

    /// Sends what the book knows of a studied position, unless two friends are playing that.
    pub(super) fn show_book(&self, services: &mut Services) {
        if let (Some(book), Some((_, board))) = (&services.engines.book, self.room.studied())
            && !services.is_contested(board)
        {
            services.out.send(self.members.keys().copied(), &book.page(board));
        }
    }

    fn token(&self, role: Role) -> Option<Secret> {
        self.tokens.get(role as usize).copied()
    }

    /// Gives a token's seat, or else the open seat, or else a place to watch.
    pub(super) fn join(
        &mut self,
        client: ClientId,
        join: &Join,
        services: &mut Services,
    ) -> Result<(), Error> {
        let role = match (&join.token, self.members.get(&client), join.watch) {
            (Some(token), ..) => [Role::Host, Role::Guest]
                .into_iter()
                .find(|&role| self.token(role) == Secret::parse(token))
                .ok_or(phrase!("no-seat"))?,
            (None, None, None | Some(false)) | (None, Some(Role::Watcher), Some(false))
                if self.room.has_open_seat() =>
            {
                Role::Guest
            }
            (None, role, _) => role.copied().unwrap_or(Role::Watcher),
        };
        self.room.set_name(role, join.name.as_deref().unwrap_or_default());
        self.admit(client, role, services);
        Ok(())
    }

    fn welcome(&self, client: ClientId, role: Role, out: &mut Outboxes) {
        let token = self.token(role).map(|token| token.to_string());
        out.send([client], &Reply::Joined { game: self.game.to_string(), token });
    }

    pub(super) fn admit(&mut self, client: ClientId, role: Role, services: &mut Services) {
        self.welcome(client, role, &mut services.out);
        let before = self.members.insert(client, role);
        self.update(services, |room| room.move_client(before, Some(role)));
    }

    pub(super) fn dismiss(&mut self, client: ClientId, services: &mut Services) {
        let before = self.members.remove(&client);
        self.last_left = Instant::now();
        self.update(services, |room| room.move_client(before, None));
        if !self.room.is_attended() {
            self.searches = Searches::default();
            self.store(true, services);
        }
    }

    pub(super) fn handle(
        &mut self,
        client: ClientId,
        command: Command,
        rows: Rows,
        services: &mut Services,
    ) -> Result<(), Error> {
        let role = self.role(client);
        for reply in self.update(services, |room| room.handle(role, command, rows))? {
            services.out.send([client], &reply);
        }
        Ok(())
    }

    /// `is_stale` is asked after the clocks have been read, since a loss on time cancels the job.
    pub(super) fn receive(
        &mut self,
        output: Output,
        is_stale: impl Fn() -> bool,
        services: &mut Services,
    ) {
        self.tick(services);
        if !is_stale() {
            let is_for_book = matches!(output, Output::Thinking { .. } | Output::Proof(_));
            self.room.receive(output);
            self.carry_out(services);
            if is_for_book {
                self.show_book(services);
            }
        }
    }

    pub(super) fn tick(&mut self, services: &mut Services) {
        self.room.tick(std::mem::replace(&mut self.last_tick, Instant::now()).elapsed());
        self.carry_out(services);
    }

    pub(super) fn store(&mut self, with_analysis: bool, services: &mut Services) {
        let Some(update) = self.room.take_update(with_analysis) else { return };
        let game = self.game.to_string();
        services.inventory.insert(StoredRoom {
            token: Some(self.tokens[Role::Host as usize].to_string()),
            summary: update.head.summary(),
            time_ms: UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as u64,
            bytes: services.inventory.0.get(&game).map_or(0, |known| known.bytes),
            game,
        });
        services.store.write(self.game, self.tokens, update);
    }

    pub(super) fn set_storage_fault(&mut self, cause: Option<&str>, services: &mut Services) {
        self.update(services, |room| room.set_storage_fault(cause));
    }

    /// Brings the clocks up to date, lets an event happen, and carries out its effects.
    fn update<T>(&mut self, services: &mut Services, event: impl FnOnce(&mut Room) -> T) -> T {
        self.room.tick(std::mem::replace(&mut self.last_tick, Instant::now()).elapsed());
        let result = event(&mut self.room);
        self.carry_out(services);
        result
    }

    fn carry_out(&mut self, services: &mut Services) {
        let is_under_way = !self.members.is_empty() || self.last_left.elapsed() < RECESS;
        match self.room.contested_position() {
            Some(board) if is_under_way => services.contested.insert(self.game, board.clone()),
            _ => services.contested.remove(&self.game),
        };
        // A job that cannot start has effects of its own.
        while let effects = self.room.take_effects()
            && !effects.is_empty()
        {
            for effect in effects {
                match effect {
                    Effect::Broadcast(reply) => {
                        services.out.send(self.members.keys().copied(), &reply)
                    }
                    Effect::ShowState => {
                        self.show_state(&mut services.out);
                        self.show_book(services);
                    }
                    Effect::Run(job) => self.run(job, services),
                    Effect::Cancel(priority) => self.searches.cancel(priority),
                    Effect::FreeSeat => self.free_seat(&mut services.out),
                }
            }
        }
        self.store(false, services);
    }

    fn run(&mut self, job: Job, services: &Services) {
        let priority = job.priority();
        self.searches.cancel(priority);
        let started = match job.avoiding(|board| services.is_contested(board)) {
            Some(job) => {
                (self.searches.run(job, self.game, &services.out.asker, &services.engines))
                    .map_err(|cause| Phrase::verbatim(format!("Cannot start a search: {cause}")))
            }
            None => Err(phrase!("keeps-quiet")),
        };
        if let Err(why) = started {
            self.room.receive(Output::Failed(priority, why));
        }
    }

    fn free_seat(&mut self, out: &mut Outboxes) {
        self.tokens[Role::Guest as usize] = Secret::new();
        for client in self.with_role(Role::Guest).collect::<Vec<_>>() {
            self.members.insert(client, Role::Watcher);
            self.welcome(client, Role::Watcher, out);
        }
    }

    fn with_role(&self, role: Role) -> impl Iterator<Item = ClientId> {
        self.members.iter().filter(move |member| *member.1 == role).map(|(&client, _)| client)
    }

    fn show_state(&self, out: &mut Outboxes) {
        for role in [Role::Host, Role::Guest, Role::Watcher] {
            if self.with_role(role).next().is_some() {
                out.send(self.with_role(role), &self.room.state(role));
            }
        }
    }
}
