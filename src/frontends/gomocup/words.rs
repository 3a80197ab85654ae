//! The words of a command, and how a reply quotes them.

use std::path::PathBuf;

use anyhow::{Result, anyhow};

use crate::util::lines::Line;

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

/// A whole number. One that does not fit counts as the nearest that does.
pub(super) fn integer(text: &str) -> Result<i64> {
    use std::num::IntErrorKind::{NegOverflow, PosOverflow};
    text.parse().or_else(|error: std::num::ParseIntError| match error.kind() {
        PosOverflow => Ok(i64::MAX),
        NegOverflow => Ok(i64::MIN),
        _ => Err(anyhow!("{} is not a whole number", quoted(text))),
    })
}

/// The first word of a line, in upper case.
pub(super) fn first_word(line: &Line) -> String {
    String::from_utf8_lossy(split_word(&line.bytes).0).to_ascii_uppercase()
}

pub(super) fn path(bytes: &[u8]) -> Result<PathBuf> {
    #[cfg(unix)]
    let name = <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(bytes);
    #[cfg(not(unix))]
    let name = str::from_utf8(bytes).map_err(|_| anyhow!("the file's name is not UTF-8 text"))?;
    Ok(name.into())
}
