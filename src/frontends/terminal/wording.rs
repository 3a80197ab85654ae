//! What both terminal modes say about a game.

use crate::game::Stone;
use crate::game::opening::{Action, Area, Choice, OpeningRule, Seat, Task};
use crate::session::Session;

/// A seat's colour, or its number while a swap may still change that.
pub(super) fn title(session: &Session, seat: Seat) -> String {
    if session.opening().colours_are_settled() {
        session.side(seat).to_string()
    } else {
        format!("Player {}", seat as usize + 1)
    }
}

/// The name that a colour's player goes by.
pub(super) fn name(session: &Session, side: Stone) -> String {
    let unnamed = if session.setup().has_engine() { "you" } else { "human" };
    session.name(session.seat(side)).unwrap_or_else(|| unnamed.to_owned())
}

/// The time that a seat has left, or with no clock the time that it has used: `4:07`.
pub(super) fn clock(session: &Session, seat: Seat) -> String {
    let left = session.time_left(seat).map(|left| left.as_millis().div_ceil(1000) as u64);
    let seconds = left.unwrap_or(session.clock(seat).as_secs());
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// What the player to act does by this action, said before it is carried out.
pub(super) fn deed(session: &Session, action: Action) -> String {
    let actor = session.turn().map(|(seat, _)| title(session, seat)).unwrap_or_default();
    let deed = match action {
        Action::Place(at) if !session.opening().colours_are_settled() => {
            format!("puts {} on {}", session.board().side_to_move(), session.label(at))
        }
        Action::Place(at) => format!("plays {}", session.label(at)),
        Action::Pass => "passes".to_owned(),
        Action::Choose(Choice::Black) => "takes Black".to_owned(),
        Action::Choose(Choice::White) => "takes White".to_owned(),
        Action::Choose(Choice::Add) => "adds two stones".to_owned(),
        Action::Choose(Choice::Ten) => "stays Black and offers ten fifth moves".to_owned(),
        Action::Declare(1) => "declares 1 fifth move".to_owned(),
        Action::Declare(count) => format!("declares {count} fifth moves"),
        Action::Offer(at) => format!("offers {}", session.label(at)),
        Action::Keep(at) => format!("keeps {}", session.label(at)),
    };
    format!("{actor} {deed}")
}

/// The result, or what is awaited.
pub(super) fn status(session: &Session) -> String {
    let Some((seat, task)) = session.turn() else {
        return session.ending().map(|ending| ending.to_string()).unwrap_or_default();
    };
    let (opening, actor) = (session.opening(), title(session, seat));
    let place = |area| if area == Area::Anywhere { String::new() } else { format!(" {area}") };
    match task {
        _ if session.is_paused() => "Paused: type go".to_owned(),
        Task::Move => format!("{actor} to move"),
        Task::Place(area) if opening.colours_are_settled() => {
            format!("{actor} to move{}", place(area))
        }
        Task::Place(area) => {
            let (stone, left) = (session.board().side_to_move(), opening.stones_due().len());
            format!("{actor} to place {stone}{} ({left} left)", place(area))
        }
        Task::Choose(open) => {
            let words = open.iter().map(|choice| choice.word()).collect::<Vec<_>>().join(", ");
            if matches!(opening.rule(), Some(OpeningRule::Swap | OpeningRule::Swap2)) {
                return format!("{actor} to choose: {words}");
            }
            format!("{actor}, now {}, to choose: {words}", session.side(seat))
        }
        Task::Declare(most) => format!("{actor} to declare the number of fifth moves: 1 to {most}"),
        Task::Offer => {
            let (next, due) = (opening.offers().len() + 1, opening.offers_due().unwrap_or(1));
            format!("{actor} to offer fifth move {next} of {due}")
        }
        Task::Keep => {
            let offers: Vec<_> = opening.offers().iter().map(|&at| session.label(at)).collect();
            format!("{actor} to keep one of {}", offers.join(" "))
        }
    }
}
