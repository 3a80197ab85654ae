//! VCF, victory by continuous fours: a depth-first search in which every attack is a four.
//!
//! ```text
//! . . . . . .     Black's four on 1 forces the block on 2.
//! O X X X 1 2     With the stone on 1, Black's 3 makes a straight four in the column.
//! . . . . X .
//! . . . . X .
//! . . . . 3 .
//! . . . . . .
//! ```

use super::prover::Prover;
use crate::engine::patterns::{Cell, Threats};
use crate::game::{Rule, Stone};
use crate::solver::NoProof;
use crate::solver::proof::{Attack, PlanId};

/// More fours than any board has room for.
const ANY_DEPTH: u32 = 400;
/// The fours that a quick search may try, and that a complete one spends on shortening its win.
const QUICK_FOURS: u64 = 24;
const SHORTENING_FOURS: u64 = 30_000;

/// The limits and counts of one VCF search.
pub(super) struct VcfSearch {
    /// Whether to try fours that build nothing on another line.
    complete: bool,
    fours_left: u64,
    /// How often a line was cut short for its depth.
    cuts: u64,
}

impl VcfSearch {
    /// Finds any win, given the budget.
    pub(super) fn complete(fours: u64) -> Self {
        Self { complete: true, fours_left: fours, cuts: 0 }
    }

    /// Cheap enough for every node of another search.
    fn quick() -> Self {
        Self { complete: false, fours_left: QUICK_FOURS, cuts: 0 }
    }

    pub(super) fn gave_up(&self) -> bool {
        self.fours_left == 0
    }
}

/// A winning attack, and the fours in its longest line.
type Win = (Attack, u32);

impl Prover<'_> {
    pub(super) fn quick_vcf(&mut self) -> Result<Option<Attack>, NoProof> {
        self.vcf(&mut VcfSearch::quick())
    }

    /// A win for the side to move: the shortest that a second budget can find.
    pub(super) fn vcf(&mut self, search: &mut VcfSearch) -> Result<Option<Attack>, NoProof> {
        let budget = search.fours_left;
        let Some((attack, length)) = self.vcf_attack(ANY_DEPTH, search)? else {
            return Ok(None);
        };
        // Idle fours would lengthen the main line, and give the defender more cells to try.
        search.fours_left = if search.complete { SHORTENING_FOURS } else { budget };
        for depth in 2..length {
            if let Some((shorter, _)) = self.vcf_attack(depth, search)? {
                return Ok(Some(shorter));
            }
        }
        Ok(Some(attack))
    }

    fn vcf_attack(&mut self, depth: u32, search: &mut VcfSearch) -> Result<Option<Win>, NoProof> {
        if let Some(five) = self.five() {
            return Ok(Some((five, 0)));
        }
        if let Some(four) = self.position.winning_fours().next() {
            return Ok(Some((Attack { point: four.point(), plan: PlanId::EMPTY }, 1)));
        }
        let fours = self.fours_to_try(search.complete);
        let key = self.position.hash() ^ u64::from(search.complete);
        if fours.is_empty() {
            return Ok(None);
        }
        let known_depth = self.failed_vcf.get(key).unwrap_or(0) as u32;
        if known_depth >= depth {
            search.cuts += u64::from(known_depth < ANY_DEPTH);
            return Ok(None);
        }
        let (cuts, fours_left) = (search.cuts, search.fours_left);
        for (_, four) in fours {
            if search.gave_up() {
                return Ok(None);
            }
            search.fours_left -= 1;
            if let Some((plan, length)) =
                self.with_move(four, |s| s.vcf_defence(depth - 1, search))?
            {
                return Ok(Some((Attack { point: four.point(), plan }, length + 1)));
            }
        }
        if !search.gave_up() {
            let depth = if search.cuts == cuts { ANY_DEPTH } else { depth };
            let effort = (fours_left - search.fours_left).min(i32::MAX as u64);
            self.failed_vcf.put(key, effort << 32 | u64::from(depth), |old| (old >> 32) as i32);
        }
        Ok(None)
    }

    /// The plan that beats every block, and the fours in its longest line.
    fn vcf_defence(
        &mut self,
        depth: u32,
        search: &mut VcfSearch,
    ) -> Result<Option<(PlanId, u32)>, NoProof> {
        if self.five().is_some() || !self.position.faces_four() {
            return Ok(None);
        }
        let (mut answers, mut longest) = (Vec::new(), 0);
        for block in self.position.blocks().iter() {
            if self.position.is_foul(block) {
                continue;
            }
            let Some((attack, length)) = self.with_move(block, |s| s.vcf_attack(depth, search))?
            else {
                return Ok(None);
            };
            answers.push((block.point(), attack));
            longest = longest.max(length);
        }
        Ok(Some((self.plan(&mut answers, None), longest)))
    }

    /// The legal fours, the most promising first: strong ones, and those near the last one.
    fn fours_to_try(&self, complete: bool) -> Vec<(usize, Cell)> {
        let (position, us) = (&self.position, self.position.side_to_move());
        // Any four of White's wins if its block is a foul.
        let traps = position.rule() == Rule::Renju
            && us == Stone::White
            && position.threats(Stone::Black).has(Threats::MAYBE_FOUL);
        let any_will_do = complete || traps || position.faces_four();
        let kind = if any_will_do { Threats::FOUR } else { Threats::FOUR_PLUS };
        if !position.threats(us).has(kind) {
            return Vec::new();
        }
        let blocks = position.faces_four().then(|| position.blocks());
        let last = position.recent_moves()[1];
        let rank = |cell: Cell| {
            let threats = position.threats_at(cell, us);
            let follows = last.is_some_and(|last| {
                matches!(cell.distances(last), (0, ..=4) | (1, 1) | (2, 2) | (3, 3) | (4, 4))
            });
            4 * usize::from(!threats.has(Threats::FOUR_THREE))
                + 2 * usize::from(!threats.has(Threats::FOUR_PLUS))
                + usize::from(!follows)
        };
        let mut fours: Vec<_> = position
            .cells_with(us, kind)
            .filter(|&cell| blocks.as_ref().is_none_or(|b| b.contains(cell)))
            .filter(|&cell| !position.is_foul(cell))
            .map(|cell| (rank(cell), cell))
            .collect();
        fours.sort_by_key(|&(rank, _)| rank);
        fours
    }
}
