//! Files with the tags of chess's PGN. There are two kinds, which disagree on who moves first.
//!
//! - In a list of results, as rating programs read it, the tag `White` moves first.
//! - In PlayOK's exports, the tags `Black` and `White` name the first and the second seat. Every
//!   word among the moves goes to the two seats in turn, and a swap can give either seat Black.

use super::error::ReadError;
use super::intake::{Draft, Intake};
use super::lists;
use super::text::{self, Line, quoted};
use crate::game::tree::{GameResult, GameTree, NAMES};
use crate::game::{Rows, Rule, Size, Stone};

/// PlayOK's numbers for gomoku.
const GOMOKU: [&str; 2] = ["60", "61"];
/// The tags that SGF has a property for.
const PROPERTIES: [(&str, &str); 4] =
    [("event", "EV"), ("site", "PC"), ("round", "RO"), ("timecontrol", "TM")];
const MAX_TAGS: usize = 100;
/// Far more words than the largest board has points.
const MAX_WORDS: usize = 10_000;
/// In old renju exports, the two fifth-move offers follow this many stones.
const STONES_BEFORE_OFFERS: usize = 4;

/// A game's tags, with their names in small letters.
struct Tags(Vec<(String, String)>);

/// The `--` that fills a seat's place when it has nothing to play.
const FILLER: &str = "--";

pub(super) fn is_pgn(text: &str) -> bool {
    text::lines(text).take(4).any(|line| tag(line.text).is_some())
}

/// The name, in small letters, and the value of `[Name "value"]`.
fn tag(line: &str) -> Option<(String, String)> {
    let (name, value) =
        line.strip_prefix('[')?.strip_suffix(']')?.split_once(char::is_whitespace)?;
    let value = value.trim().strip_prefix('"')?.strip_suffix('"')?;
    let unescaped: Vec<_> = value.split(r"\\").map(|part| part.replace("\\\"", "\"")).collect();
    Some((name.to_ascii_lowercase(), unescaped.join("\\")))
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
        let mut tags = Tags(Vec::new());
        while let Some(next) = lines.peek().and_then(|line| tag(line.text))
            && tags.0.len() < MAX_TAGS
            && tags.place(&next.0).is_none()
        {
            tags.0.push(next);
            lines.next();
        }
        let mut words = Vec::new();
        while let Some(line) = lines.next_if(|line| tag(line.text).is_none()) {
            let all = line.text.split_whitespace().flat_map(|word| word.split_inclusive('.'));
            let of_line = all.filter(|word| !is_number(word)).map(|text| Line { text, ..line });
            words.extend(of_line.take(MAX_WORDS - words.len()));
        }
        let game = read_game(intake, &tags, words, first);
        intake.take(game, first.number)?;
    }
    Ok(())
}

fn is_number(word: &str) -> bool {
    word.strip_suffix('.').is_some_and(|digits| digits.bytes().all(|byte| byte.is_ascii_digit()))
}

fn read_game(
    intake: &Intake,
    tags: &Tags,
    mut words: Vec<Line>,
    first: Line,
) -> Result<GameTree, ReadError> {
    let last = words.pop_if(|word| ["1-0", "0-1", "1/2-1/2", "*"].contains(&word.text));
    // This takes `1-0` as a win for the player who moves first.
    let result = [tags.get("result"), last.map(|word| word.text)]
        .into_iter()
        .find_map(|text| GameResult::parse(text?));
    let is_renju = words.get(1).is_some_and(|word| word.text == FILLER);
    let mut draft = tags.start(intake, is_renju).map_err(|cause| first.error(cause))?;

    let has_dummy_moves = words.len() <= 2 || words.iter().any(|word| is_chess_move(word.text));
    let is_export =
        tags.is_playok() || !has_dummy_moves && tags.place("black") < tags.place("white");
    let mut seats = if is_export { ["black", "white"] } else { ["white", "black"] };
    let mut is_swapped = false;
    if is_export || !has_dummy_moves {
        is_swapped = play(&mut draft, &words, is_renju)?;
    }
    if is_swapped {
        seats.reverse();
    }
    let mut tree = draft.tree;
    for (tag, property) in PROPERTIES {
        tree.set_info(property, tags.get(tag).unwrap_or_default());
    }
    tree.set_info("DT", &tags.get("date").unwrap_or_default().replace('.', "-"));
    for ((seat, name), rank) in seats.into_iter().zip(NAMES).zip(["BR", "WR"]) {
        tree.set_info(name, tags.get(seat).unwrap_or_default());
        tree.set_info(rank, tags.get(&format!("{seat}elo")).unwrap_or_default());
    }
    tree.set_result(match result {
        Some(GameResult::Win(seat)) if is_swapped => Some(GameResult::Win(seat.opponent())),
        result => result,
    });
    Ok(tree)
}

