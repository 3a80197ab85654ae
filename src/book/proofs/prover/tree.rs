//! The open part of the proof, and which job comes next. It knows neither the book nor the rules.
//!
//! As in proof-number search, a node costs its cheapest move at the winner's turn, and the sum of
//! the replies at the loser's. A cost is a guess at the jobs that are left.

use crate::game::Point;

/// The winner keeps to a move until another looks this many times cheaper.
const PERSISTENCE: f64 = 4.0;
/// The winner's move costs a job for each reply, and more below this score.
const SURE_SCORE: f64 = 1200.0;
const REPLIES: f64 = 300.0;
/// The points of score that make it e times dearer.
const POINTS_PER_FACTOR: f64 = 150.0;
/// The proved positions that a job is offered, to try their strategies on its own.
const MODELS: usize = 6;

#[derive(Clone, Copy, PartialEq)]
enum State {
    Waiting,
    Running,
    Open,
    /// Its children have decided whether it is won, which the book is still to be told.
    Decided(bool),
    Closed(bool),
}

pub(super) struct Node {
    /// The move that leads here. Without one, the node stands for the winner's further moves.
    point: Option<Point>,
    is_winners_turn: bool,
    state: State,
    cost: f64,
    children: Vec<Node>,
    /// The child that the winner keeps to.
    current: usize,
    /// Replies that were beaten, each by another answer, the latest first.
    beaten: Vec<(Point, Option<Point>)>,
}

pub(super) struct Job {
    /// The place of each node on the way among its siblings.
    path: Vec<usize>,
    /// From the root.
    pub(super) moves: Vec<Point>,
    /// How many searches have given the winner moves here before.
    pub(super) round: usize,
    /// Lines that differ from `moves` in one reply, and may be proved.
    pub(super) models: Vec<Vec<Point>>,
    /// Whether the children have shown that it is won, once they have shown anything.
    pub(super) verdict: Option<bool>,
}

pub(super) enum JobResult {
    /// With the winner's move, at the winner's turn.
    Won(Option<Point>),
    NotWon,
    /// The winner's moves with their scores, and the most that any further one can score.
    Moves(Vec<(Point, i16)>, Option<i16>),
    Replies(Vec<Point>),
}

impl Node {
    pub(super) fn root(is_winners_turn: bool) -> Self {
        Self::new(None, is_winners_turn, 1.0)
    }

    fn new(point: Option<Point>, is_winners_turn: bool, cost: f64) -> Self {
        let (children, beaten) = Default::default();
        Self { point, is_winners_turn, state: State::Waiting, cost, children, current: 0, beaten }
    }

    /// Whether it is won, once that is decided.
    pub(super) fn verdict(&self) -> Option<bool> {
        if let State::Closed(is_won) = self.state { Some(is_won) } else { None }
    }

    /// The next job, unless all that are worth doing are running.
    pub(super) fn take_job(&mut self) -> Option<Job> {
        let verdict = match self.state {
            State::Waiting => None,
            State::Decided(is_won) => Some(is_won),
            State::Running | State::Closed(_) => return None,
            State::Open => return self.take_job_below(),
        };
        self.state = State::Running;
        Some(Job { path: Vec::new(), moves: Vec::new(), round: 0, models: Vec::new(), verdict })
    }

    /// Replies are proved one after the other, so that each can serve as a model for the next.
    fn take_job_below(&mut self) -> Option<Job> {
        let (index, mut job) = if self.is_winners_turn {
            (self.current, self.children[self.current].take_job()?)
        } else {
            self.children
                .iter_mut()
                .enumerate()
                .find_map(|(index, child)| Some((index, child.take_job()?)))?
        };
        job.path.insert(0, index);
        let Some(point) = self.children[index].point else {
            job.round += usize::from(job.moves.is_empty());
            return Some(job);
        };
        job.models.iter_mut().for_each(|model| model.insert(0, point));
        job.models
            .extend(self.beaten.iter().map(|&(reply, _)| [&[reply], &job.moves[..]].concat()));
        job.moves.insert(0, point);
        Some(job)
    }

    pub(super) fn finish(&mut self, job: &Job, result: JobResult) {
        self.finish_at(&job.path, result);
    }

    fn finish_at(&mut self, path: &[usize], result: JobResult) {
        let Some((&index, below)) = path.split_first() else { return self.apply(result) };
        // Another job may have decided this node meanwhile.
        let Some(child) = self.children.get_mut(index) else { return };
        if let (JobResult::Won(answer), [], Some(reply), false) =
            (&result, below, child.point, self.is_winners_turn)
        {
            self.beaten.retain(|(_, other)| other != answer);
            self.beaten.insert(0, (reply, *answer));
            self.beaten.truncate(MODELS);
        }
        child.finish_at(below, result);
        self.update();
    }

