//! PlayOK's exports: tags as in chess's PGN, then numbered moves with row 1 at the bottom.

use super::error::ReadError;
use super::intake::{Draft, Intake};
use super::lists;
use super::text::{self, Line, quoted};
use crate::game::tree::GameResult;
use crate::game::{Rows, Rule, Size, Stone};

const GOMOKU: &str = "61";
/// The tags that SGF has a property for.
const PROPERTIES: [(&str, &str); 9] = [
    ("event", "EV"),
    ("site", "PC"),
    ("date", "DT"),
    ("round", "RO"),
    ("blackelo", "BR"),
    ("whiteelo", "WR"),
    ("timecontrol", "TM"),
    ("black", "PB"),
    ("white", "PW"),
];

pub(super) fn is_export(text: &str) -> bool {
    text::lines(text).take(4).any(|line| tag(line.text).is_some())
}

/// The name, in small letters, and the value of `[Name "value"]`.
fn tag(line: &str) -> Option<(String, String)> {
    let (name, value) =
        line.strip_prefix('[')?.strip_suffix(']')?.split_once(char::is_whitespace)?;
    let value = value.trim().strip_prefix('"')?.strip_suffix('"')?;
    Some((name.to_ascii_lowercase(), value.replace("\\\"", "\"")))
}

pub(super) fn read(intake: &mut Intake, text: &str) -> Result<(), ReadError> {
    let mut lines = text::lines(text).peekable();
    while let Some(title) = lines.next_if(|line| tag(line.text).is_none()) {
        intake.warn(
            title.error(format!("{} stands before the tags, and is skipped", quoted(title.text))),
        );
    }
    while let Some(&first) = lines.peek() {
        // A tag that comes again starts the next game: this one had no moves.
        let mut tags: Vec<(String, String)> = Vec::new();
        while let Some(next) = lines.peek().and_then(|line| tag(line.text))
            && tags.len() < 100
            && tags.iter().all(|(name, _)| *name != next.0)
        {
            tags.push(next);
            lines.next();
        }
        let mut draft = start(intake, &tags).map_err(|cause| first.error(cause))?;
        while let Some(line) = lines.next_if(|line| tag(line.text).is_none()) {
            play(&mut draft, line)?;
        }
        intake.accept(draft.tree, first.number)?;
    }
    Ok(())
}

fn start(intake: &Intake, tags: &[(String, String)]) -> Result<Draft, String> {
    let value =
        |wanted| tags.iter().find(|(name, _)| name == wanted).map(|(_, value)| value.trim());
    let mut draft = intake.draft(None);
    if let Some(kind) = value("gametype") {
        let mut fields = kind.split(',').map(str::trim);
        if fields.next() != Some(GOMOKU) {
            return Err(format!("GameType {} is not gomoku, which is {GOMOKU}", quoted(kind)));
        }
        let size = fields.next().map(str::parse::<Size>).transpose().map_err(|e| e.to_string())?;
        draft = intake.draft(size);
        draft.tree.set_rule(Rule::Standard);
    }
    for (name, property) in PROPERTIES {
        let known = value(name).filter(|value| !matches!(*value, "?" | "-"));
        draft.tree.set_info(property, known.unwrap_or_default());
    }
    draft.tree.set_result(value("result").and_then(GameResult::parse));
    Ok(draft)
}

fn play(draft: &mut Draft, line: Line) -> Result<(), ReadError> {
    for word in line.text.split_whitespace().flat_map(|word| word.split_inclusive('.')) {
        let is_choice = |side: &Stone| word.eq_ignore_ascii_case(&side.to_string());
        match word {
            // This ends Swap2.
            _ if Stone::BOTH.iter().any(is_choice) => draft.tree.set_opening_length(draft.len()),
            // No pass: it fills the numbering after a choice. `*` is an open result.
            "--" | "*" => {}
            _ => lists::play_text(draft, word, Rows::Bottom).map_err(|cause| line.error(cause))?,
        }
    }
    Ok(())
}
