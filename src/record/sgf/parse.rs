//! SGF syntax. The `sgf-parse` crate, which the tests compare with, tells no line for an error
//! or a node, and has no limit on depth.

use std::path::Path;

use super::Node;
use crate::record::ReadError;
use crate::record::text::{self, quoted};

/// Nodes from the root to a leaf. It bounds nesting too, for a variation starts with a node.
const MAX_DEPTH: usize = 2_000;
/// Nodes and values in one tree.
const MAX_ITEMS: usize = 5_000_000;

/// The trees of an SGF file, or of standard input for `-`. There is at least one.
pub(crate) fn read_file(path: &Path) -> Result<Vec<Node>, ReadError> {
    text::parse_file(path, |text| {
        if !is_sgf(text) {
            return Err(ReadError::new("this is not SGF, which starts with \"(;\""));
        }
        trees(text).collect()
    })
}

pub(in crate::record) fn is_sgf(text: &str) -> bool {
    tree_start(text).is_some()
}

fn tree_start(text: &str) -> Option<usize> {
    let opens_tree = |&index: &usize| text[index + 1..].trim_start().starts_with(';');
    text.match_indices('(').map(|(index, _)| index).find(opens_tree)
}

pub(in crate::record) fn trees(text: &str) -> impl Iterator<Item = Result<Node, ReadError>> {
    let mut parser = Parser { rest: text, line: 1, items: 0 };
    std::iter::from_fn(move || parser.next_tree().transpose())
}

struct Parser<'a> {
    rest: &'a str,
    line: usize,
    items: usize,
}

impl<'a> Parser<'a> {
    /// Prose around the trees is skipped, but not SGF that a stray bracket has cut off.
    fn next_tree(&mut self) -> Result<Option<Node>, ReadError> {
        let start = tree_start(self.rest).unwrap_or(self.rest.len());
        let prose = &self.rest[..start];
        if let Some(stray) = [";B[", ";W[", "]\n;", "];"].iter().find_map(|s| prose.find(s)) {
            self.take(stray);
            return Err(
                self.error("these moves are outside the brackets \"(;\" and \")\" of a game")
            );
        }
        self.take(start);
        self.items = 0;
        self.skip('(').then(|| self.variation(0)).transpose()
    }

    /// What follows a `(`: a run of nodes, the variations of the last one, and `)`.
    fn variation(&mut self, depth: usize) -> Result<Node, ReadError> {
        let opened = self.line;
        let mut run = Vec::new();
        while self.skip(';') {
            if depth + run.len() >= MAX_DEPTH {
                return Err(
                    self.error(format!("nested deeper than the limit of {MAX_DEPTH} nodes"))
                );
            }
            run.push(self.node()?);
        }
        let Some(mut last) = run.pop() else { return Err(self.unexpected("\";\"", opened)) };
        while self.skip('(') {
            last.children.push(self.variation(depth + run.len() + 1)?);
        }
        if !self.skip(')') {
            return Err(self.unexpected("a property, \";\", \"(\" or \")\"", opened));
        }
        Ok(run.into_iter().rfold(last, |child, node| Node { children: vec![child], ..node }))
    }

    fn node(&mut self) -> Result<Node, ReadError> {
        let mut node = Node { line: self.line, ..Node::default() };
        self.count_item()?;
        while let Some(name) = self.property_name() {
            if !self.rest.trim_start().starts_with('[') {
                return Err(self.error(format!("the property {} has no [value]", quoted(&name))));
            }
            while self.skip('[') {
                self.count_item()?;
                node.properties.push((name.clone(), self.value()?));
            }
        }
        node.properties.shrink_to_fit();
        Ok(node)
    }

    fn property_name(&mut self) -> Option<String> {
        self.skip_space();
        let word =
            self.take(self.rest.bytes().take(64).take_while(u8::is_ascii_alphanumeric).count());
        // Old files spell names out, as in `AddBlack`, where only the capitals count.
        let capitals: String = word.chars().filter(|c| !c.is_ascii_lowercase()).collect();
        let name = if capitals.is_empty() { word.to_ascii_uppercase() } else { capitals };
        (!name.is_empty()).then_some(name)
    }

    /// What follows a `[`, up to its `]`.
    fn value(&mut self) -> Result<String, ReadError> {
        let mut value = String::new();
        let mut chars = self.rest.char_indices();
        while let Some((index, c)) = chars.next() {
            match c {
                ']' => {
                    self.take(index + 1);
                    return Ok(value);
                }
                '\\' => value.extend(chars.next().map(|(_, c)| c).filter(|&c| c != '\n')),
                _ => value.push(c),
            }
        }
        Err(self.error("this \"[\" is never closed"))
    }

    fn count_item(&mut self) -> Result<(), ReadError> {
        self.items += 1;
        if self.items > MAX_ITEMS {
            return Err(self.error(format!("more than the limit of {MAX_ITEMS} nodes and values")));
        }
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

    /// Moves past `mark`, if that comes next.
    fn skip(&mut self, mark: char) -> bool {
        self.skip_space();
        self.rest.strip_prefix(mark).map(|rest| self.rest = rest).is_some()
    }

    fn unexpected(&self, expected: &str, opened: usize) -> ReadError {
        match self.rest.lines().next() {
            Some(found) => self.error(format!("expected {expected}, but found {}", quoted(found))),
            None => ReadError::at(opened, "this \"(\" is never closed: the file is cut short"),
        }
    }

    fn error(&self, cause: impl std::fmt::Display) -> ReadError {
        ReadError::at(self.line, cause)
    }
}
