//! Entries as rows of the table `positions`, where their points are in the key's orientation.

use std::borrow::Cow;
use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use rusqlite::{Row, params};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Book;
use crate::book::entry::{Bound, Entry, Outcome, ProofKind, Value};
use crate::book::key::Key;
use crate::book::position::Position;
use crate::game::{Board, Point, Rule, Size};
use crate::record::PASS;

/// A statement for our table of positions, and for that of the outside engines.
macro_rules! for_both {
    ($before:expr, $after:literal) => {
        [concat!($before, " positions ", $after), concat!($before, " engine_positions ", $after)]
    };
}

macro_rules! insert {
    ($on_conflict:literal) => {
        for_both!(
            concat!("INSERT OR ", $on_conflict, " INTO"),
            "VALUES (?,?,?,?,?,?,?,?,?,?,?,?,?)"
        )
    };
}

impl Book {
    /// What the book holds of a position, with its points on that board.
    pub(crate) fn entry(&self, position: &Position) -> Result<Option<Entry>> {
        let entry = self.row(&position.key)?;
        Ok(entry.map(|entry| entry.map_points(|point| position.point_on_board(point))))
    }

    /// Changes the entry of a position, or a new one. Says whether anything changed.
    pub(in crate::book) fn edit(
        &self,
        position: &Position,
        change: impl FnOnce(&mut Entry),
    ) -> Result<bool> {
        self.write(|| {
            let old = self.entry(position)?;
            let mut new = old.clone().unwrap_or_default();
            change(&mut new);
            if old.is_some_and(|old| old == new) {
                return Ok(false);
            }
            self.replace_row(&position.key, &new.map_points(|point| position.point_in_key(point)))?;
            Ok(true)
        })
    }

    pub(in crate::book) fn row(&self, key: &Key) -> Result<Option<Entry>> {
        let (query, stored_key) = self.addressed(for_both!("SELECT * FROM", "WHERE key = ?"), key);
        let mut select = self.connection.prepare_cached(query)?;
        select.query([&*stored_key])?.next()?.map(|row| decode(key, row)).transpose()
    }

    /// The statement and the key for the entries that are meant now.
    fn addressed<'a>(
        &self,
        [ours, theirs]: [&'a str; 2],
        key: &'a Key,
    ) -> (&'a str, Cow<'a, [u8]>) {
        match self.engine.get() {
            None => (ours, Cow::Borrowed(&key.0)),
            Some(prefix) => (theirs, [&prefix, &key.0[..]].concat().into()),
        }
    }

    /// Adds to a row, within a write. Says whether the position is new.
    pub(in crate::book) fn merge_row(&self, key: &Key, entry: Entry) -> Result<bool> {
        if self.store(insert!("IGNORE"), key, &entry)? {
            return Ok(true);
        }
        let old = self.row(key)?.unwrap_or_default();
        let mut merged = old.clone();
        merged.merge(entry);
        if merged != old {
            self.replace_row(key, &merged)?;
        }
        Ok(false)
    }

    pub(in crate::book) fn replace_row(&self, key: &Key, entry: &Entry) -> Result<()> {
        self.store(insert!("REPLACE"), key, entry).map(drop)
    }

    pub(in crate::book) fn remove_row(&self, key: &Key) -> Result<()> {
        self.connection.prepare_cached("DELETE FROM positions WHERE key = ?")?.execute([&key.0])?;
        Ok(())
    }

    pub(crate) fn position_count(&self) -> Result<u64> {
        let count: i64 =
            self.connection.query_row("SELECT count(*) FROM positions", [], |row| row.get(0))?;
        Ok(count as u64)
    }

    /// Each rule and size that has positions. A key starts with both, so the index finds them.
    pub(in crate::book) fn rules_and_sizes_of_entries(&self) -> Result<Vec<(Rule, Size)>> {
        let mut select = self.connection.prepare("SELECT min(key) FROM positions WHERE key > ?")?;
        let (mut found, mut last) = (Vec::new(), Vec::new());
        while let Some(key) = select.query_row([&last], |row| row.get::<_, Option<Vec<u8>>>(0))? {
            let board = board_of(&Key(key.clone()))?;
            found.push((board.rule(), board.size()));
            last = [&key[..3], &[u8::MAX]].concat();
        }
        Ok(found)
    }

    pub(in crate::book) fn proved_keys(&self) -> Result<Vec<Key>> {
        let mut select =
            self.connection.prepare("SELECT key FROM positions WHERE proof NOT NULL")?;
        Ok(select.query_map([], |row| row.get(0).map(Key))?.collect::<Result<_, _>>()?)
    }

    /// Visits every row.
    pub(in crate::book) fn scan(
        &self,
        mut visit: impl FnMut(Key, Entry) -> Result<()>,
    ) -> Result<()> {
        let mut select = self.connection.prepare("SELECT * FROM positions")?;
        let mut rows = select.query([])?;
        while let Some(row) = rows.next()? {
            let key = Key(row.get(0)?);
            let entry = decode(&key, row)?;
            visit(key, entry)?;
        }
        Ok(())
    }

