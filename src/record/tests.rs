//! Whole trees through each format that we write, and the public libraries.

use proptest::prelude::*;
use serde_json::Value;

use super::{Format, Reader, to_sgf};
use crate::game::tree::{GameTree, NodeId, Ply, letter, point_value};
use crate::game::{Content, Rows, Rule, Size, Stone, Symmetry};

fn read(bytes: &[u8], size: Size) -> Vec<GameTree> {
    let games = Reader::new().fallback_size(size).games(bytes).unwrap();
    assert_eq!(games.warnings, [""; 0]);
    games.trees
}

fn write(format: Format, tree: &GameTree) -> Vec<u8> {
    format.write(std::slice::from_ref(tree), Rows::Top).unwrap()
}

fn through(format: Format, tree: &GameTree) -> GameTree {
    read(&write(format, tree), tree.size()).remove(0)
}

/// Each node's depth and move, with the properties that `keep` accepts, in sorted order.
fn outline(tree: &GameTree, keep: impl Fn(&str) -> bool) -> Vec<String> {
    let entry = |(node, depth)| {
        let mut properties: Vec<_> = tree.properties(node).filter(|(name, _)| keep(name)).collect();
        properties.sort_unstable();
        format!("{depth} {:?} {properties:?}", tree.ply(node))
    };
    tree.walk(NodeId::ROOT).map(entry).collect()
}

fn main_moves(tree: &GameTree) -> Vec<Ply> {
    tree.main_turns().iter().map(|turn| turn.ply).collect()
}

/// The plain way to list the lines: up from each leaf.
fn leaf_lines(tree: &GameTree) -> Vec<Vec<Ply>> {
    let leaves = tree.walk(NodeId::ROOT).filter(|&(node, _)| tree.first_child(node).is_none());
    leaves
        .map(|(leaf, _)| tree.path(leaf).into_iter().filter_map(|node| tree.ply(node)).collect())
        .collect()
}

prop_compose! {
    /// Alternating moves and passes, with comments, labels, marks and unknown properties.
    fn trees(sides: std::ops::RangeInclusive<usize>)(
        (width, height) in (sides.clone(), sides),
        steps in prop::collection::vec(
            (any::<prop::sample::Index>(), any::<prop::sample::Index>(), 0..12, r"[a-z][\]\[\\();:<&é棋a-z\n ]{0,9}"),
            1..60,
        ),
    ) -> GameTree {
        let mut tree = GameTree::new(Size::new(width, height).unwrap(), Rule::Renju);
        let mut nodes = vec![NodeId::ROOT];
        for (parent, point, kind, text) in steps {
            let parent = if kind % 2 == 0 { nodes[nodes.len() - 1] } else { *parent.get(&nodes) };
            let board = tree.position(parent).unwrap();
            let empty: Vec<_> = board.empty_points().collect();
            let Some(&point) = (!empty.is_empty()).then(|| point.get(&empty)) else { continue };
            let is_pass = kind == 0 && parent != NodeId::ROOT;
            let node = tree.add_child(parent, Some(Ply { side: board.side_to_move(), point: (!is_pass).then_some(point) }));
            nodes.push(node);
            match kind {
                1 => tree.set_comment(node, &text),
                2 => tree.set_comment(parent, &text),
                3 => tree.add_label(node, empty[0], &text),
                4 => tree.add_label(parent, point, &text),
                5 => tree.add(node, "TR", &point_value(point)),
                6 => tree.add(node, "ZZ", &text),
                7 => tree.add(node, "HO", "1"),
                _ => {}
            }
        }
        tree
    }
}

