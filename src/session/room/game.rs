//! A game with clients around it: who may do what, and what needs the opponent's consent.

use std::sync::Arc;
use std::time::Duration;

use super::context::{Changed, Context, Effect};
use crate::game::opening::{Action, Seat};
use crate::game::tree::GameTree;
use crate::session::analysis::{Aim, Analysis, Course, GRAPH_NODES};
use crate::session::job::{Job, Lane};
use crate::session::messages::{Command, Error, ProposalKind, Reply, Role, Xy, xy};
use crate::session::model::{Exit, Session};
use crate::session::question::Answer;
use crate::session::refusal::Refusal;
use crate::session::setup::Player;

const MOST_EARLIER_GAMES: usize = 100;

pub(super) struct GameRoom {
    pub(super) session: Session,
    /// The guest's seat, in a game between friends. Otherwise the host acts for every person.
    pub(super) friend: Option<Seat>,
    pub(super) guest_has_come: bool,
    /// What waits for consent, and who asked.
    pub(super) proposal: Option<(ProposalKind, Seat)>,
    /// The games that a restart or a rematch has replaced, the latest first.
    pub(super) earlier: Vec<GameTree>,
    pub(super) course: Course,
    /// Counts the changes.
    pub(super) revision: u64,
}

fn course_of(session: &Session) -> Course {
    Course::of_moves(&session.start, session.all_moves(), session.moves().count())
}

impl GameRoom {
    pub(super) fn new(session: Session, friend: Option<Seat>) -> Self {
        let (course, earlier) = (course_of(&session), Vec::new());
        Self {
            session,
            friend,
            guest_has_come: false,
            proposal: None,
            earlier,
            course,
            revision: 0,
        }
    }

    /// Who acts for a seat, unless the engine does.
    pub(super) fn holder(&self, seat: Seat) -> Option<Role> {
        let role = if self.friend == Some(seat) { Role::Guest } else { Role::Host };
        (self.session.player(seat) == Player::Human).then_some(role)
    }

    /// A player's seat in a game between friends.
    pub(super) fn only_seat(&self, role: Role) -> Option<Seat> {
        match role {
            Role::Guest => self.friend,
            Role::Host => self.friend.map(Seat::other),
            Role::Watcher => None,
        }
    }

    /// The seat that waits for a friend.
    pub(super) fn open_seat(&self) -> Option<Seat> {
        self.friend.filter(|_| !self.guest_has_come)
    }

    /// While they are, the engine keeps its opinion to itself.
    pub(super) fn friends_are_playing(&self) -> bool {
        self.friend.is_some() && self.session.ending().is_none()
    }

    /// A clock waits for the friend to come, and stands while no player is here.
    pub(super) fn clock_runs(&self, cx: &Context) -> bool {
        cx.is_attended() && self.open_seat().is_none() && !self.session.is_paused()
    }

    pub(super) fn tick(&mut self, elapsed: Duration, cx: &mut Context) {
        if self.clock_runs(cx) && self.session.tick(elapsed) {
            self.proposal = None;
            self.changed(cx);
        }
    }

    pub(super) fn handle(
        &mut self,
        role: Role,
        command: Command,
        cx: &mut Context,
    ) -> Result<(), Error> {
        self.session.set_rows(cx.rows);
        match command {
            Command::Hint if self.friends_are_playing() => {
                return Err(Error::refused("There are no hints in a game between friends"));
            }
            Command::Hint => {
                cx.run(Job::Hint(self.session.hint_question()?));
                return Ok(());
            }
            Command::Undo => self.propose(ProposalKind::Undo, role)?,
            Command::Redo => self.propose(ProposalKind::Redo, role)?,
            Command::Restart => self.propose(ProposalKind::Restart, role)?,
            Command::Draw => self.propose(ProposalKind::Draw, role)?,
            Command::Rematch => self.propose(ProposalKind::Rematch, role)?,
            command => {
                self.obey(role, command, cx)?;
                self.proposal = None;
            }
        }
        self.changed(cx);
        Ok(())
    }

    fn obey(&mut self, role: Role, command: Command, cx: &mut Context) -> Result<(), Error> {
        match command {
            Command::Move { x, y } => {
                let point = Xy { x, y }.on(self.session.board().size())?;
                self.act(role, self.session.human_turn()?.1.action_at(point))?;
            }
            Command::Pass => self.act(role, Action::Pass)?,
            Command::Choose { choice } => self.act(role, Action::Choose(choice))?,
            Command::Declare { count } => self.act(role, Action::Declare(count))?,
            Command::Resign => match self.only_seat(role) {
                Some(seat) => self.session.exit_for(seat, Exit::Resignation)?,
                None => self.session.resign()?,
            },
            Command::Consent { agree } => self.answer_proposal(role, agree, cx)?,
            Command::Pause { paused } => self.session.set_paused(paused)?,
            Command::FreeSeat => {
                let seat = self.friend.filter(|_| role == Role::Host && self.guest_has_come);
                let refusal = || Error::refused("Only the host can free a seat that a guest holds");
                self.session.clear_name(seat.ok_or_else(refusal)?);
                self.guest_has_come = false;
                cx.present[Role::Watcher as usize] +=
                    std::mem::take(&mut cx.present[Role::Guest as usize]);
                cx.effects.push(Effect::FreeSeat);
            }
            _ => return Err(Error::refused("That is for study mode")),
        }
        Ok(())
    }

