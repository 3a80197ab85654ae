//! The table `jobs`: the positions on which the solver has failed.

use anyhow::Result;
use rusqlite::OptionalExtension;

use crate::book::position::Position;
use crate::book::store::Book;
use crate::book::store::rows::parse_point;
use crate::game::Point;

const INSERT: &str = "INSERT OR REPLACE INTO jobs VALUES (?, ?, ?, ?)";

#[derive(Default)]
pub(super) struct Attempt {
    /// What the solver was given.
    pub(super) milliseconds: u32,
    /// The nodes of the search that found the first candidates, as a multiple of the usual ones.
    pub(super) effort: u32,
    /// The winner's moves to try, with their scores, as the searches found them.
    pub(super) candidates: Vec<(Point, i16)>,
}

impl Book {
    pub(super) fn attempt(&self, position: &Position, is_winners_turn: bool) -> Result<Attempt> {
        let query =
            "SELECT milliseconds, candidates FROM jobs WHERE key = ? AND is_winners_turn = ?";
        let mut select = self.connection.prepare_cached(query)?;
        let row = select
            .query_row((&position.key.0, is_winners_turn), |row| <(u32, String)>::try_from(row));
        let Some((milliseconds, text)) = row.optional()? else { return Ok(Attempt::default()) };
        let candidate = |(name, score): (&str, i16)| {
            Ok((position.point_on_board(parse_point(name, position.key_size())?), score))
        };
        // Version 1 has no effort.
        let (effort, named): (u32, Vec<_>) = serde_json::from_str(&text)
            .or_else(|_| serde_json::from_str(&text).map(|named| (1, named)))?;
        Ok(Attempt {
            milliseconds,
            effort,
            candidates: named.into_iter().map(candidate).collect::<Result<_>>()?,
        })
    }

    pub(super) fn set_attempt(
        &self,
        position: &Position,
        is_winners_turn: bool,
        attempt: &Attempt,
    ) -> Result<()> {
        let name =
            |&(point, score): &(Point, i16)| (position.point_in_key(point).to_string(), score);
        let text = serde_json::to_string(&(
            attempt.effort,
            Vec::from_iter(attempt.candidates.iter().map(name)),
        ))?;
        let row = (&position.key.0, is_winners_turn, attempt.milliseconds, text);
        self.write(|| {
            self.raise_version()?;
            Ok(self.connection.prepare_cached(INSERT)?.execute(row).map(drop)?)
        })
    }

    pub(in crate::book) fn copy_jobs(&self, other: &Self) -> Result<()> {
        let mut select = other.connection.prepare("SELECT * FROM jobs")?;
        let mut insert = self.connection.prepare(&INSERT.replace("REPLACE", "IGNORE"))?;
        for row in select.query_map([], |row| <(Vec<u8>, bool, u32, String)>::try_from(row))? {
            self.raise_version()?;
            insert.execute(row?)?;
        }
        Ok(())
    }
}
