//! The searches that a room asks its front end to run, and what they hand back.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use rand::Rng;
use serde::{Deserialize, Serialize};

use super::analysis::{
    Advice, Analysis, AnalysisKind, GRAPH_NODES, Origin, Variation, Wins, one_move_earlier,
};
use super::coach::{self, JudgedMove};
use super::game::{Answer, Question};
use super::language::{Phrase, phrase};
use super::long_job::{LongJob, LongOutput};
use super::messages::Remark;
use crate::engine::{Report, StopFlag};
use crate::game::tree::GameTree;
use crate::game::{Board, Game, Point, Rows, Size, Stone};
use crate::record::{ReadError, stored_sgf, to_sgf};
use crate::review::{Fault, MoveReview};
use crate::solver::{Proof, SolveResult};
use crate::task::{
    AnalysisRequest, BalanceRequest, Budget, ProofAnswer, ProofRequest, Resources, ReviewRequest,
    RootMoves, Runner,
};

/// How a review's time compares with the nodes of other results.
const NODES_PER_MILLISECOND: u64 = 500;
/// For the search that judges one move or position.
const JUDGING_NODES: u64 = 100_000;

/// A room has at most one job of each priority. A new one replaces the one before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Priority {
    /// About the position on the board.
    Foreground,
    /// About the whole line.
    Background,
    /// A swap table, a tournament or a sheet.
    Long,
}

impl Priority {
    pub(crate) const ALL: [Self; 3] = [Self::Foreground, Self::Background, Self::Long];
}

/// It holds all that it needs, so it can run on any thread, or be sent to another program.
#[derive(Serialize, Deserialize)]
pub(crate) enum Job {
    Turn(Question),
    Hint(Question),
    /// With no lines, only the policy's heat map.
    Analyze {
        board: Board,
        aim: AnalysisKind,
        lines: usize,
        budget: Budget,
        moves: RootMoves,
    },
    Prove(ProofRequest),
    /// Scores a position, for a drill or an offer of a draw. If the last move should win, it also
    /// looks for a proof.
    Judge {
        board: Board,
        should_win: bool,
    },
    FillGraph(Vec<Board>),
    /// A game as SGF, with the time for each position.
    Review(String, Duration),
    /// The same, for the coach's sentences alone.
    Lesson(String, Duration),
    /// What the coach says of this move.
    Why(Board, Point),
    Long(LongJob),
}

/// What a job hands back to its room.
#[derive(Serialize, Deserialize)]
pub(crate) enum Output {
    Thinking {
        aim: AnalysisKind,
        analysis: Analysis,
        done: bool,
    },
    Heat(Vec<(Point, f64)>),
    Turn(Answer),
    Hint(Size, Answer),
    /// A checked proof, or why there is none.
    Proof(Result<Checked, String>),
    /// With the proof that the side to move loses, if there is one.
    Judged(Analysis, Option<Checked>),
    Graph(Board, Analysis),
    /// A review goes from the last move to the first, and may still correct what it has said.
    MoveReviewed(Option<Box<ReviewedMove>>),
    Coach(Vec<Remark>),
    Review(Vec<ReviewedMove>),
    /// It comes before the proof that it is about.
    Wins(Wins),
    Long(LongOutput),
    Failed(Priority, Phrase),
}

#[derive(Serialize, Deserialize)]
pub(crate) struct ReviewedMove {
    pub(super) before: Board,
    pub(super) after: Board,
    /// Of the position before.
    pub(super) analysis: Analysis,
    pub(super) advice: Option<Advice>,
    number: usize,
    point: Option<Point>,
}

/// A job that is running.
struct Work<'a> {
    runner: Runner,
    stop: &'a StopFlag,
    random: &'a mut dyn Rng,
    send: &'a mut dyn FnMut(Output),
}

impl Job {
    pub(crate) fn priority(&self) -> Priority {
        match self {
            Self::FillGraph(_) | Self::Review(..) => Priority::Background,
            Self::Long(_) => Priority::Long,
            _ => Priority::Foreground,
        }
    }

    /// How long to wait before running it.
    pub(crate) fn delay(&self) -> Duration {
        if let Self::Turn(question) = self { question.delay } else { Duration::ZERO }
    }

