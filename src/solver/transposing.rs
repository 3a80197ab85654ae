//! Following a strategy to a position whose stones come in no particular order.

use std::collections::HashSet;

use super::check::{SpanBoard, attack_after};
use super::proof::{Attack, Claim, PlanId, Plans, Proof};
use crate::game::{Board, Content, Point, Verdict};

/// The search for an order ends after so many positions.
const MAX_VISITS: usize = 5000;

impl Proof {
    /// What is left of the proof at `goal`, if the winner has kept to it in some order of the moves.
    pub(crate) fn follow_to(self, goal: &Board) -> Option<Self> {
        let spans = SpanBoard::new(&self.board);
        let mut search = Ordering { plans: &self.plans, goal, spans, seen: HashSet::new() };
        let is_reached = match self.claim {
            Claim::Win(attack) => search.attack(attack),
            Claim::Loss(plan) => search.defend(plan),
        };
        if !is_reached {
            return None;
        }
        let moves = search.spans.moves().to_vec();
        self.follow(&moves)
    }
}

/// A depth-first search for the order. It leaves the board at the goal, or else as it was.
struct Ordering<'a> {
    plans: &'a Plans,
    goal: &'a Board,
    spans: SpanBoard,
    /// The stones that were still to be played, with the plan.
    seen: HashSet<(Vec<Point>, PlanId)>,
}

impl Ordering<'_> {
    fn attack(&mut self, attack: Attack) -> bool {
        self.is_at_goal() || self.try_move(attack.point, |this| this.defend(attack.plan))
    }

    fn defend(&mut self, id: PlanId) -> bool {
        if self.is_at_goal() {
            return true;
        }
        let loser = self.spans.board().side_to_move();
        let left: Vec<_> = self.stones_left().collect();
        if self.seen.len() >= MAX_VISITS || !self.seen.insert((left.clone(), id)) {
            return false;
        }
        left.iter().any(|&reply| {
            // No plan was checked against a foul.
            self.spans.board().verdict(reply, loser) == Verdict::Continues
                && self.try_move(reply, |this| {
                    attack_after(&this.spans, this.plans, id, reply)
                        .is_some_and(|next| this.attack(next))
                })
        })
    }

    /// Plays a stone that the goal has, and keeps it if the `rest` of the way is found.
    fn try_move(&mut self, point: Point, rest: impl FnOnce(&mut Self) -> bool) -> bool {
        let board = self.spans.board();
        if self.goal.at(point) != Content::Stone(board.side_to_move())
            || board.at(point) != Content::Empty
        {
            return false;
        }
        self.spans.play(point);
        let is_found = rest(self);
        if !is_found {
            self.spans.undo();
        }
        is_found
    }

    fn stones_left(&self) -> impl Iterator<Item = Point> {
        self.goal
            .stones()
            .iter()
            .copied()
            .filter(|&point| self.spans.board().at(point) == Content::Empty)
    }

    fn is_at_goal(&self) -> bool {
        let (board, goal) = (self.spans.board(), self.goal);
        board.stones().len() == goal.stones().len()
            && board.side_to_move() == goal.side_to_move()
            && goal.size().points().all(|point| board.at(point) == goal.at(point))
    }
}
