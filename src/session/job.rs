//! The searches that a room asks its front end to run, and what they hand back.

use std::time::Duration;

use anyhow::Result;
use rand::Rng;

use super::analysis::{Advice, Aim, Analysis, GRAPH_NODES, Origin, Variation};
use super::question::{Answer, Question};
use crate::engine::opening::Planner;
use crate::engine::{Engine, Limits, Report, StopFlag};
use crate::game::tree::GameTree;
use crate::game::{Board, Point, Rows};
use crate::record::{ReadError, Reader, to_sgf};
use crate::review::Reviewer;
use crate::solver::{Proof, SolveLimits, SolveResult, solve};

/// How a review's time compares with the nodes of other results.
const NODES_PER_MILLISECOND: u64 = 500;

/// A room has at most one job in each lane. A new one replaces the one before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Lane {
    /// About the position on the board.
    Foreground,
    /// About the whole line.
    Background,
}

/// It holds all that it needs, so it can run on any thread, or be sent to another program.
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Job {
    Turn(Question),
    Hint(Question),
    /// With no lines, only the policy's heat map.
    Analyze {
        board: Board,
        aim: Aim,
        lines: usize,
        time: Option<Duration>,
        nodes: Option<u64>,
    },
    Prove {
        board: Board,
        time: Duration,
    },
    /// Scores the position after a drill's move. If that should win, it also looks for a proof.
    Judge {
        board: Board,
        should_win: bool,
    },
    FillGraph(Vec<Board>),
    /// A game as SGF, with the time for each position.
    Review(String, Duration),
}

/// What a job hands back to its room.
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Finding {
    Thinking {
        aim: Aim,
        analysis: Analysis,
        done: bool,
    },
    Heat(Vec<(Point, f64)>),
    Turn(Answer),
    Hint(Answer),
    /// A checked proof, or why there is none.
    Proof(Result<Checked, String>),
    /// With the proof that the side to move loses, if there is one.
    Judged(Analysis, Option<Checked>),
    Graph(Board, Analysis),
    MoveReviewed,
    Review(Vec<ReviewedMove>),
    Failed(Lane, String),
}

#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct ReviewedMove {
    pub(super) before: Board,
    pub(super) after: Board,
    /// Of the position before.
    pub(super) analysis: Analysis,
    pub(super) advice: Option<Advice>,
}

/// What a front end lends to a job.
pub(crate) struct Runner<'a> {
    pub(crate) engine: Engine,
    /// The bytes for its tables.
    pub(crate) memory: usize,
    pub(crate) stop: &'a StopFlag,
    pub(crate) random: &'a mut dyn Rng,
    pub(crate) send: &'a mut dyn FnMut(Finding),
}

impl Job {
    pub(crate) fn lane(&self) -> Lane {
        match self {
            Self::FillGraph(_) | Self::Review(..) => Lane::Background,
            _ => Lane::Foreground,
        }
    }

    /// How long to wait before running it.
    pub(crate) fn delay(&self) -> Duration {
        if let Self::Turn(question) = self { question.delay } else { Duration::ZERO }
    }

    /// The job without its advice on positions that are off limits, unless that is all it is for.
    pub(crate) fn avoiding(mut self, is_off_limits: impl Fn(&Board) -> bool) -> Option<Self> {
        let is_refused = match &mut self {
            Self::Turn(_) => false,
            Self::Hint(question) => is_off_limits(question.board()),
            Self::Analyze { board, .. } | Self::Prove { board, .. } | Self::Judge { board, .. } => {
                is_off_limits(board)
            }
            Self::Review(sgf, _) => {
                let end = read_game(sgf).and_then(|tree| Ok(tree.position(tree.end())?));
                end.is_ok_and(|end| is_off_limits(&end))
            }
            Self::FillGraph(boards) => {
                boards.retain(|board| !is_off_limits(board));
                false
            }
        };
        (!is_refused).then_some(self)
    }
}

