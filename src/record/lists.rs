//! Games as lines of text: move strings such as `h8i9`, numbered lists such as `1. h8 i9`, and
//! offsets from the centre such as `0,0, 1,-2`.

use std::borrow::Cow;

use super::error::ReadError;
use super::intake::{Draft, Intake};
use super::text::{self, Line, is_separator, quoted};
use crate::game::tree::{GameResult, GameTree, Turn};
use crate::game::{Rows, Size};

const ERROR_CODES: [&str; 6] = ["REF!", "N/A", "VALUE!", "DIV/0!", "NAME?", "NUM!"];
/// How many lines decide whether a text is a list of games.
const TRIAL_LINES: usize = 200;
pub(crate) const PASS: &str = "--";

#[derive(Clone, Copy)]
enum Token<'a> {
    /// The `12.` of `12. h8`.
    Number(u32),
    /// The column and the row from 0, and the text.
    Move(i64, i64, &'a str),
    Pass,
    Result(GameResult),
}

/// A game that later lines may add to.
struct OpenGame {
    draft: Draft,
    line: usize,
    numbering: Option<Numbering>,
}

/// How far a numbered list has come. Each number has one move, or one for each side.
#[derive(Clone, Copy)]
struct Numbering {
    last: u32,
    moves_of_last: usize,
}

impl Numbering {
    /// The numbering after these tokens, unless they do not fit a numbered list.
    fn after(start: Option<Self>, tokens: &[Token]) -> Option<Self> {
        tokens.iter().try_fold(start, |so_far, token| match *token {
            Token::Number(last) => Some(Some(Self { last, moves_of_last: 0 })),
            Token::Result(_) => None,
            _ => so_far
                .filter(|n| n.moves_of_last < 2)
                .map(|n| Some(Self { moves_of_last: n.moves_of_last + 1, ..n })),
        })?
    }

    /// Whether a line goes on with this list, which it does unless it starts again at 1.
    fn is_continued_by(self, tokens: &[Token]) -> Result<bool, String> {
        let number = |token: &Token| if let Token::Number(n) = *token { Some(n) } else { None };
        let moves = tokens
            .split_last()
            .filter(|(last, _)| matches!(last, Token::Result(_)))
            .map_or(tokens, |(_, moves)| moves);
        match tokens.iter().find_map(number) {
            Some(0 | 1) => Ok(false),
            _ if Self::after(Some(self), moves).is_none() => Ok(false),
            Some(next) if next - 1 != self.last => {
                Err(format!("number {next} follows number {} of the line before", self.last))
            }
            _ => Ok(true),
        }
    }
}

pub(super) fn read(intake: &mut Intake, text: &str) -> Result<(), ReadError> {
    let text = narrowed(text);
    if intake.skips_broken_games {
        // A text of an unknown format may have a few lines that read as moves.
        let start =
            text.match_indices('\n').nth(TRIAL_LINES).map_or(&*text, |(end, _)| &text[..end]);
        let mut ignore = |_, _| Ok(());
        let mut trial = Intake::new(intake.fallbacks, &mut ignore);
        trial.skips_broken_games = true;
        read_games(&mut trial, start)?;
        if let Some(fault) = trial.first_skipped()
            && trial.skipped > trial.games
        {
            return Err(fault);
        }
    }
    read_games(intake, &text)
}

fn read_games(intake: &mut Intake, text: &str) -> Result<(), ReadError> {
    let lines = text::lines(text).map(|line| Line { text: without_comment(line.text), ..line });
    let mut lines = lines.filter(|line| !line.text.chars().all(is_separator)).peekable();
    let mut open = None;
    while let Some(line) = lines.next() {
        let mut finished = None;
        let added = add_line(intake, &mut open, &mut finished, line);
        if let Some(game) = finished {
            close(intake, game)?;
        }
        match added {
            Ok(()) => {}
            Err(cause) if is_prose(line.text) => intake.skip(line.error(cause).of_no_record())?,
            Err(cause) => {
                intake.skip(line.error(cause))?;
                // The rest of a numbered list is no game of its own.
                let numbering = open.take().and_then(|game: OpenGame| game.numbering);
                if numbering.is_some() || first_number(line.text) == Some(1) {
                    while lines.next_if(|line| first_number(line.text) != Some(1)).is_some() {}
                }
            }
        }
    }
    match open {
        Some(game) => close(intake, game),
        None => Ok(()),
    }
}

