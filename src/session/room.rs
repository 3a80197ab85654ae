//! A session with the clients around it. It decides who may do what, and what each is told.
//!
//! A room only changes its state and queues [`Effect`]s; its front end carries them out.

use std::time::Duration;

use super::graph::Graph;
use super::job::{Finding, Job};
use super::messages::{
    Command, Error, GameResult, Kind, Mode, PlayerKind, PlayerState, Proposal, ProposalKind,
    RecordFormat, Reply, Role, State, TaskKind, Turn, search_time, xy,
};
use super::model::Session;
use super::question::Answer;
use super::refusal::Refusal;
use super::setup::Player;
use crate::game::opening::{Action, Seat, Task};
use crate::game::{Board, Game, Stone};

const USUAL_STUDY_TIME: Duration = Duration::from_secs(10);
const USUAL_LINES: usize = 3;
const MAX_LINES: usize = 10;
const MAX_COMMENT_CHARS: usize = 2000;

pub(crate) enum Effect {
    Broadcast(Reply),
    /// Send each client the [`Room::state`] for its role.
    ShowState,
    /// Run the job, and pass its findings to [`Room::receive`] until it is cancelled.
    Run(Job),
    CancelForeground,
    CancelAll,
}

pub(crate) struct Room {
    session: Session,
    kind: Kind,
    graph: Graph,
    /// What waits for consent, and who asked.
    proposal: Option<(ProposalKind, Seat)>,
    /// How many clients are here, by role.
    present: [usize; 3],
    guest_has_come: bool,
    effects: Vec<Effect>,
}

impl Room {
    pub(crate) fn new(session: Session, kind: Kind) -> Self {
        Self {
            session,
            kind,
            graph: Graph::default(),
            proposal: None,
            present: [0; 3],
            guest_has_come: false,
            effects: Vec::new(),
        }
    }

