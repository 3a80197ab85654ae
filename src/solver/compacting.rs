//! Making a proof smaller, by leaving out the loser's idle fours.
//!
//! The search answers each four by its block and a copy of the whole plan, and so n fours repeat a
//! proof up to 2^n times. The checker needs no copy where the plan itself still wins.

use std::cell::Cell;
use std::collections::HashMap;

use super::check::{Checker, Key, POLL_REPLIES, Rejection, attack_after};
use super::proof::{Answer, Attack, Claim, Plan, PlanId, Plans, Proof};
use crate::game::{Content, Point, Stone};

/// The work may take so many times the replies of the proof's own check.
const MOST_CHECKS: u64 = 8;

impl Proof {
    /// A proof that names a four only if the plan fails after it and its block. The checker has
    /// accepted it. `replies` is what it played out in this one, and `memory` is in bytes.
    pub(super) fn compacted(
        &self,
        replies: u64,
        memory: usize,
        go_on: &dyn Fn() -> bool,
    ) -> Result<Self, Rejection> {
        let polls = Cell::new(0);
        let go_on = || {
            polls.set(polls.get() + 1);
            polls.get() <= MOST_CHECKS * (1 + replies / POLL_REPLIES) && go_on()
        };
        let mut work = Compactor {
            checker: Checker::new(self, memory / 2, &go_on),
            loser: self.winner().opponent(),
            plans: self.plans.clone(),
            ids: HashMap::new(),
            done: HashMap::new(),
        };
        work.plans.leaves_out_fours = true;
        let claim = match self.claim {
            Claim::Win(attack) => Claim::Win(work.attack(attack)?),
            Claim::Loss(plan) => Claim::Loss(work.plan(plan)?),
        };
        work.plans.leaves_out_fours = work.checker.claim(&work.plans, claim)?.has_idle_fours;
        Ok(Self::new(&self.board, claim, &work.plans))
    }
}

struct Compactor<'a> {
    /// Its board is the present position. It remembers what it has accepted, so a new plan costs
    /// only the check of its own replies.
    checker: Checker<'a>,
    loser: Stone,
    /// The old plans, and then the new ones.
    plans: Plans,
    ids: HashMap<(Vec<Answer>, Option<Attack>), PlanId>,
    /// The new plan for an old one in a position.
    done: HashMap<Key, PlanId>,
}

impl Compactor<'_> {
    fn attack(&mut self, attack: Attack) -> Result<Attack, Rejection> {
        if self.plans.is_vcf(attack.plan) || !self.is_legal(attack.point) {
            return Ok(attack);
        }
        Ok(Attack { plan: self.after(attack.point, |this| this.plan(attack.plan))?, ..attack })
    }

    fn plan(&mut self, old: PlanId) -> Result<PlanId, Rejection> {
        let key = (self.checker.spans.added_stones(), old);
        if let Some(&new) = self.done.get(&key) {
            return Ok(new);
        }
        let new = self.without_idle_fours(old)?.unwrap_or(old);
        self.done.insert(key, new);
        Ok(new)
    }

    /// There is none if the old plan fails here, as it may after a pass.
    fn without_idle_fours(&mut self, old: PlanId) -> Result<Option<PlanId>, Rejection> {
        let Plan { answers: named, otherwise } = self.plans.get(old);
        let (named, mut answers) = (named.to_vec(), Vec::new());
        let otherwise =
            self.after_pass(|this| otherwise.map(|usual| this.attack(usual)).transpose())?;
        for (reply, attack) in named {
            if self.is_legal(reply) && !self.looks_idle(reply, attack.point, otherwise)? {
                answers.push((reply, self.after(reply, |this| this.attack(attack))?));
            }
        }
        // Each reply that beats the new plan gets its old answer back.
        loop {
            answers.sort_unstable_by_key(|answer| answer.0);
            let new = self.add(&answers, otherwise);
            let moves = match self.checker.claim(&self.plans, Claim::Loss(new)) {
                Ok(_) => return Ok(Some(new)),
                Err(Rejection::Flawed(moves, _)) => moves,
                Err(interrupted) => return Err(interrupted),
            };
            let reply = moves.get(self.checker.spans.moves().len()).copied();
            let Some(reply) = reply.filter(|&reply| self.plans.get(new).answer(reply).is_none())
            else {
                return Ok(None);
            };
            let answer = self.after(reply, |this| {
                let attack = attack_after(&this.checker.spans, &this.plans, old, reply);
                attack.map(|attack| this.attack(attack)).transpose()
            })?;
            let Some(attack) = answer else { return Ok(None) };
            answers.push((reply, attack));
        }
    }

    /// Whether the reply is a four, and the usual attack still wins after its block and a pass.
    fn looks_idle(
        &mut self,
        reply: Point,
        block: Point,
        usual: Option<Attack>,
    ) -> Result<bool, Rejection> {
        let Some(usual) = usual else { return Ok(false) };
        self.after(reply, |this| {
            if !this.checker.spans.wins_at(block, this.loser) || !this.is_legal(block) {
                return Ok(false);
            }
            let check = |this: &mut Self| this.checker.claim(&this.plans, Claim::Win(usual));
            match this.after(block, |this| this.after_pass(check)) {
                Err(Rejection::Interrupted) => Err(Rejection::Interrupted),
                verdict => Ok(verdict.is_ok()),
            }
        })
    }

    fn add(&mut self, answers: &[Answer], otherwise: Option<Attack>) -> PlanId {
        let known = self.ids.entry((answers.to_vec(), otherwise));
        *known.or_insert_with(|| self.plans.add(Plan { answers, otherwise }))
    }

    fn is_legal(&self, point: Point) -> bool {
        let spans = &self.checker.spans;
        spans.board().at(point) == Content::Empty && !spans.is_foul(point)
    }

    fn after<T>(&mut self, point: Point, look: impl FnOnce(&mut Self) -> T) -> T {
        self.checker.spans.play(point);
        let result = look(self);
        self.checker.spans.undo();
        result
    }

    fn after_pass<T>(&mut self, look: impl FnOnce(&mut Self) -> T) -> T {
        self.checker.spans.pass();
        let result = look(self);
        self.checker.spans.pass();
        result
    }
}
