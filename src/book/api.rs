//! The book as other programs see it.

use std::path::Path;

use anyhow::anyhow;

use super::choice::{Choice, Reason};
use super::entry::{Outcome, Value};
use super::exchange::import::{Files, Importer};
use super::lookup::Move;
use super::position::Position;
use super::store::{Book, BookError};
use crate::engine::{Report, Score};
use crate::game::{Board, Point, Rows, Rule};
use crate::record::{GameResult, Reader};
use crate::solver::{Solution, SolveLimits};

impl Book {
    /// What is known of each move, the best first. Points that are the same move by symmetry are all listed.
    pub fn moves(&self, board: &Board) -> Result<Vec<Move>, BookError> {
        Ok(self.study(board).map_err(BookError)?.moves)
    }

    /// The move that the brain would play from this book, if it trusts one. A win that is only
    /// claimed is none, since the brain first tests it by a search.
    pub fn best_move(&self, board: &Board) -> Result<Option<Point>, BookError> {
        Ok(match self.choose(board, Reason::Games).map_err(BookError)? {
            Choice::Play(point, _) => Some(point),
            Choice::Search(_) => None,
        })
    }

    /// The comment of a position, which is empty if there is none.
    pub fn comment(&self, board: &Board) -> Result<String, BookError> {
        Ok(self
            .read(|| self.entry(&Position::of(board)))
            .map_err(BookError)?
            .unwrap_or_default()
            .comment)
    }

    /// Replaces the comment of a position. An empty one removes it.
    pub fn set_comment(&self, board: &Board, comment: &str) -> Result<(), BookError> {
        self.edit_comment(board, comment).map_err(BookError)
    }

    /// Replaces the label of an empty point. An empty one removes it.
    pub fn set_label(&self, board: &Board, point: Point, label: &str) -> Result<(), BookError> {
        self.edit_label(board, point, label).map_err(BookError)
    }

    /// Keeps what a search of this board found, where the book has nothing deeper.
    pub fn add_search(&self, board: &Board, report: &Report) -> Result<(), BookError> {
        self.keep_search(board, report, true).map_err(BookError)
    }

    /// Keeps the solver's proof, if it has found one.
    pub fn add_solution(&self, solution: &Solution) -> Result<(), BookError> {
        self.keep_proof(solution).map_err(BookError)
    }

    /// Adds a record of any format, a Rapfi database, a folder or another book, and returns how
    /// many positions are new. `rule` is for records that state none.
    pub fn import(&self, path: impl AsRef<Path>, rule: Rule) -> Result<u64, BookError> {
        let mut importer = Importer::new(self, Reader::new().fallback_rule(rule), &|_| {});
        Files::list(path.as_ref()).and_then(|files| importer.add(&files)).map_err(BookError)?;
        match importer.report.failures.first() {
            Some(failure) => Err(BookError(anyhow!("{failure}"))),
            None => Ok(importer.report.new_positions),
        }
    }

    /// Has the checker verify every proof, and returns the number of proved positions.
    pub fn check(&self) -> Result<u64, BookError> {
        let checked = self.check_all(1, SolveLimits::DEFAULT_MEGABYTES << 20, Rows::Top, &|_| {});
        Ok(checked.map_err(BookError)?.proved)
    }
}

impl Move {
    /// Where the stone goes.
    pub fn point(&self) -> Point {
        self.point
    }

    /// The score for the side that makes the move.
    pub fn score(&self) -> Option<Score> {
        self.value.map(Value::score)
    }

    /// The depth of the search that gave the score.
    pub fn depth(&self) -> Option<u32> {
        self.value.map(|value| value.depth.try_into().unwrap_or(0))
    }

    /// How the game ends after this move, as far as that is claimed or proved.
    pub fn result(&self) -> Option<GameResult> {
        self.result.map(|result| match result {
            Outcome::Win => GameResult::Win(self.mover),
            Outcome::Draw => GameResult::Draw,
            Outcome::Loss => GameResult::Win(self.mover.opponent()),
        })
    }

    /// Whether the checker has accepted that result.
    pub fn is_proved(&self) -> bool {
        self.is_proved
    }

    /// The text on the move's point, which is empty if there is none.
    pub fn label(&self) -> &str {
        &self.label
    }

    /// The comment of the position after the move.
    pub fn comment(&self) -> &str {
        self.next.as_ref().map_or("", |next| &next.comment)
    }

    /// The imported games that the mover won, drew and lost with it.
    pub fn games(&self) -> [u64; 3] {
        self.games
    }
}
