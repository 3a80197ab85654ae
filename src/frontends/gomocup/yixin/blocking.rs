//! The moves and lines of play that the user has told the search to leave out.

use std::collections::{BTreeSet, HashSet};

use anyhow::{Context, Result, ensure};

use crate::frontends::gomocup::reply::Xy;
use crate::game::{Board, Content, MoveError, Point, Size, Stone};

/// The board's `blockpath except` sends hundreds at once.
const MAX_PATHS: usize = 20_000;

/// A change to the moves that a search may consider.
#[derive(Debug, PartialEq)]
pub(in crate::frontends::gomocup) enum Blocking {
    Block(Vec<Point>),
    Unblock(Vec<Point>),
    UnblockAll,
    /// Moves from the empty board, of which the last is not to follow the others.
    BlockPath(Vec<Point>),
    UnblockPath(Vec<Point>),
    UnblockAllPaths,
    Forbid(Point, Stone),
    Allow(Point, Stone),
}

#[derive(Default)]
pub(in crate::frontends::gomocup) struct Blocks {
    points: BTreeSet<Point>,
    for_one_side: HashSet<(Point, Stone)>,
    /// Moves from the empty board, of which the last is not to follow the others.
    paths: BTreeSet<Vec<Point>>,
}

impl Blocks {
    pub(in crate::frontends::gomocup) fn change(
        &mut self,
        change: Blocking,
        size: Size,
    ) -> Result<()> {
        let check = |points: &[Point]| match points.iter().find(|&&point| !size.contains(point)) {
            Some(&outside) => Err(MoveError::OffBoard).context(Xy(outside)),
            None => Ok(()),
        };
        match change {
            Blocking::Block(points) => check(&points).map(|()| self.points.extend(points))?,
            Blocking::Unblock(points) => self.points.retain(|point| !points.contains(point)),
            Blocking::UnblockAll => self.points.clear(),
            // `blockpath except` ends its paths on every point of the largest board.
            Blocking::BlockPath(path) if path.last().is_some_and(|&end| !size.contains(end)) => {}
            Blocking::BlockPath(path) => {
                check(&path)?;
                ensure!(self.paths.len() < MAX_PATHS, "{MAX_PATHS} paths are blocked already");
                self.paths.insert(path);
            }
            Blocking::UnblockPath(path) => _ = self.paths.remove(&path),
            Blocking::UnblockAllPaths => self.paths.clear(),
            Blocking::Forbid(point, side) => {
                check(&[point])?;
                self.for_one_side.insert((point, side));
            }
            Blocking::Allow(point, side) => _ = self.for_one_side.remove(&(point, side)),
        }
        Ok(())
    }

    /// The points that the side to move is not to play now.
    pub(in crate::frontends::gomocup) fn first_moves(&self, board: &Board) -> Vec<Point> {
        let own = self.for_one_side.iter().filter(|(_, side)| *side == board.side_to_move());
        let ends = self.rests_of_paths(board).filter(|rest| rest.len() == 1).flatten();
        self.points.iter().chain(own.map(|(point, _)| point)).chain(ends).copied().collect()
    }

    /// What is left of each path that leads through this position, in whichever order of moves.
    pub(in crate::frontends::gomocup) fn rests_of_paths(
        &self,
        board: &Board,
    ) -> impl Iterator<Item = &[Point]> {
        let played = board.stones().len();
        let is_on_board = |(number, &point): (usize, &Point)| {
            board.at(point) == Content::Stone(Stone::BOTH[number % 2])
        };
        let is_in_turn = board.side_to_move() == Stone::BOTH[played % 2];
        let paths = self.paths.iter().filter_map(move |path| path.split_at_checked(played));
        paths
            .filter(move |(past, _)| is_in_turn && past.iter().enumerate().all(is_on_board))
            .map(|(_, rest)| rest)
    }
}
