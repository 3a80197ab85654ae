//! Solving a position: a search, and then the check.

use std::sync::Arc;
use std::time::Duration;

use super::budget::{Allowance, NoProof};
use super::check::{Acceptance, Rejection, check};
use super::proof::{Claim, Proof};
use super::search::{Breadth, search, search_within};
use crate::engine::nnue::Model;
use crate::game::{Board, Point, Stone};
use crate::util::clock::{Instant, StopFlag};

/// What one attempt may spend, the check included.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SolveLimits {
    /// `None` is no limit.
    pub(crate) time: Option<Duration>,
    /// Of the search. The check is not counted.
    pub(crate) nodes: Option<u64>,
    /// The bytes for a process that does nothing else.
    pub(crate) memory: usize,
    /// Look for a win by continuous fours and for nothing else.
    pub(crate) fours_only: bool,
    pub(crate) threads: usize,
}

impl SolveLimits {
    pub(crate) const DEFAULT_MEGABYTES: usize = 1024;
    /// The program, the network and the pattern tables.
    pub(crate) const FIXED_BYTES: usize = 24 << 20;

    /// Any kind of win or loss, in the default memory.
    pub(crate) fn within(time: Duration) -> Self {
        Self {
            time: Some(time),
            nodes: None,
            memory: Self::DEFAULT_MEGABYTES << 20,
            fours_only: false,
            threads: 1,
        }
    }

    fn allowance<'a>(&self, start: Instant, stop: &'a StopFlag) -> Allowance<'a> {
        // Giving the memory back takes time too.
        let working_time = self.time.map(|time| time - time / 100);
        Allowance {
            deadline: working_time.and_then(|time| start.checked_add(time)),
            nodes: self.nodes.unwrap_or(u64::MAX),
            bytes: self.memory.saturating_sub(Self::FIXED_BYTES),
            stop,
        }
    }
}

/// The result for the side to move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum SolveResult {
    Win,
    Loss,
    Unknown(NoProof),
}

impl SolveResult {
    /// `win`, `loss` or `unknown`.
    pub(crate) fn name(&self) -> &'static str {
        match self {
            Self::Win => "win",
            Self::Loss => "loss",
            Self::Unknown(_) => "unknown",
        }
    }
}

/// How a proof wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ProofKind"))]
pub(crate) enum Method {
    #[serde(rename = "vcf")]
    Fours,
    // Threes and quiet moves too.
    #[serde(rename = "vct")]
    Threats,
}

/// What a [`Solver`](super::Solver) has found out about a position.
#[derive(Clone, Debug)]
pub struct Solution {
    pub(crate) result: SolveResult,
    /// The main line from the side to move on, up to a five or a foul. Empty when unknown.
    pub(crate) line: Vec<Point>,
    /// The proof, if the checker has accepted one.
    pub(crate) proof: Option<(Proof, Method)>,
    pub(crate) nodes: u64,
    /// The replies that the checker played out in that proof.
    pub(crate) replies_checked: u64,
    pub(crate) elapsed: Duration,
}

impl Solution {
    pub(crate) fn is_win_by_fours(&self) -> bool {
        self.result == SolveResult::Win && matches!(self.proof, Some((_, Method::Fours)))
    }
}

/// With the built-in network.
#[cfg(test)]
pub(crate) fn solve(board: &Board, limits: &SolveLimits, stop: &StopFlag) -> Solution {
    solve_with(&Model::built_in(), board, limits, stop)
}

