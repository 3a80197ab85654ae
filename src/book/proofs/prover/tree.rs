//! The open part of the proof, and which job comes next. It knows neither the book nor the rules.
//!
//! As in proof-number search, a node costs its cheapest move at the winner's turn, and the sum of
//! the replies at the loser's. A cost is a guess at the splits that are left, where a split is a
//! position whose replies each become a job.
//!
//! Scores alone would hold on to a line that always looks won and never is. So a move also costs
//! as much again as has gone into its unfinished part, at every height of the tree.

use crate::game::Point;

/// The winner keeps to a move until another looks this many times cheaper.
const PERSISTENCE: f64 = 3.0;
/// From this score on, the winner's move is expected to take one more split than its own.
const SURE_SCORE: f64 = 1200.0;
/// The points of score that make it e times dearer: one logit of winning chance.
const POINTS_PER_FACTOR: f64 = 200.0;
/// The splits by which the guesses count as right before any move is proved.
const PRIOR_SPLITS: f64 = 20.0;
/// The winner's moves are searched again once so many splits lie below them.
const FIRST_SEARCH_AGAIN: u32 = 4;
/// The proved positions that a job is offered, to try their strategies on its own.
const MODELS: usize = 6;

/// The splits that the proof of a move with this score usually takes.
pub(super) fn splits_by_score(score: i16) -> f64 {
    1.0 + ((SURE_SCORE - f64::from(score)).max(0.0) / POINTS_PER_FACTOR).exp()
}

pub(super) struct Tree {
    root: Node,
    calibration: Calibration,
    /// Of all splits together.
    replies: usize,
}

/// The splits that the proved moves took, and those that their scores promised. The ratio corrects
/// the guesses, which fit one rule and one network better than another.
struct Calibration {
    taken: f64,
    guessed: f64,
}

impl Calibration {
    fn ratio(&self) -> f64 {
        self.taken / self.guessed
    }
}

impl Tree {
    pub(super) fn new(is_winners_turn: bool) -> Self {
        let calibration = Calibration { taken: PRIOR_SPLITS, guessed: PRIOR_SPLITS };
        Self { root: Node::new(None, is_winners_turn, 1.0), calibration, replies: 0 }
    }

    /// Whether it is won, once that is decided.
    pub(super) fn verdict(&self) -> Option<bool> {
        self.root.verdict()
    }

    /// The next job, unless all that are worth doing are running.
    pub(super) fn take_job(&mut self) -> Option<Job> {
        self.root.take_job()
    }

    pub(super) fn finish(&mut self, job: &Job, result: JobResult) {
        if let JobResult::Replies(replies) = &result {
            self.replies += replies.len();
        }
        self.root.finish(&job.path, result, &mut self.calibration);
    }

    pub(super) fn splits_left(&self) -> f64 {
        if self.verdict().is_some() { 0.0 } else { self.root.cost(self.calibration.ratio()) }
    }

    pub(super) fn replies_per_split(&self) -> f64 {
        self.replies.max(1) as f64 / f64::from(self.root.splits.max(1))
    }

    /// The line that is being worked on, and at each of the loser's turns the replies that are
    /// beaten and all of them.
    pub(super) fn frontier(&self) -> Vec<(Point, Option<[usize; 2]>)> {
        self.root.frontier()
    }
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Waiting,
    Running,
    /// With its cost, as its children last gave it.
    Open(f64),
    /// Its children have decided whether it is won, which the book is still to be told.
    Decided(bool),
    /// The book is being told.
    Closing,
    Closed(bool),
}

struct Node {
    /// The move that leads here. Without one, the node stands for the winner's further moves.
    point: Option<Point>,
    is_winners_turn: bool,
    state: State,
    /// Its cost before any work, not yet calibrated.
    guess: f64,
    /// The splits here and below, finished or not.
    splits: u32,
    /// At so many splits, the winner's moves are searched again.
    search_again_at: u32,
    children: Vec<Node>,
    /// The child that the winner keeps to.
    current: usize,
    /// Replies that were beaten, each by another answer, the latest first.
    beaten: Vec<(Point, Option<Point>)>,
}

#[derive(Default)]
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
    /// If the job is only to search the winner's moves again: with how many times the usual nodes.
    pub(super) effort: Option<u32>,
}

pub(super) enum JobResult {
    /// With the winner's move, at the winner's turn.
    Won(Option<Point>),
    NotWon,
    /// The winner's moves with their scores, and the most that any further one can score.
    Moves(Vec<(Point, i16)>, Option<i16>),
    /// The winner's best moves by a deeper search.
    Scores(Vec<(Point, i16)>),
    Replies(Vec<Point>),
}

