//! Ending a game early when both engines agree on how it stands.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::game::Stone;

/// A side loses when both engines have scored it at least `score` behind for `moves` moves each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct ResignRule {
    score: u32,
    moves: u32,
}

/// A game is drawn when both engines have scored it within `score` of 0 for `moves` moves each,
/// and at least `stones` are down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct DrawRule {
    score: u32,
    moves: u32,
    stones: u32,
}

/// Each move's score for Black, where its engine gave one.
type Scores = [Option<i64>];

impl ResignRule {
    pub(super) fn loser(self, scores: &Scores) -> Option<Stone> {
        let is_ahead =
            |sign: i64| agree(scores, self.moves, |score| sign * score >= self.score.into());
        is_ahead(1).then_some(Stone::White).or(is_ahead(-1).then_some(Stone::Black))
    }
}

impl DrawRule {
    pub(super) fn applies(self, scores: &Scores, stones: usize) -> bool {
        stones >= self.stones as usize
            && agree(scores, self.moves, |score| score.abs() <= self.score.into())
    }
}

fn agree(scores: &Scores, moves: u32, holds: impl Fn(i64) -> bool) -> bool {
    let start = scores.len().checked_sub((moves as usize).saturating_mul(2));
    start.is_some_and(|start| scores[start..].iter().all(|score| score.is_some_and(&holds)))
}

fn numbers(text: &str) -> Vec<u32> {
    text.split(',').map(|word| word.trim().parse().ok()).collect::<Option<_>>().unwrap_or_default()
}

impl FromStr for ResignRule {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match numbers(text)[..] {
            [score @ (1..)] => Ok(Self { score, moves: 3 }),
            [score @ (1..), moves @ (1..)] => Ok(Self { score, moves }),
            _ => Err("expected SCORE or SCORE,MOVES, each from 1 up, such as 800,3"),
        }
    }
}

impl FromStr for DrawRule {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match numbers(text)[..] {
            [score] => Ok(Self { score, moves: 8, stones: 60 }),
            [score, moves @ (1..)] => Ok(Self { score, moves, stones: 60 }),
            [score, moves @ (1..), stones] => Ok(Self { score, moves, stones }),
            _ => Err("expected SCORE[,MOVES[,STONES]], with at least one move, such as 20,8,60"),
        }
    }
}
