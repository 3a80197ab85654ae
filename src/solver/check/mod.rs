//! The checker: verifies a proof against every legal reply, with the plain referee as judge.
//!
//! It uses none of the engine's patterns, move lists or hashes, and must stay that way.

mod spans;
pub(super) mod step;
mod zone;

use std::collections::HashMap;

pub(super) use spans::SpanBoard;

use self::zone::Zone;
use super::proof::{Attack, Claim, PlanId, Plans, Proof};
use crate::game::{Content, Point, Stone};

/// The replies between two questions whether to go on.
pub(super) const POLL_REPLIES: u64 = 1024;

/// Why a proof is not accepted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Rejection {
    /// The proof fails after these moves.
    Flawed(Vec<Point>, Flaw),
    Interrupted,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flaw {
    AlreadyOver,
    Unanswered,
    Illegal(Point),
    LoserMakesFive(Point),
    BoardFull,
}

impl Flaw {
    pub(super) fn describe(self, name: impl Fn(Point) -> String) -> String {
        match self {
            Self::AlreadyOver => "the board already holds a five".to_owned(),
            Self::Unanswered => "it has no move to go on with".to_owned(),
            Self::Illegal(point) => format!("its move {} is not legal", name(point)),
            Self::LoserMakesFive(point) => format!("the other side makes five at {}", name(point)),
            Self::BoardFull => "the board is full".to_owned(),
        }
    }
}

/// What the checker saw of a proof that holds.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Acceptance {
    /// The replies that were played out.
    pub(super) replies: u64,
    /// Whether the loser faced a four at every turn.
    pub(super) only_fours: bool,
    /// Whether a four was blocked that its plan does not name.
    pub(super) has_idle_fours: bool,
}

/// Checks a proof. It remembers at most `memory` bytes of positions, and asks `go_on` often.
pub(super) fn check(
    proof: &Proof,
    memory: usize,
    go_on: &dyn Fn() -> bool,
) -> Result<Acceptance, Rejection> {
    if proof.board.five().is_some() {
        return Err(Rejection::Flawed(Vec::new(), Flaw::AlreadyOver));
    }
    Checker::new(proof, memory, go_on).claim(&proof.plans, proof.claim)
}

/// What a plan tells the winner to play, now that `reply` is on the board: a five, or else the
/// reply's own answer, or else the usual attack. But if the plans leave out idle fours, then a four
/// that the usual attack does not stop is blocked, and the same plan goes on.
pub(super) fn attack_after(
    spans: &SpanBoard,
    plans: &Plans,
    id: PlanId,
    reply: Point,
) -> Option<Attack> {
    let (plan, winner) = (plans.get(id), spans.board().side_to_move());
    if let Some(point) = spans.five_point(winner) {
        return Some(Attack { point, plan: PlanId::EMPTY });
    } else if let Some(answer) = plan.answer(reply) {
        return Some(answer);
    }
    let (usual, loser) = (plan.otherwise?, winner.opponent());
    Some(match spans.five_point(loser) {
        Some(five)
            if plans.leaves_out_fours
                && !spans.stoppers(five, loser).any(|point| point == usual.point) =>
        {
            Attack { point: five, plan: id }
        }
        _ => usual,
    })
}

/// The most passes that stood for replies in one line of a checked strategy.
type Passes = u8;
/// A position as its added stones in full, so that no hash can collide, and the plan for it.
pub(super) type Key = (Vec<(Point, bool)>, PlanId);

pub(super) struct Checker<'a> {
    winner: Stone,
    pub(super) spans: SpanBoard,
    lost: HashMap<Key, (Zone, Passes)>,
    memory: usize,
    go_on: &'a dyn Fn() -> bool,
    seen: Acceptance,
}

impl<'a> Checker<'a> {
    pub(super) fn new(proof: &Proof, memory: usize, go_on: &'a dyn Fn() -> bool) -> Self {
        let (winner, spans) = (proof.winner(), SpanBoard::new(&proof.board));
        let seen = Acceptance { only_fours: true, ..Acceptance::default() };
        Self { winner, spans, lost: HashMap::new(), memory, go_on, seen }
    }

    /// Checks a claim about the present position. Between two calls, plans may only be added.
    pub(super) fn claim(&mut self, plans: &Plans, claim: Claim) -> Result<Acceptance, Rejection> {
        let zone = &mut Zone::new(self.spans.board().size());
        match claim {
            Claim::Win(attack) => self.attack(plans, attack, zone),
            Claim::Loss(plan) => self.defend(plans, plan, zone),
        }?;
        Ok(self.seen)
    }
}

