//! A numbered diagram of a game's main line, in black and white for print.

use std::collections::HashMap;

use super::error::WriteError;
use crate::game::tree::{GameTree, MARKS};
use crate::game::{Content, Point, Rows, Size, Stone};
use crate::util::text::one_line;

/// The distance between two lines, and the space around the outer ones.
const STEP: usize = 32;
const MARGIN: usize = 44;
const CAPTION_STEP: usize = 20;
/// Paths around the origin, in the order of [`MARKS`].
const MARK_PATHS: [&str; 4] = [
    "m-11 0a11 11 0 1 0 22 0a11 11 0 1 0-22 0",
    "m-8-8l16 16m0-16l-16 16",
    "m-9-9h18v18h-18z",
    "m0-13l11 20h-22z",
];

/// Someone else's text as the content of an element. XML has no place for two non-characters.
pub(crate) fn xml_text(text: &str) -> String {
    quick_xml::escape::partial_escape(one_line(text).replace(['\u{fffe}', '\u{ffff}'], " "))
        .into_owned()
}

/// The position at the end of the main line, with the labels and marks of its last node.
pub(super) fn write(tree: &GameTree, rows: Rows) -> Result<String, WriteError> {
    draw(tree, rows, &HashMap::new())
}

/// The same for a screen, where pointing at a stone shows its coordinates, time and comment.
pub(crate) fn diagram_with_tips(tree: &GameTree) -> Result<String, WriteError> {
    let tip = |node| {
        let point = tree.ply(node)?.point?;
        let said = tree.get(node, "C").unwrap_or_default();
        Some((point, format!("{},{} {said}", point.x(), point.y())))
    };
    draw(tree, Rows::Top, &tree.main_line().filter_map(tip).collect())
}

fn draw(tree: &GameTree, rows: Rows, tips: &HashMap<Point, String>) -> Result<String, WriteError> {
    let last = tree.end();
    let board = tree
        .position(last)
        .map_err(|cause| WriteError(format!("the main line cannot be played: {cause}")))?;
    let (mut texts, mut captions) = (HashMap::new(), Vec::from_iter(players(tree)));
    let mut passes = Vec::new();
    for (number, ply) in (1..).zip(tree.main_line().filter_map(|node| tree.ply(node))) {
        match ply.point {
            Some(point) => drop(texts.insert(point, format!("{number}"))),
            None => passes.push(format!("{number}")),
        }
    }
    texts.retain(|&point, _| board.at(point) != Content::Empty);
    texts.extend(tree.labels(last).map(|(point, text)| (point, text.to_owned())));
    captions.extend((!passes.is_empty()).then(|| format!("{}: pass", passes.join(", "))));
    captions.extend(tree.stated_turn(last).map(|side| format!("{side} to move")));

    let size = tree.size();
    let (width, bottom) = (at(size.width() - 1) + MARGIN, at(size.height() - 1) + MARGIN);
    let height = bottom + CAPTION_STEP * captions.len();
    let mut parts = vec![format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="14" text-anchor="middle">
<rect width="{width}" height="{height}" fill="#fff"/>"##
    )];
    parts.extend(grid(size, rows));
    let ink = |point| if board.at(point) == Content::Stone(Stone::Black) { "#fff" } else { "#000" };
    for point in size.points() {
        let (x, y) = (at(point.x()), at(point.y()));
        let tip = tips.get(&point);
        parts.extend(tip.map(|tip| format!("<g><title>{}</title>", xml_text(tip))));
        if let Content::Stone(side) = board.at(point) {
            let fill = ["#000", "#fff"][side as usize];
            parts.push(format!(
                r##"<circle cx="{x}" cy="{y}" r="15" fill="{fill}" stroke="#000"/>"##
            ));
        } else if texts.contains_key(&point) {
            parts.push(format!(
                r##"<rect x="{}" y="{}" width="20" height="20" fill="#fff"/>"##,
                x - 10,
                y - 10
            ));
        }
        parts.extend(texts.get(&point).map(|words| text(x, y, ink(point), words)));
        parts.extend(tip.map(|_| "</g>".to_owned()));
    }
    for (name, path) in MARKS.into_iter().zip(MARK_PATHS) {
        parts.extend(tree.points(last, name).take(size.area()).map(|point| {
            let (x, y, ink) = (at(point.x()), at(point.y()), ink(point));
            format!(r#"<path d="M{x} {y}{path}" fill="none" stroke="{ink}" stroke-width="1.5"/>"#)
        }));
    }
    parts.extend(captions.iter().enumerate().map(|(index, caption)| {
        text(width / 2, bottom + 6 + CAPTION_STEP * index, "#000", caption)
    }));
    Ok(parts.join("\n") + "\n</svg>\n")
}

fn players(tree: &GameTree) -> Option<String> {
    let named = |side| tree.name(side).map(|name| format!("{side}: {name}"));
    Some(Stone::BOTH.into_iter().filter_map(named).collect::<Vec<_>>().join(", "))
        .filter(|text| !text.is_empty())
}

/// The place of a column or a row.
fn at(index: usize) -> usize {
    MARGIN + STEP * index
}

/// The lines, the star points, and the coordinates at the left and the bottom.
fn grid(size: Size, rows: Rows) -> Vec<String> {
    let (width, height) = (size.width(), size.height());
    let (right, bottom) = (at(width - 1), at(height - 1));
    let columns = (0..width).map(|x| format!("M{} {MARGIN}V{bottom}", at(x)));
    let lines: String =
        columns.chain((0..height).map(|y| format!("M{MARGIN} {}H{right}", at(y)))).collect();
    let mut parts = vec![format!(r##"<path d="{lines}" stroke="#000" stroke-linecap="square"/>"##)];
    if width.min(height) >= 11 {
        let corners = [(3, 3), (3, height - 4), (width - 4, 3), (width - 4, height - 4)];
        let centre = (width % 2 == 1 && height % 2 == 1).then(|| size.centre());
        let stars = corners.map(|(x, y)| Point::new(x, y)).into_iter().chain(centre);
        parts.extend(stars.map(|star| {
            format!(
                r#"<path d="M{} {}h0" stroke="black" stroke-width="7" stroke-linecap="round"/>"#,
                at(star.x()),
                at(star.y())
            )
        }));
    }
    parts.extend(
        (0..width)
            .zip('a'..)
            .map(|(x, letter)| text(at(x), bottom + 28, "#555", &letter.to_string())),
    );
    parts.extend(
        (0..height).map(|y| text(MARGIN - 29, at(y), "#555", &rows.number(y, size).to_string())),
    );
    parts
}

/// Text with its middle at `x`,`y`.
fn text(x: usize, y: usize, fill: &str, words: &str) -> String {
    format!(r#"<text x="{x}" y="{}" fill="{fill}">{}</text>"#, y + 5, xml_text(words))
}
