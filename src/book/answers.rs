//! The finished parts of long tasks, so that a task which is run again goes on where it stopped.

use anyhow::Result;
use rusqlite::OptionalExtension;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::key::digest;
use super::position::Position;
use super::store::Book;
use crate::engine::Score;
use crate::game::{Board, Point};

/// The depth of a search, and each line with its score.
type Lines<Points = Score> = (u32, Vec<(Points, Vec<Point>)>);

impl Book {
    /// The `question` names all that the answer depends on. One that cannot be read counts as none.
    pub(crate) fn answer<T: DeserializeOwned>(&self, question: &[u8]) -> Result<Option<T>> {
        self.read(|| {
            if !self.connection.table_exists(None, "answers")? {
                return Ok(None);
            }
            let mut select =
                self.connection.prepare_cached("SELECT answer FROM answers WHERE question = ?")?;
            let text = select.query_row([digest(question).to_be_bytes()], |row| row.get(0));
            Ok(text.optional()?.and_then(|text: String| serde_json::from_str(&text).ok()))
        })
    }

    pub(crate) fn keep_answer(&self, question: &[u8], answer: &impl Serialize) -> Result<()> {
        let row = (digest(question).to_be_bytes(), serde_json::to_string(answer)?);
        self.write(|| {
            if !self.connection.table_exists(None, "answers")? {
                self.add_missing_tables()?;
            }
            Ok(self.connection.execute("REPLACE INTO answers VALUES (?, ?)", row).map(drop)?)
        })
    }

    /// The answer to a question about a position, in whatever symmetry it was asked.
    pub(crate) fn answer_lines(&self, question: &str, board: &Board) -> Result<Option<Lines>> {
        let position = Position::of(board);
        let kept: Option<Lines<i16>> = self.answer(&about(question, &position))?;
        let line = |(points, moves): (i16, Vec<Point>)| {
            let is_sound =
                !moves.is_empty() && moves.iter().all(|&p| position.key_size().contains(p));
            let moves = moves.into_iter().map(|point| position.point_on_board(point));
            is_sound.then(|| (Score::from_points(points), moves.collect()))
        };
        Ok(kept.and_then(|(depth, all)| {
            Some((depth, all.into_iter().map(line).collect::<Option<_>>()?))
        }))
    }

    pub(crate) fn keep_answer_lines(
        &self,
        question: &str,
        board: &Board,
        found: &Lines,
    ) -> Result<()> {
        let position = Position::of(board);
        let line = |(score, moves): &(Score, Vec<Point>)| {
            (score.points(), moves.iter().map(|&p| position.point_in_key(p)).collect::<Vec<_>>())
        };
        let lines: Vec<_> = found.1.iter().map(line).collect();
        self.keep_answer(&about(question, &position), &(found.0, lines))
    }
}

fn about(question: &str, position: &Position) -> Vec<u8> {
    [question.as_bytes(), &[0], &position.key.0].concat()
}
