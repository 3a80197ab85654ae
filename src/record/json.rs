//! Game trees as JSON. The nodes are a flat list, since parsers limit how deep values may nest.

use serde_json::{Map, Value, json};

use super::lists::PASS;
use crate::game::tree::{GameResult, GameTree, MARKS, NodeId, Ply, SETUP};
use crate::game::{Point, Rows, Stone};

const VERSION: u32 = 1;
const MARK_FIELDS: [&str; 4] = ["circles", "crosses", "squares", "triangles"];
const SETUP_FIELDS: [&str; 3] = ["add_black", "add_white", "remove"];

/// One document, written a node at a time: as values, a library would take gigabytes.
pub(super) fn write(trees: &[GameTree], rows: Rows) -> String {
    let edge = if rows == Rows::Top { "top" } else { "bottom" };
    let mut out = format!(r#"{{"version":{VERSION},"rows":"{edge}","games":["#);
    for (index, tree) in trees.iter().enumerate() {
        let game = Game { tree, rows };
        let summary = game.summary().to_string();
        out.extend([
            if index == 0 { "\n" } else { ",\n" },
            &summary[..summary.len() - 1],
            r#","nodes":["#,
        ]);
        // The place in the list of each node of the path.
        let mut path = Vec::new();
        for (place, (node, depth)) in tree.walk(NodeId::ROOT).enumerate() {
            path.truncate(depth);
            out.extend([
                if place == 0 { "\n" } else { ",\n" },
                &game.node(node, path.last().copied()).to_string(),
            ]);
            path.push(place);
        }
        out += "]}";
    }
    out + "]}\n"
}

struct Game<'a> {
    tree: &'a GameTree,
    rows: Rows,
}

impl Game<'_> {
    fn summary(&self) -> Value {
        let tree = self.tree;
        json!({
            "width": tree.size().width(),
            "height": tree.size().height(),
            "rule": tree.known_rule().map(|rule| rule.name()),
            "black": tree.name(Stone::Black),
            "white": tree.name(Stone::White),
            "result": tree.result().map(|result| match result {
                GameResult::Win(side) => side.name(),
                GameResult::Draw => "draw",
            }),
            "moves": tree.main_turns().iter().map(|turn| self.move_name(turn.ply)).collect::<Value>(),
        })
    }

    /// A field that would be empty is left out.
    fn node(&self, node: NodeId, parent: Option<usize>) -> Value {
        let tree = self.tree;
        let mut fields = json!({ "parent": parent });
        if let Some(ply) = tree.ply(node) {
            fields["side"] = ply.side.name().into();
            fields["move"] = self.move_name(ply).into();
        }
        if tree.properties(node).next().is_none() {
            return fields;
        }
        let lists = [&MARKS[..], &SETUP].concat();
        let mut others = Map::new();
        for (name, value) in tree.properties(node) {
            if !["C", "LB", "PL"].contains(&name)
                && !lists.contains(&name)
                && let Value::Array(values) = others.entry(name).or_insert(json!([]))
            {
                values.push(value.into());
            }
        }
        let points =
            |name| tree.points(node, name).map(|point| self.name(point)).collect::<Value>();
        let optional = [
            ("comment", tree.comment(node).into()),
            ("time_ms", tree.time(node).map(|time| time.as_millis() as u64).into()),
            ("labels", tree.labels(node).map(|(point, text)| (self.name(point), text)).collect()),
            ("to_move", tree.stated_turn(node).map(Stone::name).into()),
            ("properties", others.into()),
        ];
        let point_lists =
            MARK_FIELDS.into_iter().chain(SETUP_FIELDS).zip(lists.into_iter().map(points));
        for (field, value) in optional.into_iter().chain(point_lists) {
            if ![Value::Null, json!(""), json!([]), json!({})].contains(&value) {
                fields[field] = value;
            }
        }
        fields
    }

    fn move_name(&self, ply: Ply) -> String {
        ply.point.map_or_else(|| PASS.to_owned(), |point| self.name(point))
    }

    fn name(&self, point: Point) -> String {
        self.rows.name(point, self.tree.size())
    }
}