    /// The job without the positions that are off limits, or `None` if it is about one of them.
    pub(crate) fn avoiding(mut self, is_off_limits: impl Fn(&Board) -> bool) -> Option<Self> {
        let ends_off_limits = |sgf: &String| {
            let end = read_game(sgf).and_then(|tree| Ok(tree.position(tree.end())?));
            end.is_ok_and(|end| is_off_limits(&end))
        };
        let is_refused = match &mut self {
            Self::Turn(_) => false,
            Self::Why(board, _) => is_off_limits(board),
            Self::Hint(question) => is_off_limits(question.board()),
            Self::Analyze { board, .. }
            | Self::Prove(ProofRequest { board, .. })
            | Self::Judge { board, .. } => is_off_limits(board),
            Self::Review(sgf, _) | Self::Lesson(sgf, _) => ends_off_limits(sgf),
            Self::Long(job) => job.games().iter().any(ends_off_limits),
            Self::FillGraph(boards) => {
                boards.retain(|board| !is_off_limits(board));
                false
            }
        };
        if is_refused { None } else { Some(self) }
    }

    /// An outside engine plays and analyses. The graph, the coach and drills count on ours.
    pub(crate) fn runner(&self, mut resources: Resources) -> Runner {
        use AnalysisKind::{Best, Chosen};
        if !matches!(self, Self::Turn(_) | Self::Analyze { aim: Best | Chosen, .. }) {
            resources.outside = None;
        }
        Runner::new(resources)
    }

    /// Runs until it is done or the flag is raised.
    pub(crate) fn run(
        self,
        runner: Runner,
        stop: &StopFlag,
        random: &mut dyn Rng,
        send: &mut dyn FnMut(Output),
    ) {
        let priority = self.priority();
        let mut work = Work { runner, stop, random, send };
        // A panic has been reported, but the room still waits for an answer.
        let outcome = catch_unwind(AssertUnwindSafe(|| work.run(self)));
        if let Err(cause) = outcome.unwrap_or_else(|_| Err(anyhow!("The search has failed"))) {
            send(Output::Failed(priority, Phrase::verbatim(format!("{cause:#}"))));
        }
    }
}

