//! One line of play that stands for a whole proof.

use super::check::SpanBoard;
use super::proof::{Claim, Plan, PlanId, Proof};
use crate::game::{Point, Stone};

impl Proof {
    /// The most stubborn defence, up to the five or the foul. The proof must have been accepted.
    pub(super) fn main_line(&self) -> Vec<Point> {
        let lengths = self.plans.measure(|plan, lengths: &[u32]| {
            plan.attacks().map(|attack| lengths[attack.plan.index()] + 1).max().unwrap_or(0)
        });
        let mut walk = Walk { spans: SpanBoard::new(&self.board), winner: self.winner(), lengths };
        let mut next = match self.claim {
            Claim::Win(attack) => walk.play(attack.point).then_some(attack.plan),
            Claim::Loss(plan) => Some(plan),
        };
        while let Some(plan) = next {
            next = walk.exchange(self.plans.get(plan));
        }
        walk.spans.moves().to_vec()
    }
}

struct Walk {
    spans: SpanBoard,
    winner: Stone,
    /// The most attacks that can follow each plan.
    lengths: Vec<u32>,
}

impl Walk {
    /// Plays a reply and its answer. Returns the next plan, unless the game has ended.
    fn exchange(&mut self, plan: Plan) -> Option<PlanId> {
        let replies: Vec<_> = match self.spans.five_point(self.winner) {
            Some(five) => self.spans.stoppers(five, self.winner).collect(),
            None => self.spans.board().empty_points().collect(),
        };
        let reply = replies.into_iter().rev().max_by_key(|&reply| self.merit(reply, plan))?;
        self.play(reply).then_some(())?;
        if let Some(five) = self.spans.five_point(self.winner) {
            self.play(five);
            return None;
        }
        let attack = plan.attack_after(reply)?;
        self.play(attack.point).then_some(attack.plan)
    }

    /// A real defence ranks above a four, which mostly just puts off the end.
    fn merit(&mut self, reply: Point, plan: Plan) -> impl Ord + use<> {
        let is_legal = !self.spans.is_foul(reply);
        self.spans.play(reply);
        let is_four = self.spans.five_point(self.winner.opponent()).is_some();
        self.spans.undo();
        let length = plan.attack_after(reply).map(|attack| self.lengths[attack.plan.index()]);
        (is_legal, plan.answer(reply).is_some(), !is_four, length)
    }

    /// Says whether the game goes on.
    fn play(&mut self, point: Point) -> bool {
        let mover = self.spans.board().side_to_move();
        let ends = self.spans.wins_at(point, mover) || self.spans.is_foul(point);
        self.spans.play(point);
        !ends
    }
}
