//! The searches that a room asks its front end to run: moves, hints, analysis, proofs, the graph.

use std::time::Duration;

use rand::Rng;

use super::graph::Graph;
use super::messages::{Error, Heat, HeatPoint, Line, Proof, Reply, Thinking, rounded, xy};
use super::question::{Answer, Question, black_chance};
use crate::engine::{self, Engine, Limits, Report, StopFlag, ThinkError};
use crate::game::{Board, Game, Point, Stone};
use crate::solver::{SolveLimits, SolveResult, solve};

const GRAPH_NODES: u64 = 10_000;

/// It holds all that it needs, so it can run on any thread.
pub(crate) enum Job {
    Turn(Question),
    Hint(Question),
    /// With no lines, only the policy's heat map.
    Analyze {
        board: Board,
        lines: usize,
        time: Duration,
    },
    Prove {
        board: Board,
        time: Duration,
    },
    /// Fills the gaps in the graph of a game that starts like this.
    FillGraph(Game, Graph),
}

/// What a job hands back to its room.
pub(crate) enum Finding {
    /// For every client in the room.
    Broadcast(Reply),
    Turn(Answer),
    Hint(Answer),
    /// Black's chance once this many stones are down.
    Chance(usize, f64),
}

type Sink<'a> = &'a mut dyn FnMut(Finding);

impl Job {
    /// The graph is filled beside the other jobs. Each of those replaces the one before it.
    pub(crate) fn is_background(&self) -> bool {
        matches!(self, Self::FillGraph(..))
    }

    /// How long to wait before running it.
    pub(crate) fn delay(&self) -> Duration {
        if let Self::Turn(question) = self { question.delay } else { Duration::ZERO }
    }

    /// Runs it with this many bytes for its tables, until it is done or `stop` is raised.
    pub(crate) fn run(self, memory: usize, stop: &StopFlag, random: &mut dyn Rng, send: Sink) {
        let engine = &mut Engine::new();
        engine.set_table_limit(Some(memory));
        let progress = &mut |report: &Report| send(thinking(report, false));
        let outcome = match self {
            Self::Turn(question) => (question.answer(engine, stop, random, progress))
                .map(|answer| send(Finding::Turn(answer))),
            Self::Hint(question) => (question.answer(engine, stop, random, progress))
                .map(|answer| send(Finding::Hint(answer))),
            Self::Analyze { board, lines, time } => {
                engine.set_board(board);
                analyze(engine, lines, time, stop, send)
            }
            Self::Prove { board, time } => return send(prove(&board, time, memory, stop)),
            Self::FillGraph(game, graph) => fill_graph(engine, game, &graph, stop, send),
        };
        if let Err(cause) = outcome {
            send(Finding::Broadcast(Reply::Error(Error::refused(cause))));
        }
    }
}

fn analyze(
    engine: &mut Engine,
    lines: usize,
    time: Duration,
    stop: &StopFlag,
    send: Sink,
) -> Result<(), ThinkError> {
    send(heat(&engine.move_chances()?));
    if lines > 0 {
        let limits = Limits::new().turn_time(time).lines(lines);
        let report = engine.think_aloud(&limits, stop, |report| send(thinking(report, false)))?;
        send(thinking(&report, true));
    }
    Ok(())
}

fn fill_graph(
    engine: &mut Engine,
    mut game: Game,
    graph: &Graph,
    stop: &StopFlag,
    send: Sink,
) -> Result<(), ThinkError> {
    for &(point, known) in &graph.0 {
        if stop.is_raised() || game.play(point).is_err() {
            break;
        }
        let chance = match game.outcome().map(|outcome| outcome.winner()) {
            _ if known.is_some() => continue,
            Some(winner) => winner.map_or(0.5, |side| f64::from(side == Stone::Black)),
            None => {
                engine.set_board(game.board().clone());
                let report = engine.think_aloud(&Limits::new().nodes(GRAPH_NODES), stop, |_| {})?;
                black_chance(report.score(), game.board().side_to_move())
            }
        };
        send(Finding::Chance(game.moves().len(), chance));
    }
    Ok(())
}

fn prove(board: &Board, time: Duration, memory: usize, stop: &StopFlag) -> Finding {
    /// The solver counts the program itself against its memory.
    const PROGRAM_BYTES: usize = 24 << 20;
    let limits = SolveLimits { memory: memory + PROGRAM_BYTES, ..SolveLimits::within(time) };
    let solution = solve(board, &limits, stop);
    let proved = |side| format!("Proved and checked: {side} has a forced win.");
    let text = match &solution.result {
        SolveResult::Win => proved(board.side_to_move()),
        SolveResult::Loss => proved(board.side_to_move().opponent()),
        SolveResult::Unknown(doubt) => format!("No proof: {doubt}."),
    };
    let proof = Proof { result: solution.result.name(), text, line: xy(solution.line) };
    Finding::Broadcast(Reply::Proof(proof))
}

fn thinking(report: &Report, done: bool) -> Finding {
    let line = |line: &engine::Line| {
        let (score, moves) = (line.score(), xy(line.moves().iter().copied()));
        let sign = if score.is_win() { 1 } else { -1 };
        let five_in = score.plies_to_five().map(|plies| sign * i64::from(plies));
        Line { chance: rounded(score.winning_chance()), five_in, moves }
    };
    let lines = report.lines().iter().map(line).collect();
    let thinking = Thinking { depth: report.depth(), nodes: report.nodes(), done, lines };
    Finding::Broadcast(Reply::Thinking(thinking))
}

fn heat(chances: &[(Point, f64)]) -> Finding {
    let points = (chances.iter())
        .map(|&(point, chance)| HeatPoint { x: point.x(), y: point.y(), chance: rounded(chance) })
        .filter(|point| point.chance > 0.0);
    Finding::Broadcast(Reply::Heat(Heat { points: points.collect() }))
}
