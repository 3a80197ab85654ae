//! The board on the full screen: where its points fall, and how they look.

use std::ops::Range;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Style};

use crate::game::opening::{Area, Task};
use crate::game::{Content, Point, Size, Stone};
use crate::session::LiveGame;

/// Columns left of the first point, for row numbers and a bracket, and right of the last.
const LEFT: usize = 4;
const RIGHT: usize = 2;
/// Columns and rows from one point to the next, the roomier first. Both look square.
const STEPS: [(usize, usize); 2] = [(4, 2), (2, 1)];

const WOOD: Color = Color::Indexed(137);
const LIGHT_WOOD: Color = Color::Indexed(180);
const GRID: Color = Color::Indexed(94);
const LABEL: Color = Color::Indexed(234);
const INK: Color = Color::Indexed(16);
const SNOW: Color = Color::Indexed(231);
const RED: Color = Color::Indexed(124);
const BLUE: Color = Color::Indexed(19);
const GREEN: Color = Color::Indexed(28);

/// The part of the board that is on the screen, and where.
#[derive(Clone, Debug, Default)]
pub(super) struct Grid {
    pub(super) area: Rect,
    step: (usize, usize),
    columns: Range<usize>,
    rows: Range<usize>,
}

impl Grid {
    /// The roomiest grid that fits. If none does, it shows the part around `focus`.
    pub(super) fn fit(size: Size, room: Rect, focus: Point) -> Self {
        let extent = |(dx, dy): (usize, usize), columns: usize, rows: usize| {
            (LEFT + columns.saturating_sub(1) * dx + 1 + RIGHT, 2 + rows.saturating_sub(1) * dy)
        };
        let (width, height) = (usize::from(room.width), usize::from(room.height));
        let fits = |&step: &(usize, usize)| {
            let needed = extent(step, size.width(), size.height());
            needed.0 <= width && needed.1 <= height
        };
        let step = STEPS.into_iter().find(fits).unwrap_or(STEPS[1]);
        let columns =
            window(size.width(), width.saturating_sub(LEFT + RIGHT).div_ceil(step.0), focus.x());
        let rows = window(size.height(), height.saturating_sub(1).div_ceil(step.1), focus.y());
        let (width, height) = extent(step, columns.len(), rows.len());
        let area = Rect::new(room.x, room.y, width as u16, height as u16).intersection(room);
        Self { area, step, columns, rows }
    }

    /// The columns that the smallest whole grid takes.
    pub(super) fn least_width(size: Size) -> u16 {
        (LEFT + 2 * size.width() - 1 + RIGHT) as u16
    }

    fn position(&self, point: Point) -> Position {
        let x = LEFT + (point.x() - self.columns.start) * self.step.0;
        let y = 1 + (point.y() - self.rows.start) * self.step.1;
        Position::new(self.area.x + x as u16, self.area.y + y as u16)
    }

    /// The point nearest to a click on the board.
    pub(super) fn point_at(&self, at: Position) -> Option<Point> {
        let x = usize::from(at.x.checked_sub(self.area.x)?) + (self.step.0.checked_sub(1)?) / 2;
        let y = usize::from(at.y.checked_sub(self.area.y + 1)?);
        let x = self.columns.start + x.checked_sub(LEFT)? / self.step.0;
        let y = self.rows.start + y / self.step.1;
        let shown = self.area.contains(at) && self.columns.contains(&x) && self.rows.contains(&y);
        shown.then(|| Point::new(x, y))
    }

    fn points(&self) -> impl Iterator<Item = Point> {
        self.rows.clone().flat_map(|y| self.columns.clone().map(move |x| Point::new(x, y)))
    }
}

/// As much of `0..length` as `room` holds, around `focus`.
fn window(length: usize, room: usize, focus: usize) -> Range<usize> {
    let shown = room.min(length);
    let start = focus.saturating_sub(shown / 2).min(length - shown);
    start..start + shown
}

pub(super) fn stone_symbol(stone: Stone, has_colour: bool) -> (&'static str, Style) {
    match stone {
        Stone::Black if has_colour => ("●", Style::new().fg(INK).bg(WOOD)),
        Stone::White if has_colour => ("●", Style::new().fg(SNOW).bg(WOOD)),
        Stone::Black => ("X", Style::new().bold()),
        Stone::White => ("O", Style::new().bold()),
    }
}

/// Draws the board of one frame.
pub(super) struct Painter<'a> {
    pub(super) buffer: &'a mut Buffer,
    pub(super) game: &'a LiveGame,
    pub(super) grid: &'a Grid,
    pub(super) has_colour: bool,
}

