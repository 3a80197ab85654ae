//! A new node of the proof-number search: its moves, and the network's guess at their numbers.

use super::graph::{Edge, Numbers, Status};
use super::prover::Prover;
use crate::patterns::{Cell, CellSet, LineClass, Replies, Threats};
use crate::solver::Doubt;
use crate::solver::proof::{Attack, Claim, PlanId};

impl Prover<'_> {
    /// The attacker's moves. Whether one is a threat shows only when its own node is made.
    pub(super) fn expand_attack(
        &mut self,
        model: Option<Attack>,
    ) -> Result<(Status, Vec<Edge>), Doubt> {
        if let Some(attack) = self.easy_win(model)? {
            return Ok((Status::Proved(Claim::Win(attack)), Vec::new()));
        }
        let cells = match self.position.replies() {
            Replies::Forced { cells, .. } => cells,
            Replies::Free(near) => near.iter().filter(|&cell| self.builds(cell)).collect(),
        };
        let mut moves = self.ranked(&self.without_fouls(cells));
        moves.truncate(40);
        let scale = self.difficulty().powf(0.0);
        let edge = |(cell, chance): (Cell, f32)| {
            let is_model = model.is_some_and(|model| model.point == cell.point());
            let chance = if is_model { chance.max(0.5) } else { chance };
            let guess = Numbers {
                proof: scale * 1.0 * chance.powf(-0.5),
                disproof: chance.powf(0.5) / scale,
            };
            Edge { cell, child: None, guess, weight: chance.powf(-0.0) }
        };
        Ok((Status::Attacking { model }, moves.into_iter().map(edge).collect()))
    }

    /// Whether the attacker's stone here could well be part of a four soon.
    fn builds(&self, cell: Cell) -> bool {
        let least = LineClass::NarrowTwo;
        self.position.classes(cell, self.attacker).iter().any(|&class| class >= least)
    }

    /// The replies to the attacker's threat. There are no edges if the attack has failed.
    pub(super) fn expand_defence(
        &mut self,
        model: Option<PlanId>,
    ) -> Result<(Status, Vec<Edge>), Doubt> {
        let failed = (Status::Defending { otherwise: None, model }, Vec::new());
        let us = self.position.side_to_move();
        let can_counter = self.position.threats(us).has(Threats::FOUR);
        if self.position.is_full() || self.position.quick_win().is_some() {
            return Ok(failed);
        }
        let likely = model.and_then(|model| self.plans.get(model).otherwise);
        let Some(threat) = self.threat(likely)? else { return Ok(failed) };
        if can_counter && self.quick_fours()?.is_some() {
            return Ok(failed);
        }
        if threat.replies.is_empty() {
            let plan = self.plan(&mut [], threat.otherwise);
            return Ok((Status::Proved(Claim::Loss(plan)), Vec::new()));
        }
        let edges = self.reply_edges(&threat.replies);
        Ok((Status::Defending { otherwise: threat.otherwise, model }, edges))
    }

    fn reply_edges(&mut self, replies: &CellSet) -> Vec<Edge> {
        let difficulty = self.difficulty();
        let forced = match self.position.replies() {
            Replies::Forced { cells, .. } => cells,
            Replies::Free(_) => *replies,
        };
        let moves = self.ranked(replies);
        let edge = |(cell, chance): (Cell, f32)| {
            let is_four = self.makes_four(cell) && !self.position.faces_four();
            let share = if !forced.contains(cell) { 0.02 } else { 0.3 + chance };
            let proof = difficulty * share * if is_four { 1.0 } else { 1.0 };
            let disproof =
                chance.powf(-0.5) * if is_four { 4.0 } else { 1.0 } / difficulty.powf(1.0);
            Edge { cell, child: None, guess: Numbers { proof: proof * 2.0, disproof }, weight: 1.0 }
        };
        moves.into_iter().map(edge).collect()
    }

    /// How much harder than usual a win looks to the network.
    fn difficulty(&mut self) -> f32 {
        let value = self.evaluator.value(&self.position) as f32;
        let ours = if self.position.side_to_move() == self.attacker { value } else { -value };
        (-(ours - 300.0) / 200.0 * 0.5).clamp(-3.0, 3.0).exp()
    }
}
