//! The names that other programs and renju.net give to rules.

use super::text::quoted;
use crate::game::tree::GameTree;
use crate::game::{Rule, Size};

/// Renju's opening rules, as they are spelt here and there.
const RENJU_OPENINGS: [&str; 10] = [
    "rif",
    "classic",
    "yamaguchi",
    "soosyrv",
    "soosorv",
    "soosõrv",
    "taraguchi",
    "tarannikov",
    "sakata",
    "jonsson",
];

fn has_word(name: &str, words: &[&str]) -> bool {
    name.to_lowercase().split(|c: char| !c.is_alphabetic()).any(|word| words.contains(&word))
}

/// The rule of a name such as `4`, `Renju`, `Soosyrv-8` or `Gomoku - Swap2`.
pub(super) fn rule_named(name: &str) -> Option<Rule> {
    let (lower, has) = (name.to_lowercase(), |words| has_word(name, words));
    name.parse().ok().or_else(|| match () {
        () if ["renju", "连珠", "連珠", "рэндзю"].iter().any(|word| lower.contains(word)) => {
            Some(Rule::Renju)
        }
        () if has(&["freestyle"]) => Some(Rule::Freestyle),
        () if has(&["caro"]) => Some(Rule::Caro),
        () if has(&RENJU_OPENINGS) && !has(&["gomoku"]) => Some(Rule::Renju),
        // Gomoku's opening rules are played with exactly five.
        () => has(&["standard", "swap", "pro"]).then_some(Rule::Standard),
    })
}

/// Whether only the user can say the rule: every rule is played on 15x15, but other sizes mostly
/// see freestyle.
pub(crate) fn needs_rule(tree: &GameTree) -> bool {
    tree.known_rule().is_none() && tree.size() == Size::default()
}

pub(super) fn unknown_rule(name: &str, fallback: Rule) -> String {
    format!("the rule {} is not known, so the game is taken as {fallback}", quoted(name))
}

/// The most moves that the opening rule of this name sets, or lets the opponent choose from.
pub(crate) fn opening_length(rule_name: &str) -> usize {
    if has_word(rule_name, &RENJU_OPENINGS)
        || rule_name.to_lowercase().replace([' ', '-'], "").contains("swap2")
    {
        5
    } else if has_word(rule_name, &["swap", "pro"]) {
        3
    } else {
        0
    }
}
