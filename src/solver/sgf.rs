//! A proof as an SGF tree. `docs/proofs.md` describes the format.

use std::collections::HashMap;
use std::fmt::Write;
use std::path::Path;

use super::proof::{Attack, Claim, Plan, PlanId, Plans, Proof};
use crate::game::{Point, Size, Stone};
use crate::record::sgf::{self, Node};
use crate::record::{ReadError, Reader};

const VERSION: &str = "1";
const VERSION_PROPERTY: &str = "PROOF";
/// Names the variations below a move of the winner's.
const LABEL_PROPERTY: &str = "PLAN";
/// Stands for the variations of that name.
const REFERENCE_PROPERTY: &str = "SAME";
/// A plan of at most this many answers is written out each time, to spare the reader a jump.
const SHORT_PLAN: u32 = 12;

impl Proof {
    /// The proof as SGF, with `main_line` as its first variation.
    pub(crate) fn to_sgf(&self, main_line: &[Point]) -> String {
        let winner = self.winner();
        let mut root = Node::setting_up(&self.board);
        root.add(VERSION_PROPERTY, VERSION).add("RE", format!("{}+", letter(winner)));
        root.add("C", format!("{winner} wins. A pass stands for every move that is not shown."));
        let sizes = self.plans.measure(|plan, sizes: &[u32]| {
            let below = plan.attacks().map(|attack| sizes[attack.plan.index()].saturating_add(1));
            below.fold(0, u32::saturating_add)
        });
        let mut text = root.to_string();
        text.pop();
        let written = vec![false; sizes.len()];
        let mut writer = Writer { plans: &self.plans, winner, sizes, written, text };
        match self.claim {
            Claim::Win(attack) => writer.attack(attack, main_line),
            Claim::Loss(plan) => writer.variations(plan, main_line),
        }
        writer.text + ")\n"
    }

    /// Reads a proof file, and makes no judgement of it.
    pub(crate) fn read_file(path: &Path) -> Result<Self, ReadError> {
        let read = match &sgf::read_file(path)?[..] {
            [root] => Self::from_tree(root),
            _ => Err(ReadError::new("a proof file holds one tree, but this has several")),
        };
        read.map_err(|error| error.in_file(path.display()))
    }

    fn from_tree(root: &Node) -> Result<Self, ReadError> {
        match root.get(VERSION_PROPERTY).map(str::trim) {
            Some(VERSION) => {}
            Some(_) => return Err(root.error("this proof's format needs a newer fivefold")),
            None => return Err(root.error("this is not a proof saved by `solve --save`")),
        }
        let board = root.board(&Reader::new())?;
        let result = root.get("RE").unwrap_or_default().trim().to_ascii_uppercase();
        let winner = Stone::BOTH.into_iter().find(|&side| result.starts_with(letter(side)));
        let winner = winner.ok_or_else(|| root.error("RE names no winner"))?;
        let mut reader = TreeReader::new(root, board.size(), winner)?;
        let claim = if winner == board.side_to_move() {
            Claim::Win(reader.attack(root, 0)?.ok_or_else(|| root.error("there is no move"))?)
        } else {
            Claim::Loss(reader.plan(root, 0)?)
        };
        Ok(Self { board, claim, plans: reader.plans })
    }
}

fn letter(side: Stone) -> char {
    ['B', 'W'][side as usize]
}

/// Writes text directly, since a large proof would take far more memory as nodes.
struct Writer<'a> {
    plans: &'a Plans,
    winner: Stone,
    /// The answers in each plan when it is written out in full.
    sizes: Vec<u32>,
    written: Vec<bool>,
    text: String,
}

