//! A position drawn as text, a row a line: ● and ○ on box-drawing characters, or `X`, `O` and `.`.
//! Coordinates around it and captions are passed over.

use super::error::ReadError;
use super::intake::Intake;
use super::text::{self, Line};
use crate::game::tree::{NodeId, SETUP, letter, point_value};
use crate::game::{Point, Size, Stone};

/// The side of the smallest board.
const MIN_SIDE: usize = 5;

#[derive(Clone, Copy, PartialEq)]
enum Cell {
    Empty,
    Stone(Stone),
    /// A row's own number, or a move of a line that is shown on the board.
    Number,
    Unknown(char),
}

pub(super) fn is_diagram(text: &str) -> bool {
    text::lines(text).take(100).filter_map(|line| row(line.text)).nth(MIN_SIDE - 1).is_some()
}

/// The cells of a line, if it looks like a row of a board.
fn row(text: &str) -> Option<Vec<Cell>> {
    let (mut cells, mut previous) = (Vec::new(), ' ');
    for c in text.chars().take(500) {
        match c {
            '0'..='9' if previous.is_ascii_digit() => {}
            '0'..='9' => cells.push(Cell::Number),
            'X' | 'x' | '●' | '⚫' => cells.push(Cell::Stone(Stone::Black)),
            'O' | 'o' | '○' | '◯' | '⚪' => cells.push(Cell::Stone(Stone::White)),
            // Lines between the points, and marks beside a stone.
            '─' | '━' | '═' | '│' | '|' | '>' | '*' | '(' | ')' | '[' | ']' | '\u{fe0f}' => {
            }
            '.' | '·' | '・' | '+' | '＋' | '!' | '┌'..='╋' | '╒'..='╬' => {
                cells.push(Cell::Empty)
            }
            _ if c.is_whitespace() => {}
            _ => cells.push(Cell::Unknown(c)),
        }
        previous = c;
    }
    let count = |is_kind: fn(&&Cell) -> bool| cells.iter().filter(is_kind).count();
    let points = count(|cell| matches!(cell, Cell::Empty | Cell::Stone(_)));
    let unknown = count(|cell| matches!(cell, Cell::Unknown(_)));
    let is_list = text.contains(|c: char| c.is_ascii_digit()) && unknown > 0;
    (points >= 2 && cells.len() >= MIN_SIDE && 2 * unknown < points && !is_list).then_some(cells)
}

pub(super) fn read(intake: &mut Intake, text: &str) -> Result<(), ReadError> {
    let mut rows: Vec<(Line, Vec<Cell>)> =
        text::lines(text).filter_map(|line| Some((line, row(line.text)?))).take(100).collect();
    let first = rows[0].0;
    let block = text::lines(text).skip_while(|line| line.number < first.number);
    if let Some((gap, _)) = block.zip(&rows).find(|(line, row)| line.number != row.0.number) {
        return Err(gap.error("this line is inside a diagram, but is no row of it"));
    }
    remove_row_numbers(&mut rows);
    let size = Size::new(rows[0].1.len(), rows.len()).map_err(|cause| first.error(cause))?;
    let mut tree = intake.empty_tree(Some(size));
    let mut stones = [Vec::new(), Vec::new()];
    for (y, (line, cells)) in rows.iter().enumerate() {
        if cells.len() != size.width() {
            let (count, width) = (cells.len(), size.width());
            return Err(line.error(format!("this row has {count} points, and the first {width}")));
        }
        for (x, cell) in cells.iter().enumerate() {
            match *cell {
                Cell::Stone(side) => stones[side as usize].push(Point::new(x, y)),
                Cell::Unknown(c) => {
                    return Err(line.error(format!("{c:?} is neither a stone nor an empty point")));
                }
                Cell::Empty | Cell::Number => {}
            }
        }
    }
    for (property, points) in SETUP.into_iter().zip(stones) {
        for point in points {
            tree.add(NodeId::ROOT, property, &point_value(point));
        }
    }
    if let Some((line, _)) = rows.iter().find(|(_, cells)| cells.contains(&Cell::Number)) {
        intake.warn(line.error("the numbered points of the diagram are taken as empty"));
    }
    let caption = text.to_lowercase();
    if let Some(side) = Stone::BOTH
        .into_iter()
        .find(|side| caption.contains(&format!("{side} to move").to_lowercase()))
    {
        tree.add(NodeId::ROOT, "PL", letter(side));
    }
    intake.accept(tree, first.number)
}

fn remove_row_numbers(rows: &mut [(Line, Vec<Cell>)]) {
    if rows.iter().all(|(_, cells)| cells.first() == Some(&Cell::Number)) {
        rows.iter_mut().for_each(|(_, cells)| drop(cells.drain(..1)));
    }
    if rows.iter().all(|(_, cells)| cells.last() == Some(&Cell::Number)) {
        rows.iter_mut().for_each(|(_, cells)| cells.truncate(cells.len() - 1));
    }
}
