//! From game trees to a library.

use std::collections::VecDeque;

use encoding_rs::{Encoding, UTF_8};

use super::layout::*;
use super::merge::{is_library, merge};
use crate::game::tree::{GameTree, NodeId};
use crate::game::{Point, Size};
use crate::record::error::WriteError;

/// A node of the file: a move of the tree, or only a label.
struct Entry<'a> {
    node: Option<NodeId>,
    point: Option<Point>,
    board_text: Option<&'a str>,
    has_sibling: bool,
}

pub(in crate::record) fn write(trees: &[GameTree]) -> Result<Vec<u8>, WriteError> {
    if let Some(size) = trees.iter().map(GameTree::size).find(|&size| size != Size::default()) {
        return Err(WriteError(format!(
            "RenLib's board is {}, but the game is on {size}",
            Size::default()
        )));
    }
    let merged;
    let library = match trees {
        [tree] if is_library(tree) => tree,
        _ => {
            merged = merge(trees)?;
            &merged
        }
    };
    let own_code_page =
        |node| library.get(node, CODE_PAGE).and_then(|label| Encoding::for_label(label.as_bytes()));
    let code_page = own_code_page(NodeId::ROOT).unwrap_or(UTF_8);
    // Text that its code page cannot hold is not lost: the whole library then goes into UTF-8.
    let bytes =
        encode(library, code_page, own_code_page).or_else(|| encode(library, UTF_8, |_| None));
    Ok(bytes.expect("UTF-8 holds any text"))
}

fn encode(
    library: &GameTree,
    code_page: &'static Encoding,
    own_code_page: impl Fn(NodeId) -> Option<&'static Encoding>,
) -> Option<Vec<u8>> {
    let mut out = HEADER.to_vec();
    let mut waiting =
        vec![Entry { node: Some(NodeId::ROOT), point: None, board_text: None, has_sibling: false }];
    while let Some(Entry { node, point, board_text, has_sibling }) = waiting.pop() {
        let earlier = waiting.len();
        if let Some(node) = node {
            push_children(library, node, &mut waiting);
        }
        let comment = node.map(|node| library.comment(node)).filter(|text| !text.is_empty());
        let has = |property| node.is_some_and(|node| library.get(node, property).is_some());
        let flags = [
            (HAS_SIBLING, has_sibling),
            (IS_LEAF, waiting.len() == earlier),
            (HAS_COMMENT, comment.is_some()),
            (IS_NO_MOVE, node.is_none()),
            (HAS_EXTENSION, board_text.is_some()),
        ];
        let flags =
            flags.into_iter().chain(NODE_FLAGS.map(|(flag, property)| (flag, has(property))));
        out.extend([
            point_byte(point),
            flags.filter(|&(_, is_set)| is_set).map(|(flag, _)| flag).sum(),
        ]);
        if board_text.is_some() {
            out.extend([0, HAS_BOARD_TEXT]);
        }
        if let Some(comment) = comment {
            let text = comment.replacen('\n', END_OF_TITLE, 1).replace('\n', "\r\n");
            push_text(&text, node.and_then(&own_code_page).unwrap_or(code_page), &mut out)?;
        }
        if let Some(text) = board_text {
            push_text(text, code_page, &mut out)?;
        }
    }
    Some(out)
}

/// Stacks a node's moves with their labels, and then the labels of other points, the first on top.
fn push_children<'a>(library: &'a GameTree, parent: NodeId, waiting: &mut Vec<Entry<'a>>) {
    let earlier = waiting.len();
    let mut labels: VecDeque<_> = library.labels(parent).collect();
    for child in library.children(parent) {
        let point = library.ply(child).and_then(|ply| ply.point);
        let label = labels.iter().position(|&(labelled, _)| Some(labelled) == point);
        let board_text = label.and_then(|index| labels.remove(index)).map(|(_, text)| text);
        waiting.push(Entry { node: Some(child), point, board_text, has_sibling: true });
    }
    let only_label = |(point, text)| Entry {
        node: None,
        point: Some(point),
        board_text: Some(text),
        has_sibling: true,
    };
    waiting.extend(labels.into_iter().map(only_label));
    waiting[earlier..].reverse();
    if let Some(last) = waiting.get_mut(earlier) {
        last.has_sibling = false;
    }
}

/// The text, a zero, and another if the pair needs it.
fn push_text(text: &str, encoding: &'static Encoding, out: &mut Vec<u8>) -> Option<()> {
    let (bytes, _, lacks_letters) = encoding.encode(text);
    out.extend_from_slice(&bytes);
    out.resize((out.len() + 1).next_multiple_of(2), 0);
    (!lacks_letters).then_some(())
}
