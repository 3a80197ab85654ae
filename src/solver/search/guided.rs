//! Turning a win that the playing search announces into a proof. Here quiet moves are allowed.

use std::collections::HashMap;

use super::prover::Prover;
use crate::engine::patterns::Cell;
use crate::solver::Doubt;
use crate::solver::proof::{Answer, Attack, Claim, PlanId};

/// The nodes for the proof-number search before the guide is asked.
const THREAT_BUDGET: u64 = 1000;
/// How many of the attacks that beat earlier replies are tried against the next.
const RECENT_TEMPLATES: usize = 3;

impl Prover<'_> {
    /// Lets the guide search the root, and follows it if it sees the end.
    /// Also says whether a larger budget could do better.
    pub(super) fn follow_guide(&mut self, budget: u64) -> Result<(Option<Claim>, bool), Doubt> {
        let us = self.position.side_to_move();
        let Some(advice) = self.guide.advice(self.board(), budget) else {
            return Ok((None, false));
        };
        let claim = if advice.score.is_win() {
            self.attacker = us;
            self.guided_move(advice.best.into(), None, budget)?.map(Claim::Win)
        } else if advice.score.is_loss() || self.position.is_foul(advice.best.into()) {
            self.attacker = us.opponent();
            self.guided_defence(None, budget)?.map(Claim::Loss)
        } else {
            None
        };
        Ok((claim, advice.score.is_decided() || !advice.is_final))
    }

    fn guided_attack(
        &mut self,
        templates: &[Attack],
        budget: u64,
    ) -> Result<Option<Attack>, Doubt> {
        let template = templates.first().copied();
        if let Some(attack) = self.easy_win(template)? {
            return Ok(Some(attack));
        }
        for &other in templates.iter().skip(1) {
            if let Some(attack) = self.simulate(other)? {
                return Ok(Some(attack));
            }
        }
        let node = self.dfpn(THREAT_BUDGET)?;
        if let Some(attack) = self.graph[node].win() {
            return Ok(Some(attack));
        }
        self.check_limits()?;
        match self.guide.advice(self.board(), budget) {
            Some(advice) if advice.score.is_win() => {
                let template = template.filter(|template| template.point == advice.best);
                self.guided_move(advice.best.into(), template.map(|template| template.plan), budget)
            }
            _ => Ok(None),
        }
    }

    fn guided_move(
        &mut self,
        cell: Cell,
        template: Option<PlanId>,
        budget: u64,
    ) -> Result<Option<Attack>, Doubt> {
        if self.position.is_foul(cell) {
            return Ok(None);
        }
        let plan = self.with_move(cell, |s| s.guided_defence(template, budget))?;
        Ok(plan.map(|plan| self.remember_win(Attack { point: cell.point(), plan })))
    }

    fn guided_defence(
        &mut self,
        template: Option<PlanId>,
        budget: u64,
    ) -> Result<Option<PlanId>, Doubt> {
        if self.five().is_some() || self.position.is_full() {
            return Ok(None);
        }
        let threat = self.threat(None)?;
        let all = self.without_fouls(*self.position.empty_cells());
        let mut replies = self.ranked(threat.as_ref().map_or(&all, |threat| &threat.replies));
        replies.sort_by_key(|&(reply, _)| self.makes_four(reply));
        let otherwise = threat.as_ref().and_then(|threat| threat.otherwise);
        let (mut answers, mut recent) = (Vec::new(), Vec::<Attack>::new());
        for (reply, _) in replies {
            let so_far = self.makes_four(reply).then(|| self.plan(&mut answers, otherwise));
            let win = self.with_move(reply, |s| {
                let similar = [template, so_far].into_iter().flatten();
                let mut templates: Vec<_> =
                    similar.filter_map(|plan| s.template_after(plan, reply)).collect();
                templates.extend(&recent);
                s.guided_attack(&templates, budget)
            })?;
            let Some(attack) = win else { return Ok(None) };
            answers.push((reply.point(), attack));
            recent.retain(|old| old.point != attack.point);
            recent.insert(0, attack);
            recent.truncate(RECENT_TEMPLATES);
        }
        let otherwise = if threat.is_some() { otherwise } else { commonest(&answers) };
        answers.retain(|&(_, attack)| Some(attack) != otherwise);
        Ok(Some(self.plan(&mut answers, otherwise)))
    }
}

fn commonest(answers: &[Answer]) -> Option<Attack> {
    let mut counts = HashMap::<Attack, usize>::new();
    answers.iter().for_each(|&(_, attack)| *counts.entry(attack).or_default() += 1);
    answers.iter().map(|&(_, attack)| attack).max_by_key(|attack| counts[attack])
}
