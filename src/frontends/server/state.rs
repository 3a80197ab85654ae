//! A game as one client sees it.

use serde::Serialize;

use super::reply::{Xy, colour, xy};
use super::request::Kind;
use super::room::{Room, Wish};
use super::seats::Role;
use crate::game::Stone;
use crate::game::opening::Seat;
use crate::session::{Choice, Player, Task};

const MAX_COMMENT_CHARS: usize = 2000;

#[derive(Serialize)]
pub(super) struct State {
    mode: &'static str,
    role: Role,
    rule: &'static str,
    width: usize,
    height: usize,
    moves: Vec<Xy>,
    undone: Vec<Xy>,
    forbidden: Vec<Xy>,
    /// Black first.
    players: [PlayerView; 2],
    turn: Option<Turn>,
    result: Option<ResultView>,
    request: Option<RequestView>,
    can_undo: bool,
    can_redo: bool,
    paused: bool,
    watchers: usize,
    comment: String,
    chances: Vec<Option<f64>>,
}

#[derive(Serialize)]
struct PlayerView {
    name: Option<String>,
    /// `human`, `engine`, or `open` while the seat waits for a friend.
    kind: &'static str,
    yours: bool,
    connected: bool,
    time_ms: u64,
}

#[derive(Serialize)]
struct Turn {
    player: &'static str,
    task: &'static str,
    choices: &'static [Choice],
}

#[derive(Serialize)]
struct ResultView {
    winner: Option<&'static str>,
    text: String,
    reason: &'static str,
    five: Vec<Xy>,
}

#[derive(Serialize)]
struct RequestView {
    kind: Wish,
    by: &'static str,
}

impl Room {
    pub(super) fn state(&self, role: Role) -> State {
        let (session, board) = (&self.session, self.session.board());
        let colour_of = |seat| colour(session.side(seat));
        let can_undo = match self.only_seat(role) {
            Some(seat) => session.has_acted(seat),
            None => session.can_undo(),
        };
        State {
            mode: match self.kind {
                Kind::Local => "local",
                Kind::Friend(_) => "friend",
                Kind::Study => "study",
            },
            role,
            rule: board.rule().name(),
            width: board.size().width(),
            height: board.size().height(),
            moves: xy(board.stones().iter().copied()),
            undone: xy(session.undone_stones()),
            forbidden: xy(session.forbidden()),
            players: Stone::BOTH.map(|side| self.player(session.seat(side), role)),
            turn: session.turn().map(|(seat, task)| {
                let (task, choices) = match task {
                    Task::Move => ("move", &[][..]),
                    Task::Place(_) => ("place", &[][..]),
                    Task::Choose(open) => ("choose", open),
                };
                Turn { player: colour_of(seat), task, choices }
            }),
            result: session.ending().map(|ending| ResultView {
                winner: ending.winner.map(colour),
                text: ending.to_string(),
                reason: ending.reason,
                five: xy(session.winning_row().iter().copied()),
            }),
            request: self.wish.map(|(kind, seat)| RequestView { kind, by: colour_of(seat) }),
            can_undo: can_undo && role != Role::Watcher,
            can_redo: session.can_redo() && role != Role::Watcher,
            paused: session.is_paused(),
            watchers: self.present(Role::Watcher),
            comment: session.comment().chars().take(MAX_COMMENT_CHARS).collect(),
            chances: self.chances(),
        }
    }

    fn player(&self, seat: Seat, viewer: Role) -> PlayerView {
        let holder = self.holder(seat);
        PlayerView {
            name: self.session.name(seat),
            kind: match self.session.player(seat) {
                Player::Engine(_) => "engine",
                Player::Human if self.open_seat() == Some(seat) => "open",
                Player::Human => "human",
            },
            yours: holder == Some(viewer),
            connected: holder.is_none_or(|role| self.present(role) > 0),
            time_ms: self.session.clock(seat).as_millis() as u64,
        }
    }
}
