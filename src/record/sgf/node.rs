//! An SGF tree, the values that gomoku keeps in it, and its text.

use std::fmt::{self, Write};

use crate::game::{Board, Content, Point, Rule, Size, Stone};
use crate::record::text::quoted;
use crate::record::{ReadError, Reader};

/// A node with everything below it. Values are plain text: escaping happens on the way in and out.
#[derive(Clone, Debug, Default)]
pub(crate) struct Node {
    /// A property with several values is listed once for each.
    pub(super) properties: Vec<(String, String)>,
    /// The main line first.
    pub(crate) children: Vec<Node>,
    /// Where the node starts in the file that it was read from.
    pub(crate) line: usize,
}

impl Node {
    /// The root of a game from the empty board.
    pub(super) fn root(size: Size, rule: Option<Rule>) -> Self {
        let mut root = Self::default();
        root.add("FF", "4").add("GM", "4").add("CA", "UTF-8");
        root.add("AP", concat!("fivefold:", env!("CARGO_PKG_VERSION")));
        match (size.width(), size.height()) {
            (width, height) if width == height => root.add("SZ", width),
            (width, height) => root.add("SZ", format!("{width}:{height}")),
        };
        if let Some(rule) = rule {
            root.add("RU", rule.number());
        }
        root
    }

    /// The root of a problem: size, rule, set-up stones and the side to move.
    pub(crate) fn setting_up(board: &Board) -> Self {
        let mut root = Self::root(board.size(), Some(board.rule()));
        for side in Stone::BOTH {
            for &point in board.stones().iter().filter(|&&p| board.at(p) == Content::Stone(side)) {
                root.add(setup_property(side), point_value(point));
            }
        }
        root.add("PL", move_property(board.side_to_move()));
        root
    }

    /// A node that holds one move.
    pub(crate) fn playing(side: Stone, point: Point) -> Self {
        let mut node = Self::default();
        node.add(move_property(side), point_value(point));
        node
    }

    /// Adds a value to a property, whose name is in capital letters.
    pub(crate) fn add(&mut self, property: &str, value: impl fmt::Display) -> &mut Self {
        let last = self.properties.iter().rposition(|(name, _)| name == property);
        let place = last.map_or(self.properties.len(), |index| index + 1);
        self.properties.insert(place, (property.to_owned(), value.to_string()));
        self
    }

    /// The first value of a property.
    pub(crate) fn get(&self, property: &str) -> Option<&str> {
        self.values(property).next()
    }

