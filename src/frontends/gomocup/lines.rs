//! Cuts the input into lines, and holds only a bounded part of each.

use std::io::{BufRead, ErrorKind};

pub(super) const MAX_LINE_BYTES: usize = 4096;

/// A line that is not blank, without the white space around it.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Line {
    pub(super) bytes: Vec<u8>,
    /// The line went on past [`MAX_LINE_BYTES`], and the rest is lost.
    pub(super) cut_short: bool,
}

/// The next line, which ends with LF, CR or the input. An input that fails has ended.
pub(super) fn next_line(input: &mut impl BufRead) -> Option<Line> {
    let mut line = Line { bytes: Vec::new(), cut_short: false };
    loop {
        let chunk = match input.fill_buf() {
            Err(error) if error.kind() == ErrorKind::Interrupted => continue,
            other => other.unwrap_or_default(),
        };
        if chunk.is_empty() {
            return line.trimmed();
        }
        let end = chunk.iter().position(|byte| b"\r\n".contains(byte));
        let used = end.map_or(chunk.len(), |end| end + 1);
        line.append(&chunk[..end.unwrap_or(chunk.len())]);
        input.consume(used);
        if end.is_some() {
            match line.trimmed() {
                None => line = Line { bytes: Vec::new(), cut_short: false },
                whole => return whole,
            }
        }
    }
}

impl Line {
    fn append(&mut self, bytes: &[u8]) {
        let bytes = if self.bytes.is_empty() { bytes.trim_ascii_start() } else { bytes };
        let (kept, lost) = bytes.split_at(bytes.len().min(MAX_LINE_BYTES - self.bytes.len()));
        self.bytes.extend_from_slice(kept);
        self.cut_short |= !lost.trim_ascii().is_empty();
    }

    fn trimmed(self) -> Option<Self> {
        // Editors on Windows begin a script with a byte order mark.
        let bytes = self.bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&self.bytes);
        let bytes = bytes.trim_ascii().to_vec();
        (self.cut_short || !bytes.is_empty()).then_some(Self { bytes, ..self })
    }

    /// The line as text, if it is whole and valid.
    pub(super) fn text(&self) -> anyhow::Result<&str> {
        self.check_whole()?;
        str::from_utf8(&self.bytes).map_err(|_| anyhow::anyhow!("the line is not UTF-8 text"))
    }

    pub(super) fn check_whole(&self) -> anyhow::Result<()> {
        anyhow::ensure!(!self.cut_short, "the line is longer than {MAX_LINE_BYTES} bytes");
        Ok(())
    }
}

/// The first word, and what follows the white space after it.
pub(super) fn split_word(bytes: &[u8]) -> (&[u8], &[u8]) {
    let end = bytes.iter().position(u8::is_ascii_whitespace).unwrap_or(bytes.len());
    (&bytes[..end], bytes[end..].trim_ascii_start())
}

/// The start of some input, in quotes, to be shown in a reply.
pub(super) fn quoted(input: impl AsRef<[u8]>) -> String {
    const SHOWN_BYTES: usize = 60;
    let bytes = input.as_ref();
    let more = if bytes.len() > SHOWN_BYTES { "..." } else { "" };
    format!("\"{}{more}\"", String::from_utf8_lossy(&bytes[..bytes.len().min(SHOWN_BYTES)]))
}

#[cfg(test)]
mod tests {
    use std::io::BufReader;

    use super::*;

    fn lines(input: &[u8], chunk: usize) -> Vec<Line> {
        let mut input = BufReader::with_capacity(chunk, input);
        std::iter::from_fn(|| next_line(&mut input)).collect()
    }

    #[test]
    fn lines_read_alike_however_they_end_and_arrive() {
        for chunk in [1, 2, 100] {
            let read = lines("\u{feff}a b\r\n\n \t\r\n c \rd\ne".as_bytes(), chunk);
            let texts: Vec<_> = read.iter().map(|line| line.text().unwrap()).collect();
            assert_eq!(texts, ["a b", "c", "d", "e"]);
        }
    }

    #[test]
    fn only_a_line_past_the_limit_is_cut() {
        let full = "x".repeat(MAX_LINE_BYTES);
        let read = lines(format!("{full}\n{full}y\nz").as_bytes(), 1000);
        let shapes: Vec<_> = read.iter().map(|line| (line.bytes.len(), line.cut_short)).collect();
        assert_eq!(shapes, [(MAX_LINE_BYTES, false), (MAX_LINE_BYTES, true), (1, false)]);
    }
}
