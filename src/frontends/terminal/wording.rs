//! What both terminal modes say about a game, in the player's language.

use std::sync::OnceLock;

use crate::engine::Level;
use crate::game::Stone;
use crate::game::opening::{Action, Area, Choice, Opening, OpeningRule, Seat, Task};
use crate::session::language::{Language, Phrase, phrase};
use crate::session::{Event, Exit, LiveGame, Refusal, messages};

/// The first so many stones give a renju opening its name.
const NAMING_STONES: usize = 3;

/// A process has one terminal, and that has one language.
static LANGUAGE: OnceLock<Language> = OnceLock::new();

/// Until this is called, the terminal speaks English.
pub(crate) fn speak(language: Language) {
    LANGUAGE.get_or_init(|| language);
}

pub(super) fn say(phrase: Phrase) -> String {
    LANGUAGE.get().copied().unwrap_or_default().say(&phrase)
}

/// The same for a phrase that has points.
pub(super) fn say_in(game: &LiveGame, phrase: Phrase) -> String {
    say(phrase.on(game.board().size(), game.setup().rows))
}

pub(super) fn failure(error: &anyhow::Error) -> String {
    match (error.downcast_ref::<messages::Error>(), error.downcast_ref::<Refusal>()) {
        (Some(error), _) => say(error.phrase.clone()),
        (_, Some(refusal)) => say(refusal.phrase()),
        _ => format!("{error:#}"),
    }
}

/// A seat's colour, or its number while a swap may still change that.
pub(super) fn title(game: &LiveGame, seat: Seat) -> Phrase {
    title_in(game.opening(), seat)
}

fn title_in(opening: &Opening, seat: Seat) -> Phrase {
    match Stone::BOTH.into_iter().find(|&side| opening.seat(side) == seat) {
        Some(side) if opening.colours_are_settled() => Phrase::of_side(side),
        _ => phrase!("player", number = seat as usize + 1),
    }
}

/// The name that a colour's player goes by.
pub(super) fn name(game: &LiveGame, side: Stone) -> String {
    let unnamed =
        if game.setup().has_engine() { phrase!("term-you") } else { phrase!("term-human") };
    say(game.name_phrase(game.seat(side)).unwrap_or(unnamed))
}

/// The time that a seat has left, or with no clock the time that it has used: `4:07`.
pub(super) fn clock(game: &LiveGame, seat: Seat) -> String {
    let left = game.time_left(seat).map(|left| left.as_millis().div_ceil(1000) as u64);
    let seconds = left.unwrap_or(game.clock(seat).as_secs());
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

pub(super) fn new_level(level: Level) -> String {
    say(phrase!("term-new-strength", strength = usize::from(level.strength())))
}

/// A sentence each on the aim, the rule and the opening rule.
pub(super) fn rules(game: &LiveGame) -> Vec<String> {
    let setup = game.setup();
    let opening = setup.opening.map(|rule| phrase!(format!("about-{}", rule.name())));
    let rules = [phrase!("aim"), phrase!(format!("about-{}", setup.rule))];
    rules.into_iter().chain(opening).map(say).collect()
}

/// A sentence on each step that has been taken since the game had so many.
pub(super) fn steps_since(game: &LiveGame, before: usize) -> Vec<String> {
    let mut sentences = Vec::<String>::new();
    for (index, step) in game.past().iter().enumerate().skip(before) {
        let Ok((opening, referee)) = game.state_after(index) else { break };
        let phrase = match (step.event, sentences.last_mut()) {
            (Event::Act(Action::Offer(at)), Some(offers)) => {
                *offers += &format!(" {}", game.label(at));
                continue;
            }
            (Event::Act(action), _) => deed(&opening, referee.board().side_to_move(), action),
            (Event::Exit(Exit::Resignation), _) => phrase!("term-resigned"),
            (Event::Exit(Exit::Draw), _) => phrase!("term-agreed"),
            (Event::Exit(Exit::Time), _) => phrase!("term-out-of-time"),
        };
        sentences.push(say_in(game, phrase.with("actor", title_in(&opening, step.seat))));
        if step.as_move().is_some()
            && referee.moves().len() == NAMING_STONES - 1
            && let Some(name) = game.opening_name()
        {
            sentences.push(say(phrase!("term-opening-is", name = name.to_string())));
        }
    }
    sentences
}

/// What a player does by an action, when the next stone is of `colour`.
fn deed(opening: &Opening, colour: Stone, action: Action) -> Phrase {
    match action {
        Action::Place(at) if !opening.colours_are_settled() => {
            phrase!("did-put", side = colour, point = at)
        }
        Action::Place(at) => phrase!("did-play", point = at),
        Action::Pass => phrase!("did-pass"),
        Action::Choose(choice @ (Choice::Black | Choice::White)) => {
            phrase!("did-take", side = choice.word())
        }
        Action::Choose(Choice::Add) => phrase!("did-add"),
        Action::Choose(Choice::Ten) => phrase!("did-ten"),
        Action::Declare(count) => phrase!("did-declare", count = count),
        Action::Offer(at) => phrase!("did-offer", point = at),
        Action::Keep(at) => phrase!("did-keep", point = at),
    }
}

/// The result, or what is awaited.
pub(super) fn status(game: &LiveGame) -> String {
    let Some((seat, task)) = game.turn() else {
        return game.ending().map(|ending| say(ending.phrase())).unwrap_or_default();
    };
    let opening = game.opening();
    let place = |area| match area {
        Area::Anywhere => String::new(),
        area => format!(" {}", say(Phrase::of_area(area))),
    };
    let phrase = match task {
        _ if game.is_paused() => phrase!("term-paused"),
        Task::Move => phrase!("term-to-move", area = ""),
        Task::Place(area) if opening.colours_are_settled() => {
            phrase!("term-to-move", area = place(area))
        }
        Task::Place(area) => {
            let (side, count) = (game.board().side_to_move(), opening.stones_due().len());
            phrase!("term-to-place", side = side, area = place(area), count = count)
        }
        Task::Choose(open) => {
            let words: Vec<_> = open.iter().map(|choice| choice.word()).collect();
            match opening.rule() {
                Some(OpeningRule::Swap | OpeningRule::Swap2) => {
                    phrase!("term-to-choose", words = words)
                }
                _ => phrase!("term-to-choose-again", words = words, side = game.side(seat)),
            }
        }
        Task::Declare(most) => phrase!("term-to-declare", most = most),
        Task::Offer => {
            let (number, count) = (opening.offers().len() + 1, opening.offers_due().unwrap_or(1));
            phrase!("term-to-offer", number = number, count = count)
        }
        Task::Keep => {
            let offers: Vec<_> = opening.offers().iter().map(|&at| game.label(at)).collect();
            phrase!("term-to-keep", offers = offers.join(" "))
        }
    };
    say(phrase.with("actor", title(game, seat)))
}
