//! Iterative deepening: the root's lines, its aspiration windows, and when to stop.

use super::node::{Depth, Node, Root, Stopped};
use super::score::Score;
use super::searcher::{Searcher, Statistics};
use super::transpositions::{Bound, Entry};
use crate::engine::patterns::{Cell, CellSet, Threats};

const MAX_DEPTH: u32 = 99;
/// Iterations spent on a decided position, looking for a quicker win or a longer defence.
const ITERATIONS_WHEN_DECIDED: u32 = 3;
/// At this multiple of a win's plies, the reductions no longer hide a quicker one.
const DEPTH_FOR_SHORTEST: u32 = 3;

/// What is asked of the root.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RootTask {
    /// How many of the best moves get an exact score.
    pub(crate) lines: usize,
    /// The moves that are not to be played, fouls among them. Some empty cell is not.
    pub(crate) excluded: CellSet,
    /// Whether this thread decides that the move has had its time. The others work until then.
    pub(crate) keeps_time: bool,
    /// Whether a decided position gets the whole budget.
    pub(crate) shortens_wins: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct RootLine {
    pub(crate) score: Score,
    pub(crate) moves: Vec<Cell>,
}

/// The best lines so far, best first.
#[derive(Clone, Debug, Default)]
pub(crate) struct RootResult {
    pub(crate) depth: u32,
    pub(crate) lines: Vec<RootLine>,
    pub(crate) statistics: Statistics,
}

impl Searcher<'_> {
    /// Searches ever deeper until a limit ends it, and calls `report` whenever the result changes.
    pub(crate) fn deepen(&mut self, task: &RootTask, report: &mut dyn FnMut(&RootResult)) {
        let mut result = RootResult::default();
        let mut decided = 0;
        for depth in 1..=self.control.bounds.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH) {
            let finished = self.iterate(task, depth, &mut result).is_ok();
            let may_go_on = self.check_limits();
            // Scores from two depths cannot be ranked, so several lines come from whole iterations only.
            if !finished && task.lines > 1 && depth > 1 {
                return;
            }
            result.lines.sort_by_key(|line| -line.score);
            result.statistics = self.statistics;
            let Some(best) = result.lines.first() else { return };
            report(&result);
            self.root.pace.note_iteration(best.moves[0], best.score.points());
            decided += u32::from(result.lines.iter().all(|line| line.score.is_decided()));
            let obvious =
                task.lines == 1 && (best.score >= Score::win_at(3) || self.has_no_choice(best));
            let plies = result.lines.iter().filter_map(|line| line.score.plies_to_five()).max();
            let may_shorten = task.shortens_wins && depth < DEPTH_FOR_SHORTEST * plies.unwrap_or(0);
            let done = decided > ITERATIONS_WHEN_DECIDED && !may_shorten
                || obvious
                || task.keeps_time && self.has_used_its_time();
            if done || !finished || !may_go_on {
                return;
            }
        }
    }

    /// MultiPV: finds each line in turn, without the moves of the better ones.
    /// A move that has raised alpha counts even if a stop follows.
    fn iterate(
        &mut self,
        task: &RootTask,
        depth: u32,
        result: &mut RootResult,
    ) -> Result<(), Stopped> {
        self.root.depth = depth;
        self.root.excluded = task.excluded;
        for rank in 0..task.lines {
            let earlier = result.lines.get(rank);
            self.root.first = earlier.map(|line| line.moves[0]);
            self.root.raised_to = None;
            let searched =
                self.aspiration_search(Depth(depth as f32), earlier.map(|line| line.score));
            if let Some(score) = self.root.raised_to {
                let line = RootLine { score, moves: self.stack[0].pv.clone() };
                self.root.excluded.insert(line.moves[0]);
                result.put(rank, line, task.lines);
                result.depth = depth;
            }
            searched?;
        }
        Ok(())
    }

    /// Aspiration windows: searches in a narrow window around the expected score, and widens
    /// it until the score fits.
    fn aspiration_search(&mut self, depth: Depth, expected: Option<Score>) -> Result<(), Stopped> {
        let mut width = (self.params().aspiration as i32).max(1);
        let mut node = match expected.filter(|score| depth.0 >= 4.0 && !score.is_decided()) {
            Some(score) => Node::new(score.plus(-width), score.plus(width), depth),
            None => Node::new(-Score::INFINITE, Score::INFINITE, depth),
        };
        loop {
            let score = self.search_root(node)?;
            width += width / 2 + 1;
            let margin = if score.is_decided() { 2 * Score::INFINITE.points() } else { width };
            if score <= node.alpha {
                node.alpha = score.plus(-margin);
            } else if score >= node.beta {
                node.beta = score.plus(margin);
                self.root.first = self.stack[0].pv.first().copied();
            } else {
                return Ok(());
            }
        }
    }

    fn search_root(&mut self, node: Node) -> Result<Score, Stopped> {
        let us = self.position.side_to_move();
        let allowed = |cell: &Cell| !self.root.excluded.contains(*cell);
        let five = self.position.cells_with(us, Threats::FIVE).find(allowed);
        if let Some(five) = five {
            self.stack[0].pv = vec![five];
            return Ok(*self.root.raised_to.insert(Score::win_at(1)));
        }
        // Inner nodes never search such a position, so the policy has not learned this move.
        let winning_four = self.position.winning_fours().find(allowed);
        let stored =
            self.table.get(self.position.hash(), 0).filter(|entry| entry.bound != Bound::None);
        let entry = self.evaluate();
        self.stack[0].static_eval = entry.static_eval;
        self.root.playable = 0;
        let best = self.root.first.or(winning_four).or(stored.and_then(|entry| entry.best));
        self.search_moves::<Root>(node, &Entry { best, ..entry }, node.depth)
    }

    /// Whether every other move loses, and a clock makes further thought a waste.
    fn has_no_choice(&self, best: &RootLine) -> bool {
        self.control.bounds.time.is_some() && self.root.playable == 1 && !best.score.is_decided()
    }

    /// Whether what is left of the turn is better kept on the match clock.
    fn has_used_its_time(&self) -> bool {
        let Some(aim) = self.control.bounds.aim else { return false };
        let stones = self.position.stone_count();
        let factor = self.root.pace.factor(stones, self.stack[0].static_eval.excess_doubt());
        self.control.elapsed().as_secs_f32() >= aim * factor
    }
}

impl RootResult {
    /// Puts a line at its rank, in place of any older one with the same move.
    fn put(&mut self, rank: usize, line: RootLine, most: usize) {
        self.lines.retain(|old| old.moves[0] != line.moves[0]);
        self.lines.insert(rank, line);
        self.lines.truncate(most);
    }
}
