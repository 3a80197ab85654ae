//! The engine's work for one game: its moves, hints, analysis, proofs and the graph.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use super::lobby::{Findings, Found};
use super::reply::{Error, Line, Reply, Warmth, rounded, xy};
use super::request::search_time;
use super::seats::Secret;
use super::{limits, priority};
use crate::engine::{self, Engine, Limits, Report, StopFlag, ThinkError};
use crate::game::{Board, Game, Point, Stone};
use crate::session::{Answer, Question, Refusal, Session, Worker, black_chance};
use crate::solver::{SolveLimits, SolveResult, solve};

const USUAL_STUDY_TIME: Duration = Duration::from_secs(10);
const USUAL_LINES: usize = 3;
const GRADING_NODES: u64 = 10_000;

pub(super) enum Finding {
    /// For every client at the game.
    News(Reply),
    Turn(Answer),
    /// Black's chance once this many stones are down.
    Chance(usize, f64),
}

pub(super) struct Searches {
    game: Secret,
    findings: Findings,
    /// A move, a hint, an analysis or a proof: one at a time.
    main: Worker,
    grader: Worker,
    /// Each move, undone ones too, with Black's chance after it.
    line: Vec<(Point, Option<f64>)>,
}

/// What a job has while it runs.
struct Job {
    game: Secret,
    findings: Findings,
    stop: StopFlag,
    /// The bytes for its tables.
    memory: usize,
}

/// What one player keeps busy: a search and the graph, and a search that is just ending.
const UNCROWDED_JOBS: usize = 3;
static RUNNING_JOBS: AtomicUsize = AtomicUsize::new(0);

impl Searches {
    pub(super) fn new(game: Secret, findings: Findings) -> Self {
        Self {
            game,
            findings,
            main: Worker::default(),
            grader: Worker::default(),
            line: Vec::new(),
        }
    }

    /// Ends every search, and keeps the chances that still hold for the game.
    pub(super) fn follow(&mut self, session: &Session) {
        self.main.cancel();
        self.grader.cancel();
        let moves = session.board().stones().iter().copied().chain(session.undone_stones());
        let moves: Vec<_> = moves.collect();
        let kept = self.line.iter().zip(&moves).take_while(|(old, new)| old.0 == **new).count();
        self.line.truncate(kept);
        self.line.extend(moves[kept..].iter().map(|&point| (point, None)));
    }

    pub(super) fn chances(&self) -> Vec<Option<f64>> {
        self.line.iter().map(|&(_, chance)| chance).collect()
    }

    pub(super) fn grade(&mut self, stones: usize, chance: f64) {
        self.line[stones - 1].1 = Some(rounded(chance));
    }

    /// Lets the threads end, until there is work again.
    pub(super) fn rest(&mut self) {
        (self.main, self.grader) = Default::default();
    }

    pub(super) fn stop(&mut self) {
        self.main.cancel();
    }

    /// Starts the engine's turn if it has one, and fills the gaps in the graph.
    pub(super) fn start(&mut self, session: &Session) -> Result<(), Error> {
        if let Some(question) = session.engine_question().map(|question| question.paced(session)) {
            self.run_main(Box::new(move |job| {
                job.ask(&question).map(|turn| job.send(Finding::Turn(turn)))
            }))?;
        }
        if self.line.iter().any(|(_, chance)| chance.is_none()) {
            let (setup, line) = (*session.setup(), self.line.clone());
            let work =
                Box::new(move |job: &Job| job.grade(Game::new(setup.size, setup.rule), &line));
            run(&mut self.grader, self.game, self.findings.clone(), work)?;
        }
        Ok(())
    }

    pub(super) fn hint(&mut self, question: Question) -> Result<(), Error> {
        self.run_main(Box::new(move |job| {
            let answer = job.ask(&question)?;
            job.tell(Reply::Hint { text: answer.as_hint(), points: xy(answer.points()) });
            Ok(())
        }))
    }

    pub(super) fn analyze(
        &mut self,
        session: &Session,
        lines: Option<usize>,
        time_ms: Option<u64>,
    ) -> Result<(), Error> {
        let (board, lines) = (open_position(session)?, lines.unwrap_or(USUAL_LINES));
        if lines > limits::LINES {
            return Err(Error::limit(format!("At most {} lines can be shown", limits::LINES)));
        }
        let limits = Limits::new().turn_time(search_time(time_ms, USUAL_STUDY_TIME)?).lines(lines);
        self.run_main(Box::new(move |job| {
            let mut engine = job.engine();
            engine.set_board(board);
            job.tell(heat(&engine.move_chances()?));
            if lines > 0 {
                let progress = |report: &Report| job.tell(thinking(report, false));
                job.tell(thinking(&engine.think_aloud(&limits, &job.stop, progress)?, true));
            }
            Ok(())
        }))
    }

