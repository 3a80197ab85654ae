//! A room on this server: its clients' tokens and connections, its real time and its threads.

use std::collections::HashMap;
use std::time::Instant;

use super::clients::{ClientId, Outboxes};
use super::limits;
use super::searches::{Findings, Searches};
use super::secret::Secret;
use crate::session::messages::{Command, Error, Join, Reply, Role};
use crate::session::{Effect, Finding, Room};

pub(super) struct HostedRoom {
    game: Secret,
    room: Room,
    /// The host's and the guest's.
    tokens: [Secret; 2],
    members: HashMap<ClientId, Role>,
    last_left: Instant,
    last_tick: Instant,
    searches: Searches,
    findings: Findings,
}

impl HostedRoom {
    pub(super) fn new(game: Secret, room: Room, findings: Findings) -> Self {
        Self {
            game,
            room,
            tokens: [Secret::new(), Secret::new()],
            members: HashMap::new(),
            last_left: Instant::now(),
            last_tick: Instant::now(),
            searches: Searches::default(),
            findings,
        }
    }

    /// How much the game would be missed once `leaver` has gone. `None` if it must stay.
    pub(super) fn worth(&self, leaver: ClientId) -> Option<(bool, Instant)> {
        let last_seen = if self.members.is_empty() { self.last_left } else { Instant::now() };
        let is_spared = self.room.friends_are_playing()
            && self.room.open_seat().is_none()
            && last_seen.elapsed() < limits::FRIENDS_GRACE;
        let is_deserted = self.members.keys().all(|&member| member == leaver);
        (is_deserted && !is_spared).then_some((self.room.is_under_way(), last_seen))
    }

    fn token(&self, role: Role) -> Option<Secret> {
        self.tokens.get(role as usize).copied()
    }

    /// Gives a token's seat, or else the open seat, or else a place to watch.
    pub(super) fn join(
        &mut self,
        client: ClientId,
        join: &Join,
        out: &mut Outboxes,
    ) -> Result<(), Error> {
        let role = match (&join.token, self.members.get(&client)) {
            (Some(token), _) => [Role::Host, Role::Guest]
                .into_iter()
                .find(|&role| self.token(role) == Secret::parse(token))
                .ok_or_else(|| Error::refused("That token fits no seat"))?,
            (None, Some(&role)) => role,
            (None, None) if self.room.open_seat().is_some() => Role::Guest,
            (None, None) => Role::Watcher,
        };
        self.room.set_name(role, join.name.as_deref().unwrap_or_default());
        self.admit(client, role, out);
        Ok(())
    }

    pub(super) fn admit(&mut self, client: ClientId, role: Role, out: &mut Outboxes) {
        let token = self.token(role).map(|token| token.to_string());
        out.send(client, &Reply::Joined { game: self.game.to_string(), token });
        let before = self.members.insert(client, role);
        self.update(out, |room| room.move_client(before, Some(role)));
    }

    pub(super) fn dismiss(&mut self, client: ClientId, out: &mut Outboxes) {
        let before = self.members.remove(&client);
        self.last_left = Instant::now();
        self.update(out, |room| room.move_client(before, None));
        if !self.room.is_attended() {
            self.searches = Searches::default();
        }
    }

    pub(super) fn handle(
        &mut self,
        client: ClientId,
        command: Command,
        out: &mut Outboxes,
    ) -> Result<(), Error> {
        let role = self.members[&client];
        if let Some(reply) = self.update(out, |room| room.handle(role, command))? {
            out.send(client, &reply);
        }
        Ok(())
    }

    pub(super) fn receive(&mut self, finding: Finding, out: &mut Outboxes) {
        self.update(out, |room| room.receive(finding));
    }

    /// Brings the clocks up to date, lets an event happen, and carries out its effects.
    fn update<T>(&mut self, out: &mut Outboxes, event: impl FnOnce(&mut Room) -> T) -> T {
        self.room.tick(std::mem::replace(&mut self.last_tick, Instant::now()).elapsed());
        let result = event(&mut self.room);
        for effect in self.room.take_effects() {
            match effect {
                Effect::Broadcast(reply) => self.broadcast(&reply, out),
                Effect::ShowState => self.show_state(out),
                Effect::Run(job) => {
                    if let Err(cause) = self.searches.run(job, self.game, self.findings.clone()) {
                        let error = Error::limit(format!("Cannot start a search: {cause}"));
                        self.broadcast(&Reply::Error(error), out);
                    }
                }
                Effect::CancelForeground => self.searches.foreground.cancel(),
                Effect::CancelAll => {
                    self.searches.foreground.cancel();
                    self.searches.background.cancel();
                }
            }
        }
        result
    }

    fn show_state(&self, out: &mut Outboxes) {
        let mut by_role = [const { None }; 3];
        for (&client, &role) in &self.members {
            let encode = || self.room.state(role).to_json().into();
            out.send_text(client, by_role[role as usize].get_or_insert_with(encode));
        }
    }

    fn broadcast(&self, reply: &Reply, out: &mut Outboxes) {
        let text = reply.to_json().into();
        self.members.keys().for_each(|&client| out.send_text(client, &text));
    }
}
