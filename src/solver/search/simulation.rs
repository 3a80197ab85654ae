//! Kawano's simulation: replaying the proof of a similar position, the template, with no search.
//!
//! Most replies change nothing, and a defender's idle fours can be played in any order.

use super::prover::Prover;
use super::threat::Threat;
use crate::engine::patterns::{Cell, Threats};
use crate::solver::NoProof;
use crate::solver::proof::{Attack, PlanId};

impl Prover<'_> {
    /// A win for the attacker that is known already, takes only fours, or goes as `template` does.
    pub(super) fn easy_win(&mut self, template: Option<Attack>) -> Result<Option<Attack>, NoProof> {
        if let Some(fours) = template
            && self.replay_vcf(fours)?
        {
            return Ok(template);
        }
        if let Some(known) = self.known_win() {
            return Ok(Some(known));
        }
        match (self.quick_vcf()?, template) {
            (None, Some(template)) => self.simulate(template),
            (fours, _) => Ok(fours),
        }
    }

    pub(super) fn simulate(&mut self, template: Attack) -> Result<Option<Attack>, NoProof> {
        let cell = Cell::from(template.point);
        if !self.position.is_empty(cell) || self.position.is_foul(cell) {
            return Ok(None);
        }
        let plan = self.with_move(cell, |s| s.simulate_plan(template.plan))?;
        Ok(plan.map(|plan| self.remember_win(Attack { plan, ..template })))
    }

    fn simulate_plan(&mut self, template: PlanId) -> Result<Option<PlanId>, NoProof> {
        if self.five().is_some() || self.position.is_full() {
            return Ok(None);
        }
        let Some(threat) = self.threat_like(self.plans.get(template).otherwise)? else {
            return Ok(None);
        };
        // Fours come last, since each repeats all the work of the other replies.
        let mut replies: Vec<_> = threat.replies.iter().collect();
        replies.sort_by_key(|&reply| self.makes_four(reply));
        let mut answers = Vec::with_capacity(replies.len());
        for reply in replies {
            let win = self.with_move(reply, |s| s.easy_win(s.template_after(template, reply)))?;
            let Some(attack) = win else { return Ok(None) };
            answers.push((reply.point(), attack));
        }
        Ok(Some(self.plan(&mut answers, threat.otherwise)))
    }

    /// A threat of fours, or else of a win that goes as `likely` does.
    fn threat_like(&mut self, likely: Option<Attack>) -> Result<Option<Threat>, NoProof> {
        match (self.threat(likely)?, likely) {
            (None, Some(likely)) if !self.plans.is_vcf(likely.plan) => {
                let attack = self.with_pass(|s| s.easy_win(Some(likely)))?;
                attack.map(|attack| self.threat_of(attack)).transpose()
            }
            (threat, _) => Ok(threat),
        }
    }

    /// What `template` suggests now that `reply` is played: its answer, its usual attack, or to
    /// block a four and go on.
    pub(super) fn template_after(&self, template: PlanId, reply: Cell) -> Option<Attack> {
        let plan = self.plans.get(template);
        plan.answer(reply.point()).or_else(|| {
            let otherwise = plan.otherwise?;
            if !self.position.faces_four() {
                return Some(otherwise);
            }
            let block = self.position.blocks().iter().next()?;
            Some(Attack { point: block.point(), plan: template })
        })
    }

    pub(super) fn makes_four(&self, cell: Cell) -> bool {
        self.position.threats_at(cell, self.position.side_to_move()).has(Threats::FOUR)
    }
}