    pub(super) fn prove(&mut self, session: &Session, time_ms: Option<u64>) -> Result<(), Error> {
        let (board, time) = (open_position(session)?, search_time(time_ms, USUAL_STUDY_TIME)?);
        self.run_main(Box::new(move |job| {
            job.prove(&board, time);
            Ok(())
        }))
    }

    fn run_main(&mut self, work: Work) -> Result<(), Error> {
        run(&mut self.main, self.game, self.findings.clone(), work)
    }
}

type Work = Box<dyn FnOnce(&Job) -> Result<(), ThinkError> + Send>;

fn run(worker: &mut Worker, game: Secret, findings: Findings, work: Work) -> Result<(), Error> {
    Ok(worker.start(move |stop| {
        priority::yield_to_players();
        let is_crowded = RUNNING_JOBS.fetch_add(1, Ordering::Relaxed) >= UNCROWDED_JOBS;
        // Searches that share the processors have no use for large tables.
        let megabytes = if is_crowded { 8 } else { 128 };
        let job = Job { game, findings, stop, memory: megabytes << 20 };
        if let Err(cause) = work(&job) {
            job.tell(Reply::Error(Error::refused(cause)));
        }
    })?)
}

fn open_position(session: &Session) -> Result<Board, Refusal> {
    session.turn().map(|_| session.board().clone()).ok_or(Refusal::GameOver)
}

impl Drop for Job {
    fn drop(&mut self) {
        RUNNING_JOBS.fetch_sub(1, Ordering::Relaxed);
    }
}

impl Job {
    fn send(&self, finding: Finding) {
        let _ = self.findings.send(Found(self.game, self.stop.clone(), finding));
    }

    fn tell(&self, reply: Reply) {
        self.send(Finding::News(reply));
    }

    fn engine(&self) -> Engine {
        let mut engine = Engine::new();
        engine.set_table_limit(Some(self.memory));
        engine
    }

    fn ask(&self, question: &Question) -> Result<Answer, ThinkError> {
        let progress = &mut |report: &Report| self.tell(thinking(report, false));
        question.answer(&mut self.engine(), &self.stop, progress)
    }

    /// Reports a chance for each move that has none.
    fn grade(&self, mut game: Game, line: &[(Point, Option<f64>)]) -> Result<(), ThinkError> {
        let mut engine = self.engine();
        for &(point, known) in line {
            if self.stop.is_raised() || game.play(point).is_err() {
                break;
            }
            let chance = match game.outcome().map(|outcome| outcome.winner()) {
                _ if known.is_some() => continue,
                Some(winner) => winner.map_or(0.5, |side| f64::from(side == Stone::Black)),
                None => {
                    engine.set_board(game.board().clone());
                    let limits = Limits::new().nodes(GRADING_NODES);
                    let report = engine.think_aloud(&limits, &self.stop, |_| {})?;
                    black_chance(report.score(), game.board().side_to_move())
                }
            };
            self.send(Finding::Chance(game.moves().len(), chance));
        }
        Ok(())
    }

    fn prove(&self, board: &Board, time: Duration) {
        /// The solver counts the program itself against its memory.
        const PROGRAM_BYTES: usize = 24 << 20;
        let limits =
            SolveLimits { memory: self.memory + PROGRAM_BYTES, ..SolveLimits::within(time) };
        let solution = solve(board, &limits, &self.stop);
        let proved = |side| format!("Proved and checked: {side} has a forced win.");
        let text = match &solution.result {
            SolveResult::Win => proved(board.side_to_move()),
            SolveResult::Loss => proved(board.side_to_move().opponent()),
            SolveResult::Unknown(doubt) => format!("No proof: {doubt}."),
        };
        self.tell(Reply::Proof { result: solution.result.name(), text, line: xy(solution.line) });
    }
}

fn thinking(report: &Report, done: bool) -> Reply {
    let line = |line: &engine::Line| {
        let (score, moves) = (line.score(), xy(line.moves().iter().copied()));
        let sign = if score.is_win() { 1 } else { -1 };
        let five_in = score.plies_to_five().map(|plies| sign * i64::from(plies));
        Line { chance: rounded(score.winning_chance()), five_in, moves }
    };
    let lines = report.lines().iter().map(line).collect();
    Reply::Thinking { depth: report.depth(), nodes: report.nodes(), done, lines }
}

fn heat(chances: &[(Point, f64)]) -> Reply {
    let warmth = |&(point, chance): &(Point, f64)| Warmth {
        x: point.x(),
        y: point.y(),
        chance: rounded(chance),
    };
    Reply::Heat { points: chances.iter().map(warmth).filter(|point| point.chance > 0.0).collect() }
}
