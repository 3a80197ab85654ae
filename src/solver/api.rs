//! The solver as other programs see it.

use std::sync::Arc;
use std::time::Duration;

use super::proof::Proof;
use super::search::Breadth;
use super::solution::{
    Solution, SolveLimits, SolveResult, compact, confirm, solve_with, solve_within,
};
use crate::engine::nnue::Model;
use crate::engine::{NetworkError, StopFlag};
use crate::game::{Board, Point, Rule, Stone};
use crate::record::to_sgf;

/// The limits of an attempt at a proof. With none, it runs until it is stopped, has tried all
/// that it can, or has filled 1 GB.
///
/// ```
/// use std::time::Duration;
/// use fivefold::game::{Board, Rule, Size};
/// use fivefold::solver::Solver;
///
/// let solver = Solver::new().time(Duration::from_secs(60)).nodes(2_000).memory(64 << 20);
/// let mut board = Board::new(Size::default(), Rule::Renju);
/// board.play(board.size().centre())?;
/// let solution = solver.solve(&board);
/// assert_eq!(solution.winner(), None);
/// assert_eq!(solution.doubt().as_deref(), Some("the nodes ran out"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Solver {
    pub(super) limits: SolveLimits,
    /// `None` is the built-in network.
    model: Option<Arc<Model>>,
    stop: StopFlag,
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl Solver {
    /// No limit but the memory.
    pub fn new() -> Self {
        let limits = SolveLimits { time: None, ..SolveLimits::within(Duration::ZERO) };
        Self { limits, model: None, stop: StopFlag::new() }
    }

    /// Gives up after this time, for search and check together.
    pub fn time(mut self, time: Duration) -> Self {
        self.limits.time = Some(time);
        self
    }

    /// Gives up after about this many positions. With no time, the result is repeatable.
    pub fn nodes(mut self, nodes: u64) -> Self {
        self.limits.nodes = Some(nodes);
        self
    }

    /// Keeps a process that does nothing else under this many bytes.
    pub fn memory(mut self, bytes: usize) -> Self {
        self.limits.memory = bytes;
        self
    }

    /// Looks only for a win by continuous fours (VCF).
    pub fn fours_only(mut self, fours_only: bool) -> Self {
        self.limits.fours_only = fours_only;
        self
    }

    /// Searches with this many threads. Only one gives repeatable results.
    pub fn threads(mut self, threads: usize) -> Self {
        self.limits.threads = threads;
        self
    }

    /// Gives up once this flag is raised.
    pub fn stop_on(self, stop: StopFlag) -> Self {
        Self { stop, ..self }
    }

    /// Orders the moves of positions under this rule by another network.
    pub(crate) fn guided_by(self, model: Arc<Model>, rule: Rule) -> Result<Self, NetworkError> {
        model.weights(rule)?;
        Ok(Self { model: Some(model), ..self })
    }

    /// Tries to prove a win or a loss for the side to move, and checks the proof.
    pub fn solve(&self, board: &Board) -> Solution {
        solve_with(&self.model(), board, &self.limits, &self.stop)
    }

    pub(super) fn solve_within(
        &self,
        board: &Board,
        winner: Stone,
        moves: u32,
        breadth: Breadth,
    ) -> Solution {
        solve_within(&self.model(), board, (winner, moves, breadth), &self.limits, &self.stop)
    }

    pub(super) fn model(&self) -> Arc<Model> {
        self.model.clone().unwrap_or_else(Model::built_in)
    }

    /// This solver, with the time and the nodes that a solution has left over.
    pub(super) fn after(&self, solution: &Solution) -> Self {
        let time = self.limits.time.map(|time| time.saturating_sub(solution.elapsed));
        let nodes = self.limits.nodes.map(|nodes| nodes.saturating_sub(solution.nodes));
        Self { limits: SolveLimits { time, nodes, ..self.limits }, ..self.clone() }
    }

    /// This solver with half its time and nodes.
    pub(crate) fn halved(&self) -> Self {
        let (time, nodes) = (self.limits.time.map(|t| t / 2), self.limits.nodes.map(|n| n / 2));
        Self { limits: SolveLimits { time, nodes, ..self.limits }, ..self.clone() }
    }

    pub(super) fn with_nodes_up_to(self, most: u64) -> Self {
        let nodes = self.limits.nodes.map_or(most, |nodes| nodes.min(most));
        self.nodes(nodes)
    }

    /// A solution's proof without its idle fours, or as it is if the limits end that work.
    pub(crate) fn compact_proof(&self, solution: &Solution) -> Option<Proof> {
        compact(solution, &self.limits, &self.stop).or_else(|| solution.proof().cloned())
    }

    /// Puts that proof, and its main line, in the place of the solution's own.
    pub(crate) fn compact(&self, solution: &mut Solution) {
        if let Some(compact) = self.compact_proof(solution)
            && let Some((proof, _)) = &mut solution.proof
        {
            (solution.line, *proof) = (compact.main_line(), compact);
        }
    }

    /// Plays a proof from anywhere out against every legal reply.
    pub fn check(&self, proof: Proof) -> Solution {
        confirm(proof, &self.limits, &self.stop)
    }
}

impl Solution {
    /// The side that wins by force, if the checker has accepted a proof.
    pub fn winner(&self) -> Option<Stone> {
        self.proof().map(Proof::winner)
    }

    /// That proof.
    pub fn proof(&self) -> Option<&Proof> {
        self.proof.as_ref().map(|(proof, _)| proof)
    }

    /// Its longest defence, from the side to move on, up to a five or a foul. Empty with no proof.
    pub fn line(&self) -> &[Point] {
        &self.line
    }

    /// Why there is no proof, in words.
    pub fn doubt(&self) -> Option<String> {
        let SolveResult::Unknown(reason) = &self.result else { return None };
        Some(reason.to_string())
    }

    /// The positions searched.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }
}

impl Proof {
    /// The proof as an SGF tree, which other programs show as variations.
    pub fn to_sgf(&self) -> String {
        to_sgf(&self.to_tree(&self.main_line()))
    }
}
