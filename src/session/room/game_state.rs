//! A game as one client sees it.

use super::context::Context;
use super::game::GameRoom;
use super::view;
use crate::game::Stone;
use crate::game::opening::{Action, Area, Seat, Task};
use crate::session::coach;
use crate::session::game::{Event, Exit, LiveGame, Player, Step};
use crate::session::language::{Phrase, phrase};
use crate::session::messages::{
    Decision, Mode, OpeningState, PlayerKind, PlayerState, Progress, Proposal, ProposalKind, Role,
    State, Summary, TaskKind, Turn, xy,
};

impl GameRoom {
    /// The best moves would be a hint, so a game has only the graph.
    pub(super) fn progress(&self, cx: &Context) -> Progress {
        let graph =
            (!self.friends_are_playing()).then(|| view::progress(&self.branch, &cx.cache).graph);
        Progress { graph: graph.unwrap_or_default(), ..Progress::default() }
    }

    pub(super) fn state(&self, role: Role, cx: &Context) -> State {
        let (game, opening) = (self.game(), self.game().opening());
        let players = Stone::BOTH.map(|side| self.player(game.seat(side), role, cx));
        let (plays, seat) = (role != Role::Watcher, self.own_seat(role));
        let undoes_restart = game.guest.is_none() && self.series.can_undo_restart();
        State {
            mode: if game.guest.is_some() { Mode::Friend } else { Mode::Local },
            forbidden: xy(game.forbidden()),
            turn: game.turn().map(|(seat, task)| self.turn(seat, task)),
            result: game.ending().map(|ending| view::game_result(ending, game.winning_row())),
            request: self.proposal.map(|(kind, asker)| self.request(kind, asker)),
            can_undo: plays && (undoes_restart || game.undo_target(seat).is_ok()),
            can_redo: plays && (undoes_restart || game.redo_target().is_ok()),
            paused: game.is_paused(),
            comment: view::short_comment(game.comment()),
            opening: OpeningState {
                rule: game.setup().opening.map(|rule| rule.to_string()),
                name: game.opening_name().map(|name| name.to_string()),
                offers: xy(opening.offers().iter().copied()),
                offers_due: opening.offers_due(),
                opener: Some(game.side(Seat::Opener).into()),
                unsettled: !opening.colours_are_settled(),
                decisions: self.decisions(),
            },
            clock: game.setup().clock.map(|clock| clock.to_string()),
            clock_runs: self.clock_runs(cx) && game.turn().is_some(),
            can_pass: game.turn().is_some() && game.check_pass().is_ok(),
            threats: match game.human_turn() {
                Ok((_, Task::Move)) if game.setup().has_engine() => coach::on_threats(game.board()),
                _ => Vec::new(),
            },
            ..view::state(&self.branch, &cx.cache, role, players, self.progress(cx))
        }
    }

    pub(super) fn summary(&self) -> Summary {
        // A friend may have been sent the link.
        let is_blank = self.series.is_blank() && self.game().guest.is_none();
        let earlier = self.series.earlier().map(title_of).collect();
        Summary::new(title_of(self.game()), earlier, false, is_blank)
    }

    fn decisions(&self) -> Vec<Decision> {
        let (mut at, mut decisions) = (0, Vec::new());
        for step in self.game().past() {
            at += usize::from(step.as_move().is_some());
            let (choice, count) = match step.action() {
                Some(Action::Choose(choice)) => (Some(choice), None),
                Some(Action::Declare(count)) => (None, Some(count)),
                _ => continue,
            };
            decisions.push(Decision { at, by: self.game().side(step.seat).into(), choice, count });
        }
        decisions
    }

    fn player(&self, seat: Seat, viewer: Role, cx: &Context) -> PlayerState {
        let (game, holder) = (self.game(), self.holder(seat));
        PlayerState {
            name: game.name(seat),
            kind: match game.player(seat) {
                Player::Engine(_) => PlayerKind::Engine,
                Player::Human if self.open_seat() == Some(seat) => PlayerKind::Open,
                Player::Human => PlayerKind::Human,
            },
            strength: game.level(seat).map(|level| level.strength()),
            yours: holder == Some(viewer),
            connected: holder.is_none_or(|role| cx.present[role as usize] > 0),
            time_ms: game.clock(seat).as_millis() as u64,
            time_left_ms: game.time_left(seat).map(|left| left.as_millis() as u64),
        }
    }

    fn turn(&self, seat: Seat, task: Task) -> Turn {
        let plain = |kind| view::turn(self.game().side(seat), kind);
        match task {
            Task::Move => plain(TaskKind::Move),
            Task::Offer => plain(TaskKind::Offer),
            Task::Keep => plain(TaskKind::Keep),
            Task::Choose(open) => Turn { choices: open.to_vec(), ..plain(TaskKind::Choose) },
            Task::Declare(count) => Turn { count, ..plain(TaskKind::Declare) },
            Task::Place(area) => Turn {
                within: if let Area::Within(side) = area { Some(side) } else { None },
                outside: if let Area::Outside(side) = area { Some(side) } else { None },
                count: self.game().opening().stones_due().len(),
                ..plain(TaskKind::Place)
            },
        }
    }

    fn request(&self, kind: ProposalKind, asker: Seat) -> Proposal {
        let now = self.game().past().len();
        let target = self.target(kind, asker).unwrap_or(now);
        let steps = self.game().steps_until(target);
        let phrase = match kind {
            ProposalKind::Undo => phrase!("wish-undo", steps = describe(steps)),
            ProposalKind::Redo => phrase!("wish-redo", steps = describe(steps)),
            ProposalKind::Restart => phrase!("wish-restart"),
            ProposalKind::Draw => phrase!("wish-draw"),
            ProposalKind::Rematch => phrase!("wish-rematch"),
        };
        let points = steps.iter().filter_map(|step| step.action()?.point());
        let points = if kind == ProposalKind::Restart { Vec::new() } else { xy(points) };
        Proposal {
            kind,
            by: self.game().side(asker).into(),
            text: phrase.to_string(),
            phrase,
            points,
        }
    }
}

/// A line for a list, such as `Ada – Bo · renju, 12 stones · Black wins`.
pub(crate) fn title_of(game: &LiveGame) -> Phrase {
    let [black, white] =
        Stone::BOTH.map(|side| game.name_phrase(game.seat(side)).unwrap_or(Phrase::of_side(side)));
    let title = view::title(phrase!("pairing", black = black, white = white), game.board());
    match game.ending() {
        Some(ending) => phrase!("room-with-result", title = title, result = ending.phrase()),
        None => title,
    }
}

/// Such as `2 moves and the resignation`.
fn describe(steps: &[Step]) -> Phrase {
    let moves = steps.iter().filter(|step| step.as_move().is_some()).count();
    let others = steps.iter().filter(|step| step.action().is_some()).count() - moves;
    let exit = steps.last().and_then(|step| match step.event {
        Event::Act(_) => None,
        Event::Exit(Exit::Resignation) => Some(phrase!("the-resignation")),
        Event::Exit(Exit::Time) => Some(phrase!("the-loss-on-time")),
        Event::Exit(Exit::Draw) => Some(phrase!("the-draw")),
    });
    let parts = [
        (moves > 0).then(|| phrase!("count-moves", count = moves)),
        (others > 0).then(|| phrase!("count-steps", count = others)),
        exit,
    ];
    let joined = parts.into_iter().flatten().reduce(|a, b| phrase!("both", first = a, second = b));
    joined.unwrap_or(phrase!("count-moves", count = moves))
}
