//! Searching every position of a game.

use std::time::Duration;

use anyhow::{Result, ensure};

use super::decisions;
use super::judgement::{Advice, Fault, MoveReview, Review};
use super::opening::opening_length;
#[cfg(feature = "book")]
use crate::book::Book;
use crate::engine::{Engine, Limits, Score, StopFlag};
use crate::game::tree::{GameTree, Replay, Turn};
use crate::game::{Game, Point, Rows, Stone};
use crate::solver::{SolveResult, Solver};

const LEAST_PROOF_TIME: Duration = Duration::from_secs(1);
/// A proof gets a hundred times the nodes of a small search, up to these.
const AMPLE_PROOF_NODES: u64 = 1_000_000;

pub(crate) struct Reviewer<'a> {
    engine: Engine,
    limits: Limits,
    solver: Solver,
    stop: &'a StopFlag,
    #[cfg(feature = "book")]
    book: Option<&'a Book>,
}

/// A position's score for the side to move, and the line that earns it.
#[derive(Clone, Default)]
struct Assessment {
    score: Score,
    line: Vec<Point>,
    /// Whether the line is the main line of a checked proof.
    is_proved: bool,
}

impl Assessment {
    fn proved(result: &SolveResult, line: Vec<Point>) -> Self {
        let score =
            if *result == SolveResult::Win { Score::win_at } else { Score::loss_at }(line.len());
        Self { score, line, is_proved: true }
    }

    /// This assessment, seen from before the move or the pass that led here.
    fn before(&self, point: Option<Point>) -> Self {
        Self {
            score: self.score.before_move(),
            line: point.into_iter().chain(self.line.iter().copied()).collect(),
            is_proved: false,
        }
    }
}

/// A game's positions, each with one assessment. Both a move's score and its verdict are derived
/// from the assessments before and after it, so they cannot disagree.
struct Positions {
    turns: Vec<Turn>,
    /// The position before each turn, and the last one.
    games: Vec<Game>,
    best: Vec<Assessment>,
}

impl Positions {
    fn of(tree: &GameTree) -> Result<Self> {
        ensure!(
            !tree.main_line().any(|node| tree.removes_stones(node)),
            "stones are removed with AE, so this is not a game"
        );
        let turns = tree.main_turns();
        ensure!(turns.iter().any(|turn| turn.is_played), "the record has no move to review");
        tree.replay(tree.end())?;
        let (mut replay, mut nodes) = (Replay::before_root(tree), tree.main_line());
        let mut games = vec![replay.game().clone()];
        for turn in &turns {
            if turn.is_played {
                for node in nodes.by_ref() {
                    replay.step(tree, node)?;
                    if node == turn.node {
                        break;
                    }
                }
                games.push(replay.game().clone());
            } else {
                // A review shows set-up stones one by one, in an order that means nothing.
                let mut board = games[games.len() - 1].board().clone();
                if let Some(point) = turn.ply.point {
                    board.place(point, turn.ply.side)?;
                }
                board.set_side_to_move(turn.ply.side.opponent());
                games.push(Game::set_up(board));
            }
        }
        Ok(Self { turns, best: vec![Assessment::default(); games.len()], games })
    }

    /// What the move at this index is worth to its player.
    fn played(&self, index: usize) -> Assessment {
        self.best[index + 1].before(self.turns[index].ply.point)
    }

    fn fault(&self, index: usize) -> Option<Fault> {
        Fault::of(self.played(index).score, self.best[index].score)
    }

    fn judgement(&self, index: usize, is_opening: bool) -> MoveReview {
        let Assessment { score: best_score, line: best_line, is_proved } = self.best[index].clone();
        let fault = if is_opening { None } else { self.fault(index) };
        let advice = fault.map(|fault| Advice {
            fault,
            line: best_line.clone(),
            score: best_score,
            is_proved,
        });
        let (turn, score) = (self.turns[index], self.played(index).score);
        MoveReview { number: index + 1, turn, is_opening, score, advice, best_score, best_line }
    }

    fn is_best_played(&self, index: usize) -> bool {
        self.best[index].line.first().copied() == self.turns[index].ply.point
    }
}

impl<'a> Reviewer<'a> {
    /// `limits` apply to each search. A proof gets the time of a search, or nodes where no clock
    /// runs, which keeps the review repeatable. The review fails once `stop` is raised.
    pub(crate) fn new(engine: Engine, limits: Limits, solver: Solver, stop: &'a StopFlag) -> Self {
        let solver = match limits.turn_and_nodes() {
            (Some(time), _) => solver.time(time.max(LEAST_PROOF_TIME)),
            (None, Some(nodes)) => {
                solver.nodes(nodes.saturating_mul(100).min(AMPLE_PROOF_NODES).max(nodes))
            }
            (None, None) => solver.nodes(AMPLE_PROOF_NODES),
        };
        Self {
            engine,
            limits,
            solver: solver.stop_on(stop.clone()),
            stop,
            #[cfg(feature = "book")]
            book: None,
        }
    }

    /// Says why a tree is no game that can be reviewed.
    pub(crate) fn check(tree: &GameTree) -> Result<()> {
        Positions::of(tree).map(drop)
    }

