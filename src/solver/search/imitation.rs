//! Winning a position in the way that a similar one was won, with no search.
//!
//! Most replies change nothing, and a defender's idle fours can be played in any order.

use super::prover::Prover;
use crate::engine::patterns::{Cell, Threats};
use crate::solver::Doubt;
use crate::solver::proof::{Attack, PlanId};

impl Prover<'_> {
    /// A win for the attacker that is known already, takes only fours, or goes as `model` does.
    pub(super) fn easy_win(&mut self, model: Option<Attack>) -> Result<Option<Attack>, Doubt> {
        if let Some(fours) = model
            && self.fours_win(fours)?
        {
            return Ok(model);
        }
        if let Some(known) = self.known_win() {
            return Ok(Some(known));
        }
        match (self.quick_fours()?, model) {
            (None, Some(model)) => self.imitate(model),
            (fours, _) => Ok(fours),
        }
    }

    pub(super) fn imitate(&mut self, model: Attack) -> Result<Option<Attack>, Doubt> {
        let cell = Cell::from(model.point);
        if !self.position.is_empty(cell) || self.position.is_foul(cell) {
            return Ok(None);
        }
        let plan = self.with_move(cell, |s| s.imitate_plan(model.plan))?;
        Ok(plan.map(|plan| self.remember_win(Attack { plan, ..model })))
    }

    fn imitate_plan(&mut self, model: PlanId) -> Result<Option<PlanId>, Doubt> {
        if self.five().is_some() || self.position.is_full() {
            return Ok(None);
        }
        let Some(threat) = self.threat(self.plans.get(model).otherwise)? else { return Ok(None) };
        // Fours come last, since each repeats all the work of the other replies.
        let mut replies: Vec<_> = threat.replies.iter().collect();
        replies.sort_by_key(|&reply| self.makes_four(reply));
        let mut answers = Vec::with_capacity(replies.len());
        for reply in replies {
            let win = self.with_move(reply, |s| s.easy_win(s.model_after(model, reply)))?;
            let Some(attack) = win else { return Ok(None) };
            answers.push((reply.point(), attack));
        }
        Ok(Some(self.plan(&mut answers, threat.otherwise)))
    }

    /// What `model` suggests now that `reply` is played: its answer, or to block a four and go on.
    pub(super) fn model_after(&self, model: PlanId, reply: Cell) -> Option<Attack> {
        let plan = self.plans.get(model);
        plan.answer(reply.point()).or_else(|| {
            (self.position.faces_four() && plan.otherwise.is_some()).then_some(())?;
            let block = self.position.blocks().iter().next()?;
            Some(Attack { point: block.point(), plan: model })
        })
    }

    pub(super) fn makes_four(&self, cell: Cell) -> bool {
        self.position.threats_at(cell, self.position.side_to_move()).has(Threats::FOUR)
    }
}