/// Each step adds what its strategy depends on to `zone`, but for the spans that the loser holds
/// already: those are the caller's to add.
impl Checker<'_> {
    /// The winner plays this move.
    fn attack(
        &mut self,
        plans: &Plans,
        attack: Attack,
        zone: &mut Zone,
    ) -> Result<Passes, Rejection> {
        let Attack { point, plan } = attack;
        if self.spans.board().at(point) != Content::Empty || self.spans.is_foul(point) {
            return Err(self.flaw(Flaw::Illegal(point)));
        }
        if self.spans.wins_at(point, self.winner) {
            zone.limit(self.spans.stoppers(point, self.winner), 0);
            return Ok(0);
        }
        zone.limit([point], 0);
        if self.spans.is_saved_by_false_three(point) {
            zone.cover_board();
        }
        self.after(point, |this| this.defend(plans, plan, zone))
    }

    /// The loser is to move, and every move must lose.
    fn defend(&mut self, plans: &Plans, id: PlanId, zone: &mut Zone) -> Result<Passes, Rejection> {
        if let Some(five) = self.spans.five_point(self.winner.opponent()) {
            return Err(self.flaw(Flaw::LoserMakesFive(five)));
        }
        if let Some(five) = self.spans.five_point(self.winner) {
            zone.limit(self.spans.stoppers(five, self.winner), 0);
            return self.replies(plans, id, self.spans.stoppers(five, self.winner), zone);
        }
        self.seen.only_fours = false;
        if self.spans.board().is_full() {
            return Err(self.flaw(Flaw::BoardFull));
        }
        let key = (self.spans.added_stones(), id);
        if let Some((known, passes)) = self.lost.get(&key) {
            zone.add(known);
            return Ok(*passes);
        }
        let (own, passes) = self.defend_freely(plans, id)?;
        zone.add(&own);
        self.remember(key, own, passes);
        Ok(passes)
    }

    /// The loser faces no four. A pass stands for all the replies that cannot matter.
    fn defend_freely(&mut self, plans: &Plans, id: PlanId) -> Result<(Zone, Passes), Rejection> {
        let plan = plans.get(id);
        let mut replies: Vec<_> = self.spans.board().empty_points().collect();
        let (mut zone, mut passes) = (Zone::new(self.spans.board().size()), 0);
        if let Some((after_pass, further)) = self.pass(plans, id)? {
            replies.retain(|&reply| after_pass.contains(reply) || plan.answer(reply).is_some());
            (zone, passes) = (after_pass, further.saturating_add(1));
            zone.spend_one();
        }
        passes = passes.max(self.replies(plans, id, replies.into_iter(), &mut zone)?);
        Ok((zone, passes))
    }

    /// What the plan's attack for other replies depends on, if it wins after a pass.
    fn pass(&mut self, plans: &Plans, id: PlanId) -> Result<Option<(Zone, Passes)>, Rejection> {
        let Some(attack) = plans.get(id).otherwise else { return Ok(None) };
        let mut zone = Zone::new(self.spans.board().size());
        self.spans.pass();
        let result = self.attack(plans, attack, &mut zone);
        self.spans.pass();
        match result {
            Ok(passes) => {
                self.keep_from_fours(self.spans.all(), passes, &mut zone);
                Ok(Some((zone, passes)))
            }
            // Nobody may pass, so only a real reply can show a flaw.
            Err(Rejection::Flawed(..)) => Ok(None),
            Err(interrupted) => Err(interrupted),
        }
    }

    fn replies(
        &mut self,
        plans: &Plans,
        id: PlanId,
        mut replies: impl Iterator<Item = Point>,
        zone: &mut Zone,
    ) -> Result<Passes, Rejection> {
        replies.try_fold(0, |most, reply| Ok(self.reply(plans, id, reply, zone)?.max(most)))
    }

    fn reply(
        &mut self,
        plans: &Plans,
        id: PlanId,
        reply: Point,
        zone: &mut Zone,
    ) -> Result<Passes, Rejection> {
        if self.seen.replies.is_multiple_of(POLL_REPLIES) && !(self.go_on)() {
            return Err(Rejection::Interrupted);
        }
        self.seen.replies += 1;
        if self.spans.is_foul(reply) {
            zone.cover_board();
            return Ok(0);
        }
        self.after(reply, |this| {
            let attack = attack_after(&this.spans, plans, id, reply);
            let attack = attack.ok_or_else(|| this.flaw(Flaw::Unanswered))?;
            if attack.plan == id && id != PlanId::EMPTY {
                this.seen.has_idle_fours = true;
                // A stone at an end could make it no four, which the plan answers in another way.
                zone.limit(this.spans.ends(attack.point, this.winner.opponent()), 0);
            }
            let passes = this.attack(plans, attack, zone)?;
            this.keep_from_fours(this.spans.through(reply), passes, zone);
            Ok(passes)
        })
    }

    /// The loser's stones, the passes and any further stones must not fill four points of a span.
    fn keep_from_fours(&self, spans: impl Iterator<Item = usize>, passes: u8, zone: &mut Zone) {
        let held = spans.filter_map(|span| self.spans.held_by(span, self.winner.opponent()));
        for (points, stones) in held {
            zone.limit(points, 3u8.saturating_sub(stones.saturating_add(passes)));
        }
    }

    fn after<T>(&mut self, point: Point, look: impl FnOnce(&mut Self) -> T) -> T {
        self.spans.play(point);
        let result = look(self);
        self.spans.undo();
        result
    }

    fn remember(&mut self, key: Key, zone: Zone, passes: Passes) {
        /// A slot of a map that is just doubling, and the allocator's share.
        const OVERHEAD: usize = 280;
        let bytes = size_of_val(&key.0[..]) + self.spans.board().size().area() + OVERHEAD;
        if let Some(left) = self.memory.checked_sub(bytes) {
            self.memory = left;
            self.lost.insert(key, (zone, passes));
        }
    }

    fn flaw(&self, flaw: Flaw) -> Rejection {
        Rejection::Flawed(self.spans.moves().to_vec(), flaw)
    }
}
