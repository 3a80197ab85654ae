//! Finding a position inside a strategy, whatever the order and the symmetry of its stones.
//!
//! Only the position at which a strategy starts has an entry. So the book is walked through the
//! positions that have some of the board's stones, and each strategy on the way is tried.

use std::collections::HashSet;

use anyhow::Result;

use super::proved::{proved_winner, unpack};
use crate::book::entry::ProofKind;
use crate::book::position::Position;
use crate::book::store::Book;
use crate::game::{Board, Content, Point, Stone};
use crate::solver::Proof;

/// The walk ends after so many entries, so that a move from a huge library is still on time.
const MAX_VISITS: usize = 1000;

impl Book {
    /// The winner of a position that has a proved entry or lies inside a strategy, and its move if
    /// it is to move.
    pub(in crate::book) fn proved_play(
        &self,
        board: &Board,
    ) -> Result<Option<(Stone, Option<Point>)>> {
        self.read(|| {
            let entry = self.entry(&Position::of(board))?.unwrap_or_default();
            Ok(match proved_winner(&entry, board.side_to_move()) {
                Some(winner) if winner == board.side_to_move() => Some((winner, entry.best)),
                Some(winner) => Some((winner, None)),
                None => {
                    self.rest_of_strategy(board)?.map(|rest| (rest.winner(), rest.first_move()))
                }
            })
        })
    }

    /// What is left of a strategy that leads to this position.
    pub(super) fn rest_of_strategy(&self, board: &Board) -> Result<Option<Proof>> {
        if !self.connection.prepare_cached("SELECT 1 FROM strategies")?.exists([])? {
            return Ok(None);
        }
        // Taking the stones back in their order is quick, and also reaches set-up positions.
        let (mut earlier, mut position) = (board.clone(), Position::of(board));
        for &last in board.stones().iter().rev() {
            if earlier.at(last) != Content::Stone(earlier.side_to_move().opponent()) {
                break;
            }
            earlier.take_back(last)?;
            position = position.before(last);
            if let Some(rest) = self.follow(&earlier, &position, board)? {
                return Ok(Some(rest));
            }
        }
        let empty = Board::new(board.size(), board.rule());
        self.walk_towards(board, &empty, &Position::of(&empty), &mut HashSet::new())
    }

    fn walk_towards(
        &self,
        goal: &Board,
        board: &Board,
        position: &Position,
        seen: &mut HashSet<Vec<Point>>,
    ) -> Result<Option<Proof>> {
        if let Some(rest) = self.follow(board, position, goal)? {
            return Ok(Some(rest));
        }
        for &point in goal.stones() {
            if goal.at(point) == Content::Stone(board.side_to_move())
                && seen.len() < MAX_VISITS
                && let Some(next) = position.after(Some(point))
                && self.row(&next.key)?.is_some()
            {
                let mut after = board.clone();
                after.play(point)?;
                let mut stones = after.stones().to_vec();
                stones.sort_unstable();
                if seen.insert(stones)
                    && let Some(rest) = self.walk_towards(goal, &after, &next, seen)?
                {
                    return Ok(Some(rest));
                }
            }
        }
        Ok(None)
    }

    /// What is left at `goal` of the strategy that starts at `board`, in any of its symmetries.
    fn follow(&self, board: &Board, position: &Position, goal: &Board) -> Result<Option<Proof>> {
        let entry = self.row(&position.key)?.unwrap_or_default();
        let Some(ProofKind::Strategy(digest)) = entry.proof else { return Ok(None) };
        let own = Content::Stone(board.side_to_move());
        for back in position.ways_to_board() {
            // Its first move rules most strategies out before they are unpacked.
            if entry.best.is_none_or(|first| goal.at(back.apply(first)) == own)
                && let Some(rest) =
                    unpack(&self.packed_strategy(digest)?, position, back, board)?.follow_to(goal)
            {
                return Ok(Some(rest));
            }
        }
        Ok(None)
    }
}
