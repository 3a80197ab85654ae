//! From a file's bytes to its text and lines, however it was saved.

use std::io::Read;
use std::path::Path;

use super::ReadError;

const MAX_BYTES: u64 = 64 << 20;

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

/// Parses the text of a file, or of standard input for `-`, and puts its name on any error.
pub(super) fn parse_file<T>(
    path: &Path,
    parse: impl FnOnce(&str) -> Result<T, ReadError>,
) -> Result<T, ReadError> {
    let (name, bytes) = if path == Path::new("-") {
        ("standard input".to_owned(), read_limited(std::io::stdin()))
    } else {
        (path.display().to_string(), open(path).and_then(read_limited))
    };
    bytes.and_then(|bytes| parse(&decode(&bytes)?)).map_err(|error| error.in_file(name))
}

fn open(path: &Path) -> Result<std::fs::File, ReadError> {
    let file = std::fs::File::open(path).map_err(ReadError::new)?;
    check_length(file.metadata().map_err(ReadError::new)?.len())?;
    Ok(file)
}

fn read_limited(source: impl Read) -> Result<Vec<u8>, ReadError> {
    let mut bytes = Vec::new();
    source.take(MAX_BYTES + 1).read_to_end(&mut bytes).map_err(ReadError::new)?;
    Ok(bytes)
}

fn check_length(bytes: u64) -> Result<(), ReadError> {
    if bytes > MAX_BYTES {
        return Err(ReadError::new(format!("larger than the limit of {} MiB", MAX_BYTES >> 20)));
    }
    Ok(())
}

/// The text, with LF line ends and no byte order marks.
pub(super) fn decode(bytes: &[u8]) -> Result<String, ReadError> {
    check_length(bytes.len() as u64)?;
    let text = crate::util::text::decode(bytes);
    // DOS ends a file with Ctrl-Z, and some programs pad one with zeros.
    let text = text.trim_end_matches(['\0', '\u{1a}']);
    if text.contains('\0') {
        return Err(ReadError::new("this is binary data, not a game record"));
    }
    // A file that passed through text mode twice has CR CR LF.
    let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    Ok(text.replace('\u{feff}', ""))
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
    c.is_whitespace() || matches!(c, ',' | ';' | '"' | '，')
}
