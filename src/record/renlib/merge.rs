//! Making any games into what a library can hold: one tree of alternating moves.

use std::collections::{HashMap, HashSet};

use super::layout::{CODE_PAGE, NODE_FLAGS};
use crate::game::Stone;
use crate::game::tree::{GameTree, NodeId};
use crate::record::error::WriteError;
use crate::record::intake::MAX_NODES;

/// Whether each node below the root is a move, and the sides take turns from the empty board.
pub(super) fn is_library(tree: &GameTree) -> bool {
    tree.walk(NodeId::ROOT).all(|(node, depth)| {
        let side = depth.checked_sub(1).map(|moves| Stone::BOTH[moves % 2]);
        tree.ply(node).map(|ply| ply.side) == side
            && !tree.sets_up(node)
            && tree.stated_turn(node).is_none()
    })
}

/// One tree in which the games share their common moves. Comments on one position are joined.
pub(super) fn merge(trees: &[GameTree]) -> Result<GameTree, WriteError> {
    let mut library = GameTree::assuming(Default::default(), None);
    let mut comments: HashMap<NodeId, Vec<&str>> = HashMap::new();
    let (mut said, mut labelled, mut is_full) = (HashSet::new(), HashSet::new(), false);
    for tree in trees {
        // The library's node after each move of the line.
        let mut path = vec![NodeId::ROOT];
        tree.visit_lines(|visit| {
            if is_full {
                return;
            }
            path.truncate(visit.inherited + 1);
            let mut node = path[visit.inherited];
            for turn in &visit.line[visit.inherited..] {
                node = library.play(node, turn.ply);
                path.push(node);
            }
            is_full = node.index() >= MAX_NODES;
            let comment = tree.comment(visit.node);
            if !comment.is_empty() && said.insert((node, comment)) {
                comments.entry(node).or_default().push(comment);
            }
            for (point, text) in
                tree.labels(visit.node).filter(|&label| labelled.insert((node, label)))
            {
                library.add_label(node, point, text);
            }
            for property in NODE_FLAGS.iter().map(|&(_, name)| name).chain([CODE_PAGE]) {
                if let Some(value) = tree.get(visit.node, property) {
                    library.set(node, property, value);
                }
            }
        });
    }
    if is_full {
        return Err(WriteError(format!("a library has at most {MAX_NODES} moves")));
    }
    for (node, texts) in comments {
        library.set_comment(node, &texts.join("\n"));
    }
    Ok(library)
}