    /// Visits every row of the outside engine whose keys start so.
    pub(in crate::book) fn scan_engine(
        &self,
        prefix: [u8; 8],
        mut visit: impl FnMut(Key, Entry) -> Result<()>,
    ) -> Result<()> {
        let query = "SELECT * FROM engine_positions WHERE substr(key, 1, 8) = ?";
        let mut select = self.connection.prepare(query)?;
        let mut rows = select.query([prefix])?;
        while let Some(row) = rows.next()? {
            let key = Key(row.get::<_, Vec<u8>>(0)?.split_off(prefix.len()));
            let entry = decode(&key, row)?;
            visit(key, entry)?;
        }
        Ok(())
    }

    fn store(&self, insert: [&str; 2], key: &Key, entry: &Entry) -> Result<bool> {
        let (insert, key) = self.addressed(insert, key);
        let Entry { value, best, result, proof, rest, tag, comment, labels, moves, games } = entry;
        let proof = proof.map(|kind| match kind {
            ProofKind::Step => Vec::new(),
            ProofKind::Strategy(digest) => digest.to_be_bytes().to_vec(),
        });
        let stored = self.connection.prepare_cached(insert)?.execute(params![
            &*key,
            (!moves.is_empty()).then(|| moves_text(moves)),
            value.map(|value| value.points),
            value.map(|value| value.depth),
            value.map(|value| value.bound as u8),
            rest,
            best.map(|point| point.to_string()),
            result.map(Outcome::name),
            proof,
            tag.map(String::from),
            Some(comment).filter(|comment| !comment.is_empty()),
            to_json(labels),
            to_json(games),
        ])?;
        Ok(stored > 0)
    }
}

/// The position of a key that came out of the file.
pub(in crate::book) fn board_of(key: &Key) -> Result<Board> {
    key.board().with_context(|| damaged(key))
}

fn damaged(key: &Key) -> String {
    let hex: String = key.0.iter().take(700).map(|byte| format!("{byte:02x}")).collect();
    format!("the position with the key x'{hex}' is damaged")
}

fn decode(key: &Key, row: &Row) -> Result<Entry> {
    let text = |column| anyhow::Ok(row.get_ref(column)?.as_str_or_null()?);
    let fields = || {
        let &[_, width, height, ..] = &key.0[..] else { bail!("the key is too short") };
        let size = Size::new(width.into(), height.into())?;
        let bound = row.get::<_, Option<u8>>(4)?.unwrap_or(0);
        let bound = *Bound::ALL.get(usize::from(bound)).context("there is no such bound")?;
        let depth = row.get::<_, Option<i16>>(3)?.unwrap_or(0);
        let proof = match row.get_ref(8)?.as_blob_or_null()? {
            None => None,
            Some([]) => Some(ProofKind::Step),
            Some(digest) => Some(ProofKind::Strategy(u128::from_be_bytes(digest.try_into()?))),
        };
        Ok(Entry {
            moves: parse_moves(text(1)?.unwrap_or_default(), size)?,
            value: row.get::<_, Option<i16>>(2)?.map(|points| Value { points, depth, bound }),
            rest: row.get(5)?,
            best: text(6)?.map(|name| parse_point(name, size)).transpose()?,
            result: text(7)?.map(parse_outcome).transpose()?,
            proof,
            tag: text(9)?.and_then(|tag| tag.chars().next()),
            comment: text(10)?.unwrap_or_default().to_owned(),
            labels: from_json(text(11)?, size)?,
            games: from_json(text(12)?, size)?,
        })
    };
    fields().with_context(|| damaged(key))
}

pub(in crate::book) fn parse_outcome(name: &str) -> Result<Outcome> {
    let known = Outcome::ALL.into_iter().find(|outcome| outcome.name() == name);
    known.with_context(|| format!("{name:?} is no result"))
}

pub(in crate::book) fn parse_point(name: &str, size: Size) -> Result<Point> {
    let point = name.parse()?;
    ensure!(size.contains(point), "{point} is off the board");
    Ok(point)
}

pub(in crate::book) fn moves_text(moves: &[Option<Point>]) -> String {
    let name = |played: &Option<Point>| played.map_or(PASS.to_owned(), |point| point.to_string());
    moves.iter().map(name).collect::<Vec<_>>().join(" ")
}

pub(in crate::book) fn parse_moves(text: &str, size: Size) -> Result<Vec<Option<Point>>> {
    let parse = |name| (name != PASS).then(|| parse_point(name, size)).transpose();
    text.split_ascii_whitespace().map(parse).collect()
}

fn to_json<T: Serialize>(by_point: &BTreeMap<Point, T>) -> Option<String> {
    let named: BTreeMap<_, _> =
        by_point.iter().map(|(point, item)| (point.to_string(), item)).collect();
    (!named.is_empty()).then(|| serde_json::to_string(&named).expect("the keys are text"))
}

fn from_json<T: DeserializeOwned>(text: Option<&str>, size: Size) -> Result<BTreeMap<Point, T>> {
    let named: BTreeMap<&str, T> = text.map(serde_json::from_str).transpose()?.unwrap_or_default();
    named.into_iter().map(|(name, item)| Ok((parse_point(name, size)?, item))).collect()
}
