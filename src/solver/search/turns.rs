//! The searches of one thread, which take turns with growing budgets.

use super::guide::Guide;
use super::guided::LEAST_LEAD;
use super::prover::Prover;
use super::vcf::VcfSearch;
use crate::engine::Score;
use crate::game::Stone;
use crate::solver::NoProof;
use crate::solver::proof::Claim;

/// The nodes of the first round.
const FIRST_BUDGET: u64 = 20_000;
/// Most wins are found before the broad guide would have filled its table.
const FIRST_BROAD_BUDGET: u64 = 200_000;
/// Proof numbers find most of their wins before this budget.
const LATE_VCT_BUDGET: u64 = 300_000;
/// If the usual guide sees no lead by this one, the broad guide is the likelier to find it.
const LATE_GUIDE_BUDGET: u64 = 500_000;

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
    pub(super) fn take_turns(&mut self, searches: &[Search]) -> Result<Claim, NoProof> {
        let (mut searches, mut budget) = (searches.to_vec(), FIRST_BUDGET);
        while !searches.is_empty() {
            for search in std::mem::take(&mut searches) {
                self.check_limits()?;
                match self.take_turn(search, self.share(search, budget))? {
                    Turn::Found(claim) => return Ok(claim),
                    Turn::Unfinished => searches.push(search),
                    Turn::Exhausted => {}
                }
            }
            budget = budget.saturating_add(budget / 2);
        }
        self.check_limits().and(Err(NoProof::Exhausted))
    }

    /// The nodes that a search gets in a round with this budget.
    fn share(&self, search: Search, budget: u64) -> u64 {
        let score = |guide: &Guide| guide.recall(self.position.hash(), 0).map(|old| old.score);
        let (usual, broad) = (score(&self.guide), score(&self.other_guide));
        let [usual_wins, broad_wins] = [usual, broad].map(|score| score.is_some_and(Score::is_win));
        let is_stuck = budget > LATE_GUIDE_BUDGET
            && usual.is_some_and(|score| score.points().abs() < LEAST_LEAD);
        let vct = if budget > LATE_VCT_BUDGET { budget / 3 } else { budget };
        match search {
            Search::Vcf => budget / 4,
            Search::OurVct => vct,
            Search::TheirVct => vct / 6,
            Search::Guide if is_stuck || broad_wins && !usual_wins => budget / 4,
            Search::Guide => budget,
            Search::BroadGuide if budget < FIRST_BROAD_BUDGET || usual_wins => 0,
            Search::BroadGuide if is_stuck => (budget / 5).saturating_mul(7),
            Search::BroadGuide => budget / 10 * 7,
        }
    }

    fn take_turn(&mut self, search: Search, budget: u64) -> Result<Turn, NoProof> {
        let us = self.position.side_to_move();
        match search {
            _ if budget == 0 => Ok(Turn::Unfinished),
            Search::Vcf => {
                let mut search = VcfSearch::complete(budget);
                let win = self.vcf(&mut search)?;
                Ok(Turn::new(win.map(Claim::Win), search.gave_up()))
            }
            Search::OurVct => self.try_vct(us, budget),
            Search::TheirVct => self.try_vct(us.opponent(), budget),
            Search::Guide => self.try_guide(budget),
            Search::BroadGuide => self.try_broad_guide(budget),
        }
    }

    fn try_vct(&mut self, attacker: Stone, budget: u64) -> Result<Turn, NoProof> {
        self.attacker = attacker;
        let root = self.dfpn(None, budget)?;
        Ok(Turn::new(self.graph[root].claim(), self.graph[root].is_open()))
    }

    fn try_guide(&mut self, budget: u64) -> Result<Turn, NoProof> {
        // An earlier turn may have searched longer than this one is allowed to.
        let is_ahead =
            self.guide.recall(self.position.hash(), budget).is_some_and(|old| !old.is_final);
        let before = self.all_nodes();
        let (claim, could_do_better) = self.follow_guide(budget)?;
        // A guide that searches no node must count as exhausted, or it would take turns for ever.
        Ok(Turn::new(claim, could_do_better && (is_ahead || self.all_nodes() > before)))
    }

    fn try_broad_guide(&mut self, budget: u64) -> Result<Turn, NoProof> {
        std::mem::swap(&mut self.guide, &mut self.other_guide);
        let turn = self.try_guide(budget);
        std::mem::swap(&mut self.guide, &mut self.other_guide);
        turn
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
        let (model, stop) = (Model::built_in(), &StopFlag::new());
        let allowance = Allowance { deadline: None, nodes: 1 << 20, bytes: 32 << 20, stop };
        let mut prover = Prover::new(&board, &model, allowance);
        for budget in [6000, 3000] {
            assert!(matches!(prover.try_guide(budget), Ok(Turn::Unfinished)), "{budget}");
        }
    }
}
