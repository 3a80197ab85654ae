//! A refereed game.

use pyo3::prelude::*;
use serde_json::Value;

use super::errors::{MoveError, raised, refusal};
use super::record::Tree;
use crate::frontends::query::played::Played;
use crate::frontends::query::{Request, answers, stones};
use crate::game::{Content, Point, Rows, Stone};

#[pyclass]
pub(super) struct Game {
    pub(super) played: Played,
    rows: Rows,
}

#[pymethods]
impl Game {
    #[new]
    fn new(request: &str) -> PyResult<Self> {
        let open = || {
            let request = Request::default().with(&serde_json::from_str::<Value>(request)?)?;
            Ok(Self { played: request.played()?, rows: request.rows })
        };
        open().map_err(refusal)
    }

    fn copy(&self) -> Self {
        Self { played: self.played.clone(), rows: self.rows }
    }

    fn play(&mut self, name: &str) -> PyResult<()> {
        let size = self.played.game().board().size();
        let point = (name != PASS).then(|| stones::point(name, size, self.rows)).transpose();
        let played = self.played.play(point.map_err(raised::<MoveError>)?);
        played.map_err(|cause| raised::<MoveError>(format_args!("{name}: {cause}")))
    }

    fn undo(&mut self) -> PyResult<String> {
        let ply =
            self.played.undo().ok_or_else(|| raised::<MoveError>("there is no move to undo"))?;
        Ok(self.name(ply.point))
    }

    fn moves(&self) -> Vec<String> {
        self.played.plies().iter().map(|ply| self.name(ply.point)).collect()
    }

    fn rule(&self) -> &'static str {
        self.played.game().board().rule().name()
    }

    fn size(&self) -> (usize, usize) {
        let size = self.played.game().board().size();
        (size.width(), size.height())
    }

    fn ruling(&self) -> String {
        answers::ruling(self.played.game(), self.rows).to_string()
    }

    /// Row by row: 0 for an empty point, 1 for Black and 2 for White.
    fn cells(&self) -> Vec<u8> {
        let board = self.played.game().board();
        let code = |point| match board.at(point) {
            Content::Stone(Stone::Black) => 1,
            Content::Stone(Stone::White) => 2,
            _ => 0,
        };
        board.size().points().map(code).collect()
    }

    fn diagram(&self) -> String {
        self.played.game().board().diagram(self.rows, 2, |_| None)
    }

    fn tree(&self) -> Tree {
        Tree { tree: self.played.to_tree(), rows: self.rows }
    }
}

const PASS: &str = "--";

impl Game {
    fn name(&self, point: Option<Point>) -> String {
        let size = self.played.game().board().size();
        point.map_or(PASS.to_owned(), |point| self.rows.name(point, size))
    }
}
