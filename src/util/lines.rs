//! Lines from a pipe or a file, of which only a bounded part is ever held.

use std::borrow::Cow;
use std::io::{self, BufRead, Bytes};

use anyhow::{Result, anyhow};

/// A line without its end, its byte order mark and the white space around it. It may be empty.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Line {
    pub(crate) bytes: Vec<u8>,
    /// Where it starts in the input.
    pub(crate) offset: u64,
    pub(crate) end: End,
}

/// What ended a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    /// LF, CR LF or CR.
    Break,
    Input,
    /// It went on past this many bytes, and the rest is skipped.
    Limit(usize),
}

impl Line {
    pub(crate) fn check_whole(&self) -> Result<()> {
        let End::Limit(limit) = self.end else { return Ok(()) };
        Err(anyhow!("the line is longer than {limit} bytes"))
    }

    /// The line as text, if it is whole and valid.
    pub(crate) fn text(&self) -> Result<&str> {
        self.check_whole()?;
        str::from_utf8(&self.bytes).map_err(|_| anyhow!("the line is not UTF-8 text"))
    }

    pub(crate) fn lossy(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.bytes)
    }
}

/// Yields a line as soon as it ends or passes the limit, and waits for no byte after that.
pub(crate) struct Lines<R> {
    input: Bytes<R>,
    limit: usize,
    offset: u64,
    after_cr: bool,
    /// The rest of an overlong line is still to come.
    skipping: bool,
}

impl<R: BufRead> Lines<R> {
    pub(crate) fn new(input: R, limit: usize) -> Self {
        Self { input: input.bytes(), limit, offset: 0, after_cr: false, skipping: false }
    }

    /// The next line with the white space around it, as part of a person's text.
    pub(crate) fn verbatim(&mut self) -> io::Result<Option<Line>> {
        self.read(false)
    }

    fn read(&mut self, trims: bool) -> io::Result<Option<Line>> {
        let (mut bytes, mut offset) = (Vec::new(), self.offset);
        let end = loop {
            let Some(byte) = self.input.next().transpose()? else { break End::Input };
            self.offset += 1;
            let is_break = matches!(byte, b'\r' | b'\n');
            let after_cr = std::mem::replace(&mut self.after_cr, byte == b'\r');
            if self.skipping || (after_cr && byte == b'\n') {
                self.skipping &= !is_break;
                offset = self.offset;
            } else if is_break {
                break End::Break;
            } else if trims
                && byte.is_ascii_whitespace()
                && (bytes.is_empty() || bytes.len() == self.limit)
            {
                // It would be trimmed, so it does not count against the limit.
            } else if bytes.len() == self.limit {
                self.skipping = true;
                break End::Limit(self.limit);
            } else {
                bytes.push(byte);
            }
        };
        // Editors and shells on Windows begin their text with a byte order mark.
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
        let bytes = if trims { bytes.trim_ascii() } else { bytes };
        Ok((self.offset > offset).then(|| Line { bytes: bytes.to_vec(), offset, end }))
    }
}

impl<R: BufRead> Iterator for Lines<R> {
    type Item = io::Result<Line>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read(true).transpose()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(input: &str, limit: usize) -> Vec<(String, u64, End)> {
        let lines = Lines::new(input.as_bytes(), limit).map(Result::unwrap);
        lines.map(|line| (line.lossy().into_owned(), line.offset, line.end)).collect()
    }

    #[test]
    fn lines_read_alike_however_they_end() {
        let read = lines("\u{feff}a b\r\n\n c \rd\ne", 100);
        let texts: Vec<_> = read.iter().map(|(text, offset, _)| (text.as_str(), *offset)).collect();
        assert_eq!(texts, [("a b", 0), ("", 8), ("c", 9), ("d", 13), ("e", 15)]);
        assert_eq!((read[3].2, read[4].2), (End::Break, End::Input));
    }

    #[test]
    fn only_a_line_past_the_limit_is_cut() {
        let read = lines("  abc  \nabcde\r\nz\n", 3);
        let ends: Vec<_> = read.iter().map(|(text, _, end)| (text.as_str(), *end)).collect();
        assert_eq!(ends, [("abc", End::Break), ("abc", End::Limit(3)), ("z", End::Break)]);
    }

    #[test]
    fn an_endless_line_is_refused_at_once() {
        let endless = Lines::new(io::BufReader::new(io::repeat(b'x')), 9).next();
        assert!(endless.unwrap().unwrap().text().is_err());
    }
}
