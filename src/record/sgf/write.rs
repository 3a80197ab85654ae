//! From a game tree to SGF, with each variation on a new line.

use crate::game::tree::{GameTree, NodeId, letter, point_value};
use crate::record::rules::rule_named;

/// What [`header`] writes in place of the root's own.
const HEADER: [&str; 6] = ["FF", "GM", "CA", "AP", "SZ", "RU"];

pub(in crate::record) fn write(tree: &GameTree, out: &mut String) {
    out.push_str("(;");
    write_properties(header(tree).iter().map(|(name, value)| (*name, value.as_str())), out);
    write_properties(tree.properties(NodeId::ROOT).filter(|(name, _)| !HEADER.contains(name)), out);
    if tree.info("RE").is_none() && !tree.is_branched() && tree.get(NodeId::ROOT, "RE").is_none() {
        write_properties(tree.result_text().iter().map(|result| ("RE", result.as_str())), out);
    }
    // The depths of the nodes whose brackets are open.
    let mut open = Vec::new();
    for (node, depth) in tree.walk(NodeId::ROOT).skip(1) {
        let mut has_sibling = tree.next_sibling(node).is_some();
        while open.pop_if(|opened| *opened >= depth).is_some() {
            out.push(')');
            has_sibling = true;
        }
        if has_sibling {
            open.push(depth);
            out.push_str("\n(");
        } else if depth == 1 {
            out.push('\n');
        }
        out.push(';');
        if let Some(ply) = tree.ply(node) {
            out.extend([
                letter(ply.side),
                "[",
                &ply.point.map(point_value).unwrap_or_default(),
                "]",
            ]);
        }
        write_properties(tree.properties(node), out);
    }
    out.extend(open.iter().map(|_| ')'));
    out.push_str(")\n");
}

fn header(tree: &GameTree) -> Vec<(&'static str, String)> {
    let own = |name| tree.get(NodeId::ROOT, name).map(str::to_owned);
    let size = match (tree.size().width(), tree.size().height()) {
        (width, height) if width == height => width.to_string(),
        (width, height) => format!("{width}:{height}"),
    };
    // A name such as Soosyrv-8 says more than the number, so it stays while it is true.
    let rule_name = own("RU").filter(|name| rule_named(name) == tree.known_rule());
    let values = [
        Some("4".to_owned()),
        own("GM").or(Some("4".to_owned())),
        Some("UTF-8".to_owned()),
        own("AP").or(Some(concat!("fivefold:", env!("CARGO_PKG_VERSION")).to_owned())),
        Some(size),
        rule_name.or(tree.known_rule().map(|rule| rule.number().to_string())),
    ];
    HEADER.into_iter().zip(values).filter_map(|(name, value)| Some((name, value?))).collect()
}

fn write_properties<'a>(properties: impl Iterator<Item = (&'a str, &'a str)>, out: &mut String) {
    let mut previous = "";
    for (name, value) in properties {
        out.extend([if name == previous { "" } else { name }, "["]);
        for c in value.chars() {
            match c {
                ']' | '\\' => out.extend(['\\', c]),
                _ if c.is_control() && !matches!(c, '\n' | '\t') => out.push(' '),
                _ => out.push(c),
            }
        }
        out.push(']');
        previous = name;
    }
}
