//! Lines of text from a manager or a person.

use std::io::{self, BufRead};

use anyhow::Result;

use crate::util::lines::Lines;

/// Room for the longest possible game many times over.
const LONGEST_LINE: usize = 1 << 20;

/// Each line as text. An overlong one is an error that the next line survives.
pub(super) fn lines(input: impl BufRead) -> impl Iterator<Item = io::Result<Result<String>>> {
    Lines::new(input, LONGEST_LINE).map(|line| {
        let line = line?;
        Ok(line.check_whole().map(|()| line.lossy().trim().to_owned()))
    })
}

/// A user's text for an error message: quoted, escaped and cut short.
pub(super) fn quoted(text: &str) -> String {
    const LONGEST: usize = 40;
    let shown: String = text.chars().take(LONGEST).collect();
    format!("{shown:?}{}", if shown.len() < text.len() { "..." } else { "" })
}