impl Writer<'_> {
    fn attack(&mut self, Attack { point, plan }: Attack, main_line: &[Point]) {
        self.play(self.winner, Some(point));
        let id = plan.index();
        if self.sizes[id] > SHORT_PLAN {
            if std::mem::replace(&mut self.written[id], true) {
                let _ = write!(self.text, "{REFERENCE_PROPERTY}[{id}]C[Goes on as plan {id}.]");
                return;
            }
            let _ = write!(self.text, "{LABEL_PROPERTY}[{id}]N[plan {id}]");
        }
        self.variations(plan, main_line.get(1..).unwrap_or_default());
    }

    fn variations(&mut self, plan: PlanId, main_line: &[Point]) {
        let plan = self.plans.get(plan);
        let named = plan.answers.iter().map(|&(reply, attack)| (Some(reply), attack));
        let mut branches: Vec<_> = named.chain(plan.otherwise.map(|other| (None, other))).collect();
        let is_main = |reply: Option<Point>| reply.is_some() && reply.as_ref() == main_line.first();
        branches.sort_by_key(|&(reply, _)| !is_main(reply));
        let (open, close) = if branches.len() > 1 { ("\n(", ")") } else { ("", "") };
        for (reply, attack) in branches {
            self.text += open;
            self.play(self.winner.opponent(), reply);
            self.attack(attack, if is_main(reply) { &main_line[1..] } else { &[] });
            self.text += close;
        }
    }

    fn play(&mut self, side: Stone, point: Option<Point>) {
        let letters = point.into_iter().flat_map(|point| [point.x(), point.y()]);
        self.text.extend([';', letter(side), '[']);
        self.text.extend(letters.map(|index| char::from(b'a' + index as u8)));
        self.text.push(']');
    }
}

struct TreeReader<'a> {
    size: Size,
    winner: Stone,
    /// The node of each label, and its plan once that is read.
    labels: HashMap<&'a str, (&'a Node, Option<PlanId>)>,
    plans: Plans,
}

impl<'a> TreeReader<'a> {
    fn new(root: &'a Node, size: Size, winner: Stone) -> Result<Self, ReadError> {
        let (mut labels, mut waiting) = (HashMap::new(), vec![root]);
        while let Some(node) = waiting.pop() {
            if let Some(label) = node.get(LABEL_PROPERTY)
                && labels.insert(label, (node, None)).is_some()
            {
                return Err(node.error(format!("two plans are named {label:?}")));
            }
            waiting.extend(&node.children);
        }
        Ok(Self { size, winner, labels, plans: Plans::new() })
    }

    /// The winner's move below `parent`, which is `depth` moves into the proof.
    fn attack(&mut self, parent: &'a Node, depth: usize) -> Result<Option<Attack>, ReadError> {
        let node = match &parent.children[..] {
            [] => return Ok(None),
            [only] => only,
            [_, second, ..] => return Err(second.error("the winner has two moves here")),
        };
        let point = self.move_of(node, self.winner)?;
        let point = point.ok_or_else(|| node.error("the winner cannot pass"))?;
        Ok(Some(Attack { point, plan: self.plan(node, depth + 1)? }))
    }

    fn plan(&mut self, node: &'a Node, depth: usize) -> Result<PlanId, ReadError> {
        if depth > self.size.area() {
            return Err(node.error("this line is longer than the board allows"));
        }
        let Some(label) = node.get(REFERENCE_PROPERTY).or(node.get(LABEL_PROPERTY)) else {
            return self.variations(node, depth);
        };
        match self.labels.get(label).copied() {
            None => Err(node.error(format!("no plan is named {label:?}"))),
            Some((_, Some(plan))) => Ok(plan),
            Some((named, None)) => {
                let plan = self.variations(named, depth)?;
                self.labels.insert(label, (named, Some(plan)));
                Ok(plan)
            }
        }
    }

    fn variations(&mut self, parent: &'a Node, depth: usize) -> Result<PlanId, ReadError> {
        let (mut replies, mut answers, mut otherwise) = (Vec::new(), Vec::new(), None);
        for node in &parent.children {
            let reply = self.move_of(node, self.winner.opponent())?;
            if replies.contains(&reply) {
                return Err(node.error("this reply stands twice"));
            }
            replies.push(reply);
            match (reply, self.attack(node, depth + 1)?) {
                (Some(reply), Some(attack)) => answers.push((reply, attack)),
                (None, attack) => otherwise = attack,
                (Some(_), None) => {}
            }
        }
        Ok(self.plans.add(Plan { answers: &answers, otherwise }))
    }

    fn move_of(&self, node: &Node, side: Stone) -> Result<Option<Point>, ReadError> {
        let played = node.played(self.size)?.filter(|&(mover, _)| mover == side);
        played.map(|(_, point)| point).ok_or_else(|| node.error(format!("{side} must move here")))
    }
}
