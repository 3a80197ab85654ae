//! One game and the clients at it. This is the referee: it decides who may do what.

use std::collections::HashMap;
use std::time::Instant;

use super::limits;
use super::lobby::{ClientId, Post};
use super::reply::{Error, Reply};
use super::request::{Join, Kind, Request};
use super::searches::{Finding, Searches};
use super::seats::{Role, Secret, Tokens};
use crate::game::opening::Seat;
use crate::session::{Action, Answer, Player, Refusal, Session};

/// What a friend has to agree to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Wish {
    Undo,
    Redo,
    Restart,
}

pub(super) struct Room {
    game: Secret,
    pub(super) session: Session,
    pub(super) kind: Kind,
    /// A wish that waits for an answer, and whose it is.
    pub(super) wish: Option<(Wish, Seat)>,
    tokens: Tokens,
    members: HashMap<ClientId, Role>,
    last_left: Instant,
    searches: Searches,
}

impl Room {
    pub(super) fn new(game: Secret, session: Session, kind: Kind, searches: Searches) -> Self {
        let (tokens, members, last_left) = (Tokens::new(), HashMap::new(), Instant::now());
        Self { game, session, kind, wish: None, tokens, members, last_left, searches }
    }

    /// Who acts for a seat, unless the engine does.
    pub(super) fn holder(&self, seat: Seat) -> Option<Role> {
        let role = if self.kind == Kind::Friend(seat) { Role::Guest } else { Role::Host };
        (self.session.player(seat) == Player::Human).then_some(role)
    }

    /// A player's seat in a game between friends.
    pub(super) fn only_seat(&self, role: Role) -> Option<Seat> {
        match (self.kind, role) {
            (Kind::Friend(seat), Role::Guest) => Some(seat),
            (Kind::Friend(seat), Role::Host) => Some(seat.other()),
            _ => None,
        }
    }

    pub(super) fn open_seat(&self) -> Option<Seat> {
        self.only_seat(Role::Guest).filter(|_| self.tokens.of(Role::Guest).is_none())
    }

    pub(super) fn present(&self, role: Role) -> usize {
        self.members.values().filter(|&&member| member == role).count()
    }

    /// While friends play, the engine keeps its opinion to itself.
    fn friends_are_playing(&self) -> bool {
        matches!(self.kind, Kind::Friend(_)) && self.session.ending().is_none()
    }

    pub(super) fn chances(&self) -> Vec<Option<f64>> {
        if self.friends_are_playing() { Vec::new() } else { self.searches.chances() }
    }

    /// How much the game would be missed once `leaver` has gone. `None` if it must stay.
    pub(super) fn worth(&self, leaver: ClientId) -> Option<(bool, Instant)> {
        let last_seen = if self.members.is_empty() { self.last_left } else { Instant::now() };
        let is_spared = self.friends_are_playing()
            && self.open_seat().is_none()
            && last_seen.elapsed() < limits::FRIENDS_GRACE;
        let is_deserted = self.members.keys().all(|&member| member == leaver);
        let is_under_way = self.kind != Kind::Study && self.session.ending().is_none();
        (is_deserted && !is_spared).then_some((is_under_way, last_seen))
    }

    /// A token's role, or else the open seat, or else a place to watch.
    pub(super) fn role_for(&mut self, client: ClientId, join: &Join) -> Result<Role, Error> {
        let role = match (&join.token, self.members.get(&client)) {
            (Some(token), _) => self
                .tokens
                .holder(token)
                .ok_or_else(|| Error::refused("That token fits no seat"))?,
            (None, Some(&role)) => role,
            (None, None) if self.open_seat().is_some() => {
                self.tokens.issue_to_guest();
                self.session.restart_clock();
                Role::Guest
            }
            (None, None) => Role::Watcher,
        };
        if let Some((seat, name)) = self.only_seat(role).zip(join.name.as_ref()) {
            self.session.set_name(seat, name);
        }
        Ok(role)
    }

    pub(super) fn admit(&mut self, client: ClientId, role: Role, post: &mut Post) {
        let was_attended = self.is_attended();
        self.members.insert(client, role);
        let token = self.tokens.of(role).map(|token| token.to_string());
        post.tell(client, &Reply::Joined { game: self.game.to_string(), token });
        self.attendance_changed(was_attended, post);
    }

    pub(super) fn dismiss(&mut self, client: ClientId, post: &mut Post) {
        let was_attended = self.is_attended();
        self.members.remove(&client);
        self.last_left = Instant::now();
        if !self.is_attended() {
            self.searches.rest();
        }
        self.attendance_changed(was_attended, post);
    }

    /// Watchers alone do not keep the engine at work.
    fn is_attended(&self) -> bool {
        self.present(Role::Watcher) < self.members.len()
    }

    fn attendance_changed(&mut self, was_attended: bool, post: &mut Post) {
        if self.is_attended() == was_attended {
            self.show(post)
        } else {
            self.show_and_search(post)
        }
    }

