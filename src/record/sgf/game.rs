//! Between an SGF tree and a [`Record`].

use std::time::Duration;

use super::Node;
use super::node::{move_property, point_value};
use crate::game::{Point, Stone};
use crate::record::model::Variation;
use crate::record::{GameResult, Move, ReadError, Reader, Record};

/// The properties of a whole game that pass from SGF to SGF.
const GAME_INFO: [&str; 14] =
    ["GN", "EV", "RO", "DT", "PC", "BR", "WR", "BT", "WT", "TM", "ON", "SO", "GC", "C"];
const NAME_PROPERTIES: [&str; 2] = ["PB", "PW"];

/// The main line of a tree.
pub(in crate::record) fn to_record(reader: &Reader, root: &Node) -> Result<Record, ReadError> {
    let mut record = reader.start(root.size()?, root.line);
    read_game_info(&mut record, root);
    let mut pass = None;
    for node in root.main_line() {
        read_setup(&mut record, node)?;
        match node.played(record.size())? {
            None => {}
            Some((_, None)) => pass = pass.or(Some(node)),
            Some((side, Some(point))) => {
                if let Some(pass) = pass {
                    return Err(pass.error("play goes on after a pass, which is not supported"));
                }
                read_comment(push(&mut record, node, side, point)?, node);
            }
        }
    }
    Ok(record)
}

fn read_game_info(record: &mut Record, root: &Node) {
    if let Some(rule) = root.rule() {
        record.set_rule(rule);
    }
    // The format lets these stand on any one node of a line.
    let find = |property| root.main_line().find_map(|node| node.get(property));
    for (side, property) in Stone::BOTH.into_iter().zip(NAME_PROPERTIES) {
        record.set_name(side, find(property).unwrap_or_default());
    }
    record.read_sgf_result(find("RE").unwrap_or_default());
    // c-gomoku-cli keeps the reason for the result in `TE`, which is a number elsewhere.
    let reason = root.get("TE").filter(|text| text.len() > 1).map(|text| ("GC", text));
    let info = GAME_INFO.into_iter().filter_map(|property| Some((property, root.get(property)?)));
    for (property, text) in reason.into_iter().chain(info) {
        if !text.trim().is_empty() {
            record.set_info(property, text);
        }
    }
}

/// Set-up stones become moves, if the two sides could have taken turns to play them.
fn read_setup(record: &mut Record, node: &Node) -> Result<(), ReadError> {
    if node.get("AE").is_some_and(|value| !value.is_empty()) {
        return Err(node.error("stones are removed with AE, so this is not a game"));
    }
    let [black, white] = Stone::BOTH.map(|side| node.setup(side, record.size()));
    let mut stones = [black?.into_iter(), white?.into_iter()];
    while let Some(point) = stones[record.side_to_move() as usize].next() {
        push(record, node, record.side_to_move(), point)?;
    }
    let wrong_turn = node.get("B").or(node.get("W")).is_none()
        && node.side_to_move().is_some_and(|side| side != record.side_to_move());
    if wrong_turn || stones.iter().any(|left| left.len() > 0) {
        return Err(node.error("the position that is set up cannot arise from alternating moves"));
    }
    Ok(())
}

fn push<'a>(
    record: &'a mut Record,
    node: &Node,
    side: Stone,
    point: Point,
) -> Result<&'a mut Move, ReadError> {
    let refused =
        |fault| node.error(format!("{}[{}] {fault}", move_property(side), point_value(point)));
    if side != record.side_to_move() {
        return Err(refused(format!("is out of turn: {} is to move", side.opponent())));
    }
    record.push(point.x() as i64, point.y() as i64).map_err(refused)
}

/// A comment's first line is the move's time if it reads like `507ms`, as c-gomoku-cli has it.
fn read_comment(played: &mut Move, node: &Node) {
    let mut comment = node.get("C").unwrap_or_default();
    let (first, rest) = comment.split_once('\n').unwrap_or((comment, ""));
    if let Some(ms) = first.trim().strip_suffix("ms").and_then(|ms| ms.parse().ok()) {
        played.set_time(Duration::from_millis(ms));
        comment = rest;
    }
    if !comment.is_empty() {
        played.set_comment(comment);
    }
}

impl Record {
    /// The game as SGF, with its times, comments and variations.
    pub fn to_sgf(&self) -> String {
        let mut root = Node::root(self.size(), self.rule);
        for (side, property) in Stone::BOTH.into_iter().zip(NAME_PROPERTIES) {
            if let Some(name) = self.name(side) {
                root.add(property, name);
            }
        }
        if let Some(result) = self.sgf_result() {
            root.add("RE", result);
        }
        for (property, text) in &self.info {
            root.add(property, text);
        }
        for (index, played) in self.moves().iter().enumerate().rev() {
            let children = std::mem::take(&mut root.children);
            root.children.push(Node { children, ..move_node(index, played) });
            root.children.extend(played.variations().iter().filter_map(|v| side_line(index, v)));
        }
        format!("{root}\n")
    }

    pub(in crate::record) fn sgf_result(&self) -> Option<String> {
        Some(match self.result? {
            GameResult::Draw => "0".to_owned(),
            GameResult::Win(side) => {
                format!("{}+{}", move_property(side), self.manner.as_deref().unwrap_or("1"))
            }
        })
    }

    pub(in crate::record) fn read_sgf_result(&mut self, text: &str) {
        let (winner, manner) = text.split_once('+').unwrap_or((text, ""));
        let winner = match winner.trim().to_ascii_lowercase().as_str() {
            "b" | "black" | "1-0" => Stone::Black,
            "w" | "white" | "0-1" => Stone::White,
            "0" | "d" | "draw" | "jigo" | "1/2-1/2" => {
                return self.set_result(Some(GameResult::Draw));
            }
            _ => return,
        };
        match manner.trim() {
            "" | "1" => self.set_result(Some(GameResult::Win(winner))),
            word if word.chars().all(char::is_alphanumeric) => self.set_win_by(winner, word),
            _ => self.set_result(Some(GameResult::Win(winner))),
        }
    }
}

fn move_node(index: usize, played: &Move) -> Node {
    let mut node = Node::playing(Stone::BOTH[index % 2], played.point());
    let time = played.time().map(|time| format!("{}ms", time.as_millis()));
    let comment = Some(played.comment()).filter(|text| !text.is_empty());
    let lines: Vec<_> = time.as_deref().into_iter().chain(comment).collect();
    if !lines.is_empty() {
        node.add("C", lines.join("\n"));
    }
    node
}

fn side_line(first_index: usize, variation: &Variation) -> Option<Node> {
    let nodes = variation.points.iter().enumerate();
    let mut first = nodes
        .map(|(index, &point)| Node::playing(Stone::BOTH[(first_index + index) % 2], point))
        .rev()
        .reduce(|child, node| Node { children: vec![child], ..node })?;
    if !variation.comment.is_empty() {
        first.add("C", &variation.comment);
    }
    Some(first)
}