/// Tries to prove a win or a loss, with the moves ordered by a network that plays the board's rule.
pub(super) fn solve_with(
    model: &Arc<Model>,
    board: &Board,
    limits: &SolveLimits,
    stop: &StopFlag,
) -> Solution {
    /// Most proofs need fewer, and take less time than the memory for a long search's tables would.
    const FIRST_TRY_NODES: u64 = 10_000;
    /// The usual searches can overlook a win by quiet moves. With so few empty points, all are tried.
    const FEW_POINTS: u32 = 12;
    let start = Instant::now();
    let allowance = limits.allowance(start, stop);
    let left = |spent| Allowance { nodes: allowance.nodes.saturating_sub(spent), ..allowance };
    let (mut found, mut nodes, mut more) = (Err(NoProof::Nodes), 0, 0);
    if allowance.nodes > 100 * FIRST_TRY_NODES {
        let first_try = Allowance { nodes: FIRST_TRY_NODES, ..allowance };
        (found, nodes) = search(model, board, limits.fours_only, 1, first_try);
    }
    if matches!(found, Err(NoProof::Nodes)) {
        (found, more) = search(model, board, limits.fours_only, limits.threads, left(nodes));
    }
    nodes += more;
    let points = board.empty_points().count() as u32;
    for winner in Stone::BOTH {
        if matches!(found, Err(NoProof::Exhausted)) && !limits.fours_only && points <= FEW_POINTS {
            let moves = points / 2 + 1;
            (found, more) = search_within(model, board, winner, moves, Breadth::All, left(nodes));
            nodes += more;
        }
    }
    Solution { nodes, ..judge(found, start, allowance) }
}

/// Tries to prove that `winner` needs at most so many moves of this breadth.
pub(super) fn solve_within(
    model: &Arc<Model>,
    board: &Board,
    (winner, moves, breadth): (Stone, u32, Breadth),
    limits: &SolveLimits,
    stop: &StopFlag,
) -> Solution {
    let start = Instant::now();
    let allowance = limits.allowance(start, stop);
    let (found, nodes) = search_within(model, board, winner, moves, breadth, allowance);
    Solution { nodes, ..judge(found, start, allowance) }
}

/// Checks a proof from anywhere.
pub(crate) fn confirm(proof: Proof, limits: &SolveLimits, stop: &StopFlag) -> Solution {
    let start = Instant::now();
    judge(Ok(proof), start, limits.allowance(start, stop))
}

/// The same without a main line. Returns the replies that were played out.
pub(crate) fn verify(proof: &Proof, limits: &SolveLimits, stop: &StopFlag) -> Result<u64, NoProof> {
    Ok(accept(proof, limits.allowance(Instant::now(), stop))?.replies)
}

/// A solution's proof without its idle fours, unless the limits end that work.
pub(super) fn compact(solution: &Solution, limits: &SolveLimits, stop: &StopFlag) -> Option<Proof> {
    let allowance = limits.allowance(Instant::now(), stop);
    let go_on = || allowance.go_on().is_ok();
    solution.proof()?.compacted(solution.replies_checked, allowance.bytes / 2, &go_on).ok()
}

fn accept(proof: &Proof, allowance: Allowance) -> Result<Acceptance, NoProof> {
    check(proof, allowance.bytes / 4, &|| allowance.go_on().is_ok()).map_err(|cause| match cause {
        Rejection::Interrupted => allowance.go_on().err().unwrap_or(NoProof::Time),
        Rejection::Flawed(moves, flaw) => NoProof::Rejected(moves, flaw),
    })
}

fn judge(found: Result<Proof, NoProof>, start: Instant, allowance: Allowance) -> Solution {
    let checked = found.and_then(|proof| Ok((accept(&proof, allowance)?, proof)));
    let (result, line, proof, replies_checked) = match checked {
        Ok((seen, mut proof)) => {
            proof.plans.leaves_out_fours = seen.has_idle_fours;
            let result = match proof.claim {
                Claim::Win(_) => SolveResult::Win,
                Claim::Loss(_) => SolveResult::Loss,
            };
            let method = if seen.only_fours { Method::Fours } else { Method::Threats };
            (result, proof.main_line(), Some((proof, method)), seen.replies)
        }
        Err(reason) => (SolveResult::Unknown(reason), Vec::new(), None, 0),
    };
    Solution { result, line, proof, nodes: 0, replies_checked, elapsed: start.elapsed() }
}