    fn values<'a>(&'a self, property: &str) -> impl Iterator<Item = &'a str> {
        self.properties.iter().filter(move |(name, _)| name == property).map(|(_, v)| v.as_str())
    }

    /// This node and its first descendants.
    pub(crate) fn main_line(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |node| node.children.first())
    }

    /// The node's move, if it has one. Its point is `None` for a pass.
    pub(crate) fn played(&self, size: Size) -> Result<Option<(Stone, Option<Point>)>, ReadError> {
        let mut moves = self.moves(size);
        let first = moves.next().transpose()?;
        match moves.next() {
            Some(_) => Err(self.error("one node holds two moves")),
            None => Ok(first),
        }
    }

    fn moves(&self, size: Size) -> impl Iterator<Item = Result<(Stone, Option<Point>), ReadError>> {
        Stone::BOTH.into_iter().flat_map(move |side| {
            self.values(move_property(side)).map(move |value| {
                let is_pass = value.trim().is_empty()
                    || value == "tt" && size.width().max(size.height()) < 20;
                Ok((side, (!is_pass).then(|| self.point(value, size)).transpose()?))
            })
        })
    }

    /// The stones that the node sets up for a side. A value such as `aa:cb` is a rectangle.
    pub(super) fn setup(&self, side: Stone, size: Size) -> Result<Vec<Point>, ReadError> {
        let mut points = Vec::new();
        for value in self.values(setup_property(side)).filter(|value| !value.is_empty()) {
            let (from, to) = value.split_once(':').unwrap_or((value, value));
            let (from, to) = (self.point(from, size)?, self.point(to, size)?);
            for y in from.y().min(to.y())..=from.y().max(to.y()) {
                let columns = from.x().min(to.x())..=from.x().max(to.x());
                points.extend(columns.map(|x| Point::new(x, y)));
            }
            if points.len() > size.area() {
                return Err(self.error("more stones are set up than the board has points"));
            }
        }
        Ok(points)
    }

    /// The position that a root sets up. Without `PL`, the first move's side is to move.
    pub(crate) fn board(&self, fallback: &Reader) -> Result<Board, ReadError> {
        let size = self.size()?.or(fallback.size).unwrap_or_default();
        let mut board = Board::new(size, self.rule().or(fallback.rule).unwrap_or_default());
        let mut counts = [0; 2];
        for side in Stone::BOTH {
            for point in self.setup(side, size)? {
                let refused = |cause| self.error(format!("[{}]: {cause}", point_value(point)));
                board.place(point, side).map_err(refused)?;
                counts[side as usize] += 1;
            }
        }
        let first_move = self.main_line().find_map(|node| node.played(size).transpose());
        let side = self.side_to_move().or(first_move.transpose()?.map(|(side, _)| side));
        board.set_side_to_move(side.unwrap_or(Stone::BOTH[usize::from(counts[0] > counts[1])]));
        Ok(board)
    }

    pub(super) fn side_to_move(&self) -> Option<Stone> {
        match self.get("PL")?.trim() {
            "B" | "b" | "1" => Some(Stone::Black),
            "W" | "w" | "2" => Some(Stone::White),
            _ => None,
        }
    }

    pub(super) fn size(&self) -> Result<Option<Size>, ReadError> {
        let size = self.get("SZ").map(|value| value.replace(':', "x").parse());
        size.transpose().map_err(|error| self.error(error))
    }

    /// The rule, unless `RU` is missing or belongs to another game, as `Japanese` does.
    pub(super) fn rule(&self) -> Option<Rule> {
        let value = self.get("RU")?.to_ascii_lowercase();
        let is_renju = value.contains("renju") || value == "rif";
        value.parse().ok().or(is_renju.then_some(Rule::Renju))
    }

    fn point(&self, value: &str, size: Size) -> Result<Point, ReadError> {
        match value.trim().to_ascii_lowercase().as_bytes() {
            &[x @ b'a'..=b'z', y @ b'a'..=b'z'] => size
                .point(x - b'a', y - b'a')
                .ok_or_else(|| self.error(format!("[{}] is off the {size} board", value.trim()))),
            _ => Err(self.error(format!("{} is not a point such as hh", quoted(value)))),
        }
    }

    pub(crate) fn error(&self, cause: impl fmt::Display) -> ReadError {
        ReadError::at(self.line, cause)
    }

    fn write_properties(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char(';')?;
        let mut previous = "";
        for (name, value) in &self.properties {
            f.write_str(if name == previous { "" } else { name })?;
            f.write_char('[')?;
            for c in value.chars() {
                match c {
                    ']' | '\\' => write!(f, "\\{c}")?,
                    _ if c.is_control() && c != '\n' => f.write_char(' ')?,
                    _ => f.write_char(c)?,
                }
            }
            f.write_char(']')?;
            previous = name;
        }
        Ok(())
    }
}

impl fmt::Display for Node {
    /// The tree as SGF, with each variation on a new line.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char('(')?;
        let mut node = self;
        loop {
            node.write_properties(f)?;
            let [only] = &node.children[..] else { break };
            if node.get("SZ").is_some() {
                f.write_char('\n')?;
            }
            node = only;
        }
        node.children.iter().try_for_each(|child| write!(f, "\n{child}"))?;
        f.write_char(')')
    }
}

pub(super) fn move_property(side: Stone) -> &'static str {
    ["B", "W"][side as usize]
}

fn setup_property(side: Stone) -> &'static str {
    ["AB", "AW"][side as usize]
}

pub(super) fn point_value(point: Point) -> String {
    [point.x(), point.y()].map(|index| char::from(b'a' + index as u8)).iter().collect()
}
