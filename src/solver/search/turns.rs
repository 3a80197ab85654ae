//! The searches of one thread, which take turns with growing budgets.

use super::guide::Guide;
use super::prover::Prover;
use super::vcf::VcfSearch;
use crate::game::Stone;
use crate::solver::Doubt;
use crate::solver::proof::Claim;

/// The nodes of the first round.
const FIRST_BUDGET: u64 = 20_000;
/// Most wins are found before the broad guide would have filled its table.
const FIRST_BROAD_BUDGET: u64 = 200_000;
/// Proof numbers find most of their wins early, so beyond this budget they get a third.
const FULL_VCT_BUDGET: u64 = 300_000;

#[derive(Clone, Copy)]
pub(super) enum Search {
    /// A complete one for a victory by continuous fours.
    Vcf,
    /// Proof numbers, for a victory by continuous threats.
    OurVct,
    TheirVct,
    /// The playing search, whose wins are then turned into proofs.
    Guide,
    /// The same with less pruning of the attacker's moves.
    BroadGuide,
}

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

impl Prover<'_> {
    pub(super) fn take_turns(&mut self, searches: &[Search]) -> Result<Claim, Doubt> {
        let (mut searches, mut budget) = (searches.to_vec(), FIRST_BUDGET);
        while !searches.is_empty() {
            for search in std::mem::take(&mut searches) {
                self.check_limits()?;
                match self.take_turn(search, budget)? {
                    Turn::Found(claim) => return Ok(claim),
                    Turn::Unfinished => searches.push(search),
                    Turn::Exhausted => {}
                }
            }
            budget = budget.saturating_add(budget / 2);
        }
        self.check_limits().and(Err(Doubt::Exhausted))
    }

    fn take_turn(&mut self, search: Search, budget: u64) -> Result<Turn, Doubt> {
        let us = self.position.side_to_move();
        match search {
            Search::Vcf => {
                let mut search = VcfSearch::complete(budget / 4);
                let win = self.vcf(&mut search)?;
                Ok(Turn::new(win.map(Claim::Win), search.gave_up()))
            }
            Search::OurVct if budget > FULL_VCT_BUDGET => self.try_vct(us, budget / 3),
            Search::OurVct => self.try_vct(us, budget),
            Search::TheirVct => self.try_vct(us.opponent(), budget / 6),
            Search::Guide if self.sees_win(&self.other_guide) && !self.sees_win(&self.guide) => {
                self.try_guide(budget / 4)
            }
            Search::Guide => self.try_guide(budget),
            Search::BroadGuide => self.try_broad_guide(budget),
        }
    }

    fn try_vct(&mut self, attacker: Stone, budget: u64) -> Result<Turn, Doubt> {
        self.attacker = attacker;
        let root = self.dfpn(None, budget)?;
        Ok(Turn::new(self.graph[root].claim(), self.graph[root].is_open()))
    }

    fn try_guide(&mut self, budget: u64) -> Result<Turn, Doubt> {
        // An earlier turn may have searched longer than this one is allowed to.
        let is_ahead =
            self.guide.recall(self.position.hash(), budget).is_some_and(|old| !old.is_final);
        let before = self.all_nodes();
        let (claim, could_do_better) = self.follow_guide(budget)?;
        // One that finds nothing to search would never reach a node limit.
        Ok(Turn::new(claim, could_do_better && (is_ahead || self.all_nodes() > before)))
    }

    fn try_broad_guide(&mut self, budget: u64) -> Result<Turn, Doubt> {
        if budget < FIRST_BROAD_BUDGET || self.sees_win(&self.guide) {
            return Ok(Turn::Unfinished);
        }
        std::mem::swap(&mut self.guide, &mut self.other_guide);
        let turn = self.try_guide(budget / 10 * 7);
        std::mem::swap(&mut self.guide, &mut self.other_guide);
        turn
    }

    fn sees_win(&self, guide: &Guide) -> bool {
        guide.recall(self.position.hash(), 0).is_some_and(|advice| advice.score.is_win())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::nnue::Model;
    use crate::game::{Board, Rule, Size};
    use crate::solver::budget::Allowance;
    use crate::util::clock::StopFlag;

    #[test]
    fn a_guide_that_has_searched_ahead_is_not_given_up() {
        let mut board = Board::new(Size::default(), Rule::Freestyle);
        for point in ["b2", "c3", "n14", "m13"] {
            board.play(point.parse().unwrap()).unwrap();
        }
        let (model, stop) = (Model::named("built-in").unwrap(), &StopFlag::new());
        let allowance = Allowance { deadline: None, nodes: 1 << 20, bytes: 32 << 20, stop };
        let mut prover = Prover::new(&board, &model, allowance);
        for budget in [6000, 3000] {
            assert!(matches!(prover.try_guide(budget), Ok(Turn::Unfinished)), "{budget}");
        }
    }
}
