//! A game as one client sees it.

use super::context::Context;
use super::game::GameRoom;
use super::view;
use crate::game::Stone;
use crate::game::opening::{Area, Seat, Task};
use crate::session::game::{Event, Exit, LiveGame, Player, Step};
use crate::session::messages::{
    Mode, OpeningState, PlayerKind, PlayerState, Progress, Proposal, ProposalKind, Role, State,
    Summary, TaskKind, Turn, xy,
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
            },
            clock: game.setup().clock.map(|clock| clock.to_string()),
            clock_runs: self.clock_runs(cx) && game.turn().is_some(),
            can_pass: game.turn().is_some() && game.check_pass().is_ok(),
            ..view::state(&self.branch, &cx.cache, role, players, self.progress(cx))
        }
    }

    pub(super) fn summary(&self) -> Summary {
        Summary {
            title: title_of(self.game()),
            study: false,
            // A friend may have been sent the link.
            blank: self.series.is_blank() && self.game().guest.is_none(),
            earlier: self.series.earlier().map(title_of).collect(),
        }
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
        let text = match kind {
            ProposalKind::Undo => format!("take back {}", describe(steps)),
            ProposalKind::Redo => format!("bring back {}", describe(steps)),
            ProposalKind::Restart => "start the game again".to_owned(),
            ProposalKind::Draw => "agree to a draw".to_owned(),
            ProposalKind::Rematch => "play again with the colours swapped".to_owned(),
        };
        let points = steps.iter().filter_map(|step| step.action()?.point());
        let points = if kind == ProposalKind::Restart { Vec::new() } else { xy(points) };
        Proposal { kind, by: self.game().side(asker).into(), text, points }
    }
}

/// A line for a list, such as `Ada – Bo · renju, 12 stones · Black wins`.
pub(crate) fn title_of(game: &LiveGame) -> String {
    let names = Stone::BOTH.map(|side| game.name(game.seat(side)).unwrap_or(side.to_string()));
    let title = view::title(&names.join(" – "), game.board());
    match game.ending() {
        Some(ending) => format!("{title} · {ending}"),
        None => title,
    }
}

/// Such as `2 moves and the resignation`.
fn describe(steps: &[Step]) -> String {
    let moves = steps.iter().filter(|step| step.as_move().is_some()).count();
    let others = steps.iter().filter(|step| step.action().is_some()).count() - moves;
    let counted = |count, one: &str, many: &str| match count {
        0 => None,
        1 => Some(format!("1 {one}")),
        _ => Some(format!("{count} {many}")),
    };
    let exit = steps.last().and_then(|step| match step.event {
        Event::Act(_) => None,
        Event::Exit(Exit::Resignation) => Some("the resignation".to_owned()),
        Event::Exit(Exit::Time) => Some("the loss on time".to_owned()),
        Event::Exit(Exit::Draw) => Some("the draw".to_owned()),
    });
    let parts =
        [counted(moves, "move", "moves"), counted(others, "opening step", "opening steps"), exit];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" and ")
}
