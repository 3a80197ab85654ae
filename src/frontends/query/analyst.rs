//! Hands a request in JSON to its task.

use std::num::NonZero;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};
use serde_json::{Value, json};

use super::request::{Defaults, Request, Task};
use crate::engine::StopFlag;
use crate::task::{
    AnalysisRequest, BalanceRequest, ProofRequest, Resources, ReviewJson, ReviewRequest,
    RulingJson, Runner, SwapsRequest, TournamentRequest,
};

const NO_HTML: &str = "this build of fivefold writes no HTML";

/// Answers requests, each with tables of its own, so that no answer depends on an earlier one.
#[derive(Clone, Default)]
pub struct Analyst {
    pub(crate) defaults: Defaults,
    /// For each request.
    pub(crate) resources: Resources,
    /// Only whoever starts the program names a book, never a request.
    pub(crate) book: Option<PathBuf>,
}

impl Analyst {
    /// One thread, the built-in network, and up to 256 MB.
    pub fn new() -> Self {
        Self::default()
    }

    /// One line of JSON with the request's `id`, and the answer's fields or an `error`.
    /// Once `stop` is raised, the work ends with what it has.
    pub fn answer(&self, request: &str, stop: &StopFlag) -> String {
        let request = serde_json::from_str::<Value>(request).context("this is not JSON");
        let id = request.as_ref().map_or(Value::Null, |request| request["id"].clone());
        let answer = request.and_then(|fields| {
            Request::read(fields, self.defaults)?.answer(&mut self.runner()?, stop)
        });
        let mut answer = answer.unwrap_or_else(|cause| json!({ "error": format!("{cause:#}") }));
        answer["id"] = id;
        answer.to_string()
    }

    pub(crate) fn runner(&self) -> Result<Runner> {
        let runner = Runner::new(self.resources.clone());
        #[cfg(feature = "book")]
        let runner = runner.with_book(self.book.as_ref().map(crate::book::Book::open).transpose()?);
        Ok(runner)
    }
}

impl Request {
    /// The answer without an `id`.
    pub(crate) fn answer(&self, runner: &mut Runner, stop: &StopFlag) -> Result<Value> {
        let answer = catch_unwind(AssertUnwindSafe(|| self.run(runner, stop)))
            .map_err(|_| anyhow!("a fault in fivefold ended this request"))?;
        #[cfg(feature = "book")]
        runner.finish()?;
        answer
    }

    fn run(&self, runner: &mut Runner, stop: &StopFlag) -> Result<Value> {
        let (budget, rows, with_sgf) = (self.budget(), self.rows(), self.sgf == Some(true));
        Ok(match self.task.unwrap_or_default() {
            Task::Analyze => {
                let lines = self.lines.map(NonZero::get).or(self.defaults.lines);
                let board = self.board()?;
                let moves = self.root_moves(&board)?;
                let request = AnalysisRequest {
                    board,
                    budget,
                    lines: lines.unwrap_or(moves.usual_lines()),
                    moves,
                    candidates: self.r#static.unwrap_or(self.defaults.candidates),
                };
                json!(runner.analyze(&request, stop, |_| {})?.to_json(rows))
            }
            Task::Solve => {
                let request = ProofRequest {
                    fours_only: self.vcf == Some(true),
                    shortest: self.shortest == Some(true),
                    all: self.all == Some(true),
                    ..ProofRequest::new(self.board()?, budget)
                };
                json!(runner.prove(&request, stop)?.to_json(rows, with_sgf))
            }
            Task::Review => {
                ensure!(
                    self.after.is_none() && self.side.is_none(),
                    "a review takes the whole game"
                );
                let (tree, opening_moves) = (&self.tree()?, self.opening_moves);
                let request = ReviewRequest { tree, budget, opening_moves, rows };
                json!(ReviewJson::new(&runner.review(&request, stop, |_| {})?, with_sgf))
            }
            Task::Balance => {
                let stones = self.stones.unwrap_or(1);
                let request = BalanceRequest { board: self.board()?, budget, stones };
                let random = &mut BalanceRequest::repeatable_chance();
                json!(runner.balance(&request, stop, random)?.to_json(rows))
            }
            Task::Referee => json!(RulingJson::new(self.replay()?.game(), rows)),
            Task::Swaps => {
                let (mut board, opening) =
                    (self.board()?, self.opening.unwrap_or(SwapsRequest::USUAL_OPENING));
                board.set_rule(self.rule.or(opening.usual_game()).unwrap_or(board.rule()));
                let request = SwapsRequest { board, opening, declare: self.declare, budget };
                json!(runner.swaps(&request, stop, |_| {})?.to_json(rows))
            }
            Task::Tournament => {
                ensure!(self.after.is_none() && self.side.is_none(), "a review takes whole games");
                let (trees, opening_moves) = (&self.trees()?, self.opening_moves);
                let request = TournamentRequest { trees, budget, opening_moves, rows };
                let all = runner.tournament(&request, stop, |_| {})?;
                let mut answer = all.to_json();
                answer.puzzles = (self.puzzles == Some(true)).then(|| all.puzzles().concat());
                #[cfg(feature = "html")]
                if self.report == Some(true) {
                    answer.report = Some(all.to_html()?);
                }
                ensure!(answer.report.is_some() == (self.report == Some(true)), NO_HTML);
                json!(answer)
            }
            #[cfg(feature = "book")]
            Task::Games => {
                let request = crate::task::GamesRequest { query: self.game_query()?, with_sgf };
                json!(runner.games(&request)?.to_json(rows))
            }
            #[cfg(feature = "html")]
            Task::Sheet => {
                let trees = &self.trees()?;
                let request = crate::task::SheetRequest { trees, after: self.after, budget, rows };
                json!(crate::task::SheetJson { html: runner.sheet(&request, stop, || {})? })
            }
            #[cfg(not(feature = "book"))]
            Task::Games => anyhow::bail!("this build of fivefold has no book"),
            #[cfg(not(feature = "html"))]
            Task::Sheet => anyhow::bail!(NO_HTML),
        })
    }
}