impl Painter<'_> {
    pub(super) fn draw(mut self, cursor: Point, hint: &[Point]) {
        let (game, grid, forbidden) = (self.game, self.grid, self.game.forbidden());
        if self.has_colour {
            self.buffer.set_style(grid.area, Style::new().bg(WOOD));
        }
        for point in grid.points() {
            self.labels(point);
            self.lines(point);
        }
        for point in grid.points() {
            let at = grid.position(point);
            match game.board().at(point) {
                Content::Stone(stone) => self.stone(point, stone),
                _ if forbidden.contains(&point) => self.put(at, "!", RED),
                _ if game.opening().offers().contains(&point) => self.offer(point),
                _ if hint.contains(&point) => self.put(at, "?", BLUE),
                _ => {}
            }
        }
        let last = game.board().stones().last().copied();
        game.winning_row().iter().for_each(|&point| self.brackets(point, ["*", "*"], INK));
        if let Some(last) = last {
            self.brackets(last, ["(", ")"], RED);
        }
        if game.ending().is_none() && game.setup().has_human() {
            self.brackets(cursor, ["[", "]"], if last == Some(cursor) { RED } else { BLUE });
        }
        if let Ok((_, Task::Place(area))) = game.human_turn() {
            self.light_up(area);
        }
    }

    /// Shows where the opening rule allows the next stone.
    fn light_up(&mut self, area: Area) {
        let (grid, size) = (self.grid, self.game.board().size());
        if self.has_colour && area != Area::Anywhere {
            for at in grid.points().filter(|&p| area.contains(p, size)).map(|p| grid.position(p)) {
                let (dx, dy) = (grid.step.0 as u16, grid.step.1 as u16);
                let patch = Rect::new(at.x - dx / 2, at.y, dx + 1, dy).intersection(grid.area);
                self.buffer.set_style(patch, Style::new().bg(LIGHT_WOOD));
            }
        }
    }

    fn offer(&mut self, point: Point) {
        self.put(self.grid.position(point), if self.has_colour { "○" } else { "+" }, INK);
        self.brackets(point, [" ", " "], GRID);
    }

    fn put(&mut self, at: Position, text: &str, colour: Color) {
        let style = if self.has_colour { Style::new().fg(colour) } else { Style::new() };
        self.write(at, text, style);
    }

    fn write(&mut self, at: Position, text: &str, style: Style) {
        let area = self.grid.area;
        if area.contains(at) {
            self.buffer.set_stringn(at.x, at.y, text, usize::from(area.right() - at.x), style);
        }
    }

    fn labels(&mut self, point: Point) {
        let (grid, at) = (self.grid, self.grid.position(point));
        if point.y() == grid.rows.start {
            let letter = char::from(b'A' + point.x() as u8).to_string();
            self.put(Position::new(at.x, grid.area.y), &letter, LABEL);
        }
        if point.x() == grid.columns.start {
            let row = self.game.setup().rows.number(point.y(), self.game.board().size());
            self.put(Position::new(grid.area.x, at.y), &format!("{row:>2}"), LABEL);
        }
    }

    /// The crossing, and the lines from it to the right and down.
    fn lines(&mut self, point: Point) {
        const CROSSINGS: [[&str; 3]; 3] = [["┌", "┬", "┐"], ["├", "┼", "┤"], ["└", "┴", "┘"]];
        let (grid, size) = (self.grid, self.game.board().size());
        let at = grid.position(point);
        // Without colour to fade them, lines would drown the stones.
        if !self.has_colour {
            return self.put(at, ".", GRID);
        }
        let third = |index, length| usize::from(index > 0) + usize::from(index + 1 == length);
        let (across, down) = (third(point.x(), size.width()), third(point.y(), size.height()));
        let arm = "─".repeat(if across < 2 { grid.step.0 - 1 } else { 0 });
        self.put(at, &format!("{}{arm}", CROSSINGS[down][across]), GRID);
        if down < 2 && grid.step.1 > 1 {
            self.put(Position::new(at.x, at.y + 1), "│", GRID);
        }
    }

    fn stone(&mut self, point: Point, stone: Stone) {
        let (symbol, mut style) = stone_symbol(stone, self.has_colour);
        if self.has_colour && self.game.winning_row().contains(&point) {
            style = style.bg(GREEN);
        }
        self.write(self.grid.position(point), symbol, style);
        self.brackets(point, [" ", " "], GRID);
    }

    fn brackets(&mut self, point: Point, [left, right]: [&str; 2], colour: Color) {
        let grid = self.grid;
        if grid.columns.contains(&point.x()) && grid.rows.contains(&point.y()) {
            let at = grid.position(point);
            self.put(Position::new(at.x - 1, at.y), left, colour);
            self.put(Position::new(at.x + 1, at.y), right, colour);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn in_any_window_the_focus_is_shown_and_a_click_finds_each_shown_point() {
        let (size, focus) = (Size::new(20, 15).unwrap(), Point::new(19, 3));
        for (width, height) in (7..100).step_by(3).flat_map(|w| (2..35).map(move |h| (w, h))) {
            let grid = Grid::fit(size, Rect::new(2, 1, width, height), focus);
            assert!(grid.points().any(|point| point == focus), "{width}x{height}");
            assert!(grid.points().all(|point| grid.point_at(grid.position(point)) == Some(point)));
        }
    }
}