impl Work<'_> {
    fn run(&mut self, job: Job) -> Result<()> {
        let last = match job {
            Job::Turn(question) => Output::Turn(self.answer(&question)?),
            Job::Hint(question) => Output::Hint(question.board().size(), self.answer(&question)?),
            Job::Analyze { board, aim, lines, budget, moves } => {
                (self.send)(Output::Heat(self.runner.policy(&board)?));
                let analysis = match aim {
                    AnalysisKind::Best if lines == 0 => return Ok(()),
                    AnalysisKind::Balance => self.balance(board, budget, 1)?,
                    AnalysisKind::BalanceTwo => self.balance(board, budget, 2)?,
                    _ => {
                        let every = board.size().area();
                        let lines = if aim == AnalysisKind::Defences { every } else { lines };
                        let request = AnalysisRequest::new(board, budget, lines);
                        self.analyze(&AnalysisRequest { moves, ..request }, aim)?
                    }
                };
                thinking(aim, analysis, true)
            }
            Job::Prove(request) => Output::Proof(self.prove(&request)?.map(Checked)),
            Job::Judge { board, should_win } => self.judge(board, should_win)?,
            Job::FillGraph(boards) => return self.fill_graph(boards),
            Job::Review(sgf, time) => Output::Review(self.review(&read_game(&sgf)?, time)?),
            Job::Lesson(sgf, time) => Output::Coach(self.lesson(&read_game(&sgf)?, time)?),
            Job::Why(board, point) => Output::Coach(vec![self.why(board, point)?]),
            Job::Long(job) => {
                let send = &mut |output| (self.send)(Output::Long(output));
                job.run(&mut self.runner, self.stop, send)?;
                Output::Long(LongOutput::Done)
            }
        };
        (self.send)(last);
        Ok(())
    }

    fn answer(&mut self, question: &Question) -> Result<Answer> {
        let progress = &mut |report: &Report| {
            if report.is_scored {
                (self.send)(thinking(AnalysisKind::Best, report.into(), false));
            }
        };
        Ok(question.answer(self.runner.engine(), self.stop, self.random, progress)?)
    }

    fn best_line(&mut self, board: Board, nodes: u64) -> Result<Analysis> {
        let request = AnalysisRequest::new(board, Budget::nodes(nodes), 1);
        Ok((&self.runner.analyze(&request, self.stop, |_| {})?).into())
    }

    fn analyze(&mut self, request: &AnalysisRequest, aim: AnalysisKind) -> Result<Analysis> {
        let last = self.runner.analyze(request, self.stop, |so_far| {
            if so_far.is_scored {
                (self.send)(thinking(aim, so_far.into(), false));
            }
        })?;
        anyhow::ensure!(last.is_scored, "The outside engine gave no score");
        Ok((&last).into())
    }

    fn balance(&mut self, board: Board, budget: Budget, stones: usize) -> Result<Analysis> {
        let request = BalanceRequest { board, budget, stones };
        let line = self.runner.balance(&request, self.stop, self.random)?.line;
        Ok(Analysis::of_line(Origin::Search, 0, Variation { score: line.score, moves: line.moves }))
    }

    /// A checked proof, or why the solver found none.
    fn prove(&mut self, request: &ProofRequest) -> Result<Result<Proof, String>> {
        let ProofAnswer { board, solution, length, alternatives } =
            self.runner.prove(request, self.stop)?;
        if length.is_some() || alternatives.is_some() {
            (self.send)(Output::Wins(Wins { board, length, alternatives }));
        }
        Ok(match (solution.proof, solution.result) {
            (Some((proof, _)), _) => Ok(proof),
            (None, SolveResult::Unknown(reason)) => Err(reason.to_string()),
            (None, _) => Err("the solver gave none".to_owned()),
        })
    }

    fn judge(&mut self, board: Board, should_win: bool) -> Result<Output> {
        let (analysis, mut loss) = (self.best_line(board.clone(), JUDGING_NODES)?, None);
        if should_win && !analysis.score().is_win() {
            // A wrong move is told at once, and only a promising one is given the time for a proof.
            let is_promising = analysis.score().winning_chance() < 0.05;
            let time = Duration::from_millis(if is_promising { 5000 } else { 250 });
            let loser = board.side_to_move();
            let proof = self.prove(&ProofRequest::new(board, Budget::time(time)))?;
            loss = proof.ok().filter(|proof| proof.winner() != loser);
        }
        Ok(Output::Judged(analysis, loss.map(Checked)))
    }

    fn fill_graph(&mut self, boards: Vec<Board>) -> Result<()> {
        for board in boards {
            if self.stop.is_raised() {
                break;
            }
            let analysis = self.best_line(board.clone(), GRAPH_NODES)?;
            (self.send)(Output::Graph(board, analysis));
        }
        Ok(())
    }

    fn review(&mut self, tree: &GameTree, time: Duration) -> Result<Vec<ReviewedMove>> {
        let request = ReviewRequest {
            tree,
            budget: Budget::time(time),
            opening_moves: None,
            rows: Rows::Top,
        };
        let weight = (time.as_millis() as u64 * NODES_PER_MILLISECOND).max(3 * GRAPH_NODES);
        let review = self.runner.review(&request, self.stop, |judged| {
            (self.send)(Output::MoveReviewed(ReviewedMove::of(tree, judged, weight).map(Box::new)));
        })?;
        Ok(review
            .moves
            .iter()
            .filter_map(|judged| ReviewedMove::of(tree, judged, weight))
            .collect())
    }

    /// The best play on a board, unless its game is over.
    fn reply(&mut self, board: &Board) -> Result<Option<Variation>> {
        if Game::set_up(board.clone()).outcome().is_some() {
            return Ok(None);
        }
        Ok(self.best_line(board.clone(), JUDGING_NODES)?.lines.into_iter().next())
    }

    fn why(&mut self, before: Board, point: Point) -> Result<Remark> {
        let mut after = before.clone();
        after.play(point)?;
        let (best, reply) = (self.reply(&before)?, self.reply(&after)?);
        let best = best.context("the game was over")?;
        let played = match &reply {
            Some(reply) if best.moves[0] != point => reply.led_by(point),
            _ => Variation { moves: vec![point], ..best.clone() },
        };
        // A review finds no fault in a lost position, but a player who asks should hear of a quicker loss.
        let hastens_loss = best.score.is_loss() && played.score < best.score;
        let is_wrong = hastens_loss || Fault::of(played.score, best.score).is_some();
        let mistake = coach::on_mistake(&before, Some(point), reply.as_ref(), Some(&best))
            .filter(|_| is_wrong);
        let (frame, Remark { phrase, points }) = match mistake {
            Some(remark) => (phrase!("why-wrong"), remark),
            None if best.score.is_loss() => {
                return Ok(Remark {
                    phrase: phrase!("why-lost", point = point),
                    points: Vec::new(),
                });
            }
            None => {
                return Ok(Remark {
                    phrase: phrase!("why-sound", point = point),
                    points: Vec::new(),
                });
            }
        };
        Ok(Remark { phrase: frame.with("point", point).with("remark", phrase), points })
    }

    /// A sentence on each fault of a game, and one on where it turned.
    fn lesson(&mut self, tree: &GameTree, time: Duration) -> Result<Vec<Remark>> {
        let moves = self.review(tree, time)?;
        let last = moves.last().context("there is no move to review")?;
        let last_reply = self.reply(&last.after)?;
        let (mut remarks, mut faults) = (Vec::new(), Vec::new());
        for (index, ReviewedMove { before, advice, number, point, .. }) in moves.iter().enumerate()
        {
            let Some(Advice { fault, better, .. }) = advice else { continue };
            let (side, number, point) = (before.side_to_move(), *number, *point);
            let reply = moves
                .get(index + 1)
                .map_or(last_reply.as_ref(), |next| next.analysis.lines.first());
            let reply = reply.filter(|line| !line.moves.is_empty());
            faults.push(JudgedMove {
                number,
                side,
                point,
                chance_before: better.score.winning_chance(),
            });
            if let Some(Remark { phrase, points }) =
                coach::on_mistake(before, point, reply, Some(better))
            {
                let fault = phrase!(format!("fault-{}", fault.replace('_', "-")));
                let line = phrase!(
                    "lesson-line",
                    number = number,
                    side = side,
                    fault = fault,
                    remark = phrase
                );
                remarks.push(Remark { phrase: line.with("move", Phrase::of_move(point)), points });
            }
        }
        let score = last_reply.map_or(last.analysis.score(), |reply| one_move_earlier(reply.score));
        let for_black = if last.before.side_to_move() == Stone::Black { score } else { -score };
        let (_, phrase) = coach::turning_point(&faults, for_black.winning_chance());
        remarks.push(Remark { phrase, points: Vec::new() });
        Ok(remarks)
    }
}

