//! A proof that lies in many entries, put together as one strategy.

use anyhow::{Context, Result};

use crate::book::entry::ProofKind;
use crate::book::position::Position;
use crate::book::store::Book;
use crate::book::workers::check_limits;
use crate::game::{Board, Verdict};
use crate::solver::{Proof, Solution, SolveLimits, SolveResult, confirm};
use crate::util::clock::StopFlag;

/// A proof of more entries is left in its parts.
const MAX_PARTS: usize = 2000;

impl Book {
    /// The book's proof of a position, played out again. Of one that is too large for that, there
    /// is only the result and the first move.
    pub(crate) fn solution(&self, board: &Board, stop: &StopFlag) -> Result<Option<Solution>> {
        let Some((winner, first)) = self.proved_play(board)? else { return Ok(None) };
        let whole = self.whole_proof(board)?;
        if let Some(proof) =
            whole.map_or_else(|| self.rest_of_strategy(board), |proof| Ok(Some(proof)))?
        {
            return Ok(Some(confirm(
                proof,
                &check_limits(SolveLimits::DEFAULT_MEGABYTES << 20),
                stop,
            )));
        }
        let result =
            if winner == board.side_to_move() { SolveResult::Win } else { SolveResult::Loss };
        let (nodes, replies_checked, elapsed) = Default::default();
        Ok(Some(Solution {
            result,
            line: first.into_iter().collect(),
            proof: None,
            nodes,
            replies_checked,
            elapsed,
        }))
    }

    /// The proof of a position that has a proved entry, unless it is too large.
    pub(in crate::book) fn whole_proof(&self, board: &Board) -> Result<Option<Proof>> {
        self.read(|| self.join(board, &mut { MAX_PARTS }))
    }

    fn join(&self, board: &Board, parts_left: &mut usize) -> Result<Option<Proof>> {
        let position = Position::of(board);
        let entry = self.entry(&position)?.unwrap_or_default();
        let (Some(kind), 1..) = (entry.proof, *parts_left) else { return Ok(None) };
        *parts_left -= 1;
        let after = |point| {
            let mut next = board.clone();
            next.play(point).context("a proof has a move on a stone").map(|()| next)
        };
        match (kind, entry.best) {
            (ProofKind::Strategy(digest), _) => self.strategy(digest, &position, board).map(Some),
            (ProofKind::Step, Some(first))
                if matches!(board.verdict(first, board.side_to_move()), Verdict::Wins(_)) =>
            {
                Ok(Some(Proof::by_five(board, first)))
            }
            (ProofKind::Step, Some(first)) => Ok(self
                .join(&after(first)?, parts_left)?
                .and_then(|rest| rest.preceded_by(board, first))),
            (ProofKind::Step, None) => {
                let mut answers = Vec::new();
                // The replies that have no entry are fouls, or allow a five.
                for reply in board.empty_points() {
                    let next = after(reply)?;
                    if self.winner(&Position::of(&next))?.is_some() {
                        let Some(answer) = self.join(&next, parts_left)? else { return Ok(None) };
                        answers.push((reply, answer));
                    }
                }
                Ok(Some(Proof::against_replies(board, &answers)))
            }
        }
    }
}
