//! The checks of the `records` target that need whole trees, which are not public.

use crate::game::tree::{GameTree, NodeId, Ply};
use crate::game::{Rows, Symmetry};
use crate::record::{Format, Reader, to_sgf};

/// Any tree that is read can be turned and written, and SGF and RenLib give it back.
pub fn check(bytes: &[u8]) {
    let Ok(mut games) = Reader::new().games(bytes) else { return };
    games.trees.truncate(4);
    for format in [Format::Moves, Format::AllLines, Format::Psq, Format::Json, Format::Svg] {
        format.left_out(&games.trees);
        format.write(&games.trees, Rows::Bottom).ok();
    }
    if let Ok(library) = Format::Lib.write(&games.trees, Rows::Top)
        && let Ok(again) = Reader::new().games(&library)
    {
        let twice = Format::Lib.write(&again.trees, Rows::Top).expect("it is on 15x15");
        assert_eq!(shape(&read(&twice)), shape(&again.trees[0]));
    }
    for tree in &mut games.trees {
        // A library's main line is not checked when it is read, but SGF's is.
        if tree.position(tree.end()).is_ok() {
            assert_eq!(shape(&read(to_sgf(tree).as_bytes())), shape(tree));
        }
        tree.transform(Symmetry::numbered(tree.size(), 6));
    }
}

fn read(bytes: &[u8]) -> GameTree {
    let games = Reader::new().games(bytes);
    games.unwrap_or_else(|error| panic!("{error} in {}", bytes.escape_ascii())).trees.remove(0)
}

fn shape(tree: &GameTree) -> Vec<(usize, Option<Ply>)> {
    tree.walk(NodeId::ROOT).map(|(node, depth)| (depth, tree.ply(node))).collect()
}
