//! From SGF to game trees. The main line must be playable; variations are kept as they are.

use super::syntax::{Property, Scanner, tree_start};
use crate::game::tree::{
    GAME_INFO, GameTree, NAMES, NodeId, Ply, SETUP, letter, parse_point, point_value,
};
use crate::game::{Board, Size, Stone};
use crate::record::error::ReadError;
use crate::record::intake::{Intake, check_limits};
use crate::record::rules::{rule_named, unknown_rule};
use crate::record::text::quoted;

/// The root's properties that the writer makes anew.
const DERIVED: [&str; 3] = ["FF", "CA", "SZ"];

pub(in crate::record) fn is_sgf(text: &str) -> bool {
    tree_start(text).is_some()
}

pub(in crate::record) fn read(intake: &mut Intake, text: &str) -> Result<(), ReadError> {
    let mut scanner = Scanner::new(text);
    scanner.find_tree()?;
    while scanner.is_at('(') {
        let start = scanner.clone();
        // Moves after the end of a tree show that a stray bracket has cut it short.
        let game = read_tree(intake.empty_tree(None), &mut scanner, true)
            .and_then(|game| scanner.find_tree().map(|_| game));
        match game {
            Ok((tree, lines)) => {
                scanner.warnings.drain(..).for_each(|warning| intake.warn(warning));
                intake.accept(tree, lines[0] as usize)?;
            }
            Err(fault) => {
                intake.skip(fault)?;
                scanner = start;
                scanner.skip_broken_tree();
            }
        }
    }
    Ok(())
}

/// Reads the tree that comes next into an `empty` one, and gives the line of each node by its
/// [`NodeId::index`]. If it `is_game`, the moves of its main line must be playable.
pub(in crate::record) fn read_tree(
    empty: GameTree,
    scanner: &mut Scanner,
    is_game: bool,
) -> Result<(GameTree, Vec<u32>), ReadError> {
    let mut builder = Builder::new(empty);
    // For each open bracket: its line, and the node and depth that its variation hangs from.
    let mut open: Vec<(usize, Option<(NodeId, usize)>)> = Vec::new();
    let mut properties = Vec::new();
    // Once a node has had a variation, only more of them may follow.
    let mut takes_nodes = true;
    loop {
        if scanner.skip('(') {
            open.push((scanner.line, builder.tip));
            check_limits(NodeId::ROOT, open.len() - 1).map_err(|cause| scanner.error(cause))?;
            takes_nodes = true;
        } else if scanner.skip(')') {
            builder.main_line = None;
            builder.tip = open.pop().and_then(|(_, tip)| tip);
            takes_nodes = false;
            if open.is_empty() {
                return Ok((builder.tree, builder.lines));
            }
        } else if takes_nodes && (scanner.is_at_property() || scanner.is_at(';')) {
            if !scanner.skip(';') {
                scanner.warn("a \";\" is missing before this node");
            }
            let line = scanner.line;
            scanner.properties(&mut properties)?;
            builder.add(&mut properties, line).map_err(|cause| ReadError::at(line, cause))?;
            if !is_game {
                builder.main_line = None;
            }
        } else {
            scanner.skip_stray_text(open.last().map_or(1, |&(line, _)| line))?;
        }
        builder.warnings.drain(..).for_each(|warning| scanner.keep_warning(warning));
    }
}

struct Builder {
    tree: GameTree,
    lines: Vec<u32>,
    /// The node that the next one follows, and its depth.
    tip: Option<(NodeId, usize)>,
    /// The board so far, and who must move unless stones were just set up. It ends at the first `)`.
    main_line: Option<(Board, Option<Stone>)>,
    warnings: Vec<ReadError>,
}

fn mover(name: &str) -> Option<Stone> {
    Stone::BOTH.into_iter().find(|&side| letter(side) == name)
}

impl Builder {
    fn new(tree: GameTree) -> Self {
        Self { tree, lines: Vec::new(), tip: None, main_line: None, warnings: Vec::new() }
    }

    /// Adds a node of the file, as several if it holds several moves.
    fn add(&mut self, properties: &mut Vec<Property>, line: usize) -> Result<(), String> {
        if self.lines.is_empty() {
            self.add_root(properties, line)?;
            if properties.is_empty() {
                return Ok(());
            }
        }
        let mut rest = &properties[..];
        loop {
            let mut moves = (0..rest.len()).filter(|&index| mover(&rest[index].0).is_some());
            let (node, after) = rest.split_at(moves.nth(1).unwrap_or(rest.len()));
            self.add_node(node, line)?;
            if after.is_empty() {
                break;
            } else if rest.len() == properties.len() {
                self.warnings.push(ReadError::at(
                    line,
                    "moves without a \";\" between them are taken in turn",
                ));
            }
            rest = after;
        }
        properties.clear();
        Ok(())
    }

