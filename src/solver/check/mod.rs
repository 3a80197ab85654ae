//! The checker: plays a proof out against every legal reply, with the plain referee as judge.
//!
//! It uses none of the engine's patterns, move lists or hashes, and must stay that way.

mod spans;
pub(super) mod step;

use std::collections::HashSet;

pub(super) use spans::SpanBoard;

use super::proof::{Attack, Claim, Plan, PlanId, Proof};
use crate::game::{Board, Content, Point, Stone, Verdict};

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
}

/// Checks a proof. It remembers at most `memory` bytes of positions, and asks `go_on` often.
pub(super) fn check(
    proof: &Proof,
    memory: usize,
    go_on: &dyn Fn() -> bool,
) -> Result<Acceptance, Rejection> {
    let mut checker = Checker {
        proof,
        winner: proof.winner(),
        spans: SpanBoard::new(&proof.board),
        lost: HashSet::new(),
        memory,
        go_on,
        seen: Acceptance { replies: 0, only_fours: true },
    };
    match proof.claim {
        _ if five_on_board(&proof.board).is_some() => Err(checker.flaw(Flaw::AlreadyOver)),
        Claim::Win(attack) => checker.attack(attack),
        Claim::Loss(plan) => checker.defend(plan),
    }?;
    Ok(checker.seen)
}

/// The side that has a winning row already.
pub(crate) fn five_on_board(board: &Board) -> Option<Stone> {
    board.stones().iter().find_map(|&point| match board.at(point) {
        Content::Stone(stone) if matches!(board.verdict(point, stone), Verdict::Wins(_)) => {
            Some(stone)
        }
        _ => None,
    })
}

struct Checker<'a> {
    proof: &'a Proof,
    winner: Stone,
    spans: SpanBoard,
    /// The positions found lost, as their added stones in full: there is no hash to collide.
    lost: HashSet<Vec<(Point, bool)>>,
    memory: usize,
    go_on: &'a dyn Fn() -> bool,
    seen: Acceptance,
}

impl Checker<'_> {
    /// The winner plays this move.
    fn attack(&mut self, Attack { point, plan }: Attack) -> Result<(), Rejection> {
        if self.spans.board().at(point) != Content::Empty || self.spans.is_foul(point) {
            return Err(self.flaw(Flaw::Illegal(point)));
        }
        if self.spans.wins_at(point, self.winner) {
            return Ok(());
        }
        self.after(point, |this| this.defend(plan))
    }

    /// The loser is to move, and every move must lose.
    fn defend(&mut self, plan: PlanId) -> Result<(), Rejection> {
        let plan = self.proof.plans.get(plan);
        if let Some(five) = self.spans.five_point(self.winner.opponent()) {
            return Err(self.flaw(Flaw::LoserMakesFive(five)));
        }
        if let Some(five) = self.spans.five_point(self.winner) {
            return self.spans.stoppers(five).try_for_each(|reply| self.reply(reply, plan));
        }
        self.seen.only_fours = false;
        let position = self.spans.added_stones();
        if self.lost.contains(&position) {
            return Ok(());
        }
        let replies: Vec<_> = self.spans.board().empty_points().collect();
        if replies.is_empty() {
            return Err(self.flaw(Flaw::BoardFull));
        }
        replies.into_iter().try_for_each(|reply| self.reply(reply, plan))?;
        self.remember(position);
        Ok(())
    }

    fn reply(&mut self, reply: Point, plan: Plan) -> Result<(), Rejection> {
        if self.seen.replies.is_multiple_of(1024) && !(self.go_on)() {
            return Err(Rejection::Interrupted);
        }
        self.seen.replies += 1;
        if self.spans.is_foul(reply) {
            return Ok(());
        }
        self.after(reply, |this| match plan.attack_after(reply) {
            _ if this.spans.five_point(this.winner).is_some() => Ok(()),
            Some(attack) => this.attack(attack),
            None => Err(this.flaw(Flaw::Unanswered)),
        })
    }

    fn after<T>(&mut self, point: Point, look: impl FnOnce(&mut Self) -> T) -> T {
        self.spans.play(point);
        let result = look(self);
        self.spans.undo();
        result
    }

    fn remember(&mut self, position: Vec<(Point, bool)>) {
        /// A slot of a set that is just doubling, and the allocator's share.
        const OVERHEAD: usize = 112;
        if let Some(left) = self.memory.checked_sub(size_of_val(&position[..]) + OVERHEAD) {
            self.memory = left;
            self.lost.insert(position);
        }
    }

    fn flaw(&self, flaw: Flaw) -> Rejection {
        Rejection::Flawed(self.spans.moves().to_vec(), flaw)
    }
}
