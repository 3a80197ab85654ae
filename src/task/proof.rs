//! A forced win or loss, proved and checked.

use std::time::Duration;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::budget::Budget;
use super::runner::Runner;
use crate::engine::StopFlag;
use crate::game::{Board, Rows, Rule, Stone};
use crate::solver::{Method, Proof, Solution, SolveResult, Solver};

const USUAL_TIME: Duration = Duration::from_secs(10);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct ProofRequest {
    pub(crate) board: Board,
    /// The time is for the search and the check together. A depth means nothing here.
    pub(crate) budget: Budget,
    /// Look only for a win by continuous fours.
    pub(crate) fours_only: bool,
}

impl ProofRequest {
    /// Any win or loss will do.
    pub(crate) fn new(board: Board, budget: Budget) -> Self {
        Self { board, budget, fours_only: false }
    }
}

pub(crate) struct ProofAnswer {
    pub(crate) board: Board,
    pub(crate) solution: Solution,
}

impl Runner {
    /// Once `stop` is raised, the result is unknown.
    pub(crate) fn prove(&mut self, request: &ProofRequest, stop: &StopFlag) -> Result<ProofAnswer> {
        let ProofRequest { board, budget, fours_only } = request;
        let solver = self.solver(board.rule(), *budget, stop)?.fours_only(*fours_only);
        #[cfg(feature = "book")]
        if let Some(book) = &self.book
            && let Some(known) = book.solution(board, stop)?
            && (!fours_only || known.is_win_by_fours())
        {
            return Ok(ProofAnswer { board: board.clone(), solution: known });
        }
        let solution = solver.solve(board);
        #[cfg(feature = "book")]
        self.keep(|book| book.keep_proof(&solution));
        Ok(ProofAnswer { board: board.clone(), solution })
    }

    /// Checks a proof from anywhere. That takes the time that it needs, unless the budget has one.
    pub(crate) fn check(
        &mut self,
        proof: Proof,
        budget: Budget,
        stop: &StopFlag,
    ) -> Result<ProofAnswer> {
        let board = proof.board().clone();
        let solution = self.solver(board.rule(), budget.or(Budget::ENDLESS), stop)?.check(proof);
        #[cfg(feature = "book")]
        self.keep(|book| book.keep_proof(&solution));
        Ok(ProofAnswer { board, solution })
    }

    fn solver(&self, rule: Rule, budget: Budget, stop: &StopFlag) -> Result<Solver> {
        let mut solver = self.resources.solver(rule)?.stop_on(stop.clone());
        if let Some(time) = (Budget { depth: None, ..budget }).time_limit(USUAL_TIME) {
            solver = solver.time(time);
        }
        if let Some(nodes) = budget.nodes {
            solver = solver.nodes(nodes);
        }
        Ok(solver)
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Solution"))]
pub(crate) struct SolutionJson {
    rule: Rule,
    side: Stone,
    #[cfg_attr(test, ts(type = r#""win" | "loss" | "unknown""#))]
    result: &'static str,
    kind: Option<Method>,
    reason: Option<&'static str>,
    line: Vec<String>,
    points: Vec<Vec<usize>>,
    nodes: u64,
    replies_checked: u64,
    time_ms: u64,
    /// On request: the proof, or null if there is none.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    sgf: Option<Option<String>>,
}

impl ProofAnswer {
    pub(crate) fn to_json(&self, rows: Rows, with_sgf: bool) -> SolutionJson {
        let Self { board, solution } = self;
        let reason = match &solution.result {
            SolveResult::Unknown(reason) => Some(reason.name()),
            _ => None,
        };
        SolutionJson {
            rule: board.rule(),
            side: board.side_to_move(),
            result: solution.result.name(),
            kind: solution.proof.as_ref().map(|&(_, method)| method),
            reason,
            line: rows.names(&solution.line, board.size()),
            points: solution.line.iter().map(|point| vec![point.x(), point.y()]).collect(),
            nodes: solution.nodes,
            replies_checked: solution.replies_checked,
            time_ms: solution.elapsed.as_millis() as u64,
            sgf: with_sgf.then(|| solution.proof().map(Proof::to_sgf)),
        }
    }
}