impl Runner<'_> {
    /// Runs a job until it is done or the flag is raised.
    pub(crate) fn run(mut self, job: Job) {
        self.engine.set_table_limit(Some(self.memory));
        let lane = job.lane();
        let outcome = match job {
            Job::Turn(question) => self.answer(&question, Finding::Turn),
            Job::Hint(question) => self.answer(&question, Finding::Hint),
            Job::Analyze { board, aim, lines, time, nodes } => {
                let limits = time.map_or(Limits::new(), |time| Limits::new().turn_time(time));
                let limits = nodes.into_iter().fold(limits, Limits::nodes);
                self.analyze(board, aim, lines, limits)
            }
            Job::Prove { board, time } => {
                let proof = self.prove(&board, time);
                return (self.send)(Finding::Proof(proof.map(Checked)));
            }
            Job::Judge { board, should_win } => self.judge(&board, should_win),
            Job::FillGraph(boards) => self.fill_graph(boards),
            Job::Review(sgf, time) => read_game(&sgf).and_then(|tree| self.review(&tree, time)),
        };
        if let Err(cause) = outcome {
            (self.send)(Finding::Failed(lane, format!("{cause:#}")));
        }
    }

    fn answer(&mut self, question: &Question, finding: fn(Answer) -> Finding) -> Result<()> {
        let progress = &mut |report: &Report| (self.send)(thinking(Aim::Best, report, false));
        let answer = question.answer(&mut self.engine, self.stop, self.random, progress)?;
        (self.send)(finding(answer));
        Ok(())
    }

    fn search(&mut self, board: &Board, limits: &Limits) -> Result<Analysis> {
        self.engine.set_board(board.clone());
        Ok((&self.engine.think_aloud(limits, self.stop, |_| {})?).into())
    }

    fn analyze(&mut self, board: Board, aim: Aim, lines: usize, limits: Limits) -> Result<()> {
        let lines = if aim == Aim::Defences { board.size().area() } else { lines };
        self.engine.set_board(board);
        (self.send)(Finding::Heat(self.engine.move_chances()?));
        match aim {
            Aim::Balance => self.balance(aim, 1, &limits)?,
            Aim::BalanceTwo => self.balance(aim, 2, &limits)?,
            _ if lines == 0 => {}
            _ => {
                let progress = |report: &Report| (self.send)(thinking(aim, report, false));
                let report = self.engine.think_aloud(&limits.lines(lines), self.stop, progress)?;
                (self.send)(thinking(aim, &report, true));
            }
        }
        Ok(())
    }

    fn balance(&mut self, aim: Aim, stones: usize, limits: &Limits) -> Result<()> {
        const SCORING_NODES: u64 = 100_000;
        let mut board = self.engine.board().clone();
        let planner = Planner::new(&mut self.engine, limits, self.stop, self.random);
        let (moves, _) = { planner }.balance(stones, 0)?;
        moves.iter().try_for_each(|&point| board.play(point))?;
        let mut analysis = self.search(&board, &Limits::new().nodes(SCORING_NODES))?;
        let score = if moves.len() % 2 == 0 { analysis.score() } else { -analysis.score() };
        analysis.lines = vec![Variation { score, moves }];
        (self.send)(Finding::Thinking { aim, analysis, done: true });
        Ok(())
    }

    fn prove(&self, board: &Board, time: Duration) -> Result<Proof, String> {
        let limits = SolveLimits {
            memory: self.memory + SolveLimits::FIXED_BYTES,
            ..SolveLimits::within(time)
        };
        let solution = solve(board, &limits, self.stop);
        match (solution.proof, solution.result) {
            (Some((proof, _)), _) => Ok(proof),
            (None, SolveResult::Unknown(doubt)) => Err(doubt.to_string()),
            (None, _) => Err("the solver gave none".to_owned()),
        }
    }

    fn judge(&mut self, board: &Board, should_win: bool) -> Result<()> {
        const NODES: u64 = 100_000;
        let analysis = self.search(board, &Limits::new().nodes(NODES))?;
        // A wrong move is told at once, and only a promising one is given the time for a proof.
        let is_promising = analysis.score().winning_chance() < 0.05;
        let time = Duration::from_millis(if is_promising { 5000 } else { 250 });
        let proof = (should_win && !analysis.score().is_win()).then(|| self.prove(board, time));
        let loss = proof.and_then(Result::ok).filter(|it| it.winner() != board.side_to_move());
        (self.send)(Finding::Judged(analysis, loss.map(Checked)));
        Ok(())
    }

    fn fill_graph(&mut self, boards: Vec<Board>) -> Result<()> {
        let stop = self.stop;
        for board in boards.into_iter().take_while(|_| !stop.is_raised()) {
            let analysis = self.search(&board, &Limits::new().nodes(GRAPH_NODES))?;
            (self.send)(Finding::Graph(board, analysis));
        }
        Ok(())
    }

    fn review(&mut self, tree: &GameTree, time: Duration) -> Result<()> {
        let (engine, limits) = (std::mem::take(&mut self.engine), Limits::new().turn_time(time));
        let solver = crate::solver::Solver::new().memory(self.memory + SolveLimits::FIXED_BYTES);
        let reviewer = Reviewer::new(engine, limits, solver, self.stop);
        let move_done = || (self.send)(Finding::MoveReviewed);
        let review = reviewer.review(tree, None, Rows::Top, move_done)?;
        let weight = (time.as_millis() as u64 * NODES_PER_MILLISECOND).max(3 * GRAPH_NODES);
        let mut moves = Vec::new();
        for judged in review.moves.into_iter().filter(|judged| judged.turn.is_played) {
            let node = judged.turn.node;
            let mut before = tree.position(tree.parent(node).unwrap_or(node))?;
            before.set_side_to_move(judged.side());
            let better = Variation { score: judged.best_score, moves: judged.best_line };
            let advice = judged.advice.map(|advice| Advice {
                fault: advice.fault.name().to_owned(),
                better: better.clone(),
                is_proved: advice.is_proved,
            });
            let analysis = Analysis::of_line(Origin::Review, weight, better);
            moves.push(ReviewedMove { before, after: tree.position(node)?, analysis, advice });
        }
        (self.send)(Finding::Review(moves));
        Ok(())
    }
}

fn read_game(sgf: &str) -> Result<GameTree> {
    Ok(Reader::new().games(sgf.as_bytes())?.trees.swap_remove(0))
}

/// A proof that has passed the checker. It travels between programs as SGF.
#[derive(Clone, serde::Serialize, serde::Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(crate) struct Checked(pub(super) Proof);

impl Checked {
    pub(crate) fn proof(&self) -> &Proof {
        &self.0
    }
}

impl Finding {
    /// For a proof that the checker has accepted.
    pub(crate) fn of_proof(proof: Proof) -> Self {
        Self::Proof(Ok(Checked(proof)))
    }
}

impl From<Checked> for String {
    fn from(Checked(proof): Checked) -> Self {
        to_sgf(&proof.to_tree(&[]))
    }
}

impl TryFrom<String> for Checked {
    type Error = ReadError;

    fn try_from(sgf: String) -> Result<Self, ReadError> {
        Proof::from_sgf(sgf.as_bytes()).map(Self)
    }
}

fn thinking(aim: Aim, report: &Report, done: bool) -> Finding {
    let mut analysis = Analysis::from(report);
    if aim == Aim::Defences {
        analysis.lines.retain(|line| !line.score.is_loss());
    }
    Finding::Thinking { aim, analysis, done }
}
