//! Every winning move of a position, and the duals along its main line.

use std::time::Duration;

use super::api::Solver;
use super::budget::NoProof;
use super::search::Breadth;
use super::solution::{Solution, SolveResult};
use crate::engine::Engine;
use crate::game::{Board, Point, Verdict};

/// Fewer nodes than this would give only some of the solver's searches a turn.
const LEAST_NODES: u64 = 40_000;
/// A dual is looked for among the fours and so many of the network's likeliest moves.
const DUAL_CANDIDATES: usize = 12;
/// A first move gets so many times the nodes of a later move of its rank.
const FIRST_MOVE_WEIGHT: u64 = 4;

#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct Alternatives {
    /// The first moves that are proved to win.
    pub(crate) winning: Vec<Point>,
    /// The legal first moves that are proved neither to win nor to lose.
    pub(crate) open: Vec<Point>,
    /// A later move of the winner's, by its index in the main line, and the others that win too.
    pub(crate) duals: Vec<(usize, Vec<Point>)>,
}

/// A position with the winner to move, or the position that was asked about.
struct Turn {
    /// Its place in the main line.
    index: usize,
    board: Board,
    winning: Vec<Point>,
    /// The moves not settled yet, likeliest first, each with the nodes that it has had.
    /// `u64::MAX` marks one on which the solver has tried all that it can.
    open: Vec<(Point, u64)>,
}

impl Solver {
    /// Tries the other moves of a solved position with what is left of this solver's limits. The
    /// nodes and the time are added to the solution's. Each win has passed the checker.
    pub(crate) fn alternatives(&self, board: &Board, solution: &mut Solution) -> Alternatives {
        let mut turns = self.turns(board, solution);
        self.settle(&mut turns, solution);
        let mut found = Alternatives::default();
        for Turn { index, mut winning, open, .. } in turns {
            if index == 0 {
                (found.winning, found.open) = (winning, open.iter().map(|open| open.0).collect());
            } else if winning.len() > 1 {
                found.duals.push((index, winning.split_off(1)));
            }
        }
        found
    }

    fn turns(&self, board: &Board, solution: &Solution) -> Vec<Turn> {
        let (mut board, mut turns) = (board.clone(), Vec::new());
        if solution.result != SolveResult::Loss {
            turns.push(self.turn(0, &board, solution.line.first().copied()));
        }
        for (index, &point) in solution.line.iter().enumerate() {
            let is_last = index + 1 == solution.line.len();
            if index > 0 && !is_last && solution.winner() == Some(board.side_to_move()) {
                turns.push(self.turn(index, &board, Some(point)));
            }
            board.play(point).expect("the main line can be played");
        }
        turns
    }

    /// `known` is proved to win already, and stays the first of the winning moves.
    fn turn(&self, index: usize, board: &Board, known: Option<Point>) -> Turn {
        let mut engine = Engine::new();
        engine.set_model(self.model());
        engine.set_board(board.clone());
        let likely = engine.move_chances().expect("the network plays the rule");
        let rank = |point| likely.iter().position(|found| found.0 == point).unwrap_or(usize::MAX);
        let (mut winning, mut open) = (Vec::from_iter(known), Vec::new());
        for point in board.empty_points().filter(|&point| Some(point) != known) {
            let is_wanted =
                !self.limits.fours_only && (index == 0 || rank(point) < DUAL_CANDIDATES);
            match board.verdict(point, board.side_to_move()) {
                Verdict::Wins(_) => winning.push(point),
                Verdict::Continues if is_wanted || makes_four(board, point) => {
                    open.push((point, 0))
                }
                _ => {}
            }
        }
        open.sort_by_key(|&(point, _)| rank(point));
        Turn { index, board: board.clone(), winning, open }
    }

    /// First the fours of both sides, which settle many moves at little cost. Then rounds of ever
    /// more nodes, of which a move's share falls with its rank.
    fn settle(&self, turns: &mut [Turn], solution: &mut Solution) -> Option<()> {
        for turn in turns.iter_mut() {
            for (point, _) in turn.open.clone() {
                let (next, mover) = (turn.after(point), turn.board.side_to_move());
                let solver = self.after(solution).with_nodes_up_to(self.nodes_for_fours());
                let found = if makes_four(&turn.board, point) {
                    let moves = next.empty_points().count() as u32;
                    solver.solve_within(&next, mover, moves, Breadth::Fours)
                } else {
                    solver.fours_only(true).solve(&next)
                };
                let is_exhausted = found.result == SolveResult::Unknown(NoProof::Exhausted);
                if self.limits.fours_only && is_exhausted {
                    turn.open.retain(|open| open.0 != point);
                }
                self.note(turn, point, &found, solution)?;
            }
        }
        let mut round = LEAST_NODES * FIRST_MOVE_WEIGHT;
        while !self.limits.fours_only && turns.iter().any(|turn| turn.untried().next().is_some()) {
            for turn in turns.iter_mut() {
                let weight = if turn.index == 0 { 1 } else { FIRST_MOVE_WEIGHT };
                for (rank, (point, had)) in (1..).zip(turn.untried().collect::<Vec<_>>()) {
                    let nodes = round / weight / rank;
                    if nodes < LEAST_NODES.max(had.saturating_mul(2)) {
                        continue;
                    }
                    let found =
                        self.after(solution).with_nodes_up_to(nodes).solve(&turn.after(point));
                    let can_improve = found.result == SolveResult::Unknown(NoProof::Nodes);
                    for open in turn.open.iter_mut().filter(|open| open.0 == point) {
                        open.1 = if can_improve { nodes } else { u64::MAX };
                    }
                    self.note(turn, point, &found, solution)?;
                }
            }
            round = round.checked_mul(2)?;
        }
        Some(())
    }

    fn nodes_for_fours(&self) -> u64 {
        if self.limits.fours_only { u64::MAX } else { LEAST_NODES }
    }

    /// Takes in what was found after a move. `None` says that the limits are reached.
    fn note(
        &self,
        turn: &mut Turn,
        point: Point,
        found: &Solution,
        total: &mut Solution,
    ) -> Option<()> {
        if let Some(winner) = found.winner() {
            turn.open.retain(|open| open.0 != point);
            if winner == turn.board.side_to_move() {
                turn.winning.push(point);
            }
        }
        total.nodes += found.nodes;
        total.elapsed += found.elapsed;
        let left = self.after(total).limits;
        let is_over = left.time == Some(Duration::ZERO) || left.nodes == Some(0);
        let was_cut =
            matches!(found.result, SolveResult::Unknown(NoProof::Time | NoProof::Stopped));
        (!is_over && !was_cut).then_some(())
    }
}

impl Turn {
    fn after(&self, point: Point) -> Board {
        let mut next = self.board.clone();
        next.play(point).expect("the point is empty");
        next
    }

    fn untried(&self) -> impl Iterator<Item = (Point, u64)> {
        self.open.iter().copied().filter(|&(_, had)| had < u64::MAX)
    }
}

/// Whether the side to move would threaten five after this move.
fn makes_four(board: &Board, point: Point) -> bool {
    let (mut next, mover) = (board.clone(), board.side_to_move());
    next.play(point).expect("the point is empty");
    next.empty_points().any(|five| next.wins_at(five, mover))
}
