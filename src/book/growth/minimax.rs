//! Minimax over the book: a position that `grow` has expanded is worth its best move.

use anyhow::Result;

use crate::book::entry::{Bound, Entry, Outcome, Value};
use crate::book::position::{Position, parents};
use crate::book::store::Book;
use crate::game::{Board, Point};

/// A move that the book has a value for, as its mover sees it.
pub(in crate::book) struct ScoredMove {
    pub(in crate::book) point: Point,
    pub(in crate::book) value: Value,
    pub(in crate::book) is_decided: bool,
}

impl Book {
    pub(in crate::book) fn scored_moves(
        &self,
        position: &Position,
        entry: &Entry,
    ) -> Result<Vec<ScoredMove>> {
        let mut scored = Vec::new();
        for &point in entry.moves.iter().flatten() {
            let Some(next) = position.after(Some(point)) else { continue };
            let next = self.row(&next.key)?.unwrap_or_default();
            let is_decided = next.result.is_some();
            let value = next.effective_value().map(Value::before_move);
            scored.extend(value.map(|value| ScoredMove { point, value, is_decided }));
        }
        Ok(scored)
    }

    /// Revises the positions that lead to this one by any move order, as far up as values change.
    pub(in crate::book) fn back_up(&self, board: &Board) -> Result<()> {
        for parent in parents(board) {
            if self.revise(&Position::of(&parent))? {
                self.back_up(&parent)?;
            }
        }
        Ok(())
    }

    /// Gives an expanded position the value of its best move. Says whether that changed it.
    pub(in crate::book) fn revise(&self, position: &Position) -> Result<bool> {
        let Some(old @ Entry { rest: Some(rest), result: None, .. }) = self.entry(position)? else {
            return Ok(false);
        };
        let moves = self.scored_moves(position, &old)?;
        let Some(best) = moves.iter().rev().max_by_key(|scored| scored.value.points) else {
            return Ok(false);
        };
        let mut value = Value { bound: Bound::Grown, ..best.value };
        let mut new = Entry::searched(value, Some(best.point));
        if rest > value.points {
            value.points = rest;
            // A move without a score may be better, so none is named unless the game is decided.
            new = Entry::searched(value, value.outcome().and(new.best));
        }
        let is_exhausted = rest <= -Value::SOME_WIN && moves.iter().all(|scored| scored.is_decided);
        let result = new.result.or(is_exhausted.then_some(Outcome::Draw));
        match old.value {
            Some(Value { depth, bound: Bound::Grown, .. }) => value.depth = value.depth.max(depth),
            // A deeper search stands until the tree below it has caught up.
            Some(searched) if searched.depth > value.depth && result.is_none() => return Ok(false),
            _ => {}
        }
        self.edit(position, |entry| {
            (entry.value, entry.best, entry.result) = (Some(value), new.best, result);
        })
    }
}
