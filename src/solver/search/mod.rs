//! The search for a proof. Nothing that it finds is trusted.
//!
//! Three searches take turns with growing budgets: a complete one for VCF (victory by
//! continuous fours), df-pn for VCT (by continuous threats), and the playing search, whose wins
//! are then turned into proofs.

mod dfpn;
mod expansion;
mod graph;
mod guide;
mod guided;
mod prover;
mod simulation;
mod threat;
mod vcf;

use std::sync::Arc;

use self::prover::Prover;
use self::vcf::VcfSearch;
use super::budget::{Allowance, Doubt};
use super::proof::{Claim, Proof};
use crate::engine::nnue::Model;
use crate::game::{Board, Stone};

/// The nodes of the first round.
const FIRST_BUDGET: u64 = 20_000;

/// A proof or the reason for none, and the nodes searched.
pub(super) fn search(
    model: &Arc<Model>,
    board: &Board,
    fours_only: bool,
    allowance: Allowance,
) -> (Result<Proof, Doubt>, u64) {
    let weights = model.weights(board.rule()).expect("the network plays the rule");
    let mut prover = Prover::new(board, weights, allowance);
    prover.guide.model = Arc::clone(model);
    let claim = prover.take_turns(fours_only);
    let (plans, nodes) = prover.finish();
    (claim.map(|claim| Proof::new(board, claim, &plans)), nodes)
}

impl Prover<'_> {
    fn take_turns(&mut self, fours_only: bool) -> Result<Claim, Doubt> {
        let mut searches: Vec<Search<Self>> = vec![Self::try_vcf];
        if !fours_only {
            searches.extend([Self::try_our_vct, Self::try_their_vct, Self::try_guide]);
        }
        let mut budget = FIRST_BUDGET;
        while !searches.is_empty() {
            for search in std::mem::take(&mut searches) {
                self.check_limits()?;
                let nodes_before = self.nodes_left();
                match search(self, budget)? {
                    Turn::Found(claim) => return Ok(claim),
                    // One that finds nothing to search would never reach a node limit.
                    Turn::Unfinished if self.nodes_left() == nodes_before => self.check_limits()?,
                    Turn::Unfinished => searches.push(search),
                    Turn::Exhausted => {}
                }
            }
            budget = budget.saturating_add(budget / 2);
        }
        Err(Doubt::Exhausted)
    }

    fn try_vcf(&mut self, budget: u64) -> Result<Turn, Doubt> {
        let mut search = VcfSearch::complete(budget / 4);
        let win = self.vcf(&mut search)?;
        Ok(Turn::new(win.map(Claim::Win), search.gave_up()))
    }

    fn try_our_vct(&mut self, budget: u64) -> Result<Turn, Doubt> {
        self.try_vct(self.position.side_to_move(), budget)
    }

    fn try_their_vct(&mut self, budget: u64) -> Result<Turn, Doubt> {
        self.try_vct(self.position.side_to_move().opponent(), budget / 6)
    }

    fn try_vct(&mut self, attacker: Stone, budget: u64) -> Result<Turn, Doubt> {
        self.attacker = attacker;
        let root = self.dfpn(budget)?;
        Ok(Turn::new(self.graph[root].claim(), self.graph[root].is_open()))
    }

    fn try_guide(&mut self, budget: u64) -> Result<Turn, Doubt> {
        // The guide's searches do not look at the node limit, and need a few nodes to get anywhere.
        let budget = (budget / 3).min(self.nodes_left().max(512));
        let (claim, could_do_better) = self.follow_guide(budget)?;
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
