//! Carries out one request at a time.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use serde_json::{Value, json};

use super::answers;
use super::request::{Effort, Request, Task};
use crate::engine::nnue::Model;
use crate::engine::{Engine, StopFlag};
use crate::record::to_sgf;
use crate::review::{Reviewer, candidates, opening_length};
use crate::solver::{SolveLimits, Solver};

/// Answers requests, each with tables of its own, so that no answer depends on an earlier one.
#[derive(Clone)]
pub struct Analyst {
    /// What a request leaves out.
    pub(crate) defaults: Request,
    /// `None` is the built-in network.
    pub(crate) model: Option<Arc<Model>>,
    pub(crate) threads: usize,
    /// For the tables of one request.
    pub(crate) table_bytes: usize,
}

impl Default for Analyst {
    fn default() -> Self {
        Self::new()
    }
}

impl Analyst {
    /// One thread, the built-in network, and up to 256 MB.
    pub fn new() -> Self {
        Self { defaults: Request::default(), model: None, threads: 1, table_bytes: 256 << 20 }
    }

    /// One line of JSON with the request's `id`, and the answer's fields or an `error`.
    /// Once `stop` is raised, the work ends with what it has.
    pub fn answer(&self, request: &str, stop: &StopFlag) -> String {
        let request = serde_json::from_str::<Value>(request).context("this is not JSON");
        let id = request.as_ref().map_or(Value::Null, |request| request["id"].clone());
        let answer = request.and_then(|request| self.fields(&request, None, stop));
        let mut answer = answer.unwrap_or_else(|cause| json!({ "error": format!("{cause:#}") }));
        answer["id"] = id;
        answer.to_string()
    }

    /// The answer without an `id`. An analysis uses the `kept` engine, if there is one.
    pub(crate) fn fields(
        &self,
        request: &Value,
        kept: Option<&mut Engine>,
        stop: &StopFlag,
    ) -> Result<Value> {
        let request = self.defaults.clone().with(request)?;
        let work = AssertUnwindSafe(|| match request.task {
            Task::Analyze => {
                analyze(kept.unwrap_or(&mut self.engine(self.table_bytes)), &request, stop)
            }
            Task::Solve => self.solve(&request, stop),
            Task::Review => self.review(&request, stop),
            Task::Referee => Ok(answers::ruling(request.replay()?.game(), request.rows)),
        });
        catch_unwind(work).map_err(|_| anyhow!("a fault in fivefold ended this request"))?
    }

    pub(crate) fn engine(&self, table_bytes: usize) -> Engine {
        let mut engine = Engine::new();
        self.model.clone().into_iter().for_each(|model| engine.set_model(model));
        engine.set_threads(self.threads);
        engine.set_table_limit(Some(table_bytes));
        engine
    }

    fn solve(&self, request: &Request, stop: &StopFlag) -> Result<Value> {
        let (board, effort) = (request.board()?, Effort { depth: None, ..request.effort });
        let solver = Solver::new().fours_only(request.fours_only).stop_on(stop.clone());
        let solver = solver.memory(self.table_bytes.saturating_add(SolveLimits::FIXED_BYTES));
        let solver = effort.time(Effort::PROOF_TIME).into_iter().fold(solver, Solver::time);
        let solver = effort.nodes.into_iter().fold(solver, Solver::nodes);
        let model = self.model.clone().unwrap_or_else(Model::built_in);
        let solution = solver.guided_by(model, board.rule())?.solve(&board);
        let mut answer = answers::solution(&board, &solution, request.rows);
        if request.with_sgf {
            answer["sgf"] = solution.proof().map(|proof| proof.to_sgf()).into();
        }
        Ok(answer)
    }

    fn review(&self, request: &Request, stop: &StopFlag) -> Result<Value> {
        ensure!(request.after.is_none() && request.side.is_none(), "a review takes the whole game");
        let (tree, half) = (request.tree()?, self.table_bytes / 2);
        let limits = request.effort.limits(Effort::REVIEWED_MOVE_TIME);
        let reviewer = Reviewer::new(self.engine(half), limits, half + SolveLimits::FIXED_BYTES);
        let opening = request.opening_moves.unwrap_or_else(|| opening_length(&tree));
        let review = reviewer.stop_on(stop.clone()).review(&tree, opening, request.rows, || {})?;
        let mut answer = answers::review(&review);
        if request.with_sgf {
            answer["sgf"] = to_sgf(&review.to_tree()).into();
        }
        Ok(answer)
    }
}

fn analyze(engine: &mut Engine, request: &Request, stop: &StopFlag) -> Result<Value> {
    const USUAL_LINES: usize = 3;
    engine.set_board(request.board()?);
    let candidates = request.static_scores.then(|| candidates(engine)).transpose()?;
    let limits = request.effort.limits(Effort::POSITION_TIME);
    let report =
        engine.think_aloud(&limits.lines(request.lines.unwrap_or(USUAL_LINES)), stop, |_| {})?;
    Ok(answers::analysis(engine.board(), request.rows, &report, &report, candidates.as_deref()))
}
