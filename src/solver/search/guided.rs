//! Turning a win that the playing search expects into a proof. Here quiet moves are allowed.
//!
//! A turn may end in the middle of a proof. The next one soon gets back to the same place, since
//! the wins and the guide's advice are remembered.

use super::guide::Advice;
use super::prover::Prover;
use super::threat::Threat;
use crate::engine::patterns::Cell;
use crate::game::Point;
use crate::solver::NoProof;
use crate::solver::proof::{Attack, Claim, PlanId};

/// How many of the attacks that beat earlier replies are tried against the next.
const RECENT_TEMPLATES: usize = 3;
/// The nodes of the first search of a position. Each further one has three times as many.
const FIRST_BUDGET: u64 = 3000;
/// The attacks that may fail in one position before it is given up for this turn.
const MOST_ATTACKS: usize = 2;
/// The least lead in points that is worth an attempt, and one that nearly always is a win.
pub(super) const LEAST_LEAD: i32 = 400;
const CLEAR_LEAD: i32 = 1000;

/// What one turn may spend.
#[derive(Clone, Copy)]
struct TurnLimits {
    /// The nodes after which a position with no lead is given up.
    patience: u64,
    /// The count of nodes at which the turn is over.
    end: u64,
}

/// Whether to build on a search that has found this lead. The smaller the lead, the larger the
/// proof, and the more it pays to be sure of the move first.
fn is_convincing(lead: i32, nodes: u64) -> bool {
    const NODES_FOR_LEAST_LEAD: u64 = 800_000;
    const POINTS_THAT_HALVE: i32 = 275;
    let halvings = ((lead - LEAST_LEAD) / POINTS_THAT_HALVE).clamp(0, 63);
    lead >= LEAST_LEAD && nodes >= NODES_FOR_LEAST_LEAD >> halvings
}

