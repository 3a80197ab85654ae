//! Checking a whole book, one position at a time, so that its size does not matter.

use std::collections::HashSet;
use std::sync::Mutex;
use std::sync::mpsc::sync_channel;

use anyhow::{Context, Result, anyhow, ensure};

use super::proved::proved_winner;
use crate::book::entry::{Entry, Outcome, ProofKind};
use crate::book::key::Key;
use crate::book::position::{Position, move_string};
use crate::book::store::Book;
use crate::book::store::rows::board_of;
use crate::book::workers::{check_limits, in_parallel};
use crate::game::{Board, Content, Rows, Stone};
use crate::solver::{NoProof, Proof, Solution, SolveLimits, SolveResult, verify};
use crate::util::clock::{Instant, StopFlag};

/// What a sound book holds.
#[derive(Default)]
pub(crate) struct Checked {
    pub(crate) positions: u64,
    /// Results without a proof, which nothing can check.
    pub(crate) claimed: u64,
    pub(crate) proved: u64,
    /// The replies that the checker played out.
    pub(crate) replies: u64,
    /// The proved position with the fewest stones, and its winner.
    pub(crate) earliest: Option<(Board, Stone)>,
}

/// What an entry's proof rests on, which is still to be checked.
enum Basis {
    Strategy(Proof),
    Positions(Vec<Key>),
}

impl Book {
    /// Checks the file, every entry and every proof. `progress` gets how many are proved so far.
    pub(crate) fn check_all(
        &self,
        threads: usize,
        memory: usize,
        rows: Rows,
        progress: &dyn Fn(u64),
    ) -> Result<Checked> {
        let limits = check_limits(memory / threads);
        let (sender, strategies) = sync_channel::<Proof>(0);
        let (strategies, failed, replies) =
            (Mutex::new(strategies), StopFlag::new(), Mutex::new(0));
        // After a flaw the threads still take what is sent, so that the sender cannot be stuck.
        let check_strategies = || {
            let mut verdict = Ok(());
            while let Ok(proof) = { strategies.lock().expect("no thread panics").recv() } {
                match verify(&proof, &limits, &failed) {
                    Ok(count) => *replies.lock().expect("no thread panics") += count,
                    Err(NoProof::Stopped) => {}
                    Err(reason) => {
                        failed.raise();
                        let board = proof.board();
                        let error = rejection(board, &reason, rows).context(place(board, rows));
                        verdict = verdict.and(Err(error));
                    }
                }
            }
            verdict
        };
        let failed = &failed;
        let scan = move || {
            let fault: String =
                self.connection.query_row("PRAGMA integrity_check(1)", [], |row| row.get(0))?;
            ensure!(fault == "ok", "the file is damaged: {fault}");
            let mut checked = Checked::default();
            self.scan(|key, entry| {
                ensure!(!failed.is_raised(), "a strategy is flawed");
                let board = board_of(&key)?;
                let basis = self.check_entry(&key, &board, &entry, rows, &mut checked);
                if let Basis::Strategy(proof) = basis.with_context(|| place(&board, rows))? {
                    sender.send(proof)?;
                    progress(checked.proved);
                }
                Ok(())
            })?;
            Ok(checked)
        };
        let mut checked = self.read(|| in_parallel(threads, check_strategies, scan))?;
        checked.replies += replies.into_inner().expect("no thread panics");
        Ok(checked)
    }

    /// Checks the proof of one position, and of all that it rests on. A flaw is an error.
    pub(super) fn check_in_parts(&self, root: &Board, stop: &StopFlag) -> Result<Option<Solution>> {
        let (start, position) = (Instant::now(), Position::of(root));
        self.read(|| {
            let entry = self.entry(&position)?.unwrap_or_default();
            let Some(winner) = proved_winner(&entry, root.side_to_move()) else { return Ok(None) };
            let mut checked = Checked::default();
            let (result, line) = match self.check_from(position.key, stop, &mut checked)? {
                Some(reason) => (SolveResult::Unknown(reason), None),
                None if winner == root.side_to_move() => (SolveResult::Win, entry.best),
                None => (SolveResult::Loss, None),
            };
            Ok(Some(Solution {
                result,
                line: line.into_iter().collect(),
                proof: None,
                nodes: 0,
                replies_checked: checked.replies,
                elapsed: start.elapsed(),
            }))
        })
    }

    /// Returns why the check was cut short, if it was.
    fn check_from(
        &self,
        root: Key,
        stop: &StopFlag,
        checked: &mut Checked,
    ) -> Result<Option<NoProof>> {
        let (limits, rows) = (check_limits(SolveLimits::DEFAULT_MEGABYTES << 20), Rows::Top);
        let (mut waiting, mut seen) = (vec![root], HashSet::new());
        while let Some(key) = waiting.pop() {
            if stop.is_raised() {
                return Ok(Some(NoProof::Stopped));
            }
            let (board, entry) = (board_of(&key)?, self.row(&key)?.unwrap_or_default());
            let basis = self.check_entry(&key, &board, &entry, rows, checked);
            match basis.with_context(|| place(&board, rows))? {
                Basis::Positions(keys) => {
                    waiting.extend(keys.into_iter().filter(|key| seen.insert(key.clone())));
                }
                Basis::Strategy(proof) => match verify(&proof, &limits, stop) {
                    Ok(replies) => checked.replies += replies,
                    Err(flaw @ NoProof::Rejected(..)) => {
                        return Err(rejection(&board, &flaw, rows).context(place(&board, rows)));
                    }
                    Err(reason) => return Ok(Some(reason)),
                },
            }
        }
        Ok(None)
    }

    /// Checks and counts an entry.
    fn check_entry(
        &self,
        key: &Key,
        board: &Board,
        entry: &Entry,
        rows: Rows,
        checked: &mut Checked,
    ) -> Result<Basis> {
        let position = Position::of(board);
        ensure!(position.key == *key, "its key is not in the standard orientation");
        let mut points = entry.moves.iter().flatten().chain(&entry.best).chain(entry.games.keys());
        ensure!(points.all(|&point| board.at(point) == Content::Empty), "it has a move on a stone");
        checked.positions += 1;
        let Some(kind) = entry.proof else {
            checked.claimed += u64::from(entry.result.is_some());
            return Ok(Basis::Positions(Vec::new()));
        };
        let winner =
            proved_winner(entry, board.side_to_move()).context("it has a proof, but no winner")?;
        let is_win = entry.result == Some(Outcome::Win);
        ensure!(is_win == entry.best.is_some(), "its move does not fit its result");
        checked.proved += 1;
        if checked
            .earliest
            .as_ref()
            .is_none_or(|(other, _)| board.stones().len() < other.stones().len())
        {
            checked.earliest = Some((board.clone(), winner));
        }
        match kind {
            ProofKind::Step => {
                checked.replies += if is_win { 0 } else { board.empty_points().count() as u64 };
                let verdict = self.check_step(board, entry.best)?;
                verdict.map(Basis::Positions).map_err(|reason| rejection(board, &reason, rows))
            }
            ProofKind::Strategy(digest) => {
                let proof = self.strategy(digest, &position, board)?;
                ensure!(proof.first_move() == entry.best, "its move is not that of its strategy");
                Ok(Basis::Strategy(proof))
            }
        }
    }
}

fn rejection(board: &Board, reason: &NoProof, rows: Rows) -> anyhow::Error {
    anyhow!(reason.describe(rows, board.size()))
}

fn place(board: &Board, rows: Rows) -> String {
    format!(
        "the position {:?} ({} {}) is not accepted",
        move_string(board, rows),
        board.rule(),
        board.size()
    )
}