    fn act(&mut self, role: Role, action: Action) -> Result<(), Refusal> {
        if self.holder(self.session.human_turn()?.0) != Some(role) {
            return Err(Refusal::NotYourTurn);
        }
        self.session.act(action)
    }

    /// Between friends it only asks. Otherwise it is done at once.
    fn propose(&mut self, kind: ProposalKind, role: Role) -> Result<(), Error> {
        let Some(seat) = self.only_seat(role).filter(|_| self.guest_has_come) else {
            return Ok(self.carry_out(kind, None)?);
        };
        match self.proposal {
            // Two wishes for a draw or a rematch are an agreement.
            Some((ProposalKind::Draw | ProposalKind::Rematch, _))
                if self.proposal == Some((kind, seat.other())) =>
            {
                self.carry_out(kind, Some(seat.other()))?;
            }
            Some(_) => return Err(Error::refused("A request is waiting for its answer")),
            None => {
                // Nobody is asked for what cannot be done.
                self.target(kind, seat)?;
                self.proposal = Some((kind, seat));
            }
        }
        Ok(())
    }

    /// The step that a proposal leads to. Undo goes back to the asker's own last turn.
    pub(super) fn target(&self, kind: ProposalKind, asker: Seat) -> Result<usize, Refusal> {
        let (session, now) = (&self.session, self.session.played);
        match kind {
            ProposalKind::Undo => session.undo_target(Some(asker)),
            ProposalKind::Redo => session.redo_target(),
            ProposalKind::Restart => Ok(0),
            ProposalKind::Draw => session.turn().map(|_| now).ok_or(Refusal::GameOver),
            ProposalKind::Rematch => session.ending().map(|_| now).ok_or(Refusal::NotOverYet),
        }
    }

    /// `asker` is the friend whose opponent has agreed.
    fn carry_out(&mut self, kind: ProposalKind, asker: Option<Seat>) -> Result<(), Refusal> {
        match (kind, asker) {
            (ProposalKind::Undo | ProposalKind::Redo, Some(asker)) => {
                self.session.go_to(self.target(kind, asker)?);
            }
            (ProposalKind::Undo, None) => self.session.undo()?,
            (ProposalKind::Redo, None) => self.session.redo()?,
            (ProposalKind::Draw, _) => self.session.draw()?,
            (ProposalKind::Restart, _) => {
                self.archive();
                self.session.restart();
            }
            (ProposalKind::Rematch, _) => {
                let next = self.session.rematch()?;
                self.archive();
                (self.session, self.friend) = (next, self.friend.map(Seat::other));
            }
        }
        self.proposal = None;
        Ok(())
    }

    fn archive(&mut self) {
        if self.session.moves().nth(1).is_some() {
            self.earlier.insert(0, self.session.line_alone().0);
            self.earlier.truncate(MOST_EARLIER_GAMES);
        }
    }

    /// The opponent agrees or declines. The asker can only withdraw.
    fn answer_proposal(&mut self, role: Role, agree: bool, cx: &mut Context) -> Result<(), Error> {
        let (kind, asker) =
            self.proposal.ok_or_else(|| Error::refused("Nothing has been asked"))?;
        match (self.only_seat(role) == Some(asker), agree) {
            (true, true) => return Err(Error::refused("Only your opponent can agree")),
            (true, false) => {}
            (false, true) => self.carry_out(kind, Some(asker))?,
            (false, false) => cx.broadcast(Reply::Notice { text: "Declined".into() }),
        }
        Ok(())
    }

    /// The searches of the lower levels are too shallow for the graph.
    pub(super) fn note_search(&self, analysis: &Analysis, cx: &mut Context) {
        if analysis.weight > GRAPH_NODES && self.session.opening().is_over() {
            cx.learn(self.session.board(), Aim::Best, analysis);
        }
    }

    pub(super) fn play_engine_turn(&mut self, answer: &Answer, cx: &mut Context) {
        match answer.actions.iter().try_for_each(|&action| self.session.act(action)) {
            Ok(()) => {
                self.session.note_outlook(answer);
                self.changed(cx);
            }
            Err(refusal) => cx.broadcast(Reply::Error(refusal.into())),
        }
    }

    pub(super) fn changed(&mut self, cx: &mut Context) {
        (self.course, cx.changed) = (course_of(&self.session), Changed::Content);
        self.revision += 1;
        self.show_and_search(cx);
    }

    /// Ends the searches of the position before, and starts the engine's turn and the graph.
    pub(super) fn show_and_search(&self, cx: &mut Context) {
        cx.cancel(Lane::Foreground);
        cx.cancel(Lane::Background);
        cx.show();
        if cx.is_attended() && !self.friends_are_playing() {
            cx.effects.extend(self.session.engine_question().map(Job::Turn).map(Effect::Run));
            cx.fill_graph(&self.course);
        }
    }

    /// This game and the earlier ones, as they are stored.
    pub(super) fn trees(&self) -> Arc<Vec<GameTree>> {
        Arc::new([&[self.session.suspended()], &self.earlier[..]].concat())
    }
}

pub(super) fn hint(session: &Session, answer: &Answer) -> Reply {
    Reply::Hint { text: session.hint_text(answer), points: xy(answer.points()) }
}
