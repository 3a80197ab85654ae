//! What a stone on an empty cell would make along one line.

use super::window::{EMPTY, Side, WALL, Window, code};
use crate::game::{Rule, Stone};

/// What a side gets on a line by playing the cell, weakest first.
///
/// Each class is defined by what one more stone could make of it. In the diagrams the side has
/// the `X`s and plays on `*`, and `O` is an enemy stone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum LineClass {
    /// No five fits: `O X X * . O`.
    Dead,
    /// `O * . . . . .`
    BlockedOne,
    /// `. . . * . . .`
    OpenOne,
    /// `O X * . . . .`
    BlockedTwo,
    /// One or two cells make an open three: `. X . . * .`
    NarrowTwo,
    /// Three do: `. . X . * . .`
    OpenTwo,
    /// Four or more do: `. . . X * . . .`
    WideTwo,
    /// One more stone makes only a simple four: `O X X * . .`
    BlockedThree,
    /// One cell makes an open four: `. X X . * .`
    OpenThree,
    /// Several cells do: `. . X X * . .`
    WideThree,
    /// One stone stops the five: `O X X X * .`
    SimpleFour,
    /// No single stone stops it: `. X X X * .`
    OpenFour,
    /// Black in renju: an overline, `X X X * X X`, or two fours in this line, `X . X * X . X`.
    Foul,
    /// `X X * X X`
    Five,
}

impl LineClass {
    pub(crate) const COUNT: usize = Self::Five as usize + 1;

    pub(super) fn is_open_three(self) -> bool {
        matches!(self, Self::OpenThree | Self::WideThree)
    }

    pub(super) fn is_open_two(self) -> bool {
        matches!(self, Self::NarrowTwo | Self::OpenTwo | Self::WideTwo)
    }
}

/// Classifies the windows of one side under one rule, and remembers its answers.
pub(super) struct Classifier {
    rule: Rule,
    stone: Stone,
    /// Nothing behind an enemy stone or a wall matters, which leaves few distinct sides.
    /// This maps the bits before and after the centre to their place among those.
    visible: [Vec<u8>; 2],
    known: Vec<Option<LineClass>>,
}

impl Classifier {
    /// Five own or empty cells, or fewer and then an enemy stone or a wall.
    const VISIBLE_SIDES: usize = 32 + 2 * 31;

    pub(super) fn new(rule: Rule, stone: Stone) -> Self {
        let place = |window: Window, sign: i32| {
            let mut path = 1;
            for cell in (1..=Window::REACH).map(|steps| window.at(sign * steps)) {
                match cell {
                    WALL => return path - 1,
                    _ if cell == code(stone.opponent()) => return path - 1 + 63,
                    _ => path = 2 * path + u8::from(cell != EMPTY),
                }
            }
            path - 1
        };
        let patterns = || 0..Window::SIDE_PATTERNS as u32;
        let before = patterns().map(|bits| place(Window(bits), -1)).collect();
        let after = patterns().map(|bits| place(Window(bits << 12), 1)).collect();
        Self {
            rule,
            stone,
            visible: [before, after],
            known: vec![None; Self::VISIBLE_SIDES.pow(2)],
        }
    }

    #[inline]
    pub(super) fn class(&mut self, window: Window) -> LineClass {
        let [before, after] = window.sides();
        let place = usize::from(self.visible[0][before]) * Self::VISIBLE_SIDES
            + usize::from(self.visible[1][after]);
        self.known[place].unwrap_or_else(|| {
            let class = self.derive(window);
            *self.known[place].insert(class)
        })
    }

    fn derive(&mut self, window: Window) -> LineClass {
        use LineClass::*;
        if let Some(class) = self.finished_run(window) {
            return class;
        }
        let own = code(self.stone);
        let mut next = [0; LineClass::COUNT];
        for steps in window.empty_steps(4) {
            next[self.class(window.with(steps, own)) as usize] += 1;
        }
        let count = |classes: &[LineClass]| classes.iter().map(|&c| next[c as usize]).sum::<u32>();
        match () {
            () if count(&[Five]) > 0 => self.four(window),
            () if count(&[OpenFour]) > 1 => WideThree,
            () if count(&[OpenFour]) > 0 => OpenThree,
            () if count(&[SimpleFour]) > 0 => BlockedThree,
            () if count(&[OpenThree, WideThree]) > 3 => WideTwo,
            () if count(&[OpenThree, WideThree]) > 2 => OpenTwo,
            () if count(&[OpenThree, WideThree]) > 0 => NarrowTwo,
            () if count(&[BlockedThree]) > 0 => BlockedTwo,
            () if count(&[NarrowTwo, OpenTwo, WideTwo]) > 0 => OpenOne,
            () if count(&[BlockedTwo]) > 0 => BlockedOne,
            () => Dead,
        }
    }

    /// The kind of a four, from whether one enemy stone stops it.
    fn four(&self, window: Window) -> LineClass {
        let five_points = |window: Window| {
            let wins = move |&steps: &i32| {
                self.finished_run(window.with(steps, code(self.stone))) == Some(LineClass::Five)
            };
            window.empty_steps(4).filter(wins)
        };
        let enemy = code(self.stone.opponent());
        let stops = |steps| five_points(window.with(steps, enemy)).next().is_none();
        let span = five_points(window).reduce(|first, last| last - first);
        if window.empty_steps(Window::REACH).any(stops) {
            LineClass::SimpleFour
        } else if self.can_foul() && span != Some(5) {
            LineClass::Foul
        } else {
            LineClass::OpenFour
        }
    }

    /// The class of a run of five or more through the centre, if there is one.
    fn finished_run(&self, window: Window) -> Option<LineClass> {
        let own = |steps| window.at(steps) == code(self.stone);
        let reach = |sign| (1..=Window::REACH).take_while(|steps| own(sign * steps)).count() as i32;
        let (behind, ahead) = (reach(-1), reach(1));
        let enemy = |steps| window.at(steps) == code(self.stone.opponent());
        match (behind + 1 + ahead, self.rule) {
            (..5, _) => None,
            (5, rule) if rule.is_caro() && enemy(-behind - 1) && enemy(ahead + 1) => {
                Some(LineClass::Dead)
            }
            (5, _) => Some(LineClass::Five),
            _ if self.can_foul() => Some(LineClass::Foul),
            (_, Rule::Standard | Rule::Caro) => Some(LineClass::Dead),
            _ => Some(LineClass::Five),
        }
    }

    fn can_foul(&self) -> bool {
        self.rule == Rule::Renju && self.stone == Stone::Black
    }
}

/// Every side of at most `reach` cells, in the order of their numbers.
pub(super) fn sides(reach: i32) -> impl Iterator<Item = Side> {
    (0..Side::count(reach) as u16).map(Side)
}
