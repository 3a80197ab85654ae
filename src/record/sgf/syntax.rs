//! SGF's brackets, names and values. The `sgf-parse` crate, which the tests compare with, tells no
//! line for an error, recurses on depth, and refuses files that are a little off the standard.

use std::borrow::Cow;

use crate::record::error::ReadError;
use crate::record::text::quoted;

pub(super) type Property<'a> = (Cow<'a, str>, Cow<'a, str>);

/// Values in one node.
const MAX_VALUES: usize = 100_000;

/// Warnings that are kept for one tree.
const MAX_WARNINGS: usize = 1000;
/// Properties that only a root has.
const OF_ROOT: [&str; 5] = ["FF[", "GM[", "SZ[", "CA[", "AP["];

#[derive(Clone)]
pub(in crate::record) struct Scanner<'a> {
    rest: &'a str,
    pub(super) line: usize,
    /// Faults that were stepped over, for the caller to take.
    pub(super) warnings: Vec<ReadError>,
}

/// The length of the property name that the text starts with, if a value follows it.
fn name_length(text: &str) -> Option<usize> {
    let length = text.bytes().take(64).take_while(u8::is_ascii_alphanumeric).count();
    (length > 0 && text[length..].trim_start().starts_with('[')).then_some(length)
}

/// Where the next tree opens: at `(;`, or at `(B[` in a file that lacks the semicolon.
pub(super) fn tree_start(text: &str) -> Option<usize> {
    let opens_tree = |&index: &usize| {
        let inside = text[index + 1..].trim_start();
        inside.starts_with(';')
            || inside.starts_with(char::is_uppercase) && name_length(inside).is_some_and(|n| n <= 2)
    };
    text.match_indices('(').map(|(index, _)| index).find(opens_tree)
}

/// Whether the text after a `(` starts with a node that can only be a root.
fn opens_root(inside: &str) -> bool {
    let node = inside.trim_start().strip_prefix(';').map(str::trim_start);
    node.is_some_and(|node| OF_ROOT.iter().any(|name| node.starts_with(name)))
}

/// Whether the `]` before this text is a part of its value, which some programs do not escape.
/// It is, if no SGF follows it and the next `]` can end the value without swallowing a property.
fn is_bare_bracket(after: &str) -> bool {
    let next = after.trim_start();
    let opens_variation = |inside: &str| {
        inside.trim_start().starts_with(';') || name_length(inside.trim_start()).is_some()
    };
    if next.starts_with(['[', ';', ')'])
        || next.strip_prefix('(').is_some_and(opens_variation)
        || name_length(next).is_some()
    {
        return false;
    }
    let has_property =
        |text: &str| text.as_bytes().windows(2).any(|w| w[0].is_ascii_alphabetic() && w[1] == b'[');
    after.split_once(']').is_some_and(|(text, _)| !has_property(text))
}

impl<'a> Scanner<'a> {
    pub(in crate::record) fn new(text: &'a str) -> Self {
        Self { rest: text, line: 1, warnings: Vec::new() }
    }

    /// Moves to the next tree, if there is one. Prose around the trees is skipped, but not SGF
    /// that a stray bracket has cut off.
    pub(in crate::record) fn find_tree(&mut self) -> Result<bool, ReadError> {
        let start = tree_start(self.rest).unwrap_or(self.rest.len());
        let prose = &self.rest[..start];
        if let Some(stray) = [";B[", ";W[", "]\n;", "];"].iter().find_map(|s| prose.find(s)) {
            self.take(stray);
            return Err(
                self.error("these moves are outside the brackets \"(;\" and \")\" of a game")
            );
        }
        self.take(start);
        Ok(!self.rest.is_empty())
    }

    /// Moves from the start of a broken tree to that of the next one, or to the end. The next one
    /// follows the closing bracket, or shows by its first property that it is a root.
    pub(super) fn skip_broken_tree(&mut self) {
        let (mut depth, mut is_in_value, mut has_stray_moves) = (0, false, false);
        let mut bytes = self.rest.bytes().enumerate();
        while let Some((index, byte)) = bytes.next() {
            match byte {
                b'(' if index > 0 && opens_root(&self.rest[index + 1..]) => {
                    self.take(index);
                    return;
                }
                b'\\' if is_in_value => drop(bytes.next()),
                b'[' | b']' => is_in_value = byte == b'[',
                _ if is_in_value => {}
                b'(' => depth += 1,
                b')' => depth -= 1,
                _ => {}
            }
            if depth == 0 && !has_stray_moves {
                let mut after = Self { rest: &self.rest[index + 1..], ..Self::new("") };
                has_stray_moves = after.find_tree().is_err();
                if !has_stray_moves {
                    self.take(self.rest.len() - after.rest.len());
                    return;
                }
            }
        }
        self.take(self.rest.len());
    }