    /// Proofs are taken from the book, and all that is found goes into it.
    #[cfg(feature = "book")]
    pub(crate) fn with_book(self, book: Option<&'a Book>) -> Self {
        Self { book, ..self }
    }

    /// Judges the main line after its first `opening` moves, or else after its set opening. It
    /// goes from the last move to the first, so that each search knows what became of the game.
    pub(crate) fn review<'t>(
        mut self,
        tree: &'t GameTree,
        opening: Option<usize>,
        rows: Rows,
        mut move_done: impl FnMut(&MoveReview),
    ) -> Result<Review<'t>> {
        let judges_decisions = opening.is_none();
        let opening = opening.unwrap_or_else(|| opening_length(tree));
        let mut positions = Positions::of(tree)?;
        let is_opening: Vec<_> = positions
            .turns
            .iter()
            .enumerate()
            .map(|(index, turn)| index < opening || !turn.is_played)
            .collect();
        let end = positions.turns.len();
        positions.best[end] = self.assess(&positions.games[end])?;
        for index in (0..end).rev() {
            self.assess_move(&mut positions, index, is_opening[index])?;
            ensure!(!self.stop.is_raised(), "the review was stopped");
            move_done(&positions.judgement(index, is_opening[index]));
        }
        let mut decisions = Vec::new();
        if judges_decisions {
            decisions = decisions::judge(tree, &mut self.engine, &self.limits, self.stop)?;
            ensure!(!self.stop.is_raised(), "the review was stopped");
        }
        let judge = |(index, is_opening)| positions.judgement(index, is_opening);
        let moves = is_opening.into_iter().enumerate().map(judge).collect();
        Ok(Review { tree, rows, decisions, moves })
    }

    /// Assesses the position before a move, as the better of that move and the search's choice.
    fn assess_move(
        &mut self,
        positions: &mut Positions,
        index: usize,
        is_opening: bool,
    ) -> Result<()> {
        positions.best[index] = self.assess(&positions.games[index])?;
        match positions.fault(index) {
            _ if is_opening => {}
            Some(Fault::MissedWin) => self.prove_missed_win(positions, index),
            // The move played has had a search of its own, so its rival gets one too.
            Some(_) if !positions.is_best_played(index) => {
                let (mut game, rival) =
                    (positions.games[index].clone(), positions.best[index].line[0]);
                game.play(rival)?;
                positions.best[index] = self.assess(&game)?.before(Some(rival));
            }
            _ => {}
        }
        let played = positions.played(index);
        if positions.is_best_played(index) || played.score > positions.best[index].score {
            positions.best[index] = played;
        }
        Ok(())
    }

    /// Puts a win that seems to be missed to the solver. If the move played wins after all, the
    /// win is followed through the game, up to the move that really lets it go.
    fn prove_missed_win(&self, positions: &mut Positions, first: usize) {
        for index in (first..positions.turns.len()).step_by(2) {
            if positions.played(index).score.is_win() {
                return;
            }
            if !positions.played(index).score.is_loss()
                && let Some(loss) = self.prove(&positions.games[index + 1], &SolveResult::Loss)
            {
                positions.best[index + 1] = loss;
                positions.best[index] = positions.played(index);
                continue;
            }
            let Some(win) = self.prove(&positions.games[index], &SolveResult::Win) else { return };
            positions.best[index] = win;
            if !positions.is_best_played(index) {
                return;
            }
            positions.best[index + 1] =
                Assessment::proved(&SolveResult::Loss, positions.best[index].line[1..].to_vec());
        }
    }

    fn prove(&self, game: &Game, wanted: &SolveResult) -> Option<Assessment> {
        if game.outcome().is_some() {
            return None;
        }
        let solution = self.solver.solve(game.board());
        // A book that cannot be written fails the review at its next search.
        #[cfg(feature = "book")]
        if let Some(book) = self.book {
            book.keep_proof(&solution).ok();
        }
        (solution.result == *wanted).then(|| Assessment::proved(wanted, solution.line))
    }

    fn assess(&mut self, game: &Game) -> Result<Assessment> {
        if let Some(outcome) = game.outcome() {
            let mover = game.board().side_to_move();
            let for_winner = |winner: Stone| {
                if winner == mover { Score::win_at(0) } else { Score::loss_at(0) }
            };
            let score = outcome.winner().map_or(Score::DRAW, for_winner);
            return Ok(Assessment { score, ..Assessment::default() });
        }
        #[cfg(feature = "book")]
        if let Some(book) = self.book
            && let Some(known) =
                book.solution(game.board(), self.stop)?.filter(|known| known.proof.is_some())
        {
            return Ok(Assessment::proved(&known.result, known.line));
        }
        self.engine.set_board(game.board().clone());
        let report = self.engine.think_aloud(&self.limits, self.stop, |_| {})?.scored()?;
        #[cfg(feature = "book")]
        if let Some(book) = self.book {
            book.keep_search(game.board(), &report, true)?;
        }
        Ok(Assessment {
            score: report.score(),
            line: report.lines()[0].moves().to_vec(),
            is_proved: false,
        })
    }
}
