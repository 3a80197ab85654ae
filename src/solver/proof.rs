//! A winning strategy as plain data: all that the search and the checker have in common.

use std::collections::HashMap;

use crate::game::{Board, Point, Stone};

/// The winner's move, and the plan for what follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Attack {
    pub(super) point: Point,
    pub(super) plan: PlanId,
}

/// A move of the loser's, with the winner's next one.
pub(super) type Answer = (Point, Attack);

/// What the winner does after each reply. A reply that allows a five needs no mention.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Plan<'a> {
    pub(super) answers: &'a [Answer],
    /// For every reply that has no answer of its own, and is no idle four.
    pub(super) otherwise: Option<Attack>,
}

impl Plan<'_> {
    /// The answer that names this reply.
    pub(super) fn answer(self, reply: Point) -> Option<Attack> {
        self.answers.iter().find(|answer| answer.0 == reply).map(|answer| answer.1)
    }

    pub(super) fn attacks(self) -> impl Iterator<Item = Attack> {
        self.answers.iter().map(|answer| answer.1).chain(self.otherwise)
    }
}

/// A place in [`Plans`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct PlanId(pub(super) u32);

impl PlanId {
    /// The plan that names no reply, as after a straight four.
    pub(super) const EMPTY: Self = Self(0);

    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

/// Plans that refer to earlier ones. A plan belongs to no position, so many can share it.
#[derive(Clone, Debug)]
pub(super) struct Plans {
    /// Where each plan's answers end, and its attack for other replies.
    heads: Vec<(u32, Option<Attack>)>,
    answers: Vec<Answer>,
    /// Whether a four that its plan does not name is blocked, and the same plan goes on.
    pub(super) leaves_out_fours: bool,
}

impl Plans {
    pub(super) fn new() -> Self {
        Self { heads: vec![(0, None)], answers: Vec::new(), leaves_out_fours: false }
    }

    pub(super) fn add(&mut self, plan: Plan) -> PlanId {
        self.answers.extend_from_slice(plan.answers);
        self.heads.push((self.answers.len() as u32, plan.otherwise));
        PlanId(self.heads.len() as u32 - 1)
    }

    pub(super) fn get(&self, id: PlanId) -> Plan<'_> {
        let start = self.heads[id.index().saturating_sub(1)].0;
        let (end, otherwise) = self.heads[id.index()];
        Plan { answers: &self.answers[start as usize..end as usize], otherwise }
    }

    /// Whether no plan from this one on leaves the loser a free move.
    pub(super) fn is_vcf(&self, id: PlanId) -> bool {
        let plan = self.get(id);
        plan.otherwise.is_none() && plan.attacks().all(|attack| self.is_vcf(attack.plan))
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.heads[..]) + size_of_val(&self.answers[..])
    }

    /// A value for each plan, worked out from the values of the earlier ones.
    pub(super) fn measure<T>(&self, value: impl Fn(Plan, &[T]) -> T) -> Vec<T> {
        let mut values = Vec::with_capacity(self.heads.len());
        for id in 0..self.heads.len() as u32 {
            values.push(value(self.get(PlanId(id)), &values));
        }
        values
    }

    /// Adds a plan of `source` with all that it refers to, except what is `copied` already.
    fn copy(&mut self, source: &Self, id: PlanId, copied: &mut HashMap<PlanId, PlanId>) -> PlanId {
        if let Some(&known) = copied.get(&id) {
            return known;
        }
        let mut copy = |old: Attack| Attack { plan: self.copy(source, old.plan, copied), ..old };
        let plan = source.get(id);
        let answers: Vec<_> = plan.answers.iter().map(|&(reply, old)| (reply, copy(old))).collect();
        let otherwise = plan.otherwise.map(copy);
        let new = self.add(Plan { answers: &answers, otherwise });
        copied.insert(id, new);
        new
    }
}

/// What a proof says of the side to move.
#[derive(Clone, Copy, Debug)]
pub(super) enum Claim {
    Win(Attack),
    Loss(PlanId),
}

/// A position and a strategy that is said to win it. Only the checker can tell whether it does.
#[derive(Clone, Debug)]
pub struct Proof {
    pub(super) board: Board,
    pub(super) claim: Claim,
    pub(super) plans: Plans,
}

impl Proof {
    /// Keeps those of the plans that the claim needs.
    pub(super) fn new(board: &Board, claim: Claim, all: &Plans) -> Self {
        let (mut plans, mut copied) = (Plans::new(), [(PlanId::EMPTY, PlanId::EMPTY)].into());
        let mut copy = |id| plans.copy(all, id, &mut copied);
        let claim = match claim {
            Claim::Win(attack) => Claim::Win(Attack { plan: copy(attack.plan), ..attack }),
            Claim::Loss(plan) => Claim::Loss(copy(plan)),
        };
        plans.leaves_out_fours = all.leaves_out_fours;
        Self { board: board.clone(), claim, plans }
    }

    /// The position that the proof starts from.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The side that is said to win.
    pub fn winner(&self) -> Stone {
        match self.claim {
            Claim::Win(_) => self.board.side_to_move(),
            Claim::Loss(_) => self.board.side_to_move().opponent(),
        }
    }
}