    fn apply(&mut self, result: JobResult) {
        let cost =
            |score| REPLIES * ((SURE_SCORE - f64::from(score)).max(0.0) / POINTS_PER_FACTOR).exp();
        self.children = match result {
            JobResult::Won(_) => return self.decide(State::Closed(true), true),
            JobResult::NotWon => return self.decide(State::Closed(false), false),
            JobResult::Moves(moves, rest) => {
                let moves = moves
                    .into_iter()
                    .map(|(point, score)| Self::new(Some(point), false, cost(score)));
                moves.chain(rest.map(|score| Self::new(None, true, cost(score)))).collect()
            }
            JobResult::Replies(replies) => {
                replies.into_iter().map(|reply| Self::new(Some(reply), true, 1.0)).collect()
            }
        };
        self.state = State::Open;
        self.update();
    }

    fn update(&mut self) {
        let (wanted, children) = (self.is_winners_turn, &self.children);
        if children.iter().any(|child| child.verdict() == Some(wanted)) {
            self.decide(State::Decided(wanted), wanted);
        } else if children.iter().all(|child| child.verdict().is_some()) {
            self.decide(State::Decided(!wanted), !wanted);
        } else if self.is_winners_turn {
            let cost = |index: usize| {
                children[index].cost * if index == self.current { 1.0 } else { PERSISTENCE }
            };
            let open = (0..children.len()).filter(|&index| children[index].verdict().is_none());
            let cheapest = open.min_by(|&a, &b| cost(a).total_cmp(&cost(b))).expect("one is open");
            (self.current, self.cost) = (cheapest, children[cheapest].cost);
        } else {
            self.cost = children.iter().map(|child| child.cost).sum();
        }
    }

    /// A decided node costs nothing, so that it is closed before the search turns elsewhere.
    fn decide(&mut self, state: State, is_won: bool) {
        self.cost = if is_won || state != State::Closed(false) { 0.0 } else { f64::INFINITY };
        (self.state, self.children, self.beaten) = (state, Vec::new(), Vec::new());
    }

    /// The line that is being worked on, and at each of the loser's turns the replies that are
    /// beaten and all of them.
    pub(super) fn frontier(&self) -> Vec<(Point, Option<[usize; 2]>)> {
        let open = || self.children.iter().find(|child| child.verdict().is_none());
        let next = if self.is_winners_turn { self.children.get(self.current) } else { open() };
        let Some(child) = next else { return Vec::new() };
        let beaten = self.children.iter().filter(|child| child.verdict().is_some()).count();
        let share = (!self.is_winners_turn).then_some([beaten, self.children.len()]);
        child.point.map(|point| (point, share)).into_iter().chain(child.frontier()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn point(name: &str) -> Point {
        name.parse().unwrap()
    }

    /// Checks the next job's line, and answers it.
    fn answer(root: &mut Node, line: &str, result: JobResult) -> Job {
        let job = root.take_job().unwrap();
        assert_eq!(job.moves, line.split_whitespace().map(point).collect::<Vec<_>>());
        root.finish(&job, result);
        job
    }

    #[test]
    fn a_move_is_given_up_when_a_reply_makes_it_dear() {
        let root = &mut Node::root(true);
        answer(root, "", JobResult::Moves(vec![(point("a1"), 900), (point("b1"), 800)], Some(800)));
        answer(root, "a1", JobResult::Replies(vec![point("c1"), point("d1")]));
        answer(root, "a1 c1", JobResult::Moves(vec![(point("e1"), 100)], None));
        answer(root, "b1", JobResult::Replies(vec![point("c1"), point("d1")]));
        answer(root, "b1 c1", JobResult::Won(Some(point("e1"))));
        let last = answer(root, "b1 d1", JobResult::Won(Some(point("e1"))));
        assert_eq!(last.models, [[point("b1"), point("c1")]]);
        assert_eq!(answer(root, "b1", JobResult::Won(None)).verdict, Some(true));
        answer(root, "", JobResult::Won(Some(point("b1"))));
        assert_eq!(root.verdict(), Some(true));
    }

    #[test]
    fn further_moves_are_sought_when_all_have_failed() {
        let root = &mut Node::root(true);
        answer(root, "", JobResult::Moves(vec![(point("a1"), 900)], Some(900)));
        answer(root, "a1", JobResult::NotWon);
        assert_eq!(answer(root, "", JobResult::Moves(Vec::new(), None)).round, 1);
        answer(root, "", JobResult::NotWon);
        answer(root, "", JobResult::NotWon);
        assert_eq!(root.verdict(), Some(false));
    }
}
