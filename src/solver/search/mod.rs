//! The search for a proof. Nothing that it finds is trusted.
//!
//! It is a portfolio: different searches see different wins, so several share the time or the threads.

mod bounded;
mod dfpn;
mod expansion;
mod graph;
mod guide;
mod guided;
mod margins;
mod prover;
mod simulation;
mod threat;
mod turns;
mod vcf;

use std::sync::Arc;
use std::time::Duration;

pub(super) use self::bounded::{Breadth, search_within};
use self::prover::Prover;
use self::turns::Search::{self, BroadGuide, Guide, OurVct, TheirVct, Vcf};
use super::budget::{Allowance, NoProof};
use super::proof::Proof;
use crate::engine::nnue::Model;
use crate::game::Board;
use crate::util::clock::StopFlag;

/// A proof or the reason for none, and the nodes searched.
type Outcome = (Result<Proof, NoProof>, u64);

pub(super) fn search(
    model: &Arc<Model>,
    board: &Board,
    fours_only: bool,
    threads: usize,
    allowance: Allowance,
) -> Outcome {
    let teams: &[&[Search]] = match threads {
        _ if fours_only => &[&[Vcf]],
        ..=1 => &[&[Vcf, OurVct, TheirVct, Guide, BroadGuide]],
        2 => &[&[Vcf, Guide], &[OurVct, TheirVct, BroadGuide]],
        _ => &[&[Guide], &[Vcf, OurVct, TheirVct], &[BroadGuide]],
    };
    let run = |team: &[Search], allowance: Allowance| {
        let mut prover = Prover::new(board, model, allowance);
        prover.guide.threads += threads.saturating_sub(teams.len());
        let claim = prover.take_turns(team);
        let (plans, nodes) = prover.finish();
        (claim.map(|claim| Proof::new(board, claim, &plans)), nodes)
    };
    if let [team] = teams { run(team, allowance) } else { race(teams, allowance, run) }
}

/// Runs each team on a thread of its own, until one has a proof or all have given up.
fn race(
    teams: &[&[Search]],
    allowance: Allowance,
    run: impl Fn(&[Search], Allowance) -> Outcome + Sync,
) -> Outcome {
    let over = StopFlag::new();
    let (bytes, nodes) = (allowance.bytes / teams.len(), allowance.nodes / teams.len() as u64);
    let work = |team| {
        let outcome = run(team, Allowance { bytes, nodes, stop: &over, ..allowance });
        if outcome.0.is_ok() {
            over.raise();
        }
        outcome
    };
    let outcomes: Vec<_> = std::thread::scope(|scope| {
        let workers: Vec<_> = teams.iter().map(|team| scope.spawn(|| work(team))).collect();
        while !workers.iter().all(|worker| worker.is_finished()) {
            if allowance.stop.is_raised() {
                over.raise();
            }
            std::thread::sleep(Duration::from_millis(2));
        }
        workers.into_iter().map(|worker| worker.join().expect("a search panicked")).collect()
    });
    let nodes = outcomes.iter().map(|(_, nodes)| nodes).sum();
    let results = outcomes.into_iter().map(|(result, _)| result);
    let best =
        results.max_by_key(|result| (result.is_ok(), !matches!(result, Err(NoProof::Exhausted))));
    (best.expect("there are teams"), nodes)
}
