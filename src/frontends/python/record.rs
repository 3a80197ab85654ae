//! Records, as whole game trees.

use std::slice;

use pyo3::prelude::*;

use super::errors::{Error, RecordError, raised};
use crate::game::Rows;
use crate::game::tree::GameTree;
use crate::record::{Format, Reader};

#[pyclass(frozen)]
pub(super) struct Tree {
    pub(super) tree: GameTree,
    pub(super) rows: Rows,
}

#[pymethods]
impl Tree {
    /// The games of a file's content, and the warnings about it.
    #[staticmethod]
    fn read(
        py: Python,
        content: &[u8],
        rule: Option<&str>,
        size: Option<&str>,
        rows: &str,
    ) -> PyResult<(Vec<Self>, Vec<String>)> {
        let rows = rows.parse().map_err(raised::<Error>)?;
        let reader = Reader::new()
            .fallback_rule(rule.map(str::parse).transpose().map_err(raised::<Error>)?)
            .fallback_size(size.map(str::parse).transpose().map_err(raised::<Error>)?)
            .rows(rows);
        let games = py.detach(|| reader.games(content)).map_err(raised::<RecordError>)?;
        Ok((games.trees.into_iter().map(|tree| Self { tree, rows }).collect(), games.warnings))
    }

    /// A file's content, and a sentence on what it leaves out.
    fn write(&self, py: Python, format: &str) -> PyResult<(Vec<u8>, Option<String>)> {
        let format = match format {
            "sgf" => Format::Sgf,
            "psq" => Format::Psq,
            "lib" => Format::Lib,
            "moves" => Format::Moves,
            "json" => Format::Json,
            "svg" => Format::Svg,
            _ => return Err(raised::<Error>("the formats are sgf, psq, lib, moves, json and svg")),
        };
        let trees = slice::from_ref(&self.tree);
        let write = || format.write(trees, self.rows).map(|file| (file, format.left_out(trees)));
        py.detach(write).map_err(raised::<RecordError>)
    }
}
