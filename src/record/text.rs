//! The lines and words of the formats that are text.

use super::encoding::CodePages;
use super::error::ReadError;

/// A line that is not blank, trimmed, with its number from 1.
#[derive(Clone, Copy, Debug)]
pub(super) struct Line<'a> {
    pub(super) number: usize,
    pub(super) text: &'a str,
}

impl Line<'_> {
    pub(super) fn error(self, cause: impl std::fmt::Display) -> ReadError {
        ReadError::at(self.number, cause)
    }
}

pub(super) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    (1..)
        .zip(text.lines())
        .map(|(number, text)| Line { number, text: text.trim() })
        .filter(|line| !line.text.is_empty())
}

/// Finds the lines of places in a text, in one pass over it.
pub(super) struct LineCounter<'a> {
    text: &'a [u8],
    offset: usize,
    line: usize,
}

impl<'a> LineCounter<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { text: text.as_bytes(), offset: 0, line: 1 }
    }

    /// The line of a byte that is not before the last one asked for.
    pub(super) fn line_at(&mut self, offset: usize) -> usize {
        let passed = self.text.get(self.offset..offset).unwrap_or_default();
        self.line += passed.iter().filter(|&&byte| byte == b'\n').count();
        self.offset += passed.len();
        self.line
    }
}

/// A record's text, with LF line ends.
pub(super) fn decode(bytes: &[u8], code_pages: CodePages) -> Result<String, ReadError> {
    // Files that were joined have a byte order mark each. DOS ends a file with Ctrl-Z, and some
    // programs pad one with zeros.
    const LEFT_OVERS: [char; 3] = ['\u{feff}', '\u{1a}', '\0'];
    let mut text = code_pages.decode(bytes);
    if text.trim_end_matches(LEFT_OVERS).contains('\0') {
        return Err(ReadError::new("this is binary data, not a game record").of_no_record());
    }
    if text.contains(LEFT_OVERS) {
        text.retain(|c| !LEFT_OVERS.contains(&c));
    }
    // In place, to hold a large file only once more. Text mode, twice over, makes CR CR LF.
    let mut bytes = text.into_bytes();
    bytes.reverse();
    bytes.dedup_by(|before, after| (*before, *after) == (b'\r', b'\n'));
    bytes.reverse();
    bytes.iter_mut().filter(|byte| **byte == b'\r').for_each(|byte| *byte = b'\n');
    Ok(String::from_utf8(bytes).expect("only line ends were changed"))
}

/// The start of some text, in quotes, for an error message.
pub(super) fn quoted(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}

/// The whole numbers that make up a line, if it holds nothing else.
pub(super) fn numbers(text: &str) -> Option<Vec<i64>> {
    text.split(is_separator)
        .filter(|word| !word.is_empty())
        // No line of any format has this many, and the caller finds what is wrong with it.
        .take(4096)
        .map(|word| word.replace('\u{2212}', "-").parse().ok())
        .collect::<Option<Vec<_>>>()
        .filter(|numbers| !numbers.is_empty())
}

pub(super) fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '"' | '，' | '_' | '、' | '→')
}
