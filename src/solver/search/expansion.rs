//! A new node of the proof-number search: its moves, and their first proof and disproof numbers,
//! which come from the network's policy and value.

use super::graph::{Edge, ProofNumbers, Status};
use super::prover::Prover;
use crate::engine::patterns::{Cell, CellSet, LineClass, Replies};
use crate::solver::NoProof;
use crate::solver::proof::{Attack, Claim, PlanId};

/// The attacks that one node may try.
const WIDTH: usize = 40;
/// The least chance of a move that has won a similar position.
const TEMPLATE_CHANCE: f32 = 0.5;
/// Each further attack counts as this much more work, so that short wins are not passed over.
const DEPTH_WEIGHT: f32 = 1.3;
/// The value in points at which a win takes the usual work, and the points that make it e times that.
const USUAL_VALUE: f32 = 300.0;
const VALUE_SPREAD: f32 = 650.0;

impl Prover<'_> {
    /// The attacker's moves. Whether one is a threat shows only when its own node is made.
    pub(super) fn expand_attack(
        &mut self,
        template: Option<Attack>,
    ) -> Result<(Status, Vec<Edge>), NoProof> {
        if let Some(attack) = self.easy_win(template)? {
            return Ok((Status::Proved(Claim::Win(attack)), Vec::new()));
        }
        let cells = match self.position.replies() {
            Replies::Forced { cells, .. } => cells,
            Replies::Free(near) => near.iter().filter(|&cell| self.builds(cell)).collect(),
        };
        let edge = |(cell, chance): (Cell, f32)| {
            let is_template = template.is_some_and(|template| template.point == cell.point());
            let chance = if is_template { chance.max(TEMPLATE_CHANCE) } else { chance };
            let guess = ProofNumbers { proof: chance.sqrt().recip(), disproof: chance };
            Edge { cell, child: None, guess, weight: DEPTH_WEIGHT * guess.proof.cbrt() }
        };
        let moves = self.ranked(&self.without_fouls(cells));
        Ok((Status::Attacking { template }, moves.into_iter().take(WIDTH).map(edge).collect()))
    }

    /// Whether the attacker's stone here could well be part of a four soon.
    fn builds(&self, cell: Cell) -> bool {
        let classes = self.position.classes(cell, self.attacker);
        classes.iter().any(|&class| class >= LineClass::NarrowTwo)
    }

    /// The replies to the attacker's threat. There are no edges if the attack has failed.
    pub(super) fn expand_defence(
        &mut self,
        template: Option<PlanId>,
    ) -> Result<(Status, Vec<Edge>), NoProof> {
        let failed = (Status::Defending { otherwise: None, template }, Vec::new());
        if self.position.is_full() || self.position.quick_win().is_some() {
            return Ok(failed);
        }
        let likely = template.and_then(|template| self.plans.get(template).otherwise);
        let Some(threat) = self.threat(likely)? else { return Ok(failed) };
        if self.quick_vcf()?.is_some() {
            return Ok(failed);
        }
        if threat.replies.is_empty() {
            let plan = self.plan(&mut [], threat.otherwise);
            return Ok((Status::Proved(Claim::Loss(plan)), Vec::new()));
        }
        let edges = self.reply_edges(&threat.replies);
        Ok((Status::Defending { otherwise: threat.otherwise, template }, edges))
    }

    fn reply_edges(&mut self, replies: &CellSet) -> Vec<Edge> {
        let value = self.evaluator.value(&self.position).points as f32;
        let difficulty = ((value + USUAL_VALUE) / VALUE_SPREAD).clamp(-3.0, 3.0).exp();
        let serious = match self.position.replies() {
            Replies::Forced { cells, .. } => cells,
            Replies::Free(_) => *replies,
        };
        let moves = self.ranked(replies);
        let edge = |(cell, chance): (Cell, f32)| {
            let work = if serious.contains(cell) { 0.15 + chance / 2.0 } else { 0.01 };
            // A four takes a cell with tempo, which refutes more often than the network expects.
            let is_counter = self.makes_four(cell) && !self.position.faces_four();
            let refutation_chance = chance * chance.sqrt() * if is_counter { 2.0 } else { 1.0 };
            let guess = ProofNumbers {
                proof: difficulty * work,
                disproof: (difficulty * refutation_chance).recip(),
            };
            Edge { cell, child: None, guess, weight: 1.0 }
        };
        moves.into_iter().map(edge).collect()
    }
}
