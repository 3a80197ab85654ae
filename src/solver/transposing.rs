//! Following a strategy to a position whose stones come in no particular order.

use std::collections::HashSet;

use super::proof::{Attack, Claim, PlanId, Plans, Proof};
use crate::game::{Board, Content, Point, Verdict};

/// The search for an order ends after so many positions.
const MAX_VISITS: usize = 5000;

impl Proof {
    /// What is left of the proof at `goal`, if the winner has kept to it in some order of the moves.
    pub(crate) fn follow_to(self, goal: &Board) -> Option<Self> {
        let mut search =
            Ordering { plans: &self.plans, goal, board: self.board.clone(), seen: HashSet::new() };
        let is_reached = match self.claim {
            Claim::Win(attack) => search.attack(attack),
            Claim::Loss(plan) => search.defend(plan),
        };
        if !is_reached {
            return None;
        }
        let moves = search.board.stones()[self.board.stones().len()..].to_vec();
        self.follow(&moves)
    }
}

/// A depth-first search for the order. It leaves `board` at the goal, or else as it was.
struct Ordering<'a> {
    plans: &'a Plans,
    goal: &'a Board,
    board: Board,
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
        let (loser, plan) = (self.board.side_to_move(), self.plans.get(id));
        let left: Vec<_> = self.stones_left().collect();
        if self.seen.len() >= MAX_VISITS || !self.seen.insert((left.clone(), id)) {
            return false;
        }
        left.iter().any(|&reply| {
            let planned = plan.attack_after(reply);
            let can_go_on =
                left.len() == 1 || planned.is_some_and(|next| left.contains(&next.point));
            // No plan was checked against a foul.
            can_go_on
                && self.board.verdict(reply, loser) == Verdict::Continues
                && self.try_move(reply, |this| match (this.five(), planned) {
                    (Some(_), _) => this.is_at_goal(),
                    (None, Some(attack)) => this.attack(attack),
                    (None, None) => false,
                })
        })
    }

    /// Plays a stone that the goal has, and keeps it if the `rest` of the way is found.
    fn try_move(&mut self, point: Point, rest: impl FnOnce(&mut Self) -> bool) -> bool {
        let mover = self.board.side_to_move();
        if self.goal.at(point) != Content::Stone(mover) || self.board.play(point).is_err() {
            return false;
        }
        let is_found = rest(self);
        if !is_found {
            self.board.take_back(point).expect("the stone was just played");
        }
        is_found
    }

    /// Where the side to move can make five.
    fn five(&self) -> Option<Point> {
        let wins = |&point: &Point| {
            matches!(self.board.verdict(point, self.board.side_to_move()), Verdict::Wins(_))
        };
        self.board.empty_points().find(wins)
    }

    fn stones_left(&self) -> impl Iterator<Item = Point> {
        self.goal.stones().iter().copied().filter(|&point| self.board.at(point) == Content::Empty)
    }

    fn is_at_goal(&self) -> bool {
        let (board, goal) = (&self.board, self.goal);
        board.stones().len() == goal.stones().len()
            && board.side_to_move() == goal.side_to_move()
            && goal.size().points().all(|point| board.at(point) == goal.at(point))
    }
}
