//! Lines of text from a manager or a person.

use std::io::{self, BufRead, Read};

use anyhow::{Result, anyhow};

/// Room for the longest possible game many times over.
const LONGEST_LINE: usize = 1 << 20;

/// The next line, trimmed, or `None` at the end of input. An overlong line is skipped as an error.
pub(super) fn read_line(input: &mut impl BufRead) -> io::Result<Option<Result<String>>> {
    let mut bytes = Vec::new();
    if input.by_ref().take(LONGEST_LINE as u64 + 1).read_until(b'\n', &mut bytes)? == 0 {
        return Ok(None);
    }
    if bytes.len() > LONGEST_LINE && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        return Ok(Some(Err(anyhow!("the line is longer than {LONGEST_LINE} bytes"))));
    }
    let line = String::from_utf8_lossy(&bytes);
    Ok(Some(Ok(line.trim_start_matches('\u{feff}').trim().to_owned())))
}

/// A user's text for an error message: quoted, escaped and cut short.
pub(super) fn quoted(text: &str) -> String {
    const LONGEST: usize = 40;
    let shown: String = text.chars().take(LONGEST).collect();
    format!("{shown:?}{}", if shown.len() < text.len() { "..." } else { "" })
}
