//! A study's moves by position, so that no symmetry and no move order matters.

use std::collections::{HashMap, HashSet};

use crate::game::tree::{GameTree, NodeId};
use crate::game::{Board, Point, Stone};
use crate::session::analysis::Key;

pub(crate) struct Repertoire {
    pub(super) side: Stone,
    /// The position at which each of the study's trees starts.
    pub(super) starts: Vec<Board>,
    forks: HashMap<u64, Fork>,
}

/// A position that has moves.
struct Fork {
    mover: Stone,
    /// The positions that they lead to.
    next: Vec<u64>,
    /// The first tree and node that have it.
    place: (usize, NodeId),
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
        let (mut starts, mut forks) = (Vec::new(), HashMap::new());
        for (game, tree) in trees.iter().enumerate() {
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
                        let new = Fork { mover, next: Vec::new(), place: (game, node) };
                        let (fork, after) = (forks.entry(here).or_insert(new), key(&next));
                        if !fork.next.contains(&after) {
                            fork.next.push(after);
                        }
                    }
                    open.push((child, next));
                }
            }
            starts.push(start);
        }
        Self { side, starts, forks }
    }

    pub(super) fn place(&self, board: &Board) -> Option<(usize, NodeId)> {
        Some(self.forks.get(&key(board))?.place)
    }

    /// With every mirror image, in the study's order.
    pub(crate) fn moves(&self, board: &Board) -> Vec<Point> {
        let Some(fork) = self.forks.get(&key(board)) else { return Vec::new() };
        let ranked = |point| {
            let after = key_after(board, point)?;
            Some((fork.next.iter().position(|&next| next == after)?, point))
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
            let after = self.forks.get(position).into_iter().flat_map(|fork| &fork.next);
            all.extend(after.filter(|&&after| seen.insert(after)));
            next += 1;
        }
        all.retain(|position| self.forks.get(position).is_some_and(|fork| fork.mover == self.side));
        all
    }
}
