//! A renju opening by its name, such as `Zuisei` or `opening:D11 h10`.

use super::error::ReadError;
use super::intake::Intake;
use super::lists;
use super::text::quoted;
use crate::game::Rule;
use crate::game::opening::OpeningName;

const PREFIX: &str = "opening:";

/// The first word, and the moves that follow it.
fn split(text: &str) -> (&str, &str) {
    text.trim().split_once([' ', ',', '\u{3000}']).unwrap_or((text.trim(), ""))
}

pub(super) fn is_named(text: &str) -> bool {
    let (name, moves) = split(text);
    text.trim().lines().nth(1).is_none()
        && name.len() < 40
        && (OpeningName::named(name).is_some() || name.to_lowercase().starts_with(PREFIX))
        && lists::is_game(moves)
}

pub(super) fn read(intake: &mut Intake, text: &str) -> Result<(), ReadError> {
    let (word, moves) = split(text);
    let name = OpeningName::named(word).ok_or_else(|| {
        ReadError::at(
            1,
            format!("{} is none of the openings D1 to D13 and I1 to I13", quoted(word)),
        )
    })?;
    let mut draft = intake.draft(None);
    draft.tree = intake.empty_tree_of_format(None, Some(Rule::Renju));
    for point in name.moves(draft.tree.size()) {
        draft
            .play(point.x() as i64, point.y() as i64, name)
            .map_err(|why| ReadError::at(1, why))?;
    }
    lists::play_text(&mut draft, moves, intake.fallbacks.rows)
        .map_err(|why| ReadError::at(1, why))?;
    intake.accept(draft.tree, 1)
}
