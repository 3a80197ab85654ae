//! Writing a review into its game tree, in place of an earlier one.

use super::judgement::{BETTER, Fault, IN_OPENING, NOT_PROVED, PROVED, Review, percent};
use crate::game::Point;
use crate::game::tree::{GameTree, NodeId, Ply};

const CHANCE: &str = "Black's winning chance: ";
/// Our own property, on each move of a better line. Its value is the version.
const BETTER_LINE: &str = "REVIEW";

impl Review<'_> {
    /// The game with a comment added to each move, and each better line as a variation.
    pub(crate) fn to_tree(&self) -> GameTree {
        let mut tree = self.tree.clone();
        remove_review(&mut tree);
        for judged in self.moves.iter().filter(|judged| judged.turn.is_played) {
            let node = judged.turn.node;
            let own = Some(tree.comment(node).to_owned()).filter(|text| !text.is_empty());
            let chance = format!("{CHANCE}{}", percent(judged.black_chance()));
            let decisions = self.decisions.iter().filter(|it| it.number == judged.number);
            let remarks = decisions.map(|decision| self.decision_remark(decision));
            let lines: Vec<_> = [own, Some(chance), self.remark(judged)]
                .into_iter()
                .chain(remarks)
                .flatten()
                .collect();
            tree.set_comment(node, &lines.join("\n"));
            let (Some(advice), Some(mut tip)) = (&judged.advice, tree.parent(node)) else {
                continue;
            };
            let sides = [judged.side(), judged.side().opponent()].into_iter().cycle();
            for (index, (side, &point)) in sides.zip(&advice.line).enumerate() {
                tip = tree.add_child(tip, Some(Ply { side, point: Some(point) }));
                tree.add(tip, BETTER_LINE, "1");
                if index == 0 {
                    tree.set_comment(tip, &self.advice_text(advice));
                }
            }
        }
        tree
    }
}

/// Removes our sentences and better lines. A move of ours stays if the player has built on it.
fn remove_review(tree: &mut GameTree) {
    for node in tree.main_line().collect::<Vec<_>>() {
        for variation in tree.children(node).skip(1).collect::<Vec<_>>() {
            remove_better_line(tree, variation);
        }
    }
    for (node, _) in tree.walk(NodeId::ROOT).collect::<Vec<_>>() {
        remove_sentences(tree, node);
    }
}

fn remove_better_line(tree: &mut GameTree, first: NodeId) {
    let is_marked = |tree: &GameTree, node| tree.get(node, BETTER_LINE).is_some();
    // Version 0.1 marked no moves, so in its files only the comment shows that a line is ours.
    let is_unmarked_line = !is_marked(tree, first) && tree.comment(first).lines().any(is_advice);
    if !is_marked(tree, first) && !is_unmarked_line {
        return;
    }
    // Children come before their parents.
    for (node, _) in tree.walk(first).collect::<Vec<_>>().into_iter().rev() {
        remove_sentences(tree, node);
        let is_bare = tree.properties(node).all(|(name, _)| name == BETTER_LINE);
        let is_first_child =
            tree.parent(node).and_then(|parent| tree.first_child(parent)) == Some(node);
        let is_ours =
            is_marked(tree, node) || is_unmarked_line && (node == first || is_first_child);
        if is_ours && is_bare && tree.first_child(node).is_none() {
            tree.remove(node);
        }
    }
}

fn remove_sentences(tree: &mut GameTree, node: NodeId) {
    let is_ours = |line: &str| {
        line.strip_prefix(CHANCE).is_some_and(is_percent)
            || is_remark(line)
            || is_advice(line)
            || is_decision(line)
    };
    if tree.comment(node).lines().any(is_ours) {
        let kept: Vec<_> = tree.comment(node).split('\n').filter(|line| !is_ours(line)).collect();
        tree.set_comment(node, &kept.join("\n"));
    }
}

/// Such as `Mistake (30% for White): h8 was better (55%).`
fn is_remark(line: &str) -> bool {
    let parts = line.strip_suffix('.').and_then(|line| line.split_once("): "));
    parts.is_some_and(|(verdict, advice)| {
        Fault::ALL.iter().any(|fault| verdict.starts_with(fault.label())) && is_advice(advice)
    })
}

/// Such as `Mistake in the opening. White's player chose to declare 1 (25%): to …`
fn is_decision(line: &str) -> bool {
    line.split_once(IN_OPENING).is_some_and(|(label, rest)| {
        Fault::ALL.iter().any(|fault| fault.label() == label)
            && rest.contains(BETTER)
            && rest.ends_with("%).")
    })
}

/// Such as `h8 wins (proved)`.
fn is_advice(line: &str) -> bool {
    line.split_once(' ').is_some_and(|(point, claim)| {
        let chance = || claim.strip_prefix(BETTER)?.strip_prefix(" (")?.strip_suffix(')');
        point.parse::<Point>().is_ok()
            && ([PROVED, NOT_PROVED].contains(&claim) || chance().is_some_and(is_percent))
    })
}

fn is_percent(text: &str) -> bool {
    text.strip_suffix('%').is_some_and(|number| number.parse::<u8>().is_ok())
}
