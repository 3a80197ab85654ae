//! Games as lines of text: move strings such as `h8i9`, numbered lists such as `1. h8 i9`, and
//! offsets from the centre such as `0,0, 1,-2`.

use super::error::ReadError;
use super::intake::{Draft, Intake};
use super::text::{self, Line, is_separator, quoted};
use crate::game::tree::{GameResult, GameTree, Turn};
use crate::game::{Rows, Size};

const ERROR_CODES: [&str; 6] = ["REF!", "N/A", "VALUE!", "DIV/0!", "NAME?", "NUM!"];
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
    let mut open: Option<OpenGame> = None;
    for line in text::lines(text) {
        let line = Line { text: without_comment(line.text), ..line };
        if line.text.chars().all(is_separator) {
            continue;
        }
        let refused = |cause| line.error(cause);
        let offsets = text::numbers(line.text);
        let tokens =
            if offsets.is_some() { Vec::new() } else { tokens(line.text).map_err(refused)? };
        let numbering = open.as_ref().and_then(|game| game.numbering).filter(|_| offsets.is_none());
        if !numbering.map_or(Ok(false), |list| list.is_continued_by(&tokens)).map_err(refused)? {
            open.take().map_or(Ok(()), |game| close(intake, game))?;
        }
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
        .map_err(refused)?;
    }
    open.map_or(Ok(()), |game| close(intake, game))
}

fn close(intake: &mut Intake, OpenGame { draft, line, .. }: OpenGame) -> Result<(), ReadError> {
    if !draft.has_stones() {
        return Err(ReadError::at(line, "this line holds no move"));
    }
    intake.accept(draft.tree, line)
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
    play_tokens(draft, &tokens(text)?, rows)
}

fn play_tokens(draft: &mut Draft, tokens: &[Token], rows: Rows) -> Result<(), String> {
    let last_row = draft.tree.size().height() as i64 - 1;
    for &token in tokens {
        match token {
            Token::Number(_) => {}
            Token::Move(x, row, name) => {
                draft.play(x, if rows == Rows::Top { row } else { last_row - row }, name)?;
            }
            Token::Pass => drop(draft.pass()?),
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
                rest = rest.strip_prefix('-').ok_or_else(|| {
                    format!(
                        "{} is not a move such as h8, and this is no other known format",
                        quoted(rest)
                    )
                })?;
            }

            if tokens.len() > 8192 {
                return Err("this line is too long for a game".into());
            }
        }
    }
    Ok(tokens)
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
