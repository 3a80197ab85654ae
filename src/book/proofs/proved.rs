//! Proved positions. One is written only after the checker has accepted it, and after all that
//! it rests on, so a book that is cut off at any write still checks.

use anyhow::{Context, Result, ensure};
use rusqlite::OptionalExtension;

use crate::book::entry::{Entry, Outcome, ProofKind};
use crate::book::key::{Key, digest};
use crate::book::position::Position;
use crate::book::store::Book;
use crate::book::store::rows::board_of;
use crate::game::{Board, Point, Stone, Symmetry, Verdict};
use crate::solver::{NoProof, Proof, Solution, check_step};

impl Book {
    /// Keeps the solver's proof, if the checker has accepted one.
    pub(crate) fn keep_proof(&self, solution: &Solution) -> Result<()> {
        solution.proof().map_or(Ok(()), |proof| self.keep_checked(proof))
    }

    /// Keeps a proof that the checker has accepted.
    pub(crate) fn keep_checked(&self, proof: &Proof) -> Result<()> {
        let (board, position) = (proof.board(), Position::of(proof.board()));
        let packed = proof.pack(|point| position.point_in_key(point));
        self.write(|| {
            if self.winner(&position)?.is_none() {
                let kind = ProofKind::Strategy(self.add_strategy(&packed)?);
                self.add_proved(board, &position, proof.first_move(), kind)?;
            }
            self.add_line_to(board)
        })
    }

    /// Proves a position from those that follow it, if they suffice. Returns its proved winner.
    pub(in crate::book) fn settle(&self, board: &Board) -> Result<Option<Stone>> {
        let position = Position::of(board);
        let step = self.read(|| {
            if self.winner(&position)?.is_some() {
                return Ok(None);
            }
            let first = self.winning_move(board, &position)?;
            Ok(self.check_step(board, first)?.is_ok().then_some(first))
        })?;
        if let Some(first) = step {
            self.write(|| {
                self.add_proved(board, &position, first, ProofKind::Step)?;
                self.add_line_to(board)
            })?;
        }
        self.winner(&position)
    }

    /// A five, or else a move to a position that is proved lost.
    fn winning_move(&self, board: &Board, position: &Position) -> Result<Option<Point>> {
        let (mover, mut found) = (board.side_to_move(), None);
        for point in board.empty_points() {
            match board.verdict(point, mover) {
                Verdict::Wins(_) => return Ok(Some(point)),
                Verdict::Continues if found.is_none() => {
                    let next = position.after(Some(point)).expect("the point is empty");
                    found = (self.winner(&next)? == Some(mover)).then_some(point);
                }
                _ => {}
            }
        }
        Ok(found)
    }

    /// The proved winner of a position that has an entry.
    pub(in crate::book) fn winner(&self, position: &Position) -> Result<Option<Stone>> {
        let entry = self.row(&position.key)?;
        Ok(entry.and_then(|entry| proved_winner(&entry, position.side_to_move())))
    }

    /// The checker's verdict on a win by `first`, or on a loss by every move. If it holds, this
    /// gives the proved positions that it rests on.
    pub(in crate::book) fn check_step(
        &self,
        board: &Board,
        first: Option<Point>,
    ) -> Result<Result<Vec<Key>, NoProof>> {
        let (mut failure, mut used) = (Ok(()), Vec::new());
        let verdict = check_step(board, first, |next| {
            let key = Position::of(next).key;
            let entry = self.row(&key).map_err(|error| failure = Err(error)).ok()??;
            let stored = board_of(&key).ok()?;
            let winner = proved_winner(&entry, stored.side_to_move())?;
            used.push(key);
            Some((stored, winner))
        });
        failure.map(|()| {
            verdict.map(|()| used).map_err(|(moves, flaw)| NoProof::Rejected(moves, flaw))
        })
    }

    /// The strategy that proves `position`, as a claim about `board`, which may be a similar one.
    pub(in crate::book) fn strategy(
        &self,
        digest: u128,
        position: &Position,
        board: &Board,
    ) -> Result<Proof> {
        let back = position.ways_to_board().next().expect("one symmetry gives the key");
        unpack(&self.packed_strategy(digest)?, position, back, board)
    }

    pub(in crate::book) fn packed_strategy(&self, wanted: u128) -> Result<Vec<u8>> {
        let mut select =
            self.connection.prepare_cached("SELECT strategy FROM strategies WHERE digest = ?")?;
        let packed: Option<Vec<u8>> =
            select.query_row([wanted.to_be_bytes()], |row| row.get(0)).optional()?;
        let packed = packed.context("a strategy is missing")?;
        ensure!(digest(&packed) == wanted, "a strategy has been altered");
        Ok(packed)
    }

    pub(in crate::book) fn add_strategy(&self, packed: &[u8]) -> Result<u128> {
        self.raise_version()?;
        let mut insert =
            self.connection.prepare_cached("INSERT OR IGNORE INTO strategies VALUES (?, ?)")?;
        insert.execute((digest(packed).to_be_bytes(), packed))?;
        Ok(digest(packed))
    }

    /// A win by `first`, or else a loss.
    fn add_proved(
        &self,
        board: &Board,
        position: &Position,
        first: Option<Point>,
        kind: ProofKind,
    ) -> Result<()> {
        let result = Some(if first.is_some() { Outcome::Win } else { Outcome::Loss });
        let mut proved = Entry { result, best: first, proof: Some(kind), ..Entry::default() };
        if first.is_some() {
            proved.link(first);
        } else if kind == ProofKind::Step {
            for reply in
                board.empty_points().filter(|&point| position.representative(point) == point)
            {
                let next = position.after(Some(reply)).expect("the point is empty");
                if self.winner(&next)?.is_some() {
                    proved.moves.push(Some(reply));
                }
            }
        }
        self.edit(position, |entry| entry.merge(proved))?;
        self.connection
            .prepare_cached("DELETE FROM jobs WHERE key = ?")?
            .execute([&position.key.0])?;
        self.back_up(board)
    }
}

pub(in crate::book) fn proved_winner(entry: &Entry, side_to_move: Stone) -> Option<Stone> {
    if !entry.is_proved() {
        return None;
    }
    match entry.result? {
        Outcome::Win => Some(side_to_move),
        Outcome::Loss => Some(side_to_move.opponent()),
        Outcome::Draw => None,
    }
}

/// A strategy of `position`, turned by `back` from the key's orientation to that of `board`.
pub(super) fn unpack(
    packed: &[u8],
    position: &Position,
    back: Symmetry,
    board: &Board,
) -> Result<Proof> {
    let map = |x, y| position.key_size().point(x, y).map(|point| back.apply(point));
    Proof::unpack(board, packed, map).context("a strategy is damaged")
}
