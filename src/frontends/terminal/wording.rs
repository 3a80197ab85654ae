//! What both terminal modes say about a game.

use crate::engine::Level;
use crate::game::Stone;
use crate::game::opening::{Action, Area, Choice, Opening, OpeningRule, Seat, Task};
use crate::session::{Event, Exit, LiveGame};

/// The first so many stones give a renju opening its name.
const NAMING_STONES: usize = 3;

/// A seat's colour, or its number while a swap may still change that.
pub(super) fn title(game: &LiveGame, seat: Seat) -> String {
    title_in(game.opening(), seat)
}

fn title_in(opening: &Opening, seat: Seat) -> String {
    match Stone::BOTH.into_iter().find(|&side| opening.seat(side) == seat) {
        Some(side) if opening.colours_are_settled() => side.to_string(),
        _ => format!("Player {}", seat as usize + 1),
    }
}

/// The name that a colour's player goes by.
pub(super) fn name(game: &LiveGame, side: Stone) -> String {
    let unnamed = if game.setup().has_engine() { "you" } else { "human" };
    game.name(game.seat(side)).unwrap_or_else(|| unnamed.to_owned())
}

/// The time that a seat has left, or with no clock the time that it has used: `4:07`.
pub(super) fn clock(game: &LiveGame, seat: Seat) -> String {
    let left = game.time_left(seat).map(|left| left.as_millis().div_ceil(1000) as u64);
    let seconds = left.unwrap_or(game.clock(seat).as_secs());
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

pub(super) fn new_level(level: Level) -> String {
    format!("The engine now plays at level {} ({})", level.number(), level.name())
}

/// A sentence on each step that has been taken since the game had so many.
pub(super) fn steps_since(game: &LiveGame, before: usize) -> Vec<String> {
    let mut sentences = Vec::<String>::new();
    for (index, step) in game.past().iter().enumerate().skip(before) {
        let Ok((opening, referee)) = game.state_after(index) else { break };
        let actor = title_in(&opening, step.seat);
        match (step.event, sentences.last_mut()) {
            (Event::Act(Action::Offer(at)), Some(offers)) => {
                *offers += &format!(" {}", game.label(at))
            }
            (Event::Act(action), _) => {
                let words = action_words(game, &opening, referee.board().side_to_move(), action);
                sentences.push(format!("{actor} {words}"));
            }
            (Event::Exit(Exit::Resignation), _) => sentences.push("Resigned".to_owned()),
            (Event::Exit(Exit::Draw), _) => sentences.push("Agreed".to_owned()),
            (Event::Exit(Exit::Time), _) => sentences.push(format!("{actor} has run out of time")),
        }
        if step.as_move().is_some() && referee.moves().len() == NAMING_STONES - 1 {
            sentences.extend(game.opening_name().map(|name| format!("The opening is {name}")));
        }
    }
    sentences
}

/// What a player does by an action, when the next stone is of `colour`.
fn action_words(game: &LiveGame, opening: &Opening, colour: Stone, action: Action) -> String {
    match action {
        Action::Place(at) if !opening.colours_are_settled() => {
            format!("puts {colour} on {}", game.label(at))
        }
        Action::Place(at) => format!("plays {}", game.label(at)),
        Action::Pass => "passes".to_owned(),
        Action::Choose(Choice::Black) => "takes Black".to_owned(),
        Action::Choose(Choice::White) => "takes White".to_owned(),
        Action::Choose(Choice::Add) => "adds two stones".to_owned(),
        Action::Choose(Choice::Ten) => "stays Black and offers ten fifth moves".to_owned(),
        Action::Declare(1) => "declares 1 fifth move".to_owned(),
        Action::Declare(count) => format!("declares {count} fifth moves"),
        Action::Offer(at) => format!("offers {}", game.label(at)),
        Action::Keep(at) => format!("keeps {}", game.label(at)),
    }
}

/// The result, or what is awaited.
pub(super) fn status(game: &LiveGame) -> String {
    let Some((seat, task)) = game.turn() else {
        return game.ending().map(|ending| ending.to_string()).unwrap_or_default();
    };
    let (opening, actor) = (game.opening(), title(game, seat));
    let place = |area| if area == Area::Anywhere { String::new() } else { format!(" {area}") };
    match task {
        _ if game.is_paused() => "Paused: type go".to_owned(),
        Task::Move => format!("{actor} to move"),
        Task::Place(area) if opening.colours_are_settled() => {
            format!("{actor} to move{}", place(area))
        }
        Task::Place(area) => {
            let (stone, left) = (game.board().side_to_move(), opening.stones_due().len());
            format!("{actor} to place {stone}{} ({left} left)", place(area))
        }
        Task::Choose(open) => {
            let words = open.iter().map(|choice| choice.word()).collect::<Vec<_>>().join(", ");
            if matches!(opening.rule(), Some(OpeningRule::Swap | OpeningRule::Swap2)) {
                return format!("{actor} to choose: {words}");
            }
            format!("{actor}, now {}, to choose: {words}", game.side(seat))
        }
        Task::Declare(most) => format!("{actor} to declare the number of fifth moves: 1 to {most}"),
        Task::Offer => {
            let (next, due) = (opening.offers().len() + 1, opening.offers_due().unwrap_or(1));
            format!("{actor} to offer fifth move {next} of {due}")
        }
        Task::Keep => {
            let offers: Vec<_> = opening.offers().iter().map(|&at| game.label(at)).collect();
            format!("{actor} to keep one of {}", offers.join(" "))
        }
    }
}
