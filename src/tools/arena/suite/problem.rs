//! A problem, and the judgement of an answer to it.

use anyhow::{Context, Result, ensure};

use crate::game::tree::{GameTree, NodeId};
use crate::game::{Board, Content, Point, Rows, Stone, Verdict};
use crate::solver::Solver;
use crate::util::clock::StopFlag;
use crate::util::text::one_line;

/// The solver's memory for one answer.
const JUDGE_BYTES: usize = 256 << 20;

pub(crate) struct Problem {
    /// The record's `GN`, which may be empty.
    pub(super) name: String,
    /// Its stones are in turns as far as they go, as a `BOARD` command lists them.
    pub(crate) board: Board,
    pub(super) answers: Vec<Point>,
}

impl Problem {
    /// The position at a node. Each move from there is an answer, unless it is marked as bad.
    pub(crate) fn at(tree: &GameTree, node: NodeId, rows: Rows) -> Result<Self> {
        let replay = tree.replay(node)?;
        let board = in_turns(replay.open_board(rows)?).context("its stones cannot be set up")?;
        let good = tree.children(node).filter(|&child| tree.get(child, "BM").is_none());
        let mut answers = Vec::new();
        for ply in good.filter_map(|child| tree.ply(child)) {
            let Some(point) = ply.point else { continue };
            ensure!(
                ply.side == board.side_to_move() && board.at(point) == Content::Empty,
                "{} is to move, and cannot play the answer {}",
                board.side_to_move(),
                rows.name(point, board.size())
            );
            answers.push(point);
        }
        Ok(Self { name: one_line(tree.info("GN").unwrap_or_default()), board, answers })
    }

    pub(crate) fn lists_answers(&self) -> bool {
        !self.answers.is_empty()
    }

    /// Why a move fails, or nothing if it is listed or the solver proves that it wins.
    pub(super) fn objection(
        &self,
        point: Point,
        nodes: u64,
        stop: &StopFlag,
    ) -> Option<&'static str> {
        let (side, mut board) = (self.board.side_to_move(), self.board.clone());
        if self.answers.contains(&point) {
            return None;
        }
        if board.at(point) != Content::Empty {
            return Some("is taken");
        }
        match board.verdict(point, side) {
            Verdict::Wins(_) => return None,
            Verdict::Fouls(_) => return Some("is a foul"),
            Verdict::Continues => board.play(point).ok()?,
        };
        let solver = Solver::new().nodes(nodes).memory(JUDGE_BYTES).stop_on(stop.clone());
        match solver.solve(&board).winner() {
            Some(winner) if winner == side => None,
            Some(_) => Some("loses"),
            None => Some("is not listed, and not proved to win"),
        }
    }
}

/// Engines tell the colours from the order of the stones, so the sides take turns from Black on.
fn in_turns(board: &Board) -> Result<Board> {
    let mut stones = Stone::BOTH.map(|side| {
        board.stones().iter().filter(move |&&point| board.at(point) == Content::Stone(side))
    });
    let mut ordered = Board::new(board.size(), board.rule());
    for side in Stone::BOTH.into_iter().cycle().take(2 * board.stones().len()) {
        if let Some(&point) = stones[side as usize].next() {
            ordered.place(point, side)?;
        }
    }
    ordered.set_side_to_move(board.side_to_move());
    Ok(ordered)
}
