//! A forced win or loss, proved and checked.

use std::time::Duration;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::budget::Budget;
use super::runner::Runner;
use crate::engine::StopFlag;
use crate::game::{Board, Point, Rows, Rule, Stone};
use crate::solver::{Alternatives, Length, Method, Proof, Solution, SolveResult, Solver};

const USUAL_TIME: Duration = Duration::from_secs(10);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct ProofRequest {
    pub(crate) board: Board,
    /// The time is for the search and the check together. A depth means nothing here.
    pub(crate) budget: Budget,
    /// Look only for a win by continuous fours.
    pub(crate) fours_only: bool,
    /// Spend the rest of the budget on a shorter win, and on ruling one out.
    pub(crate) shortest: bool,
    /// Spend the rest of the budget on the other winning moves.
    pub(crate) all: bool,
}

impl ProofRequest {
    /// Any win or loss will do.
    pub(crate) fn new(board: Board, budget: Budget) -> Self {
        Self { board, budget, fours_only: false, shortest: false, all: false }
    }
}

pub(crate) struct ProofAnswer {
    pub(crate) board: Board,
    pub(crate) solution: Solution,
    /// If the shortest win was asked for, and there is a proof.
    pub(crate) length: Option<Length>,
    /// If all the winning moves were asked for.
    pub(crate) alternatives: Option<Alternatives>,
}

impl Runner {
    /// Once `stop` is raised, the result is unknown.
    pub(crate) fn prove(&mut self, request: &ProofRequest, stop: &StopFlag) -> Result<ProofAnswer> {
        let board = &request.board;
        let solver =
            self.solver(board.rule(), request.budget, stop)?.fours_only(request.fours_only);
        let mut solution = match self.known_solution(request, stop)? {
            Some(known) => known,
            None => solver.solve(board),
        };
        let length = match (request.shortest, request.all) {
            (true, true) => solver.halved().shorten(&mut solution),
            (true, false) => solver.shorten(&mut solution),
            (false, _) => None,
        };
        #[cfg(feature = "book")]
        self.keep(|book| book.keep_proof(&solution));
        let alternatives = request.all.then(|| solver.alternatives(board, &mut solution));
        Ok(ProofAnswer { board: board.clone(), solution, length, alternatives })
    }

    /// The book's proof, checked again, if it is of the kind that is asked for.
    #[cfg_attr(not(feature = "book"), allow(unused_variables))]
    fn known_solution(&self, request: &ProofRequest, stop: &StopFlag) -> Result<Option<Solution>> {
        #[cfg(feature = "book")]
        if let Some(book) = &self.book
            && let Some(known) = book.checked_solution(&request.board, stop)?
            && (!request.fours_only || known.is_win_by_fours())
        {
            return Ok(Some(known));
        }
        Ok(None)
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
        Ok(ProofAnswer { board, solution, length: None, alternatives: None })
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
    /// With `shortest`, if there is a proof: its plies against the longest defence.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    plies: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    plies_without_idle_fours: Option<u32>,
    /// Whether every shorter win has been ruled out.
    shortest: bool,
    /// With `all`: the first moves that are proved to win, those not settled, and the duals.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    winning_moves: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    open_moves: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    duals: Option<Vec<DualJson>>,
    /// On request: the proof, or null if there is none.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    sgf: Option<Option<String>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Dual"))]
struct DualJson {
    /// The place of `move` in the main line, from 1.
    ply: usize,
    r#move: String,
    others: Vec<String>,
}

impl ProofAnswer {
    pub(crate) fn to_json(&self, rows: Rows, with_sgf: bool) -> SolutionJson {
        let Self { board, solution, length, alternatives } = self;
        let names = |points: &[Point]| rows.names(points, board.size());
        let dual = |(index, others): &(usize, Vec<Point>)| DualJson {
            ply: index + 1,
            r#move: rows.name(solution.line[*index], board.size()),
            others: names(others),
        };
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
            line: names(&solution.line),
            points: solution.line.iter().map(|point| vec![point.x(), point.y()]).collect(),
            nodes: solution.nodes,
            replies_checked: solution.replies_checked,
            time_ms: solution.elapsed.as_millis() as u64,
            plies: length.map(|length| length.plies),
            plies_without_idle_fours: length.map(|length| length.plies_without_idle_fours),
            shortest: length.is_some_and(|length| length.is_shortest),
            winning_moves: alternatives.as_ref().map(|found| names(&found.winning)),
            open_moves: alternatives.as_ref().map(|found| names(&found.open)),
            duals: alternatives.as_ref().map(|found| found.duals.iter().map(dual).collect()),
            sgf: with_sgf.then(|| solution.proof().map(Proof::to_sgf)),
        }
    }
}
