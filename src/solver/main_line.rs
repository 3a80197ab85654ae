//! One line of play that stands for a whole proof: its longest defence.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::check::{Key, SpanBoard, attack_after};
use super::proof::{Attack, Claim, PlanId, Plans, Proof};
use crate::game::{Point, Stone};

/// Remembering more positions would show in the memory of the process.
const MOST_REMEMBERED: usize = 20_000;
/// Idle fours that a proof leaves out are tried in so many positions, which takes about a second.
const MOST_SEARCHED: u32 = 300_000;

/// Each method is for a proof that the checker has accepted.
impl Proof {
    /// The longest defence, up to the five or the foul.
    pub(super) fn main_line(&self) -> Vec<Point> {
        let mut walk = Walk::new(self, true);
        let mut next = match self.claim {
            Claim::Win(attack) => walk.play(attack.point).then_some(attack.plan),
            Claim::Loss(plan) => Some(plan),
        };
        while let Some(plan) = next {
            next = walk.exchange(plan);
        }
        walk.spans.moves().to_vec()
    }

    /// The winner's moves in the longest defence, as problem books count them: blocking a four
    /// that the loser was not forced to make is no move.
    pub(super) fn moves_without_idle_fours(&self) -> u32 {
        let mut walk = Walk::new(self, false);
        match self.claim {
            Claim::Win(attack) => walk.attack_length(attack),
            Claim::Loss(plan) => walk.longest_reply(plan).0,
        }
    }
}

/// A length counts the winner's moves, the five included. A forced foul counts as if the five
/// followed it, since the loser could as well allow that.
struct Walk<'a> {
    plans: &'a Plans,
    spans: SpanBoard,
    winner: Stone,
    counts_idle_fours: bool,
    /// No line of a plan is longer than this, in whatever position, but for fours that it leaves out.
    bounds: Vec<u32>,
    known: HashMap<Key, (u32, Point)>,
    /// In how many more positions those fours are to be tried.
    searches_left: u32,
}

impl<'a> Walk<'a> {
    fn new(proof: &'a Proof, counts_idle_fours: bool) -> Self {
        let bounds = proof.plans.measure(|plan, bounds: &[u32]| {
            plan.attacks().map(|attack| bounds[attack.plan.index()] + 1).max().unwrap_or(1)
        });
        let (spans, winner) = (SpanBoard::new(&proof.board), proof.winner());
        Self {
            plans: &proof.plans,
            spans,
            winner,
            counts_idle_fours,
            bounds,
            known: HashMap::new(),
            searches_left: if proof.plans.leaves_out_fours { MOST_SEARCHED } else { 0 },
        }
    }

    /// Plays the longest reply and its answer. Returns the next plan, unless the game has ended.
    fn exchange(&mut self, plan: PlanId) -> Option<PlanId> {
        let (_, reply) = self.longest_reply(plan);
        if !self.play(reply) {
            return None;
        }
        let attack = self.attack_after(plan, reply);
        self.play(attack.point).then_some(attack.plan)
    }

    /// Says whether the game goes on.
    fn play(&mut self, point: Point) -> bool {
        let mover = self.spans.board().side_to_move();
        let ends = self.spans.wins_at(point, mover) || self.spans.is_foul(point);
        self.spans.play(point);
        !ends
    }

    /// The winner's move, now that `reply` is on the board.
    fn attack_after(&self, plan: PlanId, reply: Point) -> Attack {
        attack_after(&self.spans, self.plans, plan, reply).expect("the proof was accepted")
    }

    fn attack_length(&mut self, attack: Attack) -> u32 {
        let length =
            if self.play(attack.point) { 1 + self.longest_reply(attack.plan).0 } else { 1 };
        self.spans.undo();
        length
    }

    /// Branch and bound: the replies that may last longest come first, and the others are skipped
    /// once they cannot last longer.
    fn longest_reply(&mut self, plan: PlanId) -> (u32, Point) {
        let key = (self.spans.added_stones(), plan);
        if let Some(&known) = self.known.get(&key) {
            return known;
        }
        let faces_four = self.spans.five_point(self.winner).is_some();
        self.searches_left = self.searches_left.saturating_sub(u32::from(!faces_four));
        let replies = self.replies(plan);
        let mut longest = (0, replies[0].point);
        for reply in replies {
            if reply.bound <= longest.0 && self.searches_left == 0 {
                break;
            }
            let mut length = 1;
            if self.play(reply.point) {
                length = self.attack_length(self.attack_after(plan, reply.point));
            }
            self.spans.undo();
            if reply.is_four && !faces_four && !self.counts_idle_fours {
                length = (length - 1).max(1);
            }
            if length > longest.0 {
                longest = (length, reply.point);
            }
        }
        if !faces_four {
            if self.known.len() == MOST_REMEMBERED {
                self.known.clear();
            }
            self.known.insert(key, longest);
        }
        longest
    }

    /// The blocks of a four. Otherwise the replies that the plan names, fours, and one for the rest.
    fn replies(&mut self, id: PlanId) -> Vec<Reply> {
        let (plan, board) = (self.plans.get(id), self.spans.board());
        let points: Vec<_> = match self.spans.five_point(self.winner) {
            Some(five) => self.spans.stoppers(five, self.winner).collect(),
            None => {
                let mut fours = Vec::new();
                if self.searches_left > 0 {
                    fours.extend(self.spans.four_points(self.winner.opponent()));
                }
                let is_special =
                    |&point: &Point| plan.answer(point).is_some() || fours.contains(&point);
                let (mut named, others): (Vec<_>, Vec<_>) =
                    board.empty_points().partition(is_special);
                // The farthest from the play is the least likely to be in a later reply's way.
                let last = board.stones().last().copied().unwrap_or(board.size().centre());
                let distance = |p: Point| p.x().abs_diff(last.x()) + p.y().abs_diff(last.y());
                named.extend(
                    others.into_iter().max_by_key(|&p| (!self.spans.is_foul(p), distance(p))),
                );
                named
            }
        };
        let mut replies: Vec<_> = points.into_iter().map(|point| self.reply(id, point)).collect();
        // Of equally long defences, a real one makes the best main line.
        replies.sort_by_key(|r| {
            (Reverse(r.bound), r.is_foul, plan.answer(r.point).is_none(), r.is_four)
        });
        replies
    }

    fn reply(&mut self, plan: PlanId, point: Point) -> Reply {
        let is_foul = self.spans.is_foul(point);
        self.spans.play(point);
        let is_four = self.spans.five_point(self.winner.opponent()).is_some();
        let is_over = is_foul || self.spans.five_point(self.winner).is_some();
        let bound =
            if is_over { 1 } else { 1 + self.bounds[self.attack_after(plan, point).plan.index()] };
        self.spans.undo();
        Reply { point, bound, is_foul, is_four }
    }
}

struct Reply {
    point: Point,
    /// No line after it is longer.
    bound: u32,
    is_foul: bool,
    is_four: bool,
}
