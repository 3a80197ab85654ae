//! Requests that search, with the GIL released.

use std::path::PathBuf;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use anyhow::Context;
use pyo3::prelude::*;
use serde_json::{Value, json};

use super::errors::{Error, raised, refusal};
use super::game::Game;
use crate::book::Book;
use crate::engine::StopFlag;
use crate::engine::nnue::Model;
use crate::frontends::query::{self, Defaults, Request};
use crate::task::{Memory, Resources, Runner, ScoreJson};

/// Ctrl-C can wait for an analysis of so many nodes, which a thread of its own would slow down.
const BRIEF_NODES: u64 = 50_000;

#[pyclass(frozen)]
pub(super) struct Stop(StopFlag);

#[pymethods]
impl Stop {
    #[new]
    fn new() -> Self {
        Self(StopFlag::new())
    }

    fn set(&self) {
        self.0.raise();
    }
}

#[pyclass(frozen)]
pub(super) struct Analyst {
    inner: query::Analyst,
    /// The runner whose table lasts from one analysis to the next.
    kept: Option<Mutex<Runner>>,
}

#[pymethods]
impl Analyst {
    #[new]
    fn new(
        network: Option<PathBuf>,
        threads: usize,
        table_bytes: usize,
        remembers: bool,
        book: Option<PathBuf>,
    ) -> PyResult<Self> {
        let load = |name: PathBuf| Model::named(&name).with_context(|| name.display().to_string());
        let model = network.map(load).transpose().map_err(refusal)?;
        let resources =
            Resources { model, threads, memory: Memory::Tables(table_bytes), outside: None };
        book.as_ref().map(Book::open_or_create).transpose().map_err(raised::<Error>)?;
        let inner = query::Analyst { resources, book, ..query::Analyst::new() };
        let kept = remembers.then(|| inner.runner()).transpose().map_err(refusal)?;
        Ok(Self { kept: kept.map(Mutex::new), inner })
    }

    fn ask(&self, py: Python, request: &str, stop: &Stop) -> PyResult<String> {
        let request: Value = serde_json::from_str(request).map_err(raised::<Error>)?;
        let is_brief = request["task"].is_null()
            && request["nodes"].as_u64().is_some_and(|nodes| nodes <= BRIEF_NODES);
        let request = Request::read(request, Defaults::default()).map_err(refusal)?;
        let answer = |runner: &mut Runner| Ok(request.answer(runner, &stop.0)?.to_string());
        let work = || match &self.kept {
            Some(kept) => answer(&mut kept.lock().unwrap_or_else(PoisonError::into_inner)),
            None => answer(&mut self.inner.runner()?),
        };
        py.detach(|| if is_brief { Ok(work()) } else { interruptible(&stop.0, work) })?
            .map_err(refusal)
    }

    fn forget(&self) {
        if let Some(kept) = &self.kept {
            kept.lock().unwrap_or_else(PoisonError::into_inner).engine().forget();
        }
    }

    /// The static score as JSON, and the policy of each point, row by row.
    fn evaluate(&self, game: &Game) -> PyResult<(String, Vec<f64>)> {
        let evaluate = || {
            let mut runner = Runner::new(self.inner.resources.clone());
            let engine = runner.engine();
            engine.set_board(game.replay.open_board(game.rows)?.clone());
            let size = engine.board().size();
            let mut policy = vec![0.0; size.area()];
            for (point, chance) in engine.move_chances()? {
                policy[size.index(point)] = chance;
            }
            Ok((json!(ScoreJson::from(engine.static_score()?)).to_string(), policy))
        };
        evaluate().map_err(refusal)
    }
}

/// Python sees Ctrl-C only on the calling thread, so that one waits and looks while another works.
fn interruptible<T: Send>(stop: &StopFlag, work: impl FnOnce() -> T + Send) -> PyResult<T> {
    const INTERVAL: Duration = Duration::from_millis(50);
    let (sender, done) = channel();
    std::thread::scope(|scope| {
        std::thread::Builder::new().spawn_scoped(scope, move || sender.send(work()).ok())?;
        loop {
            match done.recv_timeout(INTERVAL) {
                Err(RecvTimeoutError::Timeout) => Python::try_attach(|py| py.check_signals())
                    .unwrap_or(Ok(()))
                    .inspect_err(|_| stop.raise())?,
                result => return result.map_err(|cause| refusal(cause.into())),
            }
        }
    })
}
