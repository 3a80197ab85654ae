//! A study's moves by position, so that no symmetry and no move order matters.

use std::collections::{HashMap, HashSet};

use crate::game::tree::{GameTree, NodeId};
use crate::game::{Board, Point, Stone};
use crate::session::analysis::Key;

pub(crate) struct Repertoire {
    pub(super) side: Stone,
    /// The position at which each of the study's trees starts.
    pub(super) starts: Vec<Board>,
    /// For each position that has moves: who makes them, and the positions that they lead to.
    moves: HashMap<u64, (Stone, Vec<u64>)>,
}

/// The move with which a game left the repertoire for good.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Departure {
    /// From 1.
    pub(crate) number: usize,
    pub(crate) played: Point,
    /// If not, it was the opponent's move, and the repertoire has a gap.
    pub(crate) is_own: bool,
    /// The repertoire's moves there, on the game's board.
    pub(crate) known: Vec<Point>,
}

pub(super) fn key(board: &Board) -> u64 {
    Key::of(board).hash
}

pub(super) fn key_after(board: &Board, point: Point) -> Option<u64> {
    let mut next = board.clone();
    next.play(point).ok().map(|()| key(&next))
}

impl Repertoire {
    /// Passes and what follows them are left out, since a drill cannot ask for one.
    pub(crate) fn new(trees: &[GameTree], side: Stone) -> Self {
        let (mut starts, mut moves) = (Vec::new(), HashMap::<_, (_, Vec<_>)>::new());
        for tree in trees {
            let Ok(start) = tree.position(tree.start()) else { continue };
            let mut open = vec![(tree.start(), start.clone())];
            while let Some((node, board)) = open.pop() {
                let (mover, here) = (board.side_to_move(), key(&board));
                for child in tree.children(node).filter(|&child| !tree.sets_up(child)) {
                    let mut next = board.clone();
                    if let Some(ply) = tree.ply(child) {
                        if ply.side != mover
                            || ply.point.is_none_or(|point| next.play(point).is_err())
                        {
                            continue;
                        }
                        let (known, after) =
                            (&mut moves.entry(here).or_insert((mover, Vec::new())).1, key(&next));
                        known.extend(Some(after).filter(|after| !known.contains(after)));
                    }
                    open.push((child, next));
                }
            }
            starts.push(start);
        }
        Self { side, starts, moves }
    }

    /// With every mirror image, in the study's order.
    pub(crate) fn moves(&self, board: &Board) -> Vec<Point> {
        let Some((_, known)) = self.moves.get(&key(board)) else { return Vec::new() };
        let ranked = |point| {
            let after = key_after(board, point)?;
            Some((known.iter().position(|&next| next == after)?, point))
        };
        let mut found: Vec<_> = board.empty_points().filter_map(ranked).collect();
        found.sort();
        found.into_iter().map(|(_, point)| point).collect()
    }

    /// The positions at and below these in which the player is asked, the nearest first.
    pub(super) fn questions(&self, tops: impl IntoIterator<Item = u64>) -> Vec<u64> {
        let mut seen = HashSet::new();
        let (mut all, mut next): (Vec<_>, _) =
            (tops.into_iter().filter(|&top| seen.insert(top)).collect(), 0);
        while let Some(position) = all.get(next) {
            let after = self.moves.get(position).into_iter().flat_map(|(_, after)| after);
            all.extend(after.filter(|&&after| seen.insert(after)));
            next += 1;
        }
        all.retain(|position| {
            self.moves.get(position).is_some_and(|&(mover, _)| mover == self.side)
        });
        all
    }

    /// `None` if the game never met the repertoire, or followed a line of it to its end.
    pub(crate) fn departure(&self, game: &GameTree) -> Option<Departure> {
        let (mut board, mut number, mut left) = (game.position(NodeId::ROOT).ok()?, 0, None);
        for node in game.main_line().skip(1) {
            let before = board.clone();
            if game.advance(&mut board, node).is_err() {
                break;
            }
            number += usize::from(game.ply(node).is_some());
            if let Some(played) = game.ply(node).and_then(|ply| ply.point)
                && let known @ [_, ..] = &self.moves(&before)[..]
            {
                // A transposition can bring a game back.
                let is_own = before.side_to_move() == self.side;
                left = (!known.contains(&played)).then(|| Departure {
                    number,
                    played,
                    is_own,
                    known: known.to_vec(),
                });
            }
        }
        left
    }
}