/// Adds a line to the `open` game, or moves that to `finished` and opens the next one.
fn add_line(
    intake: &Intake,
    open: &mut Option<OpenGame>,
    finished: &mut Option<OpenGame>,
    line: Line,
) -> Result<(), String> {
    let offsets = text::numbers(line.text);
    let tokens = if offsets.is_some() { Ok(Vec::new()) } else { tokens(line.text) };
    let is_continued = match (open.as_ref().and_then(|game| game.numbering), &tokens) {
        (Some(list), Ok(tokens)) if offsets.is_none() => list.is_continued_by(tokens)?,
        (Some(_), Err(_)) => first_number(line.text) != Some(1),
        _ => false,
    };
    if !is_continued {
        *finished = open.take();
    }
    let tokens = tokens?;
    let game = open.get_or_insert_with(|| OpenGame {
        draft: intake.draft(None),
        line: line.number,
        numbering: None,
    });
    game.numbering = Numbering::after(game.numbering, &tokens);
    match offsets {
        Some(offsets) => play_offsets(&mut game.draft, &offsets),
        None => play_tokens(&mut game.draft, &tokens, intake.fallbacks.rows),
    }
}

fn close(intake: &mut Intake, OpenGame { draft, line, .. }: OpenGame) -> Result<(), ReadError> {
    if !draft.has_stones() {
        return intake.skip(ReadError::at(line, "this line holds no move").of_no_record());
    }
    intake.accept(draft.tree, line)
}

/// The 3 of a line that starts with `3.`.
fn first_number(line: &str) -> Option<u32> {
    match split_token(line)? {
        (Token::Number(number), _) => Some(number),
        _ => None,
    }
}

/// Whether a line is a title or a remark: none of its first words resembles a move.
fn is_prose(line: &str) -> bool {
    let is_move = |word: &str| {
        let rest = word.strip_prefix(char::is_alphabetic).unwrap_or_default();
        rest.starts_with(|c: char| c.is_ascii_digit()) || word.starts_with('#')
    };
    let words: Vec<_> = line.split(is_separator).filter(|word| !word.is_empty()).take(3).collect();
    let offsets = words.iter().filter(|word| word.parse::<i8>().is_ok()).count();
    offsets < 2 && !words.into_iter().flat_map(|word| word.split('.')).any(is_move)
}

/// Chinese and Japanese keyboards type letters, digits and punctuation in full width, as `ｈ８`.
fn narrowed(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    let narrow = |c| match c {
        '！'..='～' => char::from((u32::from(c) - 0xfee0) as u8),
        _ => c,
    };
    text.chars().map(narrow).collect()
}

/// Whether a line could be a game of a list.
pub(super) fn is_game(line: &str) -> bool {
    let line = without_comment(line);
    text::numbers(line).is_some_and(|all| all.len() % 2 == 0)
        || tokens(line).is_ok_and(|tokens| {
            tokens.iter().all(|token| !matches!(token, Token::Move(_, 26.., _)))
        })
}

/// A `#` starts a comment, but not in `#REF!` or `#N/A`, which a spreadsheet put for a number.
fn without_comment(text: &str) -> &str {
    let is_code = |rest: &str| ERROR_CODES.iter().any(|code| rest.starts_with(code));
    text.split_once('#').filter(|(_, rest)| !is_code(rest)).map_or(text, |(moves, _)| moves)
}

fn play_offsets(draft: &mut Draft, offsets: &[i64]) -> Result<(), String> {
    let (pairs, []) = offsets.as_chunks() else {
        return Err("offsets from the centre come in pairs, but one number is left over".into());
    };
    let centre = draft.tree.size().centre();
    for &[dx, dy] in pairs {
        let (x, y) = (dx.saturating_add(centre.x() as i64), dy.saturating_add(centre.y() as i64));
        draft.play(x, y, format_args!("the offset {dx},{dy} from the centre"))?;
    }
    Ok(())
}

