//! A game with clients around it: who may do what, and what needs the opponent's consent.

use std::time::Duration;

use super::context::{Context, Effect};
use crate::game::opening::{Action, Seat};
use crate::record::to_sgf;
use crate::session::analysis::{Analysis, AnalysisKind, Branch, GRAPH_NODES};
use crate::session::game::{Answer, Exit, LiveGame, Player, Series};
use crate::session::job::{Job, Priority};
use crate::session::language::phrase;
use crate::session::messages::{Command, Error, ProposalKind, Reply, Role, Xy, search_time};
use crate::session::refusal::Refusal;

/// Before this many stones the engine plays on, however even the game looks.
const STONES_BEFORE_A_DRAW: usize = 20;
/// For each move. The player waits for the whole review.
const USUAL_REVIEW_TIME: Duration = Duration::from_millis(200);

pub(super) struct GameRoom {
    pub(super) series: Series,
    pub(super) guest_has_come: bool,
    /// What waits for consent, and who asked.
    pub(super) proposal: Option<(ProposalKind, Seat)>,
    pub(super) branch: Branch,
}

fn branch_of(game: &LiveGame) -> Branch {
    Branch::of_moves(game.start(), game.all_moves(), game.moves().count())
}

impl GameRoom {
    pub(super) fn new(series: Series) -> Self {
        Self { branch: branch_of(&series.present), series, guest_has_come: false, proposal: None }
    }

    pub(super) fn game(&self) -> &LiveGame {
        &self.series.present
    }

    /// Who acts for a seat, unless the engine does.
    pub(super) fn holder(&self, seat: Seat) -> Option<Role> {
        let role = if self.game().guest == Some(seat) { Role::Guest } else { Role::Host };
        (self.game().player(seat) == Player::Human).then_some(role)
    }

    /// A player's seat in a game between friends.
    pub(super) fn own_seat(&self, role: Role) -> Option<Seat> {
        match role {
            Role::Guest => self.game().guest,
            Role::Host => self.game().guest.map(Seat::other),
            Role::Watcher => None,
        }
    }

    /// The seat that waits for a friend.
    pub(super) fn open_seat(&self) -> Option<Seat> {
        if self.guest_has_come { None } else { self.game().guest }
    }

    /// Whether a game between friends is under way. They get no help from the engine until it ends.
    pub(super) fn friends_are_playing(&self) -> bool {
        self.game().guest.is_some() && self.game().ending().is_none()
    }

    /// A clock stands while no player is here. Between friends it also waits for the guest and
    /// for the first move, since the host may be away sending the link.
    pub(super) fn clock_runs(&self, cx: &Context) -> bool {
        let game = self.game();
        let waits = game.guest.is_some() && (!self.guest_has_come || game.past().is_empty());
        cx.is_attended() && !waits && !game.is_paused()
    }

