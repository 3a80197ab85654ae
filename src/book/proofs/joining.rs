//! A proof that lies in many entries, put together as one strategy.

use anyhow::{Context, Result};

use crate::book::entry::ProofKind;
use crate::book::position::Position;
use crate::book::store::Book;
use crate::book::workers::check_limits;
use crate::game::{Board, Verdict};
use crate::solver::{Proof, Solution, SolveLimits, confirm};
use crate::util::clock::StopFlag;

/// A proof of more entries is left in its parts.
const MAX_PARTS: usize = 2000;

impl Book {
    /// The book's proof of a position as one strategy, which the checker plays out again.
    /// There is none if it is too large to join.
    pub(crate) fn solution(&self, board: &Board, stop: &StopFlag) -> Result<Option<Solution>> {
        self.joined_solution(board, MAX_PARTS, stop)
    }

    /// The book's proof of a position, checked again whatever its size. Of one that is too large
    /// to join, the solution has only the result and the first move.
    pub(crate) fn checked_solution(
        &self,
        board: &Board,
        stop: &StopFlag,
    ) -> Result<Option<Solution>> {
        self.solution_within(board, MAX_PARTS, stop)
    }

    fn solution_within(
        &self,
        board: &Board,
        parts: usize,
        stop: &StopFlag,
    ) -> Result<Option<Solution>> {
        match self.joined_solution(board, parts, stop)? {
            None => self.check_in_parts(board, stop),
            joined => Ok(joined),
        }
    }

    fn joined_solution(
        &self,
        board: &Board,
        mut parts: usize,
        stop: &StopFlag,
    ) -> Result<Option<Solution>> {
        let proof = self.read(|| match self.winner(&Position::of(board))? {
            Some(_) => self.join(board, &mut parts),
            None => self.rest_of_strategy(board),
        })?;
        let limits = check_limits(SolveLimits::DEFAULT_MEGABYTES << 20);
        Ok(proof.map(|proof| confirm(proof, &limits, stop)))
    }

    /// The proof of a position that has a proved entry, unless it is too large.
    pub(in crate::book) fn whole_proof(&self, board: &Board) -> Result<Option<Proof>> {
        self.read(|| self.join(board, &mut { MAX_PARTS }))
    }

    /// The plan against those replies to a position that are beaten so far.
    pub(in crate::book) fn proof_so_far(&self, board: &Board) -> Result<Option<Proof>> {
        self.read(|| self.join_replies(board, &mut { MAX_PARTS }))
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
            (ProofKind::Step, None) => self.join_replies(board, parts_left),
        }
    }

    /// The replies that have no proved entry are left out. In a whole proof they are fouls, or allow a five.
    fn join_replies(&self, board: &Board, parts_left: &mut usize) -> Result<Option<Proof>> {
        let (mut answers, winner) = (Vec::new(), board.side_to_move().opponent());
        for reply in board.empty_points() {
            let mut next = board.clone();
            next.play(reply)?;
            if self.winner(&Position::of(&next))? == Some(winner) {
                let Some(answer) = self.join(&next, parts_left)? else { return Ok(None) };
                answers.push((reply, answer));
            }
        }
        Ok(Some(Proof::against_replies(board, &answers)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Rule, Size};
    use crate::solver::{NoProof, SolveResult, solve};

    #[test]
    fn a_proof_that_is_too_large_to_join_is_checked_in_its_parts() {
        let folder = tempfile::tempdir().unwrap();
        let book = Book::open_or_create(folder.path().join("a.book")).unwrap();
        let (mut board, stop) =
            (Board::new(Size::square(9).unwrap(), Rule::Freestyle), StopFlag::new());
        // Black has two open threes.
        for name in ["d5", "a1", "e5", "a9", "f4", "i1", "f3", "i9", "f5"] {
            board.play(name.parse().unwrap()).unwrap();
        }
        for reply in board.empty_points() {
            let mut next = board.clone();
            next.play(reply).unwrap();
            let solution = solve(&next, &check_limits(64 << 20), &stop);
            assert_eq!(solution.result, SolveResult::Win, "{reply}");
            book.keep_proof(&solution).unwrap();
        }
        book.settle(&board).unwrap();
        let in_parts = |stop: &StopFlag| book.solution_within(&board, 10, stop).map(Option::unwrap);
        let checked = in_parts(&stop).unwrap();
        assert!(checked.proof.is_none() && checked.replies_checked >= 72);
        assert_eq!(checked.result, SolveResult::Loss);

        let raised = StopFlag::new();
        raised.raise();
        assert_eq!(in_parts(&raised).unwrap().result, SolveResult::Unknown(NoProof::Stopped));

        let flaw = "UPDATE positions SET proof = x'', best = 'a5'
            WHERE key = (SELECT max(key) FROM positions WHERE length(proof) > 0)";
        book.connection.execute(flaw, []).unwrap();
        assert!(format!("{:#}", in_parts(&stop).unwrap_err()).contains("is not accepted"));
    }
}
