//! A game as one client sees it.

use super::context::Context;
use super::game::GameRoom;
use super::view;
use crate::game::Stone;
use crate::game::opening::{Area, Seat, Task};
use crate::session::messages::{
    Mode, OpeningState, PlayerKind, PlayerState, Progress, Proposal, ProposalKind, Role, State,
    TaskKind, Turn, xy,
};
use crate::session::model::{Exit, Step};
use crate::session::setup::Player;

impl GameRoom {
    /// The best moves would be a hint, so a game has only the graph.
    pub(super) fn progress(&self, cx: &Context) -> Progress {
        let graph =
            (!self.friends_are_playing()).then(|| view::progress(&self.course, &cx.cache).graph);
        Progress { graph: graph.unwrap_or_default(), ..Progress::default() }
    }

    pub(super) fn state(&self, role: Role, cx: &Context) -> State {
        let (session, opening) = (&self.session, self.session.opening());
        let players = Stone::BOTH.map(|side| self.player(session.seat(side), role, cx));
        let (plays, seat) = (role != Role::Watcher, self.only_seat(role));
        let undoes_restart = self.friend.is_none() && session.can_undo_restart();
        State {
            mode: if self.friend.is_some() { Mode::Friend } else { Mode::Local },
            forbidden: xy(session.forbidden()),
            turn: session.turn().map(|(seat, task)| self.turn(seat, task)),
            result: session.ending().map(|ending| view::game_result(ending, session.winning_row())),
            request: self.proposal.map(|(kind, asker)| self.request(kind, asker)),
            can_undo: plays && (undoes_restart || session.undo_target(seat).is_ok()),
            can_redo: plays && (undoes_restart || session.redo_target().is_ok()),
            paused: session.is_paused(),
            comment: view::short_comment(session.comment()),
            opening: OpeningState {
                rule: session.setup().opening.map(|rule| rule.to_string()),
                name: session.opening_name().map(|name| name.to_string()),
                offers: xy(opening.offers().iter().copied()),
                offers_due: opening.offers_due(),
                opener: Some(session.side(Seat::Opener).into()),
                unsettled: !opening.colours_are_settled(),
            },
            clock: session.setup().clock.map(|clock| clock.to_string()),
            clock_runs: self.clock_runs(cx) && session.turn().is_some(),
            can_pass: session.turn().is_some() && session.check_pass().is_ok(),
            ..view::state(&self.course, &cx.cache, role, players, self.progress(cx))
        }
    }

    fn player(&self, seat: Seat, viewer: Role, cx: &Context) -> PlayerState {
        let (session, holder) = (&self.session, self.holder(seat));
        PlayerState {
            name: session.name(seat),
            kind: match session.player(seat) {
                Player::Engine(_) => PlayerKind::Engine,
                Player::Human if self.open_seat() == Some(seat) => PlayerKind::Open,
                Player::Human => PlayerKind::Human,
            },
            yours: holder == Some(viewer),
            connected: holder.is_none_or(|role| cx.present[role as usize] > 0),
            time_ms: session.clock(seat).as_millis() as u64,
            time_left_ms: session.time_left(seat).map(|left| left.as_millis() as u64),
        }
    }

    fn turn(&self, seat: Seat, task: Task) -> Turn {
        let plain = |kind| view::turn(self.session.side(seat), kind);
        match task {
            Task::Move => plain(TaskKind::Move),
            Task::Offer => plain(TaskKind::Offer),
            Task::Keep => plain(TaskKind::Keep),
            Task::Choose(open) => Turn { choices: open.to_vec(), ..plain(TaskKind::Choose) },
            Task::Declare(count) => Turn { count, ..plain(TaskKind::Declare) },
            Task::Place(area) => Turn {
                within: if let Area::Within(side) = area { Some(side) } else { None },
                outside: if let Area::Outside(side) = area { Some(side) } else { None },
                count: self.session.opening().stones_due().len(),
                ..plain(TaskKind::Place)
            },
        }
    }

    fn request(&self, kind: ProposalKind, asker: Seat) -> Proposal {
        let now = self.session.played;
        let target = self.target(kind, asker).unwrap_or(now);
        let steps = &self.session.steps[now.min(target)..now.max(target)];
        let text = match kind {
            ProposalKind::Undo => format!("take back {}", describe(steps)),
            ProposalKind::Redo => format!("bring back {}", describe(steps)),
            ProposalKind::Restart => "start the game again".to_owned(),
            ProposalKind::Draw => "agree to a draw".to_owned(),
            ProposalKind::Rematch => "play again with the colours swapped".to_owned(),
        };
        let points = steps.iter().filter_map(|step| step.action?.point());
        let points = xy(points.filter(|_| kind != ProposalKind::Restart));
        Proposal { kind, by: self.session.side(asker).into(), text, points }
    }
}

/// Such as `2 moves and the resignation`.
fn describe(steps: &[Step]) -> String {
    let moves = steps.iter().filter(|step| step.as_move().is_some()).count();
    let others = steps.iter().filter(|step| step.action.is_some()).count() - moves;
    let counted = |count, one: &str, many: &str| match count {
        0 => None,
        1 => Some(format!("1 {one}")),
        _ => Some(format!("{count} {many}")),
    };
    let exit = steps.iter().find_map(|step| step.exit).map(|exit| match exit {
        Exit::Resignation => "the resignation".to_owned(),
        Exit::Time => "the loss on time".to_owned(),
        Exit::Draw => "the draw".to_owned(),
    });
    let parts =
        [counted(moves, "move", "moves"), counted(others, "opening step", "opening steps"), exit];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" and ")
}
