//! What the attacker threatens, and which replies can meet it.

use std::collections::HashSet;

use super::prover::Prover;
use crate::engine::patterns::{Cell, CellSet, LineClass, Threats};
use crate::solver::NoProof;
use crate::solver::proof::{Attack, PlanId};

/// In the order of a position's line classes.
const DIRECTIONS: [(i32, i32); 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

/// What the defender faces.
pub(super) struct Threat {
    /// The legal replies that need an answer of their own.
    pub(super) replies: CellSet,
    /// The attack that beats every other reply, unless a five does.
    pub(super) otherwise: Option<Attack>,
}

/// The relevance zone: the cells on which one more stone of the defender's could spoil a win.
#[derive(Default)]
struct RelevanceZone {
    cells: CellSet,
    /// Any stone may matter, as when the win turns on whether some move is a foul.
    is_boundless: bool,
    /// The positions that are marked already, each with its plan.
    walked: HashSet<(u64, PlanId)>,
}

impl Prover<'_> {
    /// The threat, if the defender faces a four or would lose to a VCF after a null move.
    /// The fours in `likely` are tried first.
    pub(super) fn threat(&mut self, likely: Option<Attack>) -> Result<Option<Threat>, NoProof> {
        if self.position.faces_four() {
            let replies = self.without_fouls(self.position.blocks());
            return Ok(Some(Threat { replies, otherwise: None }));
        }
        let fours = self.with_pass(|s| match likely {
            Some(fours) if s.replay_vcf(fours)? => Ok(Some(fours)),
            _ => s.quick_vcf(),
        })?;
        fours.map(|fours| self.threat_of(fours)).transpose()
    }

    /// The threat of an attack that wins after a null move.
    pub(super) fn threat_of(&mut self, attack: Attack) -> Result<Threat, NoProof> {
        let mut zone = RelevanceZone::default();
        self.with_pass(|s| s.mark_attack(attack, 1, &mut zone))?;
        let suspects = if zone.is_boundless { *self.position.empty_cells() } else { zone.cells };
        let mut replies = self.without_fouls(suspects);
        if zone.walked.is_empty() && (zone.is_boundless || self.position.rule().is_caro()) {
            for reply in replies.iter() {
                if self.with_move(reply, |s| s.replay_vcf(attack))? {
                    replies.remove(reply);
                }
            }
        }
        Ok(Threat { replies, otherwise: Some(attack) })
    }

    /// Whether this attack, just as it stands, wins by fours for the side to move.
    pub(super) fn replay_vcf(&mut self, attack: Attack) -> Result<bool, NoProof> {
        let (cell, us) = (Cell::from(attack.point), self.position.side_to_move());
        if !self.position.threats_at(cell, us).has(Threats::FOUR) || self.position.is_foul(cell) {
            return Ok(false);
        }
        self.with_move(cell, |s| {
            if s.five().is_some() || !s.position.faces_four() {
                return Ok(false);
            }
            let blocks = s.without_fouls(s.position.blocks());
            // An answer that is left over could name a taken point, which no viewer can show.
            let plan = s.plans.get(attack.plan);
            if plan.answers.len() != blocks.len() || plan.otherwise.is_some() {
                return Ok(false);
            }
            for block in blocks.iter() {
                match s.plans.get(attack.plan).answer(block.point()) {
                    Some(next) if s.with_move(block, |s| s.replay_vcf(next))? => {}
                    _ => return Ok(false),
                }
            }
            Ok(true)
        })
    }

    /// Marks the cells that the attack uses, and those where the defender would get a four on the
    /// way if each of the `passes` were a stone.
    fn mark_attack(
        &mut self,
        attack: Attack,
        passes: u8,
        zone: &mut RelevanceZone,
    ) -> Result<(), NoProof> {
        let (cell, us) = (Cell::from(attack.point), self.position.side_to_move());
        zone.cells.insert(cell);
        zone.cells.extend(self.position.cells_with(us.opponent(), Threats::FOUR));
        match passes {
            1 => {}
            2 => zone.cells.extend(self.defender_makes(LineClass::BlockedThree)),
            3 => zone.cells.extend(self.defender_makes(LineClass::BlockedTwo)),
            _ => zone.is_boundless = true,
        }
        zone.is_boundless |= self.position.threats_at(cell, us).has(Threats::MAYBE_FOUL);
        self.with_move(cell, |s| {
            if s.position.faces_four() {
                s.mark_four(attack.plan, passes, zone)
            } else {
                s.mark_plan(attack.plan, passes, zone)
            }
        })
    }

    fn mark_four(
        &mut self,
        plan: PlanId,
        passes: u8,
        zone: &mut RelevanceZone,
    ) -> Result<(), NoProof> {
        for five in self.position.cells_with(self.attacker, Threats::FIVE) {
            zone.cells.insert(five);
            if self.position.rule().is_caro() {
                zone.cells.extend(self.along_fives(five));
            }
        }
        for block in self.position.blocks().iter() {
            match self.plans.get(plan).answer(block.point()) {
                _ if self.position.is_foul(block) => zone.is_boundless = true,
                Some(next) => self.with_move(block, |s| s.mark_attack(next, passes, zone))?,
                None => {}
            }
        }
        Ok(())
    }

    fn mark_plan(
        &mut self,
        id: PlanId,
        passes: u8,
        zone: &mut RelevanceZone,
    ) -> Result<(), NoProof> {
        if !zone.walked.insert((self.position.hash(), id)) {
            return Ok(());
        }
        // A plan names every reply of its own zone, but for fouls and for those of caro.
        let suspects = self.position.cells_with(self.attacker.opponent(), Threats::MAYBE_FOUL);
        let has_foul = { suspects }.any(|cell| self.position.is_foul(cell));
        zone.is_boundless |= has_foul || self.position.rule().is_caro();
        let plan = self.plans.get(id);
        let (answers, otherwise) = (plan.answers.to_vec(), plan.otherwise);
        if let Some(attack) = otherwise
            && !zone.is_boundless
        {
            self.with_pass(|s| s.mark_attack(attack, passes + 1, zone))?;
        }
        for (reply, next) in answers {
            if !zone.is_boundless {
                self.with_move(reply.into(), |s| s.mark_attack(next, passes, zone))?;
            }
        }
        Ok(())
    }

    /// The cells where the defender would make a line of this class or a better one.
    fn defender_makes(&self, class: LineClass) -> impl Iterator<Item = Cell> {
        let classes = |cell| self.position.classes(cell, self.attacker.opponent());
        let cells = self.position.empty_cells().iter();
        cells.filter(move |&cell| classes(cell).iter().any(|&line| line >= class))
    }

    /// The empty cells that could close an end of the attacker's five on `five`.
    fn along_fives(&self, five: Cell) -> impl Iterator<Item = Cell> {
        let size = self.position.size();
        std::iter::zip(DIRECTIONS, self.position.classes(five, self.attacker))
            .filter(|&(_, class)| class == LineClass::Five)
            .flat_map(move |(way, _)| (-5..=5).filter_map(move |n| size.step(five.point(), way, n)))
            .map(Cell::from)
            .filter(|&cell| self.position.is_empty(cell))
    }
}