    /// Moves past `mark`, if that comes next.
    pub(super) fn skip(&mut self, mark: char) -> bool {
        self.skip_space();
        self.rest.strip_prefix(mark).map(|rest| self.rest = rest).is_some()
    }

    pub(super) fn is_at(&self, mark: char) -> bool {
        self.rest.starts_with(mark)
    }

    pub(super) fn is_at_property(&self) -> bool {
        name_length(self.rest).is_some()
    }

    /// Adds the properties up to the end of a node.
    pub(super) fn properties(&mut self, found: &mut Vec<Property<'a>>) -> Result<(), ReadError> {
        while let Some(name) = self.property_name() {
            while self.skip('[') {
                found.push((name.clone(), self.value()?));
                if found.len() > MAX_VALUES {
                    return Err(self
                        .error(format!("more than the limit of {MAX_VALUES} values in one node")));
                }
            }
        }
        Ok(())
    }

    fn property_name(&mut self) -> Option<Cow<'a, str>> {
        self.skip_space();
        let word = self.take(name_length(self.rest)?);
        if !word.contains(char::is_lowercase) {
            return Some(word.into());
        }
        // Old files spell names out, as in `AddBlack`, where only the capitals count.
        let capitals = word.replace(char::is_lowercase, "");
        Some(
            if capitals.contains(char::is_uppercase) {
                capitals
            } else {
                word.to_ascii_uppercase()
            }
            .into(),
        )
    }

    /// What follows a `[`, up to its `]`.
    fn value(&mut self) -> Result<Cow<'a, str>, ReadError> {
        let (mut bytes, mut has_bare_bracket) = (self.rest.bytes().enumerate(), false);
        while let Some((index, byte)) = bytes.next() {
            match byte {
                b'\\' => drop(bytes.next()),
                b']' if is_bare_bracket(&self.rest[index + 1..]) => has_bare_bracket = true,
                b']' => {
                    if has_bare_bracket {
                        self.warn("a \"]\" without its \"\\\" is taken as part of the text");
                    }
                    return Ok(unescaped(&self.take(index + 1)[..index]));
                }
                _ => {}
            }
        }
        Err(self.error("this \"[\" is never closed"))
    }

    /// Steps over text that cannot be a damaged move: punctuation, or a line of prose.
    /// `opened` is the line of the innermost open bracket.
    pub(super) fn skip_stray_text(&mut self, opened: usize) -> Result<(), ReadError> {
        if self.rest.is_empty() {
            return Err(ReadError::at(opened, "this \"(\" is never closed: the file is cut short"));
        }
        let end = self.rest.find(['\n', ';', '(', ')', '[', ']']).unwrap_or(self.rest.len());
        let (stray, after) = self.rest.split_at(end);
        let is_prose =
            after.starts_with('\n') && stray.chars().filter(|c| c.is_alphabetic()).count() > 3;
        if end == 0
            || after.starts_with(['[', ']'])
            || stray.contains(char::is_alphabetic) && !is_prose
        {
            let found = quoted(self.rest.lines().next().unwrap_or_default());
            return Err(self
                .error(format!("expected a property, \";\", \"(\" or \")\", but found {found}")));
        }
        self.warn(format!("{} is not SGF, and is skipped", quoted(stray.trim())));
        self.take(end);
        Ok(())
    }

    fn take(&mut self, bytes: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(bytes);
        self.line += taken.bytes().filter(|&byte| byte == b'\n').count();
        self.rest = rest;
        taken
    }

    fn skip_space(&mut self) {
        self.take(self.rest.len() - self.rest.trim_start().len());
    }

    pub(super) fn warn(&mut self, cause: impl std::fmt::Display) {
        self.keep_warning(self.error(cause));
    }

    pub(super) fn keep_warning(&mut self, warning: ReadError) {
        if self.warnings.len() < MAX_WARNINGS {
            self.warnings.push(warning);
        }
    }

    pub(super) fn error(&self, cause: impl std::fmt::Display) -> ReadError {
        ReadError::at(self.line, cause)
    }
}

/// A backslash keeps the next character, or joins two lines.
fn unescaped(raw: &str) -> Cow<'_, str> {
    if !raw.contains('\\') {
        return raw.into();
    }
    let (mut chars, mut text) = (raw.chars(), String::new());
    while let Some(c) = chars.next() {
        text.extend(if c == '\\' { chars.next().filter(|&c| c != '\n') } else { Some(c) });
    }
    text.into()
}
