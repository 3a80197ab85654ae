//! Checking a whole book, one position at a time, so that its size does not matter.

use std::sync::Mutex;
use std::sync::mpsc::sync_channel;

use anyhow::{Context, Result, bail, ensure};

use super::proved::proved_winner;
use crate::book::entry::{Entry, Outcome, ProofKind};
use crate::book::key::Key;
use crate::book::position::{Position, move_string};
use crate::book::store::Book;
use crate::book::store::rows::board_of;
use crate::book::workers::{check_limits, in_parallel};
use crate::game::{Board, Content, Rows, Stone};
use crate::solver::{Doubt, Proof, SolveResult, confirm};
use crate::util::clock::StopFlag;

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

impl Book {
    /// Checks the file, every entry and every proof. `progress` is told how many are proved so far.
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
                let board = proof.board().clone();
                let solution = confirm(proof, &limits, &failed);
                *replies.lock().expect("no thread panics") += solution.replies_checked;
                match solution.result {
                    SolveResult::Unknown(Doubt::Stopped) | SolveResult::Win | SolveResult::Loss => {
                    }
                    SolveResult::Unknown(doubt) => {
                        failed.raise();
                        verdict = verdict
                            .and(reject(&board, &doubt, rows).with_context(|| place(&board, rows)));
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
                let strategy = self.check_entry(&key, &board, &entry, rows, &mut checked);
                if let Some(proof) = strategy.with_context(|| place(&board, rows))? {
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

    /// Checks and counts an entry. Returns its strategy, which is still to be played out.
    fn check_entry(
        &self,
        key: &Key,
        board: &Board,
        entry: &Entry,
        rows: Rows,
        checked: &mut Checked,
    ) -> Result<Option<Proof>> {
        let position = Position::of(board);
        ensure!(position.key == *key, "its key is not in the standard orientation");
        let mut points = entry.moves.iter().flatten().chain(&entry.best).chain(entry.games.keys());
        ensure!(points.all(|&point| board.at(point) == Content::Empty), "it has a move on a stone");
        checked.positions += 1;
        let Some(kind) = entry.proof else {
            checked.claimed += u64::from(entry.result.is_some());
            return Ok(None);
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
                self.check_step(board, entry.best)?.or_else(|doubt| reject(board, &doubt, rows))?;
                Ok(None)
            }
            ProofKind::Strategy(digest) => {
                let proof = self.strategy(digest, &position, board)?;
                ensure!(proof.first_move() == entry.best, "its move is not that of its strategy");
                Ok(Some(proof))
            }
        }
    }
}

fn reject(board: &Board, doubt: &Doubt, rows: Rows) -> Result<()> {
    bail!(doubt.describe(rows, board.size()))
}

fn place(board: &Board, rows: Rows) -> String {
    format!(
        "the position {:?} ({} {}) is not accepted",
        move_string(board, rows),
        board.rule(),
        board.size()
    )
}
