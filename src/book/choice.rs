//! The move that the book would play.

use anyhow::Result;

use super::entry::{Bound, Entry, Outcome};
use super::lookup::Move;
use super::store::Book;
use crate::game::{Board, Point, Stone, Verdict};

/// How far a move's score may lie below its position's, before a better move must be missing.
const SCORE_MARGIN: i16 = 30;

pub(crate) enum Choice {
    Play(Point, Reason),
    Search(Advice),
}

/// What a search should know, where the book has no move to trust.
#[derive(Default)]
pub(crate) struct Advice {
    /// Moves that are tagged never to be played, or proved to lose.
    pub(crate) barred: Vec<Point>,
    /// A claim may be a slip of the hand, so the search has the last word on these two.
    pub(crate) claimed_wins: Vec<Point>,
    pub(crate) claimed_losses: Vec<Point>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Reason {
    Games,
    Score,
    ClaimedWin,
    Tag,
    ProvedWin,
}

impl Reason {
    pub(crate) fn describe(self) -> &'static str {
        match self {
            Self::Games => "the best results in games",
            Self::Score => "the best score",
            Self::ClaimedWin => "a claimed win",
            Self::Tag => "tagged to be played",
            Self::ProvedWin => "a proved win",
        }
    }
}

impl Book {
    /// A legal move for a reason that is at least `least`. A book may hold anything, so no move is
    /// played that overlooks a five.
    pub(crate) fn choose(&self, board: &Board, least: Reason) -> Result<Choice> {
        let (study, mover) = (self.study(board)?, board.side_to_move());
        let is_five = |point, side: Stone| matches!(board.verdict(point, side), Verdict::Wins(_));
        let has_five = |side| board.empty_points().any(|point| is_five(point, side));
        let (can_win, must_block) = (has_five(mover), has_five(mover.opponent()));
        let floor = study.entry.value.map_or(0, |own| own.points.saturating_sub(SCORE_MARGIN));
        let reason = |found: &Move| {
            let [wins, _, losses] = found.games;
            let score = found.value.filter(|value| value.bound != Bound::Upper);
            match found.result {
                _ if matches!(board.verdict(found.point, mover), Verdict::Fouls(_)) => None,
                _ if can_win && !is_five(found.point, mover) => None,
                Some(Outcome::Win) if found.is_proved => Some(Reason::ProvedWin),
                _ if must_block || found.tag() == Some(Entry::NEVER) => None,
                _ if found.tag() == Some(Entry::ALWAYS) => Some(Reason::Tag),
                Some(Outcome::Win) => Some(Reason::ClaimedWin),
                Some(Outcome::Loss) => None,
                _ if score.is_some_and(|value| value.points >= floor) => Some(Reason::Score),
                _ => (score.is_none() && found.game_count() > 0 && wins >= losses)
                    .then_some(Reason::Games),
            }
        };
        let reasoned = study.moves.iter().filter_map(|found| Some((reason(found)?, found)));
        // The last of equals wins, and the list has the best first.
        let best = reasoned.rev().max_by_key(|&(reason, found)| {
            (reason, if reason == Reason::Games { success(found) } else { 0 })
        });
        let mut advice = Advice::default();
        match best {
            Some((Reason::ClaimedWin, _)) if least <= Reason::ClaimedWin => {
                let claims = study.moves.iter().filter(|found| {
                    found.same_as == found.point && reason(found) == Some(Reason::ClaimedWin)
                });
                advice.claimed_wins = claims.map(|found| found.point).collect();
            }
            Some((reason, found)) if reason >= least => {
                return Ok(Choice::Play(found.point, reason));
            }
            _ => {}
        }
        // Where every move loses, a search finds the most stubborn one.
        if !can_win && !must_block && study.result != Some(Outcome::Loss) {
            for found in &study.moves {
                let loses = found.result == Some(Outcome::Loss);
                if found.tag() == Some(Entry::NEVER) || (loses && found.is_proved) {
                    advice.barred.push(found.point);
                } else if loses {
                    advice.claimed_losses.push(found.point);
                }
            }
        }
        Ok(Choice::Search(advice))
    }
}

/// Points per thousand games, with two drawn games added so that one lucky win counts for little.
fn success(found: &Move) -> u64 {
    let [wins, draws, losses] = found.games.map(|games| games as f64);
    (1000.0 * (wins + draws / 2.0 + 1.0) / (wins + draws + losses + 2.0)) as u64
}
