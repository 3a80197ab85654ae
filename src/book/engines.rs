//! The scores of outside engines. Each has entries of its own, so that none is ever compared with
//! ours or with another's, and the brain never plays from them.

use anyhow::Result;

use super::key::digest;
use super::store::Book;

fn prefix(name: &str) -> [u8; 8] {
    (digest(name.as_bytes()) as u64).to_be_bytes()
}

impl Book {
    /// The names of the outside engines that have scores here.
    pub(crate) fn engines(&self) -> Result<Vec<String>> {
        self.read(|| {
            if !self.connection.table_exists(None, "engines")? {
                return Ok(Vec::new());
            }
            let mut select = self.connection.prepare_cached("SELECT name FROM engines")?;
            Ok(select.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?)
        })
    }

    /// Runs `work` on the entries of this outside engine, or on ours for `None`.
    pub(crate) fn with_scores_of<T>(
        &self,
        engine: Option<&str>,
        work: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        if let Some(name) = engine
            && !self.engines()?.iter().any(|known| known == name)
        {
            self.add_missing_tables()?;
            let insert = "INSERT OR IGNORE INTO engines VALUES (?)";
            self.write(|| Ok(self.connection.execute(insert, [name])?))?;
        }
        let before = self.engine.replace(engine.map(prefix));
        let result = work();
        self.engine.set(before);
        result
    }

    /// Adds the outside engines' entries of another book.
    pub(super) fn copy_engines(&self, other: &Self) -> Result<()> {
        for name in other.engines()? {
            let copy = || {
                other.scan_engine(prefix(&name), |key, entry| self.merge_row(&key, entry).map(drop))
            };
            self.with_scores_of(Some(&name), || self.write(copy))?;
        }
        Ok(())
    }
}
