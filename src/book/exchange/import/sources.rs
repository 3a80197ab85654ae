//! Following corrections. The table `statements` has the texts and values that each file or study
//! gave. When it is imported again, what it no longer says of a position is taken out.
//!
//! Positions that it no longer has keep all that it said, since the same name may by now stand
//! for quite another file.

use std::path::Path;

use anyhow::{Context, Result};

use crate::book::entry::{BETWEEN_COMMENTS, BETWEEN_LABELS, Entry, Value, remove};
use crate::book::exchange::value_label;
use crate::book::key::{Key, digest};
use crate::book::position::Position;
use crate::book::store::Book;
use crate::book::store::rows::board_of;

/// The run of a statement that is to be taken out, unless the import still comes upon it.
const WITHDRAWN: i64 = 0;
const COMMENT: &str = "comment";
const VALUE: &str = "value";

/// One import of a file or a study.
#[derive(Clone, Copy)]
pub(super) struct Source {
    pub(super) id: i64,
    pub(super) run: i64,
    /// Whether the book has statements from an earlier run.
    pub(super) is_known: bool,
    /// Whether to leave out what it has said before, which the user may have deleted since.
    pub(super) adds_only_changes: bool,
}

/// A part of an entry and its text, as in the table.
struct Statement {
    part: String,
    text: String,
}

impl Book {
    pub(super) fn source(&self, name: &[u8]) -> Result<Source> {
        let id = digest(name) as i64;
        let is_known =
            self.connection.prepare_cached("SELECT 1 FROM sources WHERE id = ?")?.exists([id])?;
        Ok(Source { id, run: rand::random_range(1..1 << 31), is_known, adds_only_changes: false })
    }

    pub(super) fn source_of_file(&self, path: &Path) -> Result<Option<Source>> {
        let Ok(file) = path.canonicalize() else { return Ok(None) };
        self.source(file.as_os_str().as_encoded_bytes()).map(Some)
    }

    /// Notes what a source says of a position, and returns the entry that is to be merged.
    pub(super) fn note_statements(
        &self,
        source: Source,
        key: &Key,
        mut entry: Entry,
    ) -> Result<Entry> {
        let sql = |text| self.connection.prepare_cached(text);
        if source.is_known {
            self.withdraw(source, key, "%")?;
        }
        for statement in Statement::all_in(&entry) {
            let row = (source.id, &key.0, &statement.part, &statement.text, source.run);
            if sql("INSERT OR IGNORE INTO statements VALUES (?, ?, ?, ?, ?)")?.execute(row)? > 0 {
                sql("INSERT OR IGNORE INTO sources (id) VALUES (?)")?.execute([source.id])?;
                continue;
            }
            sql("REPLACE INTO statements VALUES (?, ?, ?, ?, ?)")?.execute(row)?;
            if source.adds_only_changes {
                statement.remove_from(&mut entry)?;
            }
        }
        Ok(entry)
    }

    /// Takes out what a source no longer says, and returns how many texts and values that is.
    pub(super) fn follow_corrections(&self, source: Source) -> Result<u64> {
        self.write(|| {
            // A label's claim lies in the next position, which may have gone with the label.
            for (key, statement) in self.withdrawn(source)? {
                if let Ok(point) = statement.part.parse()
                    && value_label::read(&statement.text).is_some()
                    && let Some(next) = Position::of(&board_of(&key)?).after(Some(point))
                {
                    self.withdraw(source, &next.key, VALUE)?;
                }
            }
            let withdrawn = self.withdrawn(source)?;
            let delete = "DELETE FROM statements WHERE source = ? AND run = ?";
            self.connection.execute(delete, [source.id, WITHDRAWN])?;
            let mut count = 0;
            for (key, statement) in withdrawn {
                let Some(mut entry) = self.row(&key)? else { continue };
                if statement.remove_from(&mut entry)? {
                    count += 1;
                    // Another source may say the same, and a new claim may have lost to the old one.
                    for text in self.texts_of_all_sources(&key, &statement.part)? {
                        entry.merge(Statement { part: statement.part.clone(), text }.to_entry()?);
                    }
                    self.replace_row(&key, &entry)?;
                }
            }
            Ok(count)
        })
    }

    /// Marks what earlier runs said of a position, in the parts that are `LIKE` this pattern.
    fn withdraw(&self, source: Source, key: &Key, parts: &str) -> Result<()> {
        let update = "UPDATE statements SET run = ? WHERE source = ? AND key = ? AND run != ? AND part LIKE ?";
        let values = (WITHDRAWN, source.id, &key.0, source.run, parts);
        Ok(self.connection.prepare_cached(update)?.execute(values).map(drop)?)
    }

    fn withdrawn(&self, source: Source) -> Result<Vec<(Key, Statement)>> {
        let query = "SELECT key, part, text FROM statements WHERE source = ? AND run = ?";
        let mut select = self.connection.prepare_cached(query)?;
        let rows = select.query_map([source.id, WITHDRAWN], |row| {
            Ok((Key(row.get(0)?), Statement { part: row.get(1)?, text: row.get(2)? }))
        })?;
        Ok(rows.collect::<Result<_, _>>()?)
    }

    fn texts_of_all_sources(&self, key: &Key, part: &str) -> Result<Vec<String>> {
        let query = "SELECT text FROM statements
            WHERE source IN (SELECT id FROM sources) AND key = ? AND part = ? AND run != ?";
        let mut select = self.connection.prepare_cached(query)?;
        let rows = select.query_map((&key.0, part, WITHDRAWN), |row| row.get(0))?;
        Ok(rows.collect::<Result<_, _>>()?)
    }
}

impl Statement {
    fn all_in(entry: &Entry) -> Vec<Self> {
        let mut all: Vec<_> = (entry.labels.iter())
            .map(|(point, label)| Self { part: point.to_string(), text: label.clone() })
            .collect();
        if !entry.comment.is_empty() {
            all.push(Self { part: COMMENT.to_owned(), text: entry.comment.clone() });
        }
        if entry.value.is_some() || entry.result.is_some() || entry.tag.is_some() {
            let text = serde_json::to_string(&entry.to_rapfi()).expect("they are numbers");
            all.push(Self { part: VALUE.to_owned(), text });
        }
        all
    }

    fn to_entry(&self) -> Result<Entry> {
        let mut entry = Entry::default();
        match self.part.as_str() {
            COMMENT => entry.comment.clone_from(&self.text),
            VALUE => {
                let (tag, points, depth, bound) =
                    serde_json::from_str(&self.text).context("a statement is damaged")?;
                entry = Entry::from_rapfi(tag, points, depth, bound);
            }
            point => _ = entry.labels.insert(point.parse()?, self.text.clone()),
        }
        Ok(entry)
    }

    /// Says whether the entry had it.
    fn remove_from(&self, entry: &mut Entry) -> Result<bool> {
        let (stated, before) = (self.to_entry()?, entry.clone());
        if !stated.comment.is_empty() {
            remove(&mut entry.comment, &stated.comment, BETWEEN_COMMENTS);
        }
        for (point, label) in &stated.labels {
            remove(entry.labels.entry(*point).or_default(), label, BETWEEN_LABELS);
            entry.labels.retain(|_, label| !label.is_empty());
        }
        entry.tag.take_if(|tag| stated.tag == Some(*tag));
        entry.value.take_if(|value| stated.value == Some(*value));
        // A proof, or a search that has found the same, does not rest on the statement.
        if !entry.is_proved() && entry.result == stated.result && stated.result.is_some() {
            entry.result = entry.value.and_then(Value::outcome);
        }
        Ok(*entry != before)
    }
}
