//! Adding what a search has found, and what a person says.

use anyhow::{Result, ensure};

use super::entry::{Bound, Entry, Outcome, Value};
use super::position::{Position, is_game};
use super::store::Book;
use crate::engine::{Report, Score};
use crate::game::{Board, Content, Point};

impl Book {
    pub(crate) fn keep_search(&self, board: &Board, report: &Report, was_free: bool) -> Result<()> {
        let lines: Vec<_> =
            report.lines().iter().map(|line| (line.score(), line.moves())).collect();
        if report.fault().is_some() || !report.is_scored {
            return Ok(());
        }
        let engine = report.outside.as_deref();
        // Not every outside engine tells its depth.
        let depth = report.depth().max(engine.is_some().into());
        self.with_scores_of(engine, || self.keep_lines(board, depth, &lines, was_free))
    }

    /// Keeps the score of each line's first move. The position's own is that of the first line,
    /// and is kept only if the search was free to choose any move.
    pub(crate) fn keep_lines(
        &self,
        board: &Board,
        depth: u32,
        lines: &[(Score, &[Point])],
        was_free: bool,
    ) -> Result<()> {
        let (Some(&(score, &[best, ..])), 1..) = (lines.first(), depth) else { return Ok(()) };
        let mut points = lines.iter().flat_map(|(_, moves)| moves.iter().take(2));
        ensure!(
            points.all(|&point| board.at(point) == Content::Empty),
            "the search is not of this board"
        );
        let (position, value) = (Position::of(board), |score| value_of(score, depth, Bound::Exact));
        self.write(|| {
            self.add_line_to(board)?;
            for &(score, moves) in lines {
                self.add_move(&position, moves[0], value(score), moves.get(1).copied())?;
            }
            if was_free {
                self.edit(&position, |entry| {
                    entry.merge(Entry::searched(value(score), Some(best)))
                })?;
            }
            self.back_up(board)
        })
    }

    /// Replaces the comment of a position. An empty one removes it.
    pub(crate) fn edit_comment(&self, board: &Board, comment: &str) -> Result<()> {
        self.edit_in_line(board, |entry| comment.clone_into(&mut entry.comment))
    }

    /// Replaces the label of an empty point, and of the points that are the same move.
    pub(crate) fn edit_label(&self, board: &Board, point: Point, label: &str) -> Result<()> {
        ensure!(board.at(point) == Content::Empty, "a label needs an empty point of the board");
        let position = Position::of(board);
        self.edit_in_line(board, |entry| {
            let first = position.representative(point);
            entry.labels.retain(|&other, _| position.representative(other) != first);
            if !label.is_empty() {
                entry.labels.insert(point, label.to_owned());
            }
        })
    }

    /// Replaces the value, the claimed result and the tag. A proved result stays.
    pub(crate) fn edit_judgement(
        &self,
        board: &Board,
        value: Option<Value>,
        result: Option<Outcome>,
        tag: Option<char>,
    ) -> Result<()> {
        self.edit_in_line(board, |entry| {
            (entry.value, entry.tag) = (value, tag);
            if !entry.is_proved() {
                entry.result = result;
            }
        })
    }

    /// Adds a position of which nothing is known yet.
    pub(crate) fn keep_position(&self, board: &Board) -> Result<()> {
        if self.read(|| self.row(&Position::of(board).key))?.is_some() {
            Ok(())
        } else {
            self.edit_in_line(board, |_| {})
        }
    }

    fn edit_in_line(&self, board: &Board, change: impl FnOnce(&mut Entry)) -> Result<()> {
        self.write(|| {
            self.add_line_to(board)?;
            self.edit(&Position::of(board), change).map(drop)
        })
    }

    /// Adds a move with its value for the side that makes it, and the best reply.
    pub(super) fn add_move(
        &self,
        position: &Position,
        point: Point,
        value: Value,
        reply: Option<Point>,
    ) -> Result<()> {
        let Some(next) = position.after(Some(point)) else { return Ok(()) };
        self.edit(position, |entry| entry.link(Some(point)))?;
        self.edit(&next, |entry| entry.merge(Entry::searched(value.after_move(), reply))).map(drop)
    }

    /// Adds the moves that led to a position, so that it can be found from the empty board.
    pub(super) fn add_line_to(&self, board: &Board) -> Result<()> {
        let mut position = Position::of(&Board::new(board.size(), board.rule()));
        for &point in if is_game(board) { board.stones() } else { &[] } {
            self.edit(&position, |entry| entry.link(Some(point)))?;
            position = position.after(Some(point)).expect("a game's points are distinct");
        }
        Ok(())
    }
}

pub(super) fn value_of(score: Score, depth: u32, bound: Bound) -> Value {
    Value { points: score.points() as i16, depth: depth.try_into().unwrap_or(i16::MAX), bound }
}
