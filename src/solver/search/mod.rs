//! The search for a proof. Nothing that it finds is trusted.
//!
//! Three searches take turns with growing budgets: a complete one for continuous fours,
//! a proof-number search over threats, and the playing search, whose wins are then followed.

mod expansion;
mod fours;
mod graph;
mod guide;
mod guided;
mod imitation;
mod numbers;
mod prover;
mod threat;

use std::time::Instant;

use self::fours::Look;
use self::prover::Prover;
use super::Doubt;
use super::proof::{Claim, Proof};
use crate::engine::nnue::Model;
use crate::game::{Board, Stone};
use crate::util::clock::StopFlag;

/// The nodes of the first round.
const FIRST_BUDGET: u64 = 20_000;

#[derive(Clone, Copy)]
pub(super) struct Allowance<'a> {
    pub(super) deadline: Option<Instant>,
    pub(super) bytes: usize,
    pub(super) stop: &'a StopFlag,
}

impl Allowance<'_> {
    pub(super) fn go_on(&self) -> Result<(), Doubt> {
        match self.deadline {
            _ if self.stop.is_raised() => Err(Doubt::Stopped),
            Some(deadline) if Instant::now() >= deadline => Err(Doubt::Time),
            _ => Ok(()),
        }
    }

    /// One of `parts` shares of the memory, but no more than `bytes_per_second` can fill in time.
    fn table_bytes(&self, parts: usize, bytes_per_second: f64) -> usize {
        let left = self.deadline.map(|end| end.saturating_duration_since(Instant::now()));
        let useful = left.map_or(usize::MAX, |time| {
            (time.as_secs_f64().ceil().max(1.0) * bytes_per_second) as usize
        });
        useful.min(self.bytes / parts)
    }
}

/// A proof or the reason for none, and the nodes searched.
pub(super) fn search(
    board: &Board,
    fours_only: bool,
    allowance: Allowance,
) -> (Result<Proof, Doubt>, u64) {
    let model = Model::built_in();
    let weights = model.weights(board.rule()).expect("the built-in network plays every rule");
    let mut prover = Prover::new(board, weights, allowance);
    let claim = prover.take_turns(fours_only);
    let (plans, nodes) = prover.finish();
    (claim.map(|claim| Proof::new(board, claim, &plans)), nodes)
}

impl Prover<'_> {
    fn take_turns(&mut self, fours_only: bool) -> Result<Claim, Doubt> {
        let mut searches: Vec<Search<Self>> = vec![Self::try_fours];
        if !fours_only {
            searches.extend([Self::try_our_threats, Self::try_their_threats, Self::try_guide]);
        }
        let mut budget = FIRST_BUDGET;
        while !searches.is_empty() {
            for search in std::mem::take(&mut searches) {
                self.check_limits()?;
                match search(self, budget)? {
                    Turn::Found(claim) => return Ok(claim),
                    Turn::Unfinished => searches.push(search),
                    Turn::Exhausted => {}
                }
            }
            budget = budget.saturating_add(budget / 2);
        }
        Err(Doubt::Exhausted)
    }

    fn try_fours(&mut self, budget: u64) -> Result<Turn, Doubt> {
        let mut look = Look::complete(budget / 4);
        let win = self.win_by_fours(&mut look)?;
        Ok(Turn::new(win.map(Claim::Win), look.gave_up()))
    }

    fn try_our_threats(&mut self, budget: u64) -> Result<Turn, Doubt> {
        self.try_threats(self.position.side_to_move(), budget)
    }

    fn try_their_threats(&mut self, budget: u64) -> Result<Turn, Doubt> {
        self.try_threats(self.position.side_to_move().opponent(), budget / 6)
    }

    fn try_threats(&mut self, attacker: Stone, budget: u64) -> Result<Turn, Doubt> {
        self.attacker = attacker;
        let root = self.search_threats(budget)?;
        Ok(Turn::new(self.graph[root].claim(), self.graph[root].is_open()))
    }

    fn try_guide(&mut self, budget: u64) -> Result<Turn, Doubt> {
        let (claim, could_do_better) = self.follow_guide(budget / 3)?;
        Ok(Turn::new(claim, could_do_better))
    }
}

/// One turn of a search, with its budget of nodes.
type Search<P> = fn(&mut P, u64) -> Result<Turn, Doubt>;

/// How one search's turn has ended.
enum Turn {
    Found(Claim),
    Unfinished,
    Exhausted,
}

impl Turn {
    fn new(claim: Option<Claim>, is_unfinished: bool) -> Self {
        claim.map_or(if is_unfinished { Self::Unfinished } else { Self::Exhausted }, Self::Found)
    }
}
