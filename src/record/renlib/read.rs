//! From a library to a game tree. Equal siblings stay apart, as they are in the file.

use encoding_rs::{Encoding, UTF_8};

use super::layout::*;
use crate::game::tree::{GameTree, NodeId, Ply};
use crate::game::{Point, Rule, Size, Stone};
use crate::record::encoding::{CodePages, is_valid};
use crate::record::error::ReadError;
use crate::record::intake::{Intake, check_limits};
use crate::util::text::likeliest_encoding;

const CUT_SHORT: &str = "the library is cut short";

pub(in crate::record) fn has_header(bytes: &[u8]) -> bool {
    bytes.starts_with(&HEADER[..SIGNATURE_BYTES])
}

/// The oldest libraries start with the move h8 and no header, and they end with a leaf.
pub(in crate::record) fn may_lack_header(bytes: &[u8]) -> bool {
    bytes.first() == Some(&point_byte(Some(Size::default().centre())))
        && Entries(bytes).try_fold(false, |_, entry| entry.map(|entry| entry.has(IS_LEAF)))
            == Ok(true)
}

/// A node as the file has it.
struct Entry<'a> {
    point: Option<Point>,
    flags: u8,
    comment: Option<&'a [u8]>,
    board_text: Option<&'a [u8]>,
}

impl Entry<'_> {
    fn has(&self, flag: u8) -> bool {
        self.flags & flag != 0
    }
}

/// The bytes that are left.
#[derive(Clone)]
struct Entries<'a>(&'a [u8]);

impl<'a> Iterator for Entries<'a> {
    type Item = Result<Entry<'a>, String>;

    fn next(&mut self) -> Option<Self::Item> {
        (!self.0.is_empty()).then(|| self.entry())
    }
}

impl<'a> Entries<'a> {
    fn entry(&mut self) -> Result<Entry<'a>, String> {
        let [point, flags] = self.pair()?;
        let mut entry = Entry { point: byte_point(point)?, flags, comment: None, board_text: None };
        let [_, extension] = if entry.has(HAS_EXTENSION) { self.pair()? } else { [0, 0] };
        if entry.has(HAS_OLD_COMMENT) {
            entry.comment = Some(self.text(|byte| byte >= 0x80, 1)?);
        } else if entry.has(HAS_COMMENT) {
            entry.comment = Some(self.text(|byte| byte == 0, 0)?);
        }
        if extension & HAS_BOARD_TEXT != 0 {
            entry.board_text = Some(self.text(|byte| byte == 0, 0)?);
        }
        Ok(entry)
    }

    fn pair(&mut self) -> Result<[u8; 2], &'static str> {
        let pair;
        (pair, self.0) = self.0.split_first_chunk().ok_or(CUT_SHORT)?;
        Ok(*pair)
    }

    /// A text up to the byte that ends it, and `extra` more. The rest of that pair is padding.
    fn text(&mut self, is_end: fn(u8) -> bool, extra: usize) -> Result<&'a [u8], &'static str> {
        let end = self.0.iter().position(|&byte| is_end(byte)).ok_or(CUT_SHORT)?;
        let text = &self.0[..end + extra];
        self.0 = self.0.get((end + 1).next_multiple_of(2)..).unwrap_or_default();
        Ok(text)
    }
}

/// Where a node is attached.
#[derive(Clone, Copy)]
struct Parent {
    node: NodeId,
    depth: usize,
    to_move: Stone,
}