    pub(super) fn tick(&mut self, elapsed: Duration, cx: &mut Context) {
        if self.clock_runs(cx) && self.series.present.tick(elapsed) {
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
        self.series.present.set_rows(cx.rows);
        match command {
            Command::Move { x, y } => {
                let point = Xy { x, y }.on(self.game().board().size())?;
                self.act(role, self.game().human_turn()?.1.action_at(point))?;
            }
            Command::Pass => self.act(role, Action::Pass)?,
            Command::Choose { choice } => self.act(role, Action::Choose(choice))?,
            Command::Declare { count } => self.act(role, Action::Declare(count))?,
            Command::Resign => {
                let seat = self.own_seat(role).map_or_else(|| self.game().person(), Ok)?;
                self.series.present.exit_for(seat, Exit::Resignation)?;
                self.proposal = None;
            }
            Command::Undo => self.propose(ProposalKind::Undo, role)?,
            Command::Redo => self.propose(ProposalKind::Redo, role)?,
            Command::Restart => self.propose(ProposalKind::Restart, role)?,
            Command::Rematch => self.propose(ProposalKind::Rematch, role)?,
            Command::Draw { ask } => return self.offer_draw(role, ask == Some(true), cx),
            Command::Consent { agree } => self.answer_proposal(role, agree, cx)?,
            Command::Pause { paused } => self.series.present.set_paused(paused)?,
            Command::Level { .. } if !self.game().setup().has_engine() => {
                return Err(phrase!("engine-not-playing").into());
            }
            Command::Level { level } => {
                self.series.present.set_level(level.parse().map_err(Error::bad_message)?);
            }
            Command::Select { index } if self.game().guest.is_none() => {
                self.series.select(index)?;
                self.proposal = None;
            }
            Command::FreeSeat => self.free_seat(role, cx)?,
            Command::Hint | Command::Why | Command::Review { .. } => {
                return self.coach(command, cx);
            }
            _ => return Err(Error::refused("That is for study mode")),
        }
        self.changed(cx);
        Ok(())
    }

    fn act(&mut self, role: Role, action: Action) -> Result<(), Refusal> {
        let (seat, _) = self.game().human_turn()?;
        if self.holder(seat) != Some(role) {
            return Err(Refusal::NotYourTurn);
        }
        self.series.present.act(action)?;
        // Only an offer of a draw outlasts its maker's move. The opponent's move declines it.
        if self.proposal != Some((ProposalKind::Draw, seat)) {
            self.proposal = None;
        }
        Ok(())
    }

    fn coach(&self, command: Command, cx: &mut Context) -> Result<(), Error> {
        let game = self.game();
        if self.friends_are_playing() {
            return Err(phrase!("no-hints").into());
        }
        if self.engine_weighs_a_draw() {
            return Err(Refusal::RequestIsWaiting.into());
        }
        // The job would take the place of the engine's turn.
        if game.engine_question().is_some() {
            return Err(Refusal::NotYourTurn.into());
        }
        cx.run(match command {
            Command::Why => {
                let (before, point) = game.last_human_move().ok_or(phrase!("no-move-yet"))?;
                Job::Why(before, point)
            }
            Command::Review { time_ms } => {
                game.moves().next().ok_or(phrase!("no-move-yet"))?;
                let line = game.tree().line_to(game.cursor());
                Job::Lesson(to_sgf(&line), search_time(time_ms, USUAL_REVIEW_TIME)?)
            }
            _ => Job::Hint(game.hint_question()?),
        });
        Ok(())
    }

    fn free_seat(&mut self, role: Role, cx: &mut Context) -> Result<(), Error> {
        let (Some(seat), Role::Host, true) = (self.game().guest, role, self.guest_has_come) else {
            return Err(Error::refused("Only the host can free a seat that a guest holds"));
        };
        self.series.present.set_name(seat, "");
        (self.guest_has_come, self.proposal) = (false, None);
        cx.present[Role::Watcher as usize] += std::mem::take(&mut cx.present[Role::Guest as usize]);
        cx.effects.push(Effect::FreeSeat);
        Ok(())
    }

    // Proposals.

    /// Between friends it only asks. Otherwise it is done at once.
    fn propose(&mut self, kind: ProposalKind, role: Role) -> Result<(), Refusal> {
        match self.own_seat(role) {
            Some(seat) if self.guest_has_come => self.ask(kind, seat),
            _ => self.carry_out(kind, None),
        }
    }

    fn ask(&mut self, kind: ProposalKind, seat: Seat) -> Result<(), Refusal> {
        match self.proposal {
            // Two wishes for a draw or a rematch are an agreement.
            Some((ProposalKind::Draw | ProposalKind::Rematch, _))
                if self.proposal == Some((kind, seat.other())) =>
            {
                self.carry_out(kind, Some(seat.other()))
            }
            Some(_) => Err(Refusal::RequestIsWaiting),
            None => {
                // Nobody is asked for what cannot be done.
                self.target(kind, seat)?;
                self.proposal = Some((kind, seat));
                Ok(())
            }
        }
    }

    /// Two people at one board have agreed already, unless the one to act `asks`.
    fn offer_draw(&mut self, role: Role, asks: bool, cx: &mut Context) -> Result<(), Error> {
        let game = self.game();
        let seat = self.own_seat(role).map_or_else(|| game.person(), Ok)?;
        if self.open_seat().is_some() {
            return Err(phrase!("friend-not-here").into());
        } else if game.setup().has_engine() && game.board().stones().len() < STONES_BEFORE_A_DRAW {
            return Err(Refusal::DrawDeclined.into());
        } else if game.setup().has_engine() || game.guest.is_some() || asks {
            self.ask(ProposalKind::Draw, seat)?;
        } else {
            self.carry_out(ProposalKind::Draw, None)?;
        }
        if self.game().engine_question().is_some() {
            // The engine finishes its move first.
            cx.unstored.head = true;
            cx.show();
        } else {
            self.changed(cx);
        }
        Ok(())
    }

    fn engine_weighs_a_draw(&self) -> bool {
        self.proposal.is_some() && self.game().setup().has_engine()
    }

    /// The engine takes a draw unless this search of the present position has it ahead.
    pub(super) fn judge_draw(&mut self, analysis: &Analysis, cx: &mut Context) {
        let Some((kind, asker)) = self.proposal.take() else { return };
        let is_asker_to_move = self.game().side(asker) == self.game().board().side_to_move();
        let score = if is_asker_to_move { analysis.score() } else { -analysis.score() };
        let answer = match score.winning_chance() < 0.5 {
            true => Err(Refusal::DrawDeclined),
            false => self.carry_out(kind, Some(asker)),
        };
        self.changed(cx);
        cx.broadcast(match answer {
            Ok(()) => Reply::notice(phrase!("draw-accepted")),
            Err(refusal) => Reply::Error(refusal.into()),
        });
    }

    /// The step that a proposal leads to. Undo goes back to the asker's own last turn.
    pub(super) fn target(&self, kind: ProposalKind, asker: Seat) -> Result<usize, Refusal> {
        let (game, now) = (self.game(), self.game().past().len());
        match kind {
            ProposalKind::Undo => game.undo_target(Some(asker)),
            ProposalKind::Redo => game.redo_target(),
            ProposalKind::Restart => Ok(0),
            ProposalKind::Draw => game.turn().map(|_| now).ok_or(Refusal::GameOver),
            ProposalKind::Rematch => game.ending().map(|_| now).ok_or(Refusal::NotOverYet),
        }
    }

    /// `asker` is the player whose opponent has agreed.
    fn carry_out(&mut self, kind: ProposalKind, asker: Option<Seat>) -> Result<(), Refusal> {
        match (kind, asker) {
            (ProposalKind::Undo | ProposalKind::Redo, Some(asker)) => {
                let step = self.target(kind, asker)?;
                self.series.present.go_to(step);
            }
            (ProposalKind::Undo, None) => self.series.undo()?,
            (ProposalKind::Redo, None) => self.series.redo()?,
            (ProposalKind::Restart, _) => self.series.restart()?,
            (ProposalKind::Rematch, _) => self.series.rematch()?,
            (ProposalKind::Draw, _) => {
                let seat = asker.map_or_else(|| self.game().person(), Ok)?;
                self.series.present.exit_for(seat, Exit::Draw)?;
            }
        }
        self.proposal = None;
        Ok(())
    }

    /// The opponent agrees or declines. The asker can only withdraw.
    fn answer_proposal(&mut self, role: Role, agree: bool, cx: &mut Context) -> Result<(), Error> {
        let (kind, asker) = self.proposal.ok_or(phrase!("nothing-asked"))?;
        match (self.holder(asker.other()) == Some(role), agree) {
            (true, true) => self.carry_out(kind, Some(asker))?,
            (true, false) => cx.broadcast(Reply::notice(phrase!("declined"))),
            (false, true) => return Err(Error::refused("Only your opponent can agree")),
            (false, false) => {}
        }
        self.proposal = None;
        Ok(())
    }

    // The engine.

    /// The searches of the lower levels are too shallow for the graph.
    pub(super) fn note_search(&self, analysis: &Analysis, cx: &mut Context) {
        if analysis.weight > GRAPH_NODES && self.game().opening().is_over() {
            cx.learn(self.game().board(), AnalysisKind::Best, analysis);
        }
    }

    pub(super) fn play_engine_turn(&mut self, answer: &Answer, cx: &mut Context) {
        match answer.actions.iter().try_for_each(|&action| self.series.present.act(action)) {
            Ok(()) => self.changed(cx),
            Err(refusal) => cx.broadcast(Reply::Error(refusal.into())),
        }
    }

    pub(super) fn fail(&mut self, priority: Priority, cx: &mut Context) {
        if priority == Priority::Foreground && self.engine_weighs_a_draw() {
            (self.proposal, cx.unstored.head) = (None, true);
            cx.show();
        }
    }

    pub(super) fn changed(&mut self, cx: &mut Context) {
        if self.proposal.is_some_and(|(kind, asker)| self.target(kind, asker).is_err()) {
            self.proposal = None;
        }
        self.branch = branch_of(self.game());
        cx.unstored.games = true;
        self.show_and_search(cx);
    }

    /// Ends the searches of the position before, and starts the engine's turn and the graph.
    pub(super) fn show_and_search(&self, cx: &mut Context) {
        cx.cancel(Priority::Foreground);
        cx.cancel(Priority::Background);
        cx.show();
        if !cx.is_attended() || self.friends_are_playing() {
            return;
        }
        if let Some(question) = self.game().engine_question() {
            cx.run(Job::Turn(question));
        } else if self.engine_weighs_a_draw() {
            cx.run(Job::Judge { board: self.game().board().clone(), should_win: false });
        }
        cx.fill_graph(&self.branch);
    }
}
