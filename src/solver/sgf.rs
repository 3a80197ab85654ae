//! A proof as an SGF tree. `docs/proofs.md` describes the format.

use std::collections::HashMap;
use std::path::Path;

use super::proof::{Attack, Claim, Plan, PlanId, Plans, Proof};
use crate::game::tree::{GameTree, NodeId, Ply, letter};
use crate::game::{Point, Stone};
use crate::record::{self, ReadError, Reader};

/// The second version may leave out idle fours. A proof that does not is still written as the first.
const VERSIONS: [&str; 2] = ["1", "2"];
const VERSION_PROPERTY: &str = "PROOF";
/// Names the variations below a move of the winner's.
const LABEL_PROPERTY: &str = "PLAN";
/// Stands for the variations of that name.
const REFERENCE_PROPERTY: &str = "SAME";
/// A plan of at most this many answers is written out each time, to spare the reader a jump.
const SHORT_PLAN: u32 = 12;

impl Proof {
    /// The proof as a game tree, with `main_line` as its first variation.
    pub(crate) fn to_tree(&self, main_line: &[Point]) -> GameTree {
        let winner = self.winner();
        let mut tree = GameTree::setting_up(&self.board);
        tree.set_info(VERSION_PROPERTY, VERSIONS[usize::from(self.plans.leaves_out_fours)]);
        tree.set_win_by(winner, "");
        let mut comment = format!("{winner} wins. A pass stands for every move that is not shown.");
        if self.plans.leaves_out_fours {
            comment += " A four that is not shown is blocked, and changes nothing.";
        }
        tree.set_comment(NodeId::ROOT, &comment);
        let sizes = self.plans.measure(|plan, sizes: &[u32]| {
            let below = plan.attacks().map(|attack| sizes[attack.plan.index()].saturating_add(1));
            below.fold(0, u32::saturating_add)
        });
        let written = vec![false; sizes.len()];
        let mut writer = TreeWriter { plans: &self.plans, winner, sizes, written, tree };
        match self.claim {
            Claim::Win(attack) => writer.attack(NodeId::ROOT, attack, main_line),
            Claim::Loss(plan) => writer.variations(NodeId::ROOT, plan, main_line),
        }
        writer.tree
    }

    /// Whether a tree claims to be a proof.
    pub(crate) fn is_proof(tree: &GameTree) -> bool {
        tree.get(NodeId::ROOT, VERSION_PROPERTY).is_some()
    }

    /// Reads a proof file, and makes no judgement of it.
    pub(crate) fn read_file(path: &Path) -> Result<Self, ReadError> {
        record::with_file(path, Self::from_sgf)
    }

    /// Reads what [`Proof::to_sgf`] or `fivefold solve --save` wrote, and makes no judgement of it.
    pub fn from_sgf(bytes: &[u8]) -> Result<Self, ReadError> {
        let (tree, lines) = Reader::new().sgf_with_lines(bytes)?;
        Self::from_tree(&tree)
            .map_err(|(node, cause)| ReadError::at(lines[node.index()] as usize, cause))
    }

    fn from_tree(tree: &GameTree) -> Result<Self, Fault> {
        let root = NodeId::ROOT;
        let version = tree.get(root, VERSION_PROPERTY).map(str::trim);
        match version {
            Some(version) if VERSIONS.contains(&version) => {}
            Some(_) => return Err(fault(root, "this proof's format needs a newer fivefold")),
            None => return Err(fault(root, "this is not a proof saved by `solve --save`")),
        }
        let board = tree.position(root).map_err(|cause| fault(root, cause))?;
        let result = tree.get(root, "RE").unwrap_or_default().trim().to_ascii_uppercase();
        let winner = Stone::BOTH.into_iter().find(|&side| result.starts_with(letter(side)));
        let winner = winner.ok_or_else(|| fault(root, "RE names no winner"))?;
        let mut reader = TreeReader::new(tree, winner)?;
        reader.plans.leaves_out_fours = version == Some(VERSIONS[1]);
        let claim = if winner == board.side_to_move() {
            Claim::Win(reader.attack(root, 0)?.ok_or_else(|| fault(root, "there is no move"))?)
        } else {
            Claim::Loss(reader.plan(root, 0)?)
        };
        Ok(Self { board, claim, plans: reader.plans })
    }
}

/// The node at which a tree is no proof, and why.
type Fault = (NodeId, String);

fn fault(node: NodeId, cause: impl ToString) -> Fault {
    (node, cause.to_string())
}