/// Some managers write the same few chess moves into every game, for readers that want moves.
fn is_chess_move(word: &str) -> bool {
    let is_piece_move =
        matches!(word.as_bytes(), [b'K' | b'Q' | b'R' | b'B' | b'N', b'a'..=b'x', ..]);
    is_piece_move && choice(word).is_none() || word.starts_with("O-O")
}

fn choice(word: &str) -> Option<Stone> {
    Stone::BOTH.into_iter().find(|side| word.eq_ignore_ascii_case(&side.to_string()))
}

/// Plays the words, and says whether the second seat ends up with Black.
fn play(draft: &mut Draft, words: &[Line], is_renju: bool) -> Result<bool, ReadError> {
    let (mut is_swapped, mut offers) = (false, Vec::new());
    for (place, word) in words.iter().enumerate().filter(|(_, word)| word.text != FILLER) {
        let swaps_if_it_has = |side: Stone| place % 2 != side as usize;
        if let Some(side) = choice(word.text) {
            is_swapped = swaps_if_it_has(side);
            draft.tree.set_opening_length(draft.len());
        } else if is_renju && draft.len() == STONES_BEFORE_OFFERS && offers.len() < 2 {
            offers.push(word.text);
        } else {
            // In renju the choice alone settles the colours, since White plays Black's fifth move.
            if !is_renju {
                is_swapped = swaps_if_it_has(draft.side_to_move());
            } else if draft.len() == STONES_BEFORE_OFFERS {
                offers.retain(|&offer| offer != word.text);
                draft.tree.set_info("RIFALT", &offers.join(" "));
                draft.tree.set_opening_length(STONES_BEFORE_OFFERS + 1);
            }
            lists::play_text(draft, word.text, Rows::Bottom).map_err(|cause| word.error(cause))?;
        }
    }
    Ok(is_swapped)
}

impl Tags {
    fn place(&self, name: &str) -> Option<usize> {
        self.0.iter().position(|(known, _)| known == name)
    }

    /// The value, unless it stands for "unknown".
    fn get(&self, name: &str) -> Option<&str> {
        let value = self.0[self.place(name)?].1.trim();
        Some(value).filter(|value| !matches!(*value, "" | "?" | "-" | "????.??.??"))
    }

    fn is_playok(&self) -> bool {
        let site = self.get("site").unwrap_or_default().to_lowercase();
        self.get("gametype").is_some() || site.contains("playok") || site.contains("kurnik")
    }

    /// The empty board, with the size and the rule.
    fn start(&self, intake: &Intake, is_renju: bool) -> Result<Draft, String> {
        let mut draft = intake.draft(None);
        if let Some(kind) = self.get("gametype") {
            let mut fields = kind.split(',').map(str::trim);
            if !GOMOKU.contains(&fields.next().unwrap_or_default()) && !is_renju {
                return Err(format!("GameType {} is not gomoku, which is 60 or 61", quoted(kind)));
            }
            let size = fields.next().map(str::parse::<Size>).transpose();
            draft = intake.draft(size.map_err(|cause| cause.to_string())?);
            draft.tree.set_rule(Rule::Standard);
        }
        if is_renju {
            draft.tree.set_rule(Rule::Renju);
        }
        Ok(draft)
    }
}