proptest! {
    #[test]
    fn sgf_keeps_the_whole_tree(tree in trees(5..=26)) {
        let again = through(Format::Sgf, &tree);
        let is_own = |name: &str| !["GM", "AP", "RU", "RE"].contains(&name);
        prop_assert_eq!(outline(&again, is_own), outline(&tree, is_own));
        prop_assert_eq!((again.size(), again.rule()), (tree.size(), tree.rule()));
        prop_assert_eq!(to_sgf(&again), to_sgf(&tree));
        prop_assert_eq!(sgf_parse::parse(&to_sgf(&tree)).unwrap().len(), 1);
    }

    #[test]
    fn a_library_keeps_moves_comments_and_labels(tree in trees(15..=15)) {
        let is_kept = |name: &str| ["C", "LB", "HO"].contains(&name);
        let again = through(Format::Lib, &tree);
        prop_assert_eq!(outline(&again, is_kept), outline(&tree, is_kept));
    }

    #[test]
    fn move_strings_and_psq_keep_their_lines(tree in trees(5..=26)) {
        prop_assert_eq!(main_moves(&through(Format::Moves, &tree)), main_moves(&tree));
        let lines = read(&write(Format::AllLines, &tree), tree.size());
        prop_assert_eq!(lines.iter().map(main_moves).collect::<Vec<_>>(), leaf_lines(&tree));
        let stones: Vec<_> = main_moves(&tree).into_iter().take_while(|ply| ply.point.is_some()).collect();
        prop_assert_eq!(main_moves(&through(Format::Psq, &tree)), stones);
    }

    #[test]
    fn json_lists_every_node_below_its_parent(tree in trees(5..=26)) {
        let json: Value = serde_json::from_slice(&write(Format::Json, &tree)).unwrap();
        let entries = json["games"][0]["nodes"].as_array().unwrap();
        let nodes: Vec<_> = tree.walk(NodeId::ROOT).map(|(node, _)| node).collect();
        prop_assert_eq!(entries.len(), nodes.len());
        for (entry, &node) in entries.iter().zip(&nodes) {
            prop_assert_eq!(entry["parent"].as_u64().map(|place| nodes[place as usize]), tree.parent(node));
            prop_assert_eq!(entry["move"].as_str().and_then(|name| name.parse().ok()), tree.ply(node).and_then(|ply| ply.point));
            prop_assert_eq!(entry["comment"].as_str().unwrap_or_default(), tree.comment(node));
            prop_assert_eq!(entry["properties"]["ZZ"][0].as_str(), tree.get(node, "ZZ"));
        }
    }

    #[test]
    fn a_diagram_is_xml_with_a_circle_for_each_stone(tree in trees(5..=26)) {
        use quick_xml::events::Event;
        let svg = String::from_utf8(write(Format::Svg, &tree)).unwrap();
        let mut xml = quick_xml::Reader::from_str(&svg);
        let events = std::iter::repeat_with(|| xml.read_event().unwrap()).take_while(|event| *event != Event::Eof);
        let circles = events.filter(|event| matches!(event, Event::Empty(tag) if tag.name().0 == "circle"));
        prop_assert_eq!(circles.count(), main_moves(&tree).iter().filter_map(|ply| ply.point).count());
    }

    #[test]
    fn four_quarter_turns_change_nothing(tree in trees(5..=26)) {
        let mut turned = tree.clone();
        for _ in 0..4 {
            turned.transform(Symmetry::numbered(turned.size(), 6));
            turned = through(Format::Sgf, &turned);
        }
        prop_assert_eq!(to_sgf(&turned), to_sgf(&tree));
    }

    #[test]
    fn a_set_up_becomes_moves_that_reach_it(stones in prop::collection::vec(0..3usize, 0..12), turn in 0..3usize) {
        let mut tree = GameTree::new(Size::default(), Rule::Renju);
        for (point, property) in Size::default().points().zip(stones) {
            tree.add(NodeId::ROOT, ["AB", "AW", "TR"][property], &point_value(point));
        }
        if let Some(&side) = Stone::BOTH.get(turn) {
            tree.add(NodeId::ROOT, "PL", letter(side));
        }
        let view = |tree: &GameTree| {
            let board = tree.position(tree.end()).unwrap();
            (board.size().points().map(|point| board.at(point)).collect::<Vec<Content>>(), board.side_to_move())
        };
        prop_assert_eq!(view(&through(Format::Lib, &tree)), view(&tree));
    }

    #[test]
    fn a_damaged_library_never_causes_a_panic(tree in trees(15..=15), place: prop::sample::Index, byte: u8) {
        let mut bytes = write(Format::Lib, &tree);
        let place = place.index(bytes.len());
        bytes[place] = byte;
        for damaged in [&bytes[..], &bytes[..place]] {
            if let Ok(games) = Reader::new().games(damaged) {
                let once = through(Format::Lib, &games.trees[0]);
                prop_assert_eq!(leaf_lines(&through(Format::Lib, &once)), leaf_lines(&once));
            }
        }
    }
}

#[test]
#[cfg_attr(not(public_data), ignore = "needs the public data")]
fn public_libraries_have_their_counts_and_come_back_from_sgf() {
    for (name, counts) in [
        ("Horse_move", [267, 17, 3, 0]),
        ("Gans-121125", [348, 46, 0, 0]),
        ("Gans-111016", [4_620, 1_980, 0, 4_543]),
        ("Allrenjuopenings", [39_884, 4_223, 953, 0]),
        ("opening-D13-1", [146_967, 73_876, 2, 146_964]),
    ] {
        let bytes =
            std::fs::read(crate::public_data::path(&format!("libraries/{name}.lib"))).unwrap();
        let tree = read(&bytes, Size::default()).remove(0);
        let nodes = || tree.walk(NodeId::ROOT).map(|(node, _)| node);
        let values = |name| nodes().map(|node| tree.values(node, name).count()).sum();
        let leaves = nodes().filter(|&node| tree.first_child(node).is_none()).count();
        assert_eq!([nodes().count() - 1, leaves, values("C"), values("LB")], counts, "{name}");
        // We always write a root, which RenLib may leave out.
        let again = write(Format::Lib, &through(Format::Sgf, &tree));
        assert!(again.ends_with(&bytes[20..]) && again.len() <= bytes.len() + 2, "{name}");
    }
}
