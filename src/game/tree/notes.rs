//! What a node says besides its move: comment, time, labels, marks and set-up.

use std::time::Duration;

use super::nodes::{GameTree, NodeId};
use super::properties::{letter, parse_point, parse_points, point_value};
use crate::game::{Board, Content, Point, Stone};

/// The properties that put a circle, a cross, a square or a triangle on points.
pub(crate) const MARKS: [&str; 4] = ["CR", "MA", "SQ", "TR"];
/// The properties that add black stones, add white stones and empty points.
pub(crate) const SETUP: [&str; 3] = ["AB", "AW", "AE"];

impl GameTree {
    /// A problem: the root sets up the board's stones and its side to move.
    pub(crate) fn setting_up(board: &Board) -> Self {
        let mut tree = Self::new(board.size(), board.rule());
        for side in Stone::BOTH {
            for &point in board.stones().iter().filter(|&&p| board.at(p) == Content::Stone(side)) {
                tree.add(NodeId::ROOT, SETUP[side as usize], &point_value(point));
            }
        }
        tree.add(NodeId::ROOT, "PL", letter(board.side_to_move()));
        tree
    }

    /// The comment, which is empty when there is none.
    pub(crate) fn comment(&self, node: NodeId) -> &str {
        self.time_and_comment(node).1
    }

    pub(crate) fn set_comment(&mut self, node: NodeId, comment: &str) {
        self.set_time_and_comment(node, self.time(node), comment);
    }

    /// The time spent on the move.
    pub(crate) fn time(&self, node: NodeId) -> Option<Duration> {
        self.time_and_comment(node).0
    }

    pub(crate) fn set_time(&mut self, node: NodeId, time: Duration) {
        let comment = self.comment(node).to_owned();
        self.set_time_and_comment(node, Some(time), &comment);
    }

    /// A move's time is the first line of `C`, such as `507ms`, as c-gomoku-cli has it.
    fn time_and_comment(&self, node: NodeId) -> (Option<Duration>, &str) {
        let text = self.get(node, "C").unwrap_or_default();
        let (first, rest) = text.split_once('\n').unwrap_or((text, ""));
        match first.trim().strip_suffix("ms").and_then(|ms| ms.parse().ok()) {
            Some(ms) if self.ply(node).is_some() => (Some(Duration::from_millis(ms)), rest),
            _ => (None, text),
        }
    }

    fn set_time_and_comment(&mut self, node: NodeId, time: Option<Duration>, comment: &str) {
        match (time.map(|time| time.as_millis()), comment) {
            (None, "") => self.unset(node, "C"),
            (None, _) => self.set(node, "C", comment),
            (Some(ms), "") => self.set(node, "C", &format!("{ms}ms")),
            (Some(ms), _) => self.set(node, "C", &format!("{ms}ms\n{comment}")),
        }
    }

    /// The texts that stand on points while this node is shown.
    pub(crate) fn labels(&self, node: NodeId) -> impl Iterator<Item = (Point, &str)> {
        self.values(node, "LB").filter_map(|value| {
            let (point, text) = value.split_once(':')?;
            Some((parse_point(point, self.size())?, text))
        })
    }

    pub(crate) fn add_label(&mut self, node: NodeId, point: Point, text: &str) {
        self.add(node, "LB", &format!("{}:{text}", point_value(point)));
    }

    /// The points of one of [`MARKS`] or [`SETUP`].
    pub(crate) fn points(&self, node: NodeId, name: &str) -> impl Iterator<Item = Point> {
        self.values(node, name).filter_map(|value| parse_points(value, self.size())).flatten()
    }

    /// Whether the node adds or removes stones without a move.
    pub(crate) fn sets_up(&self, node: NodeId) -> bool {
        self.properties(node).any(|(name, value)| SETUP.contains(&name) && !value.is_empty())
    }

    /// The side that the node gives the turn to.
    pub(crate) fn stated_turn(&self, node: NodeId) -> Option<Stone> {
        match self.get(node, "PL")?.trim() {
            "B" | "b" | "1" => Some(Stone::Black),
            "W" | "w" | "2" => Some(Stone::White),
            _ => None,
        }
    }
}
