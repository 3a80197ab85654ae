//! The table that turns a window into its shape, built once for each rule in use.

use std::sync::OnceLock;

use super::class::{Classifier, LineClass, sides};
use super::threats::{LineFlags, ThreatTable};
use super::window::{Side, WALL, Window};
use crate::game::{Rule, Stone};

/// The four cells on each side of a cell. A window and its mirror image are the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct NarrowWindow([Side; 2]);

impl NarrowWindow {
    const REACH: i32 = 4;
    pub(crate) const COUNT: usize = Side::count(Self::REACH) * (Side::count(Self::REACH) + 1) / 2;

    fn new(a: Side, b: Side) -> Self {
        Self([a.max(b), a.min(b)])
    }

    /// Every window, in the order of [`NarrowWindow::index`].
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        sides(Self::REACH).flat_map(|high| (0..=high.0).map(move |low| Self([high, Side(low)])))
    }

    pub(crate) fn index(self) -> usize {
        let [high, low] = self.0.map(|side| usize::from(side.0));
        high * (high + 1) / 2 + low
    }

    /// The nine cells in line: 0 empty, 1 black, 2 white, 3 wall.
    pub(crate) fn codes(self) -> [u32; 9] {
        let window = Window(self.0[0].window(-1).0 | self.0[1].window(1).0);
        std::array::from_fn(|place| window.at(place as i32 - Self::REACH))
    }
}

/// Everything that the engine knows about one line through an empty cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shape {
    /// The [`NarrowWindow::index`] for Black, and for White with the colours exchanged.
    pub(crate) windows: [u16; 2],
    pub(crate) classes: [LineClass; 2],
}

/// A shape's number, with the flags that a move needs at once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Line(pub(super) u32);

impl Line {
    fn new(shape: usize, classes: [LineClass; 2]) -> Self {
        Self(shape as u32 | u32::from(LineFlags::new(classes).0) << 16)
    }

    #[inline]
    pub(super) fn flags(self) -> LineFlags {
        LineFlags((self.0 >> 16) as u16)
    }

    /// The place in [`ShapeTable::shapes`].
    #[inline]
    pub(crate) fn shape(self) -> usize {
        usize::from(self.0 as u16)
    }
}

pub(crate) struct ShapeTable {
    /// How far a stone affects other cells. Only freestyle ignores what follows a five.
    pub(super) reach: i32,
    /// The bits before and after the centre give a row and a column of `lines`.
    offsets: [[u32; Window::SIDE_PATTERNS]; 2],
    lines: Vec<Line>,
    shapes: Vec<Shape>,
    pub(super) threats: ThreatTable,
}

impl ShapeTable {
    pub(crate) fn of(rule: Rule) -> &'static Self {
        static TABLES: [OnceLock<Box<ShapeTable>>; Rule::ALL.len()] =
            [const { OnceLock::new() }; _];
        TABLES[rule as usize].get_or_init(|| Box::new(Self::build(rule)))
    }

    pub(crate) fn shapes(&self) -> &[Shape] {
        &self.shapes
    }

    #[inline]
    pub(super) fn line(&self, window: Window) -> Line {
        self.line_finder()(window)
    }

    /// [`ShapeTable::line`] for a loop, which then keeps the table's address in a register.
    #[inline]
    pub(super) fn line_finder(&self) -> impl Fn(Window) -> Line {
        let (offsets, lines) = (&self.offsets, self.lines.as_slice());
        #[inline(always)]
        move |window| {
            let [before, after] = window.sides();
            lines[(offsets[0][before] + offsets[1][after]) as usize]
        }
    }

    #[inline]
    pub(super) fn class(&self, line: Line, stone: Stone) -> LineClass {
        self.shapes[line.shape()].classes[stone as usize]
    }

    #[inline]
    pub(super) fn class_in(&self, window: Window, stone: Stone) -> LineClass {
        self.class(self.line(window), stone)
    }

    fn build(rule: Rule) -> Self {
        let reach = if rule == Rule::Freestyle { NarrowWindow::REACH } else { Window::REACH };
        let number = |window: Window, sign: i32| {
            u32::from(Side::from_codes((1..=reach).map(|steps| window.at(sign * steps))).0)
        };
        let offsets = [
            std::array::from_fn(|bits| number(Window(bits as u32), -1) * Side::count(reach) as u32),
            std::array::from_fn(|bits| number(Window((bits as u32) << 12), 1)),
        ];
        let (lines, shapes) = number_shapes(rule, reach);
        Self { reach, offsets, lines, shapes, threats: ThreatTable::new(rule) }
    }
}

/// The line of every pair of sides, and the distinct shapes among them.
fn number_shapes(rule: Rule, reach: i32) -> (Vec<Line>, Vec<Shape>) {
    let exchange = |code| if code == WALL { WALL } else { (3 - code) % 3 };
    let describe = |side: Side| {
        let narrow = || side.codes().take(NarrowWindow::REACH as usize);
        let views = [Side::from_codes(narrow()), Side::from_codes(narrow().map(exchange))];
        (side.window(-1), side.window(1), views)
    };
    let described: Vec<_> = sides(reach).map(describe).collect();
    let mut classifiers = Stone::BOTH.map(|stone| Classifier::new(rule, stone));
    let (mut lines, mut shapes) = (Vec::with_capacity(described.len().pow(2)), Vec::<Shape>::new());
    let mut by_window = vec![Vec::<Line>::new(); NarrowWindow::COUNT];
    for (before, _, a) in &described {
        for (_, after, b) in &described {
            let window = Window(before.0 | after.0);
            let shape = Shape {
                windows: [0, 1].map(|view| NarrowWindow::new(a[view], b[view]).index() as u16),
                classes: classifiers.each_mut().map(|classifier| classifier.class(window)),
            };
            let alike = &mut by_window[usize::from(shape.windows[0])];
            let known = alike.iter().copied().find(|line| shapes[line.shape()] == shape);
            lines.push(known.unwrap_or_else(|| {
                let line = Line::new(shapes.len(), shape.classes);
                shapes.push(shape);
                alike.push(line);
                line
            }));
        }
    }
    (lines, shapes)
}