impl Node {
    fn new(point: Option<Point>, is_winners_turn: bool, guess: f64) -> Self {
        Self {
            point,
            is_winners_turn,
            state: State::Waiting,
            guess,
            splits: 0,
            search_again_at: FIRST_SEARCH_AGAIN,
            children: Vec::new(),
            current: 0,
            beaten: Vec::new(),
        }
    }

    fn verdict(&self) -> Option<bool> {
        if let State::Closed(is_won) = self.state { Some(is_won) } else { None }
    }

    fn cost(&self, ratio: f64) -> f64 {
        match self.state {
            State::Waiting | State::Running => self.guess * ratio,
            State::Open(cost) => cost,
            // So it is closed before the search turns elsewhere.
            State::Decided(_) | State::Closing | State::Closed(_) => 0.0,
        }
    }

    fn take_job(&mut self) -> Option<Job> {
        match self.state {
            State::Waiting => {
                self.state = State::Running;
                Some(Job::default())
            }
            State::Decided(is_won) => {
                self.state = State::Closing;
                Some(Job { verdict: Some(is_won), ..Job::default() })
            }
            State::Open(_) if self.is_winners_turn && self.splits >= self.search_again_at => {
                self.search_again_at = self.splits.saturating_mul(4);
                Some(Job { effort: Some(self.splits.saturating_mul(2)), ..Job::default() })
            }
            State::Open(_) => self.take_job_below(),
            State::Running | State::Closing | State::Closed(_) => None,
        }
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

    fn finish(&mut self, path: &[usize], result: JobResult, calibration: &mut Calibration) {
        self.splits += u32::from(matches!(result, JobResult::Replies(_)));
        let Some((&index, below)) = path.split_first() else {
            return self.apply(result, calibration.ratio());
        };
        // Another job may have decided this node meanwhile.
        let Some(child) = self.children.get_mut(index) else { return };
        if let (JobResult::Won(answer), [], Some(point)) = (&result, below, child.point) {
            if self.is_winners_turn {
                calibration.taken += f64::from(child.splits);
                calibration.guessed += child.guess;
            } else {
                self.beaten.retain(|(_, other)| other != answer);
                self.beaten.insert(0, (point, *answer));
                self.beaten.truncate(MODELS);
            }
        }
        child.finish(below, result, calibration);
        self.update(calibration.ratio());
    }

    fn apply(&mut self, result: JobResult, ratio: f64) {
        match result {
            JobResult::Won(_) => return self.decide(State::Closed(true)),
            JobResult::NotWon => return self.decide(State::Closed(false)),
            JobResult::Scores(_) if !matches!(self.state, State::Open(_)) => return,
            JobResult::Scores(moves) => self.score_moves(&moves, ratio),
            JobResult::Moves(moves, rest) => {
                self.score_moves(&moves, ratio);
                self.children.extend(rest.map(|score| Self {
                    // Its parent's search covers its moves too.
                    search_again_at: u32::MAX,
                    ..Self::new(None, true, splits_by_score(score))
                }));
            }
            JobResult::Replies(replies) => {
                let share = 1.0 / replies.len() as f64;
                self.children =
                    replies.into_iter().map(|reply| Self::new(Some(reply), true, share)).collect();
            }
        }
        self.update(ratio);
    }

    /// New moves are added at the end, since running jobs know the places of the others.
    fn score_moves(&mut self, moves: &[(Point, i16)], ratio: f64) {
        let worst = moves.iter().map(|&(_, score)| splits_by_score(score)).fold(0.0, f64::max);
        self.children.iter_mut().for_each(|child| child.guess = child.guess.max(worst));
        for &(point, score) in moves {
            match self.children.iter_mut().find(|child| child.point == Some(point)) {
                Some(child) => child.guess = splits_by_score(score),
                None => self.children.push(Self::new(Some(point), false, splits_by_score(score))),
            }
        }
        let open = self.children.iter_mut().filter(|child| matches!(child.state, State::Open(_)));
        open.for_each(|child| child.update(ratio));
    }

    fn update(&mut self, ratio: f64) {
        let (wanted, children) = (self.is_winners_turn, &self.children);
        let open = || children.iter().enumerate().filter(|(_, child)| child.verdict().is_none());
        if children.iter().any(|child| child.verdict() == Some(wanted)) {
            self.decide(State::Decided(wanted));
        } else if open().next().is_none() {
            self.decide(State::Decided(!wanted));
        } else if self.is_winners_turn {
            let cost = |&(index, child): &(usize, &Self)| {
                child.cost(ratio) * if index == self.current { 1.0 } else { PERSISTENCE }
            };
            let (index, child) =
                open().min_by(|a, b| cost(a).total_cmp(&cost(b))).expect("one is open");
            (self.current, self.state) = (index, State::Open(child.cost(ratio)));
        } else {
            let by_replies: f64 = open().map(|(_, child)| child.cost(ratio)).sum();
            let unfinished: f64 = open().map(|(_, child)| f64::from(child.splits)).sum();
            let (splits, share_left) =
                (f64::from(self.splits), open().count() as f64 / children.len() as f64);
            let by_score = (self.guess * ratio - splits) * share_left;
            let by_work = unfinished + (splits - unfinished) * share_left;
            self.state = State::Open(by_replies.max(by_score).max(by_work));
        }
    }

    fn decide(&mut self, state: State) {
        (self.state, self.children, self.beaten) = (state, Vec::new(), Vec::new());
    }

    fn frontier(&self) -> Vec<(Point, Option<[usize; 2]>)> {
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
    fn answer(root: &mut Tree, line: &str, result: JobResult) -> Job {
        let job = root.take_job().unwrap();
        assert_eq!(job.moves, line.split_whitespace().map(point).collect::<Vec<_>>());
        root.finish(&job, result);
        job
    }

    #[test]
    fn a_move_is_given_up_when_a_reply_makes_it_dear() {
        let root = &mut Tree::new(true);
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

    fn points(count: usize) -> Vec<Point> {
        (0..count).map(|index| Point::new(index % 20, 5 + index / 20)).collect()
    }

    /// Works below the root's favourite, a1, until a job lies below b1. Returns the splits by then,
    /// and the greatest effort of a search at the root. Every move below a1 has the highest score,
    /// and `is_won` says which positions need no split.
    fn work_below_a1(is_won: fn(&[Point]) -> bool, deep_score_of_b1: i16) -> (Option<u32>, u32) {
        let (tree, mut effort) = (&mut Tree::new(true), 0);
        let moves = |of_b1| vec![(point("a1"), 700), (point("b1"), of_b1)];
        answer(tree, "", JobResult::Moves(moves(600), None));
        while let Some(job) = tree.take_job() {
            let sure = || points(3).into_iter().map(|point| (point, 1200)).collect();
            let result = match (job.verdict, job.effort) {
                _ if job.moves == [point("b1")] => return (Some(tree.root.splits), effort),
                (Some(_), _) => JobResult::Won(None),
                (_, Some(asked)) if job.moves.is_empty() => {
                    effort = asked;
                    JobResult::Scores(moves(deep_score_of_b1))
                }
                (_, Some(_)) => JobResult::Scores(sure()),
                _ if is_won(&job.moves) => JobResult::Won(None),
                _ if job.moves.len() % 2 == 1 => JobResult::Replies(points(30)),
                _ => JobResult::Moves(sure(), None),
            };
            tree.finish(&job, result);
            assert!(tree.root.splits < 1000 && tree.splits_left().is_finite());
        }
        (None, effort)
    }

    #[test]
    fn a_line_that_always_looks_won_is_left_at_any_height() {
        let only_the_last_reply_resists =
            |moves: &[Point]| moves.len().is_multiple_of(2) && moves.last() != points(30).last();
        let (splits, effort) = work_below_a1(only_the_last_reply_resists, 600);
        assert!(splits.is_some_and(|splits| (30..100).contains(&splits)), "{splits:?}");
        assert!(effort >= 32, "{effort}");

        // A deeper search that prefers the other move ends it sooner.
        assert!(
            work_below_a1(only_the_last_reply_resists, 1200).0.is_some_and(|splits| splits < 10)
        );
    }

    #[test]
    fn a_line_whose_replies_fall_one_by_one_is_finished() {
        assert_eq!(work_below_a1(|moves| moves.len() == 4, 600).0, None);
    }

    #[test]
    fn further_moves_are_sought_when_all_have_failed() {
        let root = &mut Tree::new(true);
        answer(root, "", JobResult::Moves(vec![(point("a1"), 900)], Some(900)));
        answer(root, "a1", JobResult::NotWon);
        assert_eq!(answer(root, "", JobResult::Moves(Vec::new(), None)).round, 1);
        answer(root, "", JobResult::NotWon);
        answer(root, "", JobResult::NotWon);
        assert_eq!(root.verdict(), Some(false));
    }
}