    /// Takes what belongs to the root. A move, and what is said of it, are left for a node below.
    fn add_root(&mut self, properties: &mut Vec<Property>, line: usize) -> Result<(), String> {
        let first_move = properties.iter().position(|(name, _)| mover(name).is_some());
        let later = properties.split_off(first_move.unwrap_or(properties.len()));
        let lists = [&DERIVED[..], &GAME_INFO, &NAMES, &SETUP, &["GM", "AP", "RU", "RE", "PL"]];
        let (of_game, of_move): (Vec<_>, _) = later
            .into_iter()
            .partition(|(name, _)| lists.iter().any(|names| names.contains(&&**name)));
        for (name, value) in std::mem::replace(properties, of_move).into_iter().chain(of_game) {
            if name == "SZ" && !self.tree.states_size() {
                self.tree
                    .set_size(value.replace(':', "x").parse::<Size>().map_err(|e| e.to_string())?);
            } else if !DERIVED.contains(&&*name) {
                self.tree.add(NodeId::ROOT, &name, &value);
            }
        }
        self.read_rule(line);
        self.main_line = Some((Board::new(self.tree.size(), self.tree.rule()), Some(Stone::Black)));
        self.enter(NodeId::ROOT, 0, line)
    }

    fn read_rule(&mut self, line: usize) {
        let name = self.tree.get(NodeId::ROOT, "RU").unwrap_or_default();
        match rule_named(name) {
            Some(rule) => self.tree.set_rule(rule),
            None if name.trim().is_empty() => {}
            None => self.warnings.push(ReadError::at(line, unknown_rule(name, self.tree.rule()))),
        }
    }

    fn add_node(&mut self, properties: &[Property], line: usize) -> Result<(), String> {
        let played =
            properties.iter().find_map(|(name, value)| Some(self.ply(mover(name)?, value)));
        let ply = match played.transpose() {
            Err(cause) if self.main_line.is_none() => {
                self.warnings.push(ReadError::at(line, format!("{cause}, in a variation")));
                None
            }
            ply => ply?,
        };
        let (parent, depth) = self.tip.ok_or("a variation stands before the root")?;
        let node = self.tree.add_child(parent, ply);
        for (name, value) in
            properties.iter().filter(|(name, _)| ply.is_none() || mover(name).is_none())
        {
            // Game information may stand on any node, but a tree has only one rule.
            let root_rule = || self.tree.get(NodeId::ROOT, "RU").unwrap_or_default();
            if name == "RU" && root_rule().trim().is_empty() {
                self.tree.set(NodeId::ROOT, "RU", value);
                self.read_rule(line);
            } else {
                self.tree.add(node, name, value);
            }
        }
        self.enter(node, depth + 1, line)
    }

    fn ply(&self, side: Stone, value: &str) -> Result<Ply, String> {
        let size = self.tree.size();
        if value.trim().is_empty() || value == "tt" && size.width().max(size.height()) < 20 {
            return Ok(Ply { side, point: None });
        }
        let point = parse_point(value, size).ok_or_else(|| no_point(value, size))?;
        Ok(Ply { side, point: Some(point) })
    }

    /// Checks a new node, and makes it the tip.
    fn enter(&mut self, node: NodeId, depth: usize, line: usize) -> Result<(), String> {
        check_limits(node, depth)?;
        self.lines.push(line as u32);
        self.tip = Some((node, depth));
        let (tree, size) = (&self.tree, self.tree.size());
        let sets_up = tree.sets_up(node);
        if sets_up && SETUP.iter().any(|name| tree.points(node, name).nth(size.area()).is_some()) {
            return Err("more stones are set up than the board has points".into());
        }
        let Some((board, to_move)) = &mut self.main_line else { return Ok(()) };
        let corners = SETUP
            .iter()
            .flat_map(|name| tree.values(node, name))
            .flat_map(|value| value.splitn(2, ':'));
        if let Some(value) = corners
            .filter(|value| !value.is_empty())
            .find(|value| parse_point(value, size).is_none())
        {
            return Err(no_point(value, size));
        }
        if sets_up || tree.stated_turn(node).is_some() {
            *to_move = None;
        }
        if let Some(Ply { side, point }) = tree.ply(node) {
            let name =
                || format!("{}[{}]", letter(side), point.map(point_value).unwrap_or_default());
            if to_move.replace(side.opponent()) == Some(side.opponent()) {
                return Err(format!("{} is out of turn: {} is to move", name(), side.opponent()));
            }
            if let Some(earlier) =
                board.stones().iter().position(|&stone| !sets_up && Some(stone) == point)
            {
                return Err(format!("{} is occupied by move {}", name(), earlier + 1));
            }
        }
        tree.advance(board, node).map_err(|_| "two stones are put on one point".into())
    }
}

fn no_point(value: &str, size: Size) -> String {
    match value.trim().as_bytes() {
        [x, y] if x.is_ascii_alphabetic() && y.is_ascii_alphabetic() => {
            format!("[{}] is off the {size} board", value.trim())
        }
        _ => format!("{} is not a point such as hh", quoted(value)),
    }
}
