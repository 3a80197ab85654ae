//! What a record tells of its opening rule, its swaps and its offers.

use super::rules::opening_length;
use crate::game::opening::{Action, Choice, Opening, OpeningRule, Task, Transcript};
use crate::game::tree::{GameTree, OPENING_STEPS};
use crate::game::{Game, Point, Rows, Stone};
use crate::util::text::one_line;

/// The name of the opening rule, also of one that we do not play.
pub(crate) fn opening_rule_name(tree: &GameTree) -> Option<String> {
    let stated = tree.info(OPENING_STEPS).and_then(|word| word.parse::<Transcript>().ok());
    let named = || tree.info("RU").filter(|name| opening_length(name) > 0).map(one_line);
    stated.map(|transcript| transcript.rule.to_string()).or_else(named)
}

/// As renju.net writes them: for each chance to swap, `R` if it was taken and `-` if not.
pub(crate) fn swaps_taken(tree: &GameTree) -> Option<String> {
    if let Some(swaps) = tree.info("RIFSWAP") {
        return Some(one_line(swaps));
    }
    let Transcript { rule, actions } = transcript(tree)?;
    let (mut opening, mut game) = (Opening::new(Some(rule)), Game::new(tree.size(), tree.rule()));
    let mut swaps = String::new();
    for action in actions {
        let black = opening.seat(Stone::Black);
        opening.apply(action, &mut game).ok()?;
        if matches!(action, Action::Choose(_)) {
            swaps.push(if opening.seat(Stone::Black) == black { '-' } else { 'R' });
        }
    }
    Some(swaps)
}

/// The steps of the opening: as we record them, or as renju.net's swaps and offers imply them.
pub(crate) fn transcript(tree: &GameTree) -> Option<Transcript> {
    let (steps, swaps) = (tree.info(OPENING_STEPS), tree.info("RIFSWAP"));
    steps.or(swaps)?;
    let stones: Vec<_> = tree.main_turns().iter().map_while(|turn| turn.ply.point).collect();
    match steps {
        Some(word) => word.parse::<Transcript>().ok()?.fitted_to(&stones, tree.size()),
        None => implied(tree, &stones, swaps?),
    }
}

fn implied(tree: &GameTree, stones: &[Point], swaps: &str) -> Option<Transcript> {
    let rule: OpeningRule = tree.info("RU")?.parse().ok()?;
    let (size, fifth) = (tree.size(), *stones.get(4)?);
    let words = tree.info("RIFALT").unwrap_or_default().split([' ', ',']).filter(|w| !w.is_empty());
    let point = |word: &str| word.parse().ok().filter(|&point| size.contains(point));
    let mut offers = words
        .map(|word| Some(Rows::Bottom.flip(point(word)?, size)))
        .collect::<Option<Vec<_>>>()?;
    offers.retain(|&offer| offer != fifth);
    offers.push(fifth);
    let (mut opening, mut game) = (Opening::new(Some(rule)), Game::new(size, tree.rule()));
    let (mut swaps, mut actions) = (swaps.trim().chars(), Vec::new());
    while !opening.is_over() {
        let (seat, task) = opening.turn(game.board());
        let action = match task {
            Task::Choose(open) if open.contains(&Choice::Ten) && offers.len() > 1 => {
                Action::Choose(Choice::Ten)
            }
            Task::Choose(_) => {
                let has_swapped = match swaps.next()? {
                    'R' | 'r' | '+' => true,
                    '-' => false,
                    _ => return None,
                };
                let takes_black = (opening.seat(Stone::Black) == seat) != has_swapped;
                Action::Choose(if takes_black { Choice::Black } else { Choice::White })
            }
            Task::Declare(_) => Action::Declare(offers.len()),
            Task::Offer => Action::Offer(*offers.get(opening.offers().len())?),
            _ => task.action_at(*stones.get(game.moves().len())?),
        };
        opening.apply(action, &mut game).ok()?;
        actions.push(action);
    }
    Some(Transcript { rule, actions })
}
