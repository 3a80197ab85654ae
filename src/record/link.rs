//! Links that hold their moves: ours, as `#rule=renju&size=15x15&moves=h8i9`, and RenjuPortal's,
//! as `/board?mvs=7786`. Nothing is fetched.

use super::error::ReadError;
use super::intake::Intake;
use super::text::{self, quoted};
use super::{lists, sgf};
use crate::game::tree::GameTree;
use crate::game::{Rows, Rule, Size};

pub(super) fn is_link(text: &str) -> bool {
    let Some(first) = text::lines(text).next() else { return false };
    let has_moves = ["moves", "mvs", "mv"].iter().any(|name| field(first.text, name).is_some());
    !first.text.contains(['(', ' '])
        && (has_moves || ["http://", "https://"].iter().any(|start| first.text.starts_with(start)))
}

pub(super) fn read(intake: &mut Intake, text: &str) -> Result<(), ReadError> {
    for line in text::lines(text) {
        let game = read_link(intake, line.text.trim_matches(['<', '>', '"']));
        intake.take(game.map_err(|cause| line.error(cause)), line.number)?;
    }
    Ok(())
}

fn read_link(intake: &mut Intake, link: &str) -> Result<GameTree, String> {
    if let Some(digits) = field(link, "mvs").or_else(|| field(link, "mv")) {
        return read_renju_portal(intake, digits);
    }
    let Some(moves) = field(link, "moves").map(percent_decoded) else {
        return Err(
            "this link holds no moves, and we fetch nothing: save the game as a file".into()
        );
    };
    let size = field(link, "size").map(str::parse::<Size>).transpose();
    let mut draft = intake.draft(size.map_err(|cause| cause.to_string())?);
    if sgf::is_sgf(&moves) {
        let set_up = sgf::read_tree(draft.tree, &mut sgf::Scanner::new(&moves), true);
        draft.tree = set_up.map_err(|cause| cause.to_string())?.0;
    } else {
        lists::play_text(&mut draft, &moves, Rows::Top)?;
    }
    if let Some(rule) = field(link, "rule") {
        draft.tree.set_rule(rule.parse::<Rule>().map_err(|cause| cause.to_string())?);
    }
    Ok(draft.tree)
}

/// A move is a hex digit each for x and y, from 0 at the top left.
fn read_renju_portal(intake: &Intake, digits: &str) -> Result<GameTree, String> {
    let mut draft = intake.draft(Some(Size::default()));
    draft.tree.set_rule(Rule::Renju);
    let numbers: Option<Vec<_>> = digits.chars().map(|digit| digit.to_digit(16)).collect();
    let Some((moves, [])) = numbers.as_deref().map(<[_]>::as_chunks) else {
        return Err(format!("{} are not moves of two hex digits each", quoted(digits)));
    };
    for &[x, y] in moves {
        draft.play(x.into(), y.into(), format_args!("the move {x:x}{y:x}"))?;
    }
    Ok(draft.tree)
}

fn field<'a>(link: &'a str, name: &str) -> Option<&'a str> {
    let mut fields = link.split(['?', '#', '&']).skip(1);
    fields.find_map(|field| field.strip_prefix(name)?.strip_prefix('='))
}

/// Moves are ASCII, so each escape is a whole character.
fn percent_decoded(value: &str) -> String {
    let value = value.replace('+', " ");
    let mut parts = value.split('%');
    let start = parts.next().unwrap_or_default().to_owned();
    parts.fold(start, |text, part| {
        match part.get(..2).and_then(|hex| u8::from_str_radix(hex, 16).ok()) {
            Some(byte) => format!("{text}{}{}", char::from(byte), &part[2..]),
            None => format!("{text}%{part}"),
        }
    })
}