impl Prover<'_> {
    /// Lets the guide search the root, and follows it if it expects a win for either side.
    /// Also says whether a larger budget could do better.
    pub(super) fn follow_guide(&mut self, budget: u64) -> Result<(Option<Claim>, bool), NoProof> {
        let us = self.position.side_to_move();
        // Another search could change the first move, and waste the proof so far.
        let earlier = self.guide.recall(self.position.hash(), 0);
        let earlier = earlier.filter(|old| is_convincing(old.score.points().abs(), old.budget));
        let Some(advice) = earlier.or_else(|| self.advice(&[], budget)) else {
            return Ok((None, false));
        };
        let lead = advice.score.points();
        let nodes = budget.saturating_mul(if lead.abs() >= CLEAR_LEAD { 20 } else { 4 });
        let limits = TurnLimits { patience: budget, end: self.all_nodes().saturating_add(nodes) };
        let claim = if lead >= LEAST_LEAD {
            self.attacker = us;
            self.guided_attack(&[], limits)?.map(Claim::Win)
        } else if is_convincing(-lead, advice.budget) || self.position.is_foul(advice.best.into()) {
            self.attacker = us.opponent();
            self.guided_defence(None, limits)?.map(Claim::Loss)
        } else {
            None
        };
        Ok((claim, advice.score.is_decided() || !advice.is_final))
    }

    fn advice(&mut self, without: &[Point], budget: u64) -> Option<Advice> {
        let key = without.iter().fold(self.position.hash(), |key, &point| {
            key.rotate_left(1) ^ self.position.hash_after(point.into())
        });
        // The guide does not look at the node limit, and needs a few nodes to get anywhere.
        let nodes = budget.min(self.nodes_left().max(512));
        self.guide
            .recall(key, budget)
            .or_else(|| self.guide.advise(key, self.board(), without, nodes))
    }

    fn guided_attack(
        &mut self,
        templates: &[Attack],
        limits: TurnLimits,
    ) -> Result<Option<Attack>, NoProof> {
        // If the guide has searched this position, an earlier turn has tried the templates in vain.
        let is_new = self.guide.recall(self.position.hash(), 0).is_none();
        let untried = if is_new { templates } else { &[] };
        if let Some(attack) = self.easy_win(untried.first().copied())? {
            return Ok(Some(attack));
        }
        for &other in untried.iter().skip(1) {
            if let Some(attack) = self.simulate(other)? {
                return Ok(Some(attack));
            }
        }
        self.searched_attack(templates, limits)
    }

    /// Searches by proof numbers and with the guide, ever longer, until one of them finds a way.
    fn searched_attack(
        &mut self,
        templates: &[Attack],
        limits: TurnLimits,
    ) -> Result<Option<Attack>, NoProof> {
        let (mut budget, mut failed) = (FIRST_BUDGET, Vec::new());
        while self.all_nodes() < limits.end && failed.len() < MOST_ATTACKS {
            if failed.is_empty() && self.guide.recall(self.position.hash(), budget).is_none() {
                let node = self.dfpn(templates.first().copied(), budget / 3 * 2)?;
                if let Some(attack) = self.graph[node].win() {
                    return Ok(Some(self.remember_win(attack)));
                }
            }
            self.check_limits()?;
            let fresh = self.advice(&[], budget).filter(|advice| !failed.contains(&advice.best));
            let Some(advice) = fresh.or_else(|| self.advice(&failed, budget)) else { break };
            let same = templates.iter().find(|template| template.point == advice.best);
            // A move that has won a similar position comes with most of its proof.
            let trust = if same.is_some() { 16 } else { 1 };
            let lead = advice.score.points();
            if is_convincing(lead, advice.budget.saturating_mul(trust)) {
                let win = self.guided_move(advice.best.into(), same.map(|old| old.plan), limits)?;
                if win.is_some() {
                    return Ok(win);
                }
                failed.push(advice.best);
                budget = budget.max(limits.patience);
            } else if advice.is_final || advice.budget >= limits.patience && lead < LEAST_LEAD {
                break;
            } else {
                budget = advice.budget.saturating_mul(3);
            }
        }
        Ok(None)
    }

    fn guided_move(
        &mut self,
        cell: Cell,
        template: Option<PlanId>,
        limits: TurnLimits,
    ) -> Result<Option<Attack>, NoProof> {
        if self.position.is_foul(cell) {
            return Ok(None);
        }
        let plan = self.with_move(cell, |s| s.guided_defence(template, limits))?;
        Ok(plan.map(|plan| self.remember_win(Attack { point: cell.point(), plan })))
    }

    fn guided_defence(
        &mut self,
        template: Option<PlanId>,
        limits: TurnLimits,
    ) -> Result<Option<PlanId>, NoProof> {
        if self.five().is_some() || self.position.is_full() {
            return Ok(None);
        }
        let likely = template.and_then(|plan| self.plans.get(plan).otherwise);
        let Threat { replies, otherwise } = self.guided_threat(likely, limits)?;
        let mut replies = self.ranked(&replies);
        replies.sort_by_key(|&(reply, _)| self.makes_four(reply));
        let (mut answers, mut recent) = (Vec::new(), Vec::<Attack>::new());
        for (reply, _) in replies {
            let so_far = self.makes_four(reply).then(|| self.plan(&mut answers, otherwise));
            let win = self.with_move(reply, |s| {
                let similar = [template, so_far].into_iter().flatten();
                let mut templates: Vec<_> =
                    similar.filter_map(|plan| s.template_after(plan, reply)).collect();
                templates.extend(otherwise.filter(|usual| !templates.contains(usual)));
                templates.extend(&recent);
                s.guided_attack(&templates, limits)
            })?;
            let Some(attack) = win else { return Ok(None) };
            answers.push((reply.point(), attack));
            if otherwise.is_none_or(|usual| usual.point != attack.point) {
                recent.retain(|old| old.point != attack.point);
                recent.insert(0, attack);
                recent.truncate(RECENT_TEMPLATES);
            }
        }
        Ok(Some(self.plan(&mut answers, otherwise)))
    }

    /// The threat of fours, or else of any win after a null move. With neither, every reply counts.
    fn guided_threat(
        &mut self,
        likely: Option<Attack>,
        limits: TurnLimits,
    ) -> Result<Threat, NoProof> {
        if let Some(threat) = self.threat(likely)? {
            return Ok(threat);
        }
        match self.with_pass(|s| s.guided_attack(likely.as_slice(), limits))? {
            Some(attack) => self.threat_of(attack),
            None => {
                let replies = self.without_fouls(*self.position.empty_cells());
                Ok(Threat { replies, otherwise: None })
            }
        }
    }
}
