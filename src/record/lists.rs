//! One game a line: move strings such as `h8i9`, and offsets from the centre such as `0,0, 1,-2`.

use super::text::{self, Line, is_separator, quoted};
use super::{ReadError, Reader, Record};
use crate::game::{Point, Rows};

const ERROR_CODES: [&str; 6] = ["REF!", "N/A", "VALUE!", "DIV/0!", "NAME?", "NUM!"];

pub(super) fn read(reader: &Reader, text: &str) -> impl Iterator<Item = Result<Record, ReadError>> {
    text::lines(text).filter_map(|line| {
        let moves = without_comment(line.text);
        (!moves.chars().all(is_separator)).then(|| read_line(reader, Line { text: moves, ..line }))
    })
}

/// A `#` starts a comment, but not in `#REF!` or `#N/A`, which a spreadsheet put for a number.
fn without_comment(text: &str) -> &str {
    let is_code = |rest: &str| ERROR_CODES.iter().any(|code| rest.starts_with(code));
    text.split_once('#').filter(|(_, rest)| !is_code(rest)).map_or(text, |(moves, _)| moves)
}

fn read_line(reader: &Reader, line: Line) -> Result<Record, ReadError> {
    let mut record = reader.start(None, line.number);
    match text::numbers(line.text) {
        Some(offsets) => push_offsets(&mut record, &offsets),
        None => push_move_string(&mut record, line.text, reader.rows),
    }
    .map_err(|cause| line.error(cause))?;
    Ok(record)
}

fn push_offsets(record: &mut Record, offsets: &[i64]) -> Result<(), String> {
    let (pairs, []) = offsets.as_chunks() else {
        return Err("offsets from the centre come in pairs, but one number is left over".into());
    };
    let centre = record.size().centre();
    for &[dx, dy] in pairs {
        record
            .push(dx.saturating_add(centre.x() as i64), dy.saturating_add(centre.y() as i64))
            .map_err(|fault| format!("the offset {dx},{dy} from the centre {fault}"))?;
    }
    Ok(())
}

fn push_move_string(record: &mut Record, text: &str, rows: Rows) -> Result<(), String> {
    let words = text.split(|c| is_separator(c) || c == '-');
    for mut rest in words.map(without_move_number) {
        while !rest.is_empty() {
            let (column, row, after) = split_move(rest).ok_or_else(|| {
                format!(
                    "{} is not a move such as h8, and this is no psq, rec or SGF file",
                    quoted(rest)
                )
            })?;
            let row = if rows == Rows::Top { row } else { record.size().height() as i64 - 1 - row };
            record
                .push(column, row)
                .map_err(|fault| format!("{} {fault}", &rest[..rest.len() - after.len()]))?;
            rest = after;
        }
    }
    if record.moves().is_empty() {
        return Err(format!("{} holds no move", quoted(text)));
    }
    Ok(())
}

/// Drops the `12.` of `12.h8`.
fn without_move_number(word: &str) -> &str {
    word.trim_start_matches(|c: char| c.is_ascii_digit()).strip_prefix('.').unwrap_or(word)
}

/// The column and row from 0 of the leading move, and what follows it.
fn split_move(text: &str) -> Option<(i64, i64, &str)> {
    let letter = text.bytes().next().filter(u8::is_ascii_alphabetic)?;
    let digits = text[1..].bytes().take_while(u8::is_ascii_digit).count();
    let (row, after) = text[1..].split_at(digits);
    let row: u16 = row.parse().ok()?;
    Some((i64::from(letter.to_ascii_lowercase() - b'a'), i64::from(row) - 1, after))
}

impl Record {
    /// The moves as one word, such as `h8i9j12`, with row 1 at the top.
    pub fn to_moves(&self) -> String {
        self.to_moves_counting(Rows::Top)
    }

    pub(crate) fn to_moves_counting(&self, rows: Rows) -> String {
        rows.names(&self.points().collect::<Vec<_>>(), self.size()).concat()
    }

    /// The moves as offsets from the centre, which every manager reads as an opening.
    pub(crate) fn to_offsets(&self) -> String {
        let centre = self.size().centre();
        let offset = |p: Point| {
            format!("{},{}", p.x() as i64 - centre.x() as i64, p.y() as i64 - centre.y() as i64)
        };
        self.points().map(offset).collect::<Vec<_>>().join(", ")
    }
}
