//! Which of a game's first moves were not a free choice of the best move.

use std::time::Duration;

use crate::game::tree::{GameTree, OPENING_STEPS, Turn};
use crate::record;

/// The most stones that any opening rule sets.
const LONGEST_RULE: usize = 5;
/// A manager may count a tick or two of its clock while it puts down a set stone.
const LONGEST_SET_STONE: Duration = Duration::from_millis(40);
/// What c-gomoku-cli and our matches say of a set stone.
const OPENING_COMMENT: &str = "opening move";

/// As the record states it, or else as its rule's name, its comments or its times show it.
pub(super) fn opening_length(tree: &GameTree) -> usize {
    tree.opening_length().unwrap_or_else(|| {
        let turns = tree.main_turns();
        let by_rule = match tree.info(OPENING_STEPS) {
            Some(_) => LONGEST_RULE,
            None => tree.info("RU").map_or(0, record::opening_length),
        };
        let is_marked =
            |turn: &Turn| tree.comment(turn.node).lines().next() == Some(OPENING_COMMENT);
        let by_comment = turns.iter().rposition(is_marked).map(|index| index + 1);
        by_comment.unwrap_or_else(|| by_rule.max(untimed_start(tree, &turns)))
    })
}

/// Set stones take next to no time beside the other moves of their game. In Swap2, the first and
/// the fourth stone may carry the time of the stones that are put down with them.
fn untimed_start(tree: &GameTree, turns: &[Turn]) -> usize {
    let times: Vec<_> = turns.iter().map(|turn| tree.time(turn.node).unwrap_or_default()).collect();
    let total = times.iter().fold(Duration::ZERO, |sum, &time| sum.saturating_add(time));
    let instant = LONGEST_SET_STONE.min(total / times.len().max(1) as u32 / 10);
    let is_timed: Vec<_> = times.iter().map(|&time| time > instant).collect();
    match is_timed[..] {
        [true, false, false, true, false, ..] => 5,
        [true, false, false, ..] => 3,
        _ => is_timed.iter().position(|&is_timed| is_timed).unwrap_or(0),
    }
}
