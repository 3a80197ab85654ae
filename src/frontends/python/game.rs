//! A refereed game.

use pyo3::prelude::*;
use serde_json::json;

use super::errors::{MoveError, raised, refusal};
use super::record::Tree;
use crate::frontends::query::{Defaults, Request, stones};
use crate::game::tree::{GameResult, GameTree, NodeId, Replay};
use crate::game::{Board, Content, Point, Rows, Stone};
use crate::task::RulingJson;

#[pyclass]
pub(super) struct Game {
    pub(super) replay: Replay,
    pub(super) rows: Rows,
}

#[pymethods]
impl Game {
    #[new]
    fn new(request: &str) -> PyResult<Self> {
        let open = || {
            let request = Request::read(serde_json::from_str(request)?, Defaults::default())?;
            Ok(Self { replay: request.replay()?, rows: request.rows() })
        };
        open().map_err(refusal)
    }

    fn copy(&self) -> Self {
        Self { replay: self.replay.clone(), rows: self.rows }
    }

    fn play(&mut self, name: &str) -> PyResult<()> {
        let size = self.replay.board().size();
        let point = (name != PASS).then(|| stones::point(name, size, self.rows)).transpose();
        let played = self.replay.play(point.map_err(raised::<MoveError>)?);
        played.map_err(|cause| raised::<MoveError>(format_args!("{name}: {cause}")))
    }

    fn undo(&mut self) -> PyResult<String> {
        let ply =
            self.replay.undo().ok_or_else(|| raised::<MoveError>("there is no move to undo"))?;
        Ok(self.name(ply.point))
    }

    fn moves(&self) -> Vec<String> {
        self.replay.plies().iter().map(|ply| self.name(ply.point)).collect()
    }

    fn rule(&self) -> &'static str {
        self.replay.board().rule().name()
    }

    fn size(&self) -> (usize, usize) {
        let size = self.replay.board().size();
        (size.width(), size.height())
    }

    fn ruling(&self) -> String {
        json!(RulingJson::new(self.replay.game(), self.rows)).to_string()
    }

    /// Row by row: 0 for an empty point, 1 for Black and 2 for White.
    fn cells(&self) -> Vec<u8> {
        let board = self.replay.board();
        let code = |point| match board.at(point) {
            Content::Stone(Stone::Black) => 1,
            Content::Stone(Stone::White) => 2,
            _ => 0,
        };
        board.size().points().map(code).collect()
    }

    fn diagram(&self) -> String {
        self.replay.board().diagram(self.rows, 2, |_| None)
    }

    fn tree(&self) -> Tree {
        let start = self.replay.start();
        let (size, rule) = (start.size(), start.rule());
        let is_set_up = *start != Board::new(size, rule);
        let mut tree =
            if is_set_up { GameTree::setting_up(start) } else { GameTree::new(size, rule) };
        self.replay.plies().iter().fold(NodeId::ROOT, |node, &ply| tree.play(node, ply));
        tree.set_result(self.replay.outcome().map(GameResult::from));
        Tree { tree, rows: self.rows }
    }
}

const PASS: &str = "--";

impl Game {
    fn name(&self, point: Option<Point>) -> String {
        let size = self.replay.board().size();
        point.map_or(PASS.to_owned(), |point| self.rows.name(point, size))
    }
}