    /// What the front end has to do now, in order.
    pub(crate) fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }

    /// Lets time pass. Call it before each event.
    pub(crate) fn tick(&mut self, elapsed: Duration) {
        self.session.tick(elapsed);
    }

    // Who is here.

    /// Who acts for a seat, unless the engine does.
    fn holder(&self, seat: Seat) -> Option<Role> {
        let role = if self.kind == Kind::Friend(seat) { Role::Guest } else { Role::Host };
        (self.session.player(seat) == Player::Human).then_some(role)
    }

    /// A player's seat in a game between friends.
    fn only_seat(&self, role: Role) -> Option<Seat> {
        match (self.kind, role) {
            (Kind::Friend(seat), Role::Guest) => Some(seat),
            (Kind::Friend(seat), Role::Host) => Some(seat.other()),
            _ => None,
        }
    }

    /// The seat that waits for a friend.
    pub(crate) fn open_seat(&self) -> Option<Seat> {
        self.only_seat(Role::Guest).filter(|_| !self.guest_has_come)
    }

    /// Whether a player is here. Watchers alone do not keep the engine at work.
    pub(crate) fn is_attended(&self) -> bool {
        self.present[Role::Host as usize] + self.present[Role::Guest as usize] > 0
    }

    /// Whether this is a game, not a study, and has not ended.
    pub(crate) fn is_under_way(&self) -> bool {
        self.kind != Kind::Study && self.session.ending().is_none()
    }

    /// While they are, the engine keeps its opinion to itself.
    pub(crate) fn friends_are_playing(&self) -> bool {
        matches!(self.kind, Kind::Friend(_)) && self.is_under_way()
    }

    /// Names a player in a game between friends.
    pub(crate) fn set_name(&mut self, role: Role, name: &str) {
        if let Some(seat) = self.only_seat(role) {
            self.session.set_name(seat, name);
        }
    }

    /// A client enters, leaves or changes its role. `None` is outside the room.
    pub(crate) fn move_client(&mut self, from: Option<Role>, to: Option<Role>) {
        let was_attended = self.is_attended();
        from.inspect(|&role| self.present[role as usize] -= 1);
        to.inspect(|&role| self.present[role as usize] += 1);
        if to == Some(Role::Guest) && !self.guest_has_come {
            self.guest_has_come = true;
            self.session.restart_clock();
        }
        if self.is_attended() == was_attended {
            self.effects.push(Effect::ShowState);
        } else {
            self.show_and_search();
        }
    }

    // What they ask.

    /// Carries out a client's command. A reply is for that client alone.
    pub(crate) fn handle(&mut self, role: Role, command: Command) -> Result<Option<Reply>, Error> {
        use Command::{Analyze, Goto, Prove, Stop};
        let effect = match command {
            Command::Save { format } => return self.save(format.unwrap_or_default()).map(Some),
            _ if role == Role::Watcher => return Err(Error::refused("You are only watching")),
            Command::Hint if self.friends_are_playing() => {
                return Err(Error::refused("There are no hints in a game between friends"));
            }
            Command::Hint => Effect::Run(Job::Hint(self.session.hint_question()?)),
            Goto { .. } | Analyze { .. } | Prove { .. } | Stop if self.kind != Kind::Study => {
                return Err(Error::refused("That is for study mode"));
            }
            Analyze { lines, time_ms } => {
                let (board, lines) = (self.open_position()?, lines.unwrap_or(USUAL_LINES));
                if lines > MAX_LINES {
                    return Err(Error::limit(format!("At most {MAX_LINES} lines can be shown")));
                }
                let time = search_time(time_ms, USUAL_STUDY_TIME)?;
                Effect::Run(Job::Analyze { board, lines, time })
            }
            Prove { time_ms } => {
                let board = self.open_position()?;
                Effect::Run(Job::Prove { board, time: search_time(time_ms, USUAL_STUDY_TIME)? })
            }
            Stop => Effect::CancelForeground,
            change => {
                self.change(role, change)?;
                self.show_and_search();
                return Ok(None);
            }
        };
        self.effects.push(effect);
        Ok(None)
    }

    fn save(&mut self, format: RecordFormat) -> Result<Reply, Error> {
        // Looking back at a move does not cut a studied game short.
        let shown = (self.kind == Kind::Study).then(|| self.session.past().len());
        shown.inspect(|_| self.session.go_to(usize::MAX));
        let saved = self.session.save(format.into());
        shown.inspect(|&steps| self.session.go_to(steps));
        let text = String::from_utf8_lossy(&saved.map_err(Error::refused)?.bytes).into_owned();
        Ok(Reply::Record { format, text })
    }

    fn open_position(&self) -> Result<Board, Refusal> {
        self.session.turn().map(|_| self.session.board().clone()).ok_or(Refusal::GameOver)
    }

    fn change(&mut self, role: Role, command: Command) -> Result<(), Error> {
        let size = self.session.board().size();
        match command {
            Command::Move { x, y } => {
                self.act(role, Action::Place(size.point(x, y).ok_or(Refusal::OffBoard(size))?))?;
            }
            Command::Choose { choice } => self.act(role, Action::Choose(choice))?,
            Command::Resign => match self.only_seat(role) {
                Some(seat) => self.session.resign_for(seat)?,
                None => self.session.resign()?,
            },
            Command::Undo => return self.propose(ProposalKind::Undo, role),
            Command::Redo => return self.propose(ProposalKind::Redo, role),
            Command::Restart => return self.propose(ProposalKind::Restart, role),
            Command::Consent { agree } => self.answer_proposal(role, agree)?,
            Command::Pause { paused } => self.session.set_paused(paused)?,
            Command::Goto { moves } => self.session.go_to(moves),
            _ => {}
        }
        self.proposal = None;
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
        match (self.only_seat(role).filter(|_| self.guest_has_come), kind) {
            (None, ProposalKind::Undo) => self.session.undo()?,
            (None, ProposalKind::Redo) => self.session.redo()?,
            (None, ProposalKind::Restart) => self.session.restart(),
            (Some(_), _) if self.proposal.is_some() => {
                return Err(Error::refused("A request is waiting for its answer"));
            }
            (Some(seat), _) => {
                // Nobody is asked for what cannot be done.
                self.proposed_step(kind, seat)?;
                self.proposal = Some((kind, seat));
            }
        }
        Ok(())
    }

    /// Where a proposal leads. Undo goes back to the asker's own last turn.
    fn proposed_step(&self, kind: ProposalKind, asker: Seat) -> Result<usize, Refusal> {
        match kind {
            ProposalKind::Undo => self.session.undo_target(Some(asker)),
            ProposalKind::Redo => self.session.redo_target(),
            ProposalKind::Restart => Ok(0),
        }
    }

    /// The opponent agrees or declines. The asker can only withdraw.
    fn answer_proposal(&mut self, role: Role, agree: bool) -> Result<(), Error> {
        let (kind, asker) =
            self.proposal.ok_or_else(|| Error::refused("Nothing has been asked"))?;
        match (self.only_seat(role) == Some(asker), agree) {
            (true, true) => return Err(Error::refused("Only your opponent can agree")),
            (true, false) => {}
            (false, true) => self.session.go_to(self.proposed_step(kind, asker)?),
            (false, false) => self.broadcast(Reply::Notice { text: "Declined".into() }),
        }
        Ok(())
    }

    // What the engine finds.

    pub(crate) fn receive(&mut self, finding: Finding) {
        match finding {
            Finding::Broadcast(reply) => self.broadcast(reply),
            Finding::Hint(answer) => {
                let (text, points) = (self.session.hint_text(&answer), xy(answer.points()));
                self.broadcast(Reply::Hint { text, points });
            }
            Finding::Chance(stones, chance) => {
                self.graph.set(stones, chance);
                self.broadcast(Reply::Chances { chances: self.chances() });
            }
            Finding::Turn(answer) => match self.play_engine_turn(answer) {
                Ok(()) => self.show_and_search(),
                Err(refusal) => self.broadcast(Reply::Error(refusal.into())),
            },
        }
    }

    fn play_engine_turn(&mut self, answer: Answer) -> Result<(), Refusal> {
        answer.actions.into_iter().try_for_each(|action| self.session.act(action))?;
        self.graph.follow(&self.session);
        if let Some(chance) = answer.black_chance {
            self.graph.set(self.session.board().stones().len(), chance);
        }
        Ok(())
    }

    /// Ends the searches of the position before, and starts the engine's turn and the graph.
    fn show_and_search(&mut self) {
        self.graph.follow(&self.session);
        self.effects.extend([Effect::CancelAll, Effect::ShowState]);
        if self.is_attended() && !self.friends_are_playing() {
            let (turn, setup) = (self.session.engine_question(), self.session.setup());
            let fill = || Job::FillGraph(Game::new(setup.size, setup.rule), self.graph.clone());
            let jobs = [turn.map(Job::Turn), self.graph.has_gaps().then(fill)];
            self.effects.extend(jobs.into_iter().flatten().map(Effect::Run));
        }
    }

    fn broadcast(&mut self, reply: Reply) {
        self.effects.push(Effect::Broadcast(reply));
    }

    // What they see.

    fn chances(&self) -> Vec<Option<f64>> {
        if self.friends_are_playing() { Vec::new() } else { self.graph.chances() }
    }

    pub(crate) fn state(&self, role: Role) -> Reply {
        let (session, board) = (&self.session, self.session.board());
        let colour = |seat| session.side(seat).into();
        Reply::State(Box::new(State {
            mode: match self.kind {
                Kind::Local => Mode::Local,
                Kind::Friend(_) => Mode::Friend,
                Kind::Study => Mode::Study,
            },
            role,
            rule: board.rule().name(),
            width: board.size().width(),
            height: board.size().height(),
            moves: xy(board.stones().iter().copied()),
            undone: xy(session.undone_stones()),
            forbidden: xy(session.forbidden()),
            players: Stone::BOTH.map(|side| self.player_state(session.seat(side), role)),
            turn: session.turn().map(|(seat, task)| {
                let (task, choices) = match task {
                    Task::Move => (TaskKind::Move, Vec::new()),
                    Task::Choose(open) => (TaskKind::Choose, open.to_vec()),
                    _ => (TaskKind::Place, Vec::new()),
                };
                Turn { player: colour(seat), task, choices }
            }),
            result: session.ending().map(|ending| GameResult {
                winner: ending.winner.map(Into::into),
                text: ending.to_string(),
                reason: ending.reason,
                five: xy(session.winning_row().iter().copied()),
            }),
            request: self.proposal.map(|(kind, seat)| Proposal { kind, by: colour(seat) }),
            can_undo: role != Role::Watcher && session.undo_target(self.only_seat(role)).is_ok(),
            can_redo: role != Role::Watcher && session.redo_target().is_ok(),
            paused: session.is_paused(),
            watchers: self.present[Role::Watcher as usize],
            comment: session.comment().chars().take(MAX_COMMENT_CHARS).collect(),
            chances: self.chances(),
        }))
    }

    fn player_state(&self, seat: Seat, viewer: Role) -> PlayerState {
        let holder = self.holder(seat);
        PlayerState {
            name: self.session.name(seat),
            kind: match self.session.player(seat) {
                Player::Engine(_) => PlayerKind::Engine,
                Player::Human if self.open_seat() == Some(seat) => PlayerKind::Open,
                Player::Human => PlayerKind::Human,
            },
            yours: holder == Some(viewer),
            connected: holder.is_none_or(|role| self.present[role as usize] > 0),
            time_ms: self.session.clock(seat).as_millis() as u64,
        }
    }
}