impl ReviewedMove {
    /// A stone that was set up is no move.
    fn of(tree: &GameTree, judged: &MoveReview, weight: u64) -> Option<Self> {
        if !judged.turn.is_played {
            return None;
        }
        let node = judged.turn.node;
        let mut before = tree.position(tree.parent(node).unwrap_or(node)).ok()?;
        before.set_side_to_move(judged.side());
        let better = Variation { score: judged.best_score, moves: judged.best_line.clone() };
        let advice = judged.advice.as_ref().map(|advice| Advice {
            fault: advice.fault.name().to_owned(),
            better: better.clone(),
            is_proved: advice.is_proved,
        });
        Some(Self {
            before,
            after: tree.position(node).ok()?,
            analysis: Analysis::of_line(Origin::Review, weight, better),
            advice,
            number: judged.number,
            point: judged.turn.ply.point,
        })
    }
}

fn read_game(sgf: &str) -> Result<GameTree> {
    stored_sgf(sgf.as_bytes())?.pop().context("there is no game to review")
}

/// A proof that has passed the checker. It travels between programs as SGF.
#[derive(Clone, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(crate) struct Checked(pub(super) Proof);

impl Checked {
    pub(crate) fn proof(&self) -> &Proof {
        &self.0
    }
}

impl Output {
    /// Whether its job has nothing more to hand back.
    pub(crate) fn is_last(&self) -> bool {
        match self {
            Self::Thinking { done, .. } => *done,
            Self::Long(output) => matches!(output, LongOutput::Done),
            Self::Heat(_) | Self::Graph(..) | Self::MoveReviewed(_) | Self::Wins(_) => false,
            _ => true,
        }
    }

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

fn thinking(aim: AnalysisKind, mut analysis: Analysis, done: bool) -> Output {
    if aim == AnalysisKind::Defences {
        analysis.lines.retain(|line| !line.score.is_loss());
    }
    Output::Thinking { aim, analysis, done }
}
