//! Where played games left a repertoire.

use std::collections::HashMap;

use super::lines::{Repertoire, key, key_after};
use crate::game::tree::{GameTree, NodeId};
use crate::game::{Board, Content, Point};

/// A move with which games left the repertoire for good, as it lies in the study.
pub(crate) struct Departure {
    /// The study's game and node that have the position before it.
    pub(crate) place: (usize, NodeId),
    /// From 1.
    pub(crate) number: usize,
    pub(crate) played: Point,
    /// If not, it was the opponent's move, and the repertoire has a gap.
    pub(crate) is_own: bool,
    /// The indices of the games that left so.
    pub(crate) games: Vec<usize>,
}

impl Repertoire {
    /// The most frequent first. `trees` are the study's, and `games` are last positions.
    pub(crate) fn departures<'a>(
        &self,
        trees: &[GameTree],
        games: impl Iterator<Item = &'a Board>,
    ) -> Vec<Departure> {
        let mut found = HashMap::new();
        for (index, game) in games.enumerate() {
            let Some((before, played)) = self.last_exit(game) else { continue };
            let Some(departure) = self.in_study(trees, &before, played) else { continue };
            let same = (key(&before), key_after(&before, played));
            found.entry(same).or_insert(departure).games.push(index);
        }
        let mut found: Vec<_> = found.into_values().collect();
        found.sort_by_key(|it| (usize::MAX - it.games.len(), it.number, it.games[0]));
        found
    }

    /// `None` if the game never met the repertoire, or followed a line of it to its end.
    fn last_exit(&self, game: &Board) -> Option<(Board, Point)> {
        let (mut board, mut exit) = (Board::new(game.size(), game.rule()), None);
        for &point in game.stones() {
            let Content::Stone(side) = game.at(point) else { break };
            board.set_side_to_move(side);
            // A transposition can bring a game back.
            if let known @ [_, ..] = &self.moves(&board)[..] {
                exit = (!known.contains(&point)).then(|| (board.clone(), point));
            }
            board.play(point).ok()?;
        }
        exit
    }

    fn in_study(&self, trees: &[GameTree], before: &Board, played: Point) -> Option<Departure> {
        let place = self.place(before)?;
        let there = trees[place.0].position(place.1).ok()?;
        let turn = before.size().symmetries().find(|turn| {
            before.stones().iter().all(|&stone| there.at(turn.apply(stone)) == before.at(stone))
        })?;
        Some(Departure {
            place,
            number: before.stones().len() + 1,
            played: turn.apply(played),
            is_own: before.side_to_move() == self.side,
            games: Vec::new(),
        })
    }
}
