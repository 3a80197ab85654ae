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
use crate::common::clock::StopFlag;
use crate::eval::Model;
use crate::game::Board;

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
        let us = self.position.side_to_move();
        let (mut budget, mut fours_left, mut guide_left) = (FIRST_BUDGET, true, true);
        loop {
            self.allowance.go_on()?;
            if fours_left {
                let mut look = Look::complete(budget / 4);
                if let Some(attack) = self.win_by_fours(&mut look)? {
                    return Ok(Claim::Win(attack));
                }
                fours_left = look.gave_up();
            }
            let mut threats_left = false;
            if !fours_only {
                for (attacker, share) in [(us, 1), (us.opponent(), 8)] {
                    self.attacker = attacker;
                    let root = self.search_threats(None, budget / share)?;
                    if let Some(claim) = self.graph[root].claim() {
                        return Ok(claim);
                    }
                    threats_left |= self.graph[root].is_open();
                }
                if guide_left {
                    let (claim, may_learn_more) = self.follow_guide(budget)?;
                    if let Some(claim) = claim {
                        return Ok(claim);
                    }
                    guide_left = may_learn_more;
                }
            }
            if !fours_left && (fours_only || !threats_left && !guide_left) {
                return Err(Doubt::Exhausted);
            }
            budget = budget.saturating_add(budget / 2);
        }
    }
}
