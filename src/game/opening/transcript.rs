//! An opening as one word of text, for the records that have no place for swaps and offers.

use std::fmt;
use std::str::FromStr;

use super::machine::Opening;
use super::rule::OpeningRule;
use super::step::{Action, Choice};
use crate::game::{Game, Point, Size};

const VERSION: &str = "1";

/// A rule and all that was done under it: `1:soosorv-8:h8,h9,j10,white,g7,2,black,?g8,?i7,!g8`.
///
/// A number is a declaration, `?` marks an offer and `!` the one that was kept.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Transcript {
    pub(crate) rule: OpeningRule,
    pub(crate) actions: Vec<Action>,
}

impl Transcript {
    /// The transcript in the rotation or mirroring whose stones agree with those of a game, as far
    /// as both go. So it stays true when a program that does not know it turns the game.
    pub(crate) fn fitted_to(&self, stones: &[Point], size: Size) -> Option<Self> {
        let mut points = self.actions.iter().filter_map(|action| action.point());
        if !points.all(|point| size.contains(point)) {
            return None;
        }
        let symmetry = size.symmetries().find(|symmetry| {
            let ours = self.actions.iter().filter_map(|action| action.stone());
            ours.zip(stones).all(|(ours, &theirs)| symmetry.apply(ours) == theirs)
        })?;
        let turn = |&action: &Action| match action {
            Action::Place(point) => Action::Place(symmetry.apply(point)),
            Action::Offer(point) => Action::Offer(symmetry.apply(point)),
            Action::Keep(point) => Action::Keep(symmetry.apply(point)),
            other => other,
        };
        Some(Self { rule: self.rule, actions: self.actions.iter().map(turn).collect() })
    }

    /// Plays the steps that `text` adds to this transcript. All must be of the player to act.
    pub(crate) fn extend_by_turn(
        &mut self,
        text: &str,
        opening: &mut Opening,
        game: &mut Game,
    ) -> Result<(), String> {
        let (longer, (player, _)) = (text.parse::<Self>()?, opening.turn(game.board()));
        let added = longer.actions.strip_prefix(&self.actions[..]);
        let added = added.filter(|steps| longer.rule == self.rule && !steps.is_empty());
        for &action in added.ok_or_else(|| format!("it does not go on from {self}"))? {
            let step = write_action(action);
            if action == Action::Pass || opening.turn(game.board()).0 != player {
                return Err(format!("{step} is no step of this player's"));
            }
            opening.apply(action, game).map_err(|cause| format!("{step}: {cause}"))?;
            self.actions.push(action);
        }
        Ok(())
    }
}

impl fmt::Display for Transcript {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words: Vec<_> = self.actions.iter().copied().map(write_action).collect();
        write!(f, "{VERSION}:{}:{}", self.rule.name(), words.join(","))
    }
}

impl FromStr for Transcript {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let [VERSION, rule, words] = text.trim().splitn(3, ':').collect::<Vec<_>>()[..] else {
            return Err(format!("it is not of version {VERSION}"));
        };
        let read = |word| read_action(word).ok_or_else(|| format!("{word:?} is not a step"));
        let actions = words.split_terminator(',').map(read).collect::<Result<_, _>>()?;
        Ok(Self { rule: rule.parse()?, actions })
    }
}

fn write_action(action: Action) -> String {
    match action {
        Action::Place(point) => point.to_string(),
        Action::Pass => "pass".to_owned(),
        Action::Choose(choice) => choice.word().to_owned(),
        Action::Declare(count) => count.to_string(),
        Action::Offer(point) => format!("?{point}"),
        Action::Keep(point) => format!("!{point}"),
    }
}

fn read_action(word: &str) -> Option<Action> {
    match word.split_at_checked(1)? {
        ("?", point) => point.parse().ok().map(Action::Offer),
        ("!", point) => point.parse().ok().map(Action::Keep),
        _ if word == "pass" => Some(Action::Pass),
        _ => (Choice::from_word(word).map(Action::Choose))
            .or_else(|| word.parse().ok().map(Action::Declare))
            .or_else(|| word.parse().ok().map(Action::Place)),
    }
}
