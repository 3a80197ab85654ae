//! The records of the Chinese computer games contest, with row 1 at the bottom:
//! `{[C5][first][second][result][date and place][event];B(H,8);W(I,9)}`.

use super::error::ReadError;
use super::intake::{Draft, Intake};
use super::text::{LineCounter, quoted};
use crate::game::tree::{GameResult, GameTree, letter};
use crate::game::{Size, Stone};

pub(super) fn is_contest(text: &str) -> bool {
    let start = text.split_once('{').map(|(_, rest)| rest.trim_start());
    start.and_then(|start| start.get(..4)).is_some_and(|tag| tag.eq_ignore_ascii_case("[C5]"))
}

pub(super) fn read(intake: &mut Intake, text: &str) -> Result<(), ReadError> {
    let (mut rest, mut lines) = (text, LineCounter::new(text));
    while let Some((_, after)) = rest.split_once('{') {
        let line = lines.line_at(text.len() - after.len());
        let game = read_game(intake, after).map_err(|cause| ReadError::at(line, cause));
        rest = game.as_ref().map_or(after, |&(_, rest)| rest);
        intake.take(game.map(|(tree, _)| tree), line)?;
    }
    Ok(())
}

/// The game after a `{`, and what follows its `}`.
fn read_game<'a>(intake: &Intake, text: &'a str) -> Result<(GameTree, &'a str), String> {
    let mut draft = intake.draft(Some(Size::default()));
    let rest = read_header(&mut draft, text);
    let (moves, rest) = rest.split_at(rest.find(['{', '}']).unwrap_or(rest.len()));
    let rest = rest.strip_prefix('}').ok_or("this \"{\" is never closed: the file is cut short")?;
    for word in moves.split(';').map(str::trim).filter(|word| !word.is_empty()) {
        play(&mut draft, word)?;
    }
    Ok((draft.tree, rest))
}

/// Takes in the fields in brackets, and returns what follows them.
fn read_header<'a>(Draft { tree, .. }: &mut Draft, mut text: &'a str) -> &'a str {
    let mut fields = std::iter::from_fn(|| {
        let field;
        (field, text) = text.trim_start().strip_prefix('[')?.split_once(']')?;
        Some(field.trim())
    });
    let [_, first, second, result, date_and_place, event] =
        [(); 6].map(|()| fields.next().unwrap_or_default());
    tree.set_name(Stone::Black, first);
    tree.set_name(Stone::White, second);
    tree.set_result(GameResult::parse(result));
    tree.set_info("DT", date_and_place);
    tree.set_info("EV", event);
    text
}

/// Plays `B(H,8)`. What follows the bracket, such as `MARK[1]`, becomes the comment.
fn play(draft: &mut Draft, word: &str) -> Result<(), String> {
    let parse = || {
        let (side, rest) = word.split_once('(')?;
        let (point, remark) = rest.split_once(')')?;
        let (column, row) = point.split_once(',')?;
        let &[column] = column.trim().to_ascii_uppercase().as_bytes() else { return None };
        Some((
            side.trim(),
            i64::from(column) - i64::from(b'A'),
            row.trim().parse::<u8>().ok()?,
            remark,
        ))
    };
    let (side, x, row, remark) = parse()
        .filter(|(.., remark)| !remark.contains('('))
        .ok_or_else(|| format!("{} is not a move such as B(H,8)", quoted(word)))?;
    if !side.eq_ignore_ascii_case(letter(draft.side_to_move())) {
        return Err(format!(
            "{} is out of turn: {} is to move",
            quoted(word),
            draft.side_to_move()
        ));
    }
    let node = draft.play(x, draft.tree.size().height() as i64 - i64::from(row), quoted(word))?;
    draft.tree.set_comment(node, remark.trim());
    Ok(())
}
