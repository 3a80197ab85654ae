//! One node of the alpha-beta search.

use super::entry::{self, Bound, Entry};
use super::score::{MAX_PLY, Score};
use super::searcher::{Search, Stopped};
use crate::ataxx::cpu;
use crate::ataxx::moves::Move;
use crate::ataxx::position::Position;

/// How far, for each ply of depth, the evaluation must be above beta or below alpha to prune.
const REVERSE_FUTILITY_MARGIN: i32 = 55;
const RAZOR_MARGIN: i32 = 135;

/// What a node is asked: how deep to look, and which scores matter.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) depth: i32,
    pub(super) ply: usize,
    pub(super) alpha: Score,
    pub(super) beta: Score,
}

impl Node {
    /// Whether the exact score is wanted, and not just its side of a bound.
    fn is_pv(&self) -> bool {
        self.beta > self.alpha + 1
    }

    fn child(&self, reduction: i32) -> Self {
        let depth = self.depth - 1 - reduction;
        Self { depth, ply: self.ply + 1, alpha: -self.beta, beta: -self.alpha }
    }

    /// A child with a null window, which only asks whether its move beats alpha.
    fn null_window(&self, reduction: i32) -> Self {
        Self { beta: self.alpha + 1, ..*self }.child(reduction)
    }

    /// Late move pruning: how many moves are searched at all.
    fn move_limit(&self) -> usize {
        if self.ply == 0 {
            return usize::MAX;
        }
        let limit = (7 + 3 * self.depth * self.depth / 4) as usize;
        if self.is_pv() { 2 * limit } else { limit }
    }

    /// Late move reductions: by how much to shorten the search of a move that follows `tried` others.
    fn late_move_reduction(&self, tried: usize) -> i32 {
        if self.depth < 3 || tried < 2 {
            return 0;
        }
        // Twice the logarithm, for finer steps.
        let log = |n: u32| (n * n).ilog2() as i32;
        let plies = 1 + log(self.depth as u32) * log(tried as u32) / 10;
        (plies - i32::from(self.is_pv())).min(self.depth - 2)
    }
}