/// Plays the moves of a text such as `h8i9` or `2. g6 f7`.
pub(super) fn play_text(draft: &mut Draft, text: &str, rows: Rows) -> Result<(), String> {
    play_tokens(draft, &tokens(&narrowed(text))?, rows)
}

fn play_tokens(draft: &mut Draft, tokens: &[Token], rows: Rows) -> Result<(), String> {
    let last_row = draft.tree.size().height() as i64 - 1;
    for &token in tokens {
        match token {
            Token::Number(_) => {}
            Token::Move(x, row, name) => {
                draft.play(x, if rows == Rows::Top { row } else { last_row - row }, name)?;
            }
            Token::Pass => {
                draft.pass()?;
            }
            Token::Result(result) => draft.tree.set_result(Some(result)),
        }
    }
    Ok(())
}

fn tokens(text: &str) -> Result<Vec<Token<'_>>, String> {
    let mut tokens = Vec::new();
    for mut rest in text.split(is_separator) {
        if let ("1-0" | "0-1" | "1/2-1/2", Some(result)) = (rest, GameResult::parse(rest)) {
            tokens.push(Token::Result(result));
            continue;
        }
        while !rest.is_empty() {
            if let Some((token, after)) = split_token(rest) {
                tokens.push(token);
                rest = after;
            } else {
                rest = rest.strip_prefix('-').ok_or_else(|| not_a_move(rest))?;
            }

            if tokens.len() > 8192 {
                return Err("this line is too long for a game".into());
            }
        }
    }
    Ok(tokens)
}

fn not_a_move(word: &str) -> String {
    let mut letters = word.chars();
    match (letters.next(), letters.next()) {
        (Some(letter @ 'Ѐ'..='ӿ'), Some('0'..='9')) => format!(
            "{} has the Cyrillic letter {letter}, but columns are Latin letters: switch the keyboard",
            quoted(word)
        ),
        _ => {
            format!("{} is not a move such as h8, and this is no other known format", quoted(word))
        }
    }
}

/// The leading token, and what follows it.
fn split_token(text: &str) -> Option<(Token<'_>, &str)> {
    let is_pass =
        |word: &&str| text.get(..word.len()).is_some_and(|s| s.eq_ignore_ascii_case(word));
    if let Some(word) = [PASS, "pass"].into_iter().find(is_pass) {
        return Some((Token::Pass, &text[word.len()..]));
    }
    let letter = text.bytes().next().filter(u8::is_ascii_alphabetic);
    let start = usize::from(letter.is_some());
    let end = start + text[start..].bytes().take_while(u8::is_ascii_digit).count();
    let number: u16 = text[start..end].parse().ok()?;
    let (word, after) = text.split_at(end);
    Some(match letter {
        Some(letter) => {
            let column = letter.to_ascii_lowercase() - b'a';
            (Token::Move(column.into(), i64::from(number) - 1, word), after)
        }
        None => (Token::Number(number.into()), after.strip_prefix('.')?),
    })
}

/// Alternating moves as one word, such as `h8i9--j12`.
pub(super) fn move_string(line: &[Turn], size: Size, rows: Rows) -> String {
    let name = |turn: &Turn| {
        turn.ply.point.map_or_else(|| PASS.to_owned(), |point| rows.name(point, size))
    };
    line.iter().map(name).collect()
}

/// Every line from the root to a leaf, one below the other.
pub(super) fn write_all_lines(tree: &GameTree, rows: Rows, out: &mut String) {
    // Lines share most of their moves, so each node's are spelt once. `ends` has a place for each.
    let (mut word, mut ends) = (String::new(), vec![0]);
    tree.visit_lines(|visit| {
        ends.truncate(visit.inherited + 1);
        word.truncate(ends[visit.inherited]);
        for turn in visit.line[visit.inherited..].chunks(1) {
            word += &move_string(turn, tree.size(), rows);
            ends.push(word.len());
        }
        if visit.is_end {
            out.extend([&word, "\n"]);
        }
    });
}
