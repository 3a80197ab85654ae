//! Depth-first proof-number search (df-pn), in which every move of the attacker's is a threat.
//!
//! The attacker's nodes are OR nodes, which take the least proof number of their children and
//! the sum of the disproof numbers. The defender's are AND nodes, which do the reverse.

use super::graph::{Edge, NodeId, ProofNumbers, Status};
use super::prover::Prover;
use crate::solver::NoProof;
use crate::solver::proof::{Answer, Attack, Claim, PlanId};

/// Sums count a transposition many times over, and must not grow into "never".
const LARGEST_SUM: f32 = 1e30;
/// The 1 + epsilon trick: the search stays with a child until it is this many times worse than
/// the second best, which saves switching to and fro.
const THRESHOLD_FACTOR: f32 = 1.6;

/// The edge to go down, and the chooser's number for the next best one.
#[derive(Clone, Copy)]
struct Choice {
    edge: usize,
    runner_up: f32,
}

fn weighted(proof: f32, edge: &Edge) -> f32 {
    if proof < LARGEST_SUM { proof * edge.weight } else { proof }
}

impl Prover<'_> {
    /// Works on the present position for about `budget` nodes, or until it is settled.
    pub(super) fn dfpn(
        &mut self,
        template: Option<Attack>,
        budget: u64,
    ) -> Result<NodeId, NoProof> {
        let end = self.nodes.saturating_add(budget);
        let id = self.node_here(template.map(Claim::Win))?;
        self.deepen(id, ProofNumbers::UNLIMITED, end)?;
        Ok(id)
    }

    /// The node of the present position. A new one tries `template` first.
    fn node_here(&mut self, template: Option<Claim>) -> Result<NodeId, NoProof> {
        let key = self.position.hash() ^ self.attacker as u64;
        if let Some(id) = self.graph.find(key) {
            return Ok(id);
        }
        let (status, edges) = match (self.position.side_to_move() == self.attacker, template) {
            (true, Some(Claim::Win(attack))) => self.expand_attack(Some(attack)),
            (true, _) => self.expand_attack(None),
            (false, Some(Claim::Loss(plan))) => self.expand_defence(Some(plan)),
            (false, _) => self.expand_defence(None),
        }?;
        let id = self.graph.add(key, status, &edges);
        self.update(id);
        Ok(id)
    }

    /// Searches below a node until one of its numbers reaches its threshold. It takes at least one step.
    fn deepen(&mut self, id: NodeId, thresholds: ProofNumbers, end: u64) -> Result<(), NoProof> {
        let mut next = self.update(id);
        while let Some(choice) = next {
            let edge = self.graph.edges(id)[choice.edge];
            let child_thresholds = self.child_thresholds(id, &edge, choice.runner_up, thresholds);
            self.with_move(edge.cell, |s| match edge.child {
                Some(child) => s.deepen(child, child_thresholds, end),
                None => {
                    let template = s.template_for_child(id, &edge);
                    let child = s.node_here(template)?;
                    s.graph.link(id, choice.edge, child);
                    Ok(())
                }
            })?;
            next = self.update(id);
            let now = self.graph[id].numbers;
            if now.proof >= thresholds.proof
                || now.disproof >= thresholds.disproof
                || self.nodes >= end
            {
                break;
            }
        }
        Ok(())
    }

    fn child_thresholds(
        &self,
        id: NodeId,
        edge: &Edge,
        runner_up: f32,
        thresholds: ProofNumbers,
    ) -> ProofNumbers {
        let (parent, child) = (self.graph[id].numbers, self.graph.numbers(edge));
        let lead = runner_up * THRESHOLD_FACTOR;
        match self.graph[id].status {
            Status::Attacking { .. } => ProofNumbers {
                proof: thresholds.proof.min(lead) / edge.weight,
                disproof: thresholds.disproof - parent.disproof + child.disproof,
            },
            _ => ProofNumbers {
                proof: thresholds.proof - parent.proof + child.proof,
                disproof: thresholds.disproof.min(lead),
            },
        }
    }

    /// Works out a node's numbers from its children's. Unless that settles it, chooses one of them.
    fn update(&mut self, id: NodeId) -> Option<Choice> {
        let attacking = match self.graph[id].status {
            Status::Proved(_) => return None,
            _ if self.graph.edges(id).is_empty() => return None,
            status => matches!(status, Status::Attacking { .. }),
        };
        let (mut least, mut sum) = (f32::INFINITY, 0.0);
        let mut choice = Choice { edge: 0, runner_up: f32::INFINITY };
        for (index, edge) in self.graph.edges(id).iter().enumerate() {
            let ProofNumbers { proof, disproof } = self.graph.numbers(edge);
            let (ours, theirs) =
                if attacking { (weighted(proof, edge), disproof) } else { (disproof, proof) };
            sum += theirs;
            if ours < least {
                (choice, least) = (Choice { edge: index, runner_up: least }, ours);
            } else {
                choice.runner_up = choice.runner_up.min(ours);
            }
        }
        let sum = if least == 0.0 { f32::INFINITY } else { sum.min(LARGEST_SUM) };
        let (proof, disproof) = if attacking { (least, sum) } else { (sum, least) };
        self.graph[id].numbers = ProofNumbers { proof, disproof };
        if proof == 0.0 {
            self.graph[id].status = Status::Proved(self.claim_of(id, choice));
        }
        self.graph[id].is_open().then_some(choice)
    }

    /// The strategy of a node whose children have just proved it.
    fn claim_of(&mut self, id: NodeId, choice: Choice) -> Claim {
        let edge = self.graph.edges(id)[choice.edge];
        match (self.graph[id].status, edge.child.and_then(|child| self.graph[child].claim())) {
            (Status::Attacking { .. }, Some(Claim::Loss(plan))) => {
                Claim::Win(self.remember_win(Attack { point: edge.cell.point(), plan }))
            }
            _ => Claim::Loss(self.plan_so_far(id)),
        }
    }

    fn answers_so_far(&self, id: NodeId) -> impl Iterator<Item = Answer> {
        let answer = |edge: &Edge| Some((edge.cell.point(), self.graph[edge.child?].win()?));
        self.graph.edges(id).iter().filter_map(answer)
    }

    fn plan_so_far(&mut self, id: NodeId) -> PlanId {
        let Status::Defending { otherwise, .. } = self.graph[id].status else {
            return PlanId::EMPTY;
        };
        let mut answers: Vec<_> = self.answers_so_far(id).collect();
        self.plan(&mut answers, otherwise)
    }

    /// The strategy most likely to work again, now that the move of `edge` is played.
    fn template_for_child(&mut self, id: NodeId, edge: &Edge) -> Option<Claim> {
        match self.graph[id].status {
            Status::Attacking { template: Some(template) }
                if template.point == edge.cell.point() =>
            {
                Some(Claim::Loss(template.plan))
            }
            Status::Defending { template, .. } => {
                let inherited =
                    template.and_then(|plan| self.plans.get(plan).answer(edge.cell.point()));
                let attack = if inherited.is_none() && self.position.faces_four() {
                    let plan = self.plan_so_far(id);
                    self.template_after(plan, edge.cell)
                } else {
                    // The newest plan is the most elaborate.
                    let sibling = self.answers_so_far(id).map(|(_, attack)| attack);
                    inherited.or(sibling.max_by_key(|attack| attack.plan.0))
                };
                attack.map(Claim::Win)
            }
            _ => None,
        }
    }
}