impl Search<'_> {
    /// The score of `position`: exact inside the node's window, else a bound.
    #[inline(always)]
    pub(super) fn visit(&mut self, position: &Position, node: Node) -> Result<Score, Stopped> {
        self.count_node()?;
        self.lines[node.ply].clear();
        if let Some(outcome) = position.outcome() {
            return Ok(Score::of_outcome(outcome, position.turn, node.ply));
        }
        if node.depth <= 0 || node.ply == MAX_PLY {
            return Ok(self.evaluate(position));
        }
        self.expand(position, node)
    }

    #[inline(always)]
    fn evaluate(&self, position: &Position) -> Score {
        Score::estimate(cpu::run(
            #[inline(always)]
            || self.network.evaluate(position),
        ))
    }

    fn expand(&mut self, position: &Position, node: Node) -> Result<Score, Stopped> {
        cpu::run(
            #[inline(always)]
            || self.expand_inline(position, node),
        )
    }

    #[inline(always)]
    fn expand_inline(&mut self, position: &Position, mut node: Node) -> Result<Score, Stopped> {
        let key = entry::key(position) ^ self.memory.salt;
        // The evaluation hides the wait for the table.
        self.memory.table.prefetch(key);
        if let Some(score) = self.prune_by_evaluation(position, &node) {
            return Ok(score);
        }
        let known = self.memory.table.get(key).map(|data| Entry::unpack(data, node.ply));
        if let Some(known) = known
            && !node.is_pv()
            && known.depth >= node.depth
            && known.settles(node.alpha, node.beta)
        {
            return Ok(known.score);
        }
        let hint = known.map(|known| known.best).filter(|&best| position.allows(best));
        // Internal iterative reduction: without a move from the table the order is poor.
        if hint.is_none() && node.depth >= 4 {
            node.depth -= 1;
        }
        let (best, score) = self.try_moves(position, node, hint)?;
        let bound = match score {
            _ if score >= node.beta => Bound::Lower,
            _ if score > node.alpha => Bound::Exact,
            _ => Bound::Upper,
        };
        // When every move fails low, none is known to be better than the hash move.
        let best = if bound == Bound::Upper { hint.unwrap_or(best) } else { best };
        let age = self.memory.age;
        let data = Entry { best, score, depth: node.depth, bound }.pack(node.ply, age);
        self.memory.table.put(key, data, |old| Entry::worth(old, age));
        Ok(score)
    }

    /// Reverse futility pruning and razoring: the static evaluation, if it is so far from the
    /// window that a shallow search would not matter.
    #[inline(always)]
    fn prune_by_evaluation(&self, position: &Position, node: &Node) -> Option<Score> {
        if node.is_pv() || node.depth > 6 || node.beta.is_decided() || node.alpha.is_decided() {
            return None;
        }
        let eval = self.evaluate(position);
        let is_far_ahead = eval - REVERSE_FUTILITY_MARGIN * node.depth >= node.beta;
        let is_far_behind = node.depth <= 3 && eval + RAZOR_MARGIN * node.depth <= node.alpha;
        (is_far_ahead || is_far_behind).then_some(eval)
    }

    #[inline(always)]
    fn try_moves(
        &mut self,
        position: &Position,
        mut node: Node,
        hint: Option<Move>,
    ) -> Result<(Move, Score), Stopped> {
        let (mut best, mut best_score) = (Move::PASS, -Score::INFINITE);
        let mut failed = [Move::PASS; 16];
        let limit = node.move_limit();
        for tried in 0.. {
            // Only a search of every move may call the position lost.
            if tried >= limit && !best_score.is_loss() {
                break;
            }
            let Some(next) = self.next_move(position, node.ply, hint, tried) else { break };
            let score = self.search_move(&position.after(next), &node, tried)?;
            if score > best_score {
                (best, best_score) = (next, score);
            }
            if score > node.alpha {
                if node.is_pv() {
                    self.extend_line(node.ply, next, score);
                }
                node.alpha = score;
            }
            if score >= node.beta {
                self.reward_cutoff(position, &node, next, &failed[..tried.min(failed.len())]);
                break;
            }
            if let Some(slot) = failed.get_mut(tried) {
                *slot = next;
            }
        }
        Ok((best, best_score))
    }

    /// The table's move comes first, and often spares listing the others.
    #[inline(always)]
    fn next_move(
        &mut self,
        position: &Position,
        ply: usize,
        hint: Option<Move>,
        tried: usize,
    ) -> Option<Move> {
        if tried == 0 && hint.is_some() {
            return hint;
        }
        let list = &mut self.memory.lists[ply];
        if tried == usize::from(hint.is_some()) {
            list.fill(position, &self.memory.history, hint);
        }
        list.pop()
    }

    /// Principal variation search: the first move gets the full window, and a later one only
    /// after it has beaten alpha in a null window.
    #[inline(always)]
    fn search_move(
        &mut self,
        child: &Position,
        node: &Node,
        tried: usize,
    ) -> Result<Score, Stopped> {
        if tried > 0 && node.depth > 1 {
            let reduction = node.late_move_reduction(tried);
            let mut score = -self.visit(child, node.null_window(reduction))?;
            if score > node.alpha && reduction > 0 {
                score = -self.visit(child, node.null_window(0))?;
            }
            if score <= node.alpha || score >= node.beta {
                return Ok(score);
            }
        }
        Ok(-self.visit(child, node.child(0))?)
    }

    #[inline(always)]
    fn reward_cutoff(&mut self, position: &Position, node: &Node, best: Move, failed: &[Move]) {
        let bonus = (400 * node.depth).min(2000);
        self.memory.history.reward(position, best, bonus);
        for &tried in failed {
            self.memory.history.reward(position, tried, -bonus);
        }
    }
}