struct TreeWriter<'a> {
    plans: &'a Plans,
    winner: Stone,
    /// The answers in each plan when it is written out in full.
    sizes: Vec<u32>,
    written: Vec<bool>,
    tree: GameTree,
}

impl TreeWriter<'_> {
    fn attack(&mut self, parent: NodeId, Attack { point, plan }: Attack, main_line: &[Point]) {
        let node = self.tree.play(parent, Ply { side: self.winner, point: Some(point) });
        let id = plan.index();
        if self.sizes[id] > SHORT_PLAN {
            if std::mem::replace(&mut self.written[id], true) {
                self.tree.add(node, REFERENCE_PROPERTY, &id.to_string());
                return self.tree.set_comment(node, &format!("Goes on as plan {id}."));
            }
            self.tree.add(node, LABEL_PROPERTY, &id.to_string());
            self.tree.add(node, "N", &format!("plan {id}"));
        }
        self.variations(node, plan, main_line.get(1..).unwrap_or_default());
    }

    fn variations(&mut self, parent: NodeId, plan: PlanId, main_line: &[Point]) {
        let plan = self.plans.get(plan);
        let named = plan.answers.iter().map(|&(reply, attack)| (Some(reply), attack));
        let mut branches: Vec<_> = named.chain(plan.otherwise.map(|other| (None, other))).collect();
        let is_main = |reply: Option<Point>| reply.is_some() && reply.as_ref() == main_line.first();
        branches.sort_by_key(|&(reply, _)| !is_main(reply));
        for (reply, attack) in branches {
            let node = self.tree.play(parent, Ply { side: self.winner.opponent(), point: reply });
            self.attack(node, attack, if is_main(reply) { &main_line[1..] } else { &[] });
        }
    }
}

struct TreeReader<'a> {
    tree: &'a GameTree,
    winner: Stone,
    /// The node of each label, and its plan once that is read.
    labels: HashMap<&'a str, (NodeId, Option<PlanId>)>,
    plans: Plans,
}

impl<'a> TreeReader<'a> {
    fn new(tree: &'a GameTree, winner: Stone) -> Result<Self, Fault> {
        let mut labels = HashMap::new();
        for (node, _) in tree.walk(NodeId::ROOT) {
            if let Some(label) = tree.get(node, LABEL_PROPERTY)
                && labels.insert(label, (node, None)).is_some()
            {
                return Err(fault(node, format!("two plans are named {label:?}")));
            }
        }
        Ok(Self { tree, winner, labels, plans: Plans::new() })
    }

    /// The winner's move below `parent`, which is `depth` moves into the proof.
    fn attack(&mut self, parent: NodeId, depth: usize) -> Result<Option<Attack>, Fault> {
        let Some(node) = self.tree.first_child(parent) else { return Ok(None) };
        if let Some(second) = self.tree.next_sibling(node) {
            return Err(fault(second, "the winner has two moves here"));
        }
        let point = self.move_of(node, self.winner)?;
        let point = point.ok_or_else(|| fault(node, "the winner cannot pass"))?;
        Ok(Some(Attack { point, plan: self.plan(node, depth + 1)? }))
    }

    fn plan(&mut self, node: NodeId, depth: usize) -> Result<PlanId, Fault> {
        let tree = self.tree;
        if depth > tree.size().area() {
            return Err(fault(node, "this line is longer than the board allows"));
        }
        let Some(label) = tree.get(node, REFERENCE_PROPERTY).or(tree.get(node, LABEL_PROPERTY))
        else {
            return self.variations(node, depth);
        };
        match self.labels.get(label).copied() {
            None => Err(fault(node, format!("no plan is named {label:?}"))),
            Some((_, Some(plan))) => Ok(plan),
            Some((named, None)) => {
                let plan = self.variations(named, depth)?;
                self.labels.insert(label, (named, Some(plan)));
                Ok(plan)
            }
        }
    }

    fn variations(&mut self, parent: NodeId, depth: usize) -> Result<PlanId, Fault> {
        let (mut replies, mut answers, mut otherwise) = (Vec::new(), Vec::new(), None);
        for node in self.tree.children(parent) {
            let reply = self.move_of(node, self.winner.opponent())?;
            if replies.contains(&reply) {
                return Err(fault(node, "this reply stands twice"));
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

    fn move_of(&self, node: NodeId, side: Stone) -> Result<Option<Point>, Fault> {
        let played = self.tree.ply(node).filter(|ply| ply.side == side);
        played.map(|ply| ply.point).ok_or_else(|| fault(node, format!("{side} must move here")))
    }
}
