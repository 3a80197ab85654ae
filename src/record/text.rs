//! From a file's bytes to its text and lines, however it was saved.

use std::io::Read;
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::ReadError;

const MAX_BYTES: u64 = 64 << 20;
/// How much of a file is studied to guess its code page.
const SAMPLE_BYTES: usize = 1 << 16;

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
    let (text, _) = encoding_of(bytes).decode_without_bom_handling(bytes);
    // DOS ends a file with Ctrl-Z, and some programs pad one with zeros.
    let text = text.trim_end_matches(['\0', '\u{1a}']);
    if text.contains('\0') {
        return Err(ReadError::new("this is binary data, not a game record"));
    }
    // A file that passed through text mode twice has CR CR LF.
    let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    Ok(text.replace('\u{feff}', ""))
}

fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    if let Some((encoding, _)) = Encoding::for_bom(bytes) {
        return encoding;
    }
    match bytes {
        [1..=255, 0, 1..=255, 0, ..] => UTF_16LE,
        [0, 1..=255, 0, 1..=255, ..] => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => declared_code_page(bytes).unwrap_or_else(|| guessed_code_page(bytes)),
    }
}

/// SGF's `CA`. Some programs declare UTF-8 whatever they write, so that claim is ignored.
fn declared_code_page(bytes: &[u8]) -> Option<&'static Encoding> {
    let start = bytes.windows(3).position(|window| window == b"CA[")? + 3;
    let label = bytes[start..].split(|&byte| byte == b']').next()?;
    Encoding::for_label(label).filter(|&found| found != UTF_8 && found.is_ascii_compatible())
}

fn guessed_code_page(bytes: &[u8]) -> &'static Encoding {
    let sample = &bytes[Encoding::ascii_valid_up_to(bytes).saturating_sub(64)..];
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&sample[..sample.len().min(SAMPLE_BYTES)], sample.len() <= SAMPLE_BYTES);
    detector.guess(None, Utf8Detection::Deny)
}

/// Someone else's text, made safe for one line of a file or a terminal.
pub(crate) fn one_line(text: &str) -> String {
    let breaks_line = |c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}');
    text.replace(breaks_line, " ").trim().to_owned()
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