pub(in crate::record) fn read(intake: &mut Intake, bytes: &[u8]) -> Result<(), ReadError> {
    let mut entries = Entries(bytes);
    if has_header(bytes) {
        entries.0 = bytes.get(HEADER.len()..).ok_or_else(|| ReadError::new(CUT_SHORT))?;
        let version = SIGNATURE_BYTES..SIGNATURE_BYTES + 2;
        if bytes[version.clone()] > HEADER[version] {
            return Err(ReadError::new("this library is of a version after RenLib's 3.4"));
        }
    }
    let code_page = code_page(entries.clone(), intake.fallbacks.code_pages);
    let mut tree = intake.empty_tree_of_format(Some(Size::default()), Some(Rule::Renju));
    if code_page != UTF_8 {
        tree.add(NodeId::ROOT, CODE_PAGE, code_page.name());
    }
    let mut next = Some(Parent { node: NodeId::ROOT, depth: 0, to_move: Stone::Black });
    let (mut waiting, mut is_first, mut needs_child) = (Vec::new(), true, false);
    while let Some(parent) = next {
        let offset = bytes.len() - entries.0.len();
        let refused = |cause| ReadError::new(format!("byte {offset}: {cause}"));
        let Some(entry) = entries.next().transpose().map_err(refused)? else { break };
        let is_root = is_first && entry.point.is_none();
        is_first = false;
        let here = if is_root { parent } else { attach(&mut tree, parent, &entry) };
        check_limits(here.node, here.depth).map_err(refused)?;
        annotate(&mut tree, parent.node, here.node, &entry, code_page);
        if entry.has(HAS_SIBLING) && !is_root {
            waiting.push(parent);
        }
        needs_child = !entry.has(IS_LEAF);
        next = if needs_child { Some(here) } else { waiting.pop() };
    }
    if needs_child {
        return Err(ReadError::new(CUT_SHORT));
    } else if next.is_some() && !is_first {
        let cause = "variations are missing at the end: it was saved from the middle of a line, or is cut short";
        intake.warn(ReadError::new(cause));
    } else if !entries.0.is_empty() {
        intake.warn(ReadError::new(format!(
            "{} bytes after the last line are skipped",
            entries.0.len()
        )));
    }
    intake.accept(tree, 1)
}

/// The encoding of the longer half of the texts, since a short one may be a stray
/// from another author's machine, and one byte that does not fit rules an encoding out.
fn code_page(entries: Entries, code_pages: CodePages) -> &'static Encoding {
    let entries = entries.map_while(Result::ok).filter(|entry| !entry.has(HAS_OLD_COMMENT));
    let texts = entries.flat_map(|entry| [entry.comment, entry.board_text]).flatten();
    let mut texts: Vec<_> = texts.filter(|text| !text.is_ascii()).take(10_000).collect();
    texts.sort_by_key(|text| text.len());
    code_pages.choose(&texts[texts.len() / 2..].join(&b'\n'), None)
}

fn attach(tree: &mut GameTree, parent: Parent, entry: &Entry) -> Parent {
    let Parent { node, depth, to_move } = parent;
    if !entry.has(IS_NO_MOVE) {
        let ply = Ply { side: to_move, point: entry.point };
        Parent {
            node: tree.add_child(node, Some(ply)),
            depth: depth + 1,
            to_move: to_move.opponent(),
        }
    } else if entry.comment.is_some() {
        Parent { node: tree.add_child(node, None), depth: depth + 1, to_move }
    } else {
        parent
    }
}

fn annotate(
    tree: &mut GameTree,
    parent: NodeId,
    node: NodeId,
    entry: &Entry,
    code_page: &'static Encoding,
) {
    if let Some(bytes) = entry.comment {
        let text = if entry.has(HAS_OLD_COMMENT) {
            old_text(bytes)
        } else {
            let (text, encoding) = decode(bytes, code_page);
            if encoding != code_page && node != NodeId::ROOT {
                tree.add(node, CODE_PAGE, encoding.name());
            }
            text
        };
        tree.add(node, "C", &text.replace("\r\n", "\n").replace(END_OF_TITLE, "\n"));
    }
    for (_, property) in
        NODE_FLAGS.iter().filter(|&&(flag, _)| entry.has(flag) && !entry.has(IS_NO_MOVE))
    {
        tree.add(node, property, "1");
    }
    // A board text shows while the parent is on the board.
    if let (Some(point), Some(bytes)) = (entry.point, entry.board_text) {
        tree.add_label(parent, point, &decode(bytes, code_page).0);
    }
}

/// A text that is not of the library's code page has one of its own.
fn decode(bytes: &[u8], code_page: &'static Encoding) -> (String, &'static Encoding) {
    let encoding = if is_valid(bytes, code_page) { code_page } else { likeliest_encoding(bytes) };
    (encoding.decode_without_bom_handling(bytes).0.into_owned(), encoding)
}

/// Swedish 7-bit text, whose last character has its top bit set.
fn old_text(bytes: &[u8]) -> String {
    let letter = |byte: &u8| match char::from(byte & 0x7f) {
        '}' => 'å',
        '{' => 'ä',
        '|' => 'ö',
        ']' => 'Å',
        '[' => 'Ä',
        '\\' => 'Ö',
        other => other,
    };
    bytes.iter().map(letter).collect()
}