    pub(super) fn obey(
        &mut self,
        client: ClientId,
        request: Request,
        post: &mut Post,
    ) -> Result<(), Error> {
        let role = self.members[&client];
        match request {
            Request::Save { format } => {
                let (format, mut session) = (format.unwrap_or_default(), self.session.clone());
                // Looking back at a move does not cut a studied game short.
                if self.kind == Kind::Study {
                    session.go_to(usize::MAX);
                }
                post.tell(client, &Reply::Record { format, text: format.write(&session.record()) });
                Ok(())
            }
            _ if role == Role::Watcher => Err(Error::refused("You are only watching")),
            Request::Hint if self.friends_are_playing() => {
                Err(Error::refused("There are no hints in a game between friends"))
            }
            Request::Hint => self.searches.hint(self.session.hint_question()?),
            Request::Goto { .. }
            | Request::Analyze { .. }
            | Request::Prove { .. }
            | Request::Stop
                if self.kind != Kind::Study =>
            {
                Err(Error::refused("That is for study mode"))
            }
            Request::Analyze { lines, time_ms } => {
                self.searches.analyze(&self.session, lines, time_ms)
            }
            Request::Prove { time_ms } => self.searches.prove(&self.session, time_ms),
            Request::Stop => {
                self.searches.stop();
                Ok(())
            }
            change => {
                self.change(role, change, post)?;
                self.show_and_search(post);
                Ok(())
            }
        }
    }

    fn change(&mut self, role: Role, request: Request, post: &mut Post) -> Result<(), Error> {
        let size = self.session.board().size();
        match request {
            Request::Move { x, y } => {
                self.act(role, Action::Place(size.point(x, y).ok_or(Refusal::OffBoard(size))?))?;
            }
            Request::Choose { choice } => self.act(role, Action::Choose(choice))?,
            Request::Resign => match self.only_seat(role) {
                Some(seat) => self.session.resign_for(seat)?,
                None => self.session.resign()?,
            },
            Request::Undo => return self.wish_for(Wish::Undo, role),
            Request::Redo => return self.wish_for(Wish::Redo, role),
            Request::Restart => return self.wish_for(Wish::Restart, role),
            Request::Consent { agree } => self.answer_wish(role, agree, post)?,
            Request::Pause { .. } if self.session.setup().has_human() => {
                return Err(Error::refused("Only a game between engines can be paused"));
            }
            Request::Pause { paused } => self.session.set_paused(paused),
            Request::Goto { moves } => self.session.go_to(moves),
            _ => {}
        }
        self.wish = None;
        Ok(())
    }

    fn act(&mut self, role: Role, action: Action) -> Result<(), Refusal> {
        if self.holder(self.session.human_to_act()?) != Some(role) {
            return Err(Refusal::NotYourTurn);
        }
        self.session.act(action)
    }

    fn wish_for(&mut self, wish: Wish, role: Role) -> Result<(), Error> {
        match self.only_seat(role).filter(|_| self.open_seat().is_none()) {
            None => grant(&mut self.session, wish, None)?,
            Some(_) if self.wish.is_some() => {
                return Err(Error::refused("A request is waiting for its answer"));
            }
            Some(seat) => {
                // Nobody is asked for what cannot be done.
                grant(&mut self.session.clone(), wish, Some(seat))?;
                self.wish = Some((wish, seat));
            }
        }
        Ok(())
    }

    /// The opponent agrees or declines. The asker can only withdraw.
    fn answer_wish(&mut self, role: Role, agree: bool, post: &mut Post) -> Result<(), Error> {
        let (wish, asker) = self.wish.ok_or_else(|| Error::refused("Nothing has been asked"))?;
        match (self.only_seat(role) == Some(asker), agree) {
            (true, true) => return Err(Error::refused("Only your opponent can agree")),
            (true, false) => {}
            (false, true) => grant(&mut self.session, wish, Some(asker))?,
            (false, false) => self.tell_all(&Reply::Notice { text: "Declined".into() }, post),
        }
        Ok(())
    }

    pub(super) fn receive(&mut self, finding: Finding, post: &mut Post) {
        match finding {
            Finding::News(reply) => self.tell_all(&reply, post),
            Finding::Chance(stones, chance) => {
                self.searches.grade(stones, chance);
                self.tell_all(&Reply::Chances { chances: self.chances() }, post);
            }
            Finding::Turn(answer) => match self.play_engine_turn(answer) {
                Ok(()) => self.show_and_search(post),
                Err(refusal) => self.tell_all(&Reply::Error(refusal.into()), post),
            },
        }
    }

    fn play_engine_turn(&mut self, answer: Answer) -> Result<(), Refusal> {
        answer.actions.into_iter().try_for_each(|action| self.session.act(action))?;
        self.searches.follow(&self.session);
        if let Some(chance) = answer.black_chance {
            self.searches.grade(self.session.board().stones().len(), chance);
        }
        Ok(())
    }

    fn show_and_search(&mut self, post: &mut Post) {
        self.searches.follow(&self.session);
        self.show(post);
        let is_wanted = self.is_attended() && !self.friends_are_playing();
        if let Some(Err(error)) = is_wanted.then(|| self.searches.start(&self.session)) {
            self.tell_all(&Reply::Error(error), post);
        }
    }

    fn show(&self, post: &mut Post) {
        let mut by_role = [const { None }; 3];
        for (&client, &role) in &self.members {
            let encode = || Reply::State(Box::new(self.state(role))).encode();
            post.send(client, by_role[role as usize].get_or_insert_with(encode));
        }
    }

    fn tell_all(&self, reply: &Reply, post: &mut Post) {
        let text = reply.encode();
        self.members.keys().for_each(|&client| post.send(client, &text));
    }
}

/// Between friends, undo goes back to the asker's own last turn.
fn grant(session: &mut Session, wish: Wish, asker: Option<Seat>) -> Result<(), Refusal> {
    match (wish, asker) {
        (Wish::Undo, Some(seat)) => session.undo_for(seat)?,
        (Wish::Undo, None) => session.undo()?,
        (Wish::Redo, _) => session.redo()?,
        (Wish::Restart, _) => session.restart(),
    }
    Ok(())
}
