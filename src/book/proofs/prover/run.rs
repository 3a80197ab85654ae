//! The threads that take jobs from the one tree.

use std::sync::{Arc, Condvar, Mutex};

use anyhow::Result;

use super::job::{Goal, Worker};
use super::tree::Tree;
use crate::book::store::Book;
use crate::book::workers::{Workers, in_parallel};
use crate::engine::Engine;
use crate::engine::nnue::Model;
use crate::game::{Board, Point, Stone};

/// The playing search's table gets one of so many parts of the memory.
const TABLE_SHARE: usize = 8;

#[derive(Default)]
pub(crate) struct Progress {
    pub(crate) jobs: u64,
    /// A rough guess.
    pub(crate) jobs_left: u64,
    /// The line that is being worked on. A reply has how many of its siblings are beaten, and
    /// how many there are.
    pub(crate) line: Vec<(Point, Option<[usize; 2]>)>,
    /// Whether the goal, or the shard's part of it, is won. `None` while work is left.
    pub(crate) verdict: Option<bool>,
}

struct Shared {
    tree: Tree,
    jobs: u64,
    is_halted: bool,
}

impl Shared {
    fn progress(&self) -> Progress {
        let Self { tree, jobs, .. } = self;
        // A split has a job for each reply.
        let jobs_left = (tree.splits_left() * tree.replies_per_split()).ceil() as u64;
        Progress { jobs: *jobs, jobs_left, line: tree.frontier(), verdict: tree.verdict() }
    }
}

impl Book {
    /// Works until the goal is proved, refuted or out of moves to try, or until it is stopped.
    pub(crate) fn prove(
        &self,
        goal: Goal,
        work: Workers,
        progress: &(dyn Fn(&Progress) + Sync),
    ) -> Result<Progress> {
        let tree = Tree::new(goal.root.side_to_move() == goal.winner);
        let (shared, changed) =
            (Mutex::new(Shared { tree, jobs: 0, is_halted: false }), Condvar::new());
        let (lock, path) = (|| shared.lock().expect("no thread panics"), self.path());
        let take_job = || {
            let mut shared = lock();
            while !shared.is_halted && !work.stop.is_raised() && shared.tree.verdict().is_none() {
                match shared.tree.take_job() {
                    Some(job) => return Some(job),
                    None => shared = changed.wait(shared).expect("no thread panics"),
                }
            }
            None
        };
        let do_jobs = || {
            let (mut engine, table) = (engine_with(goal.network), work.memory / TABLE_SHARE);
            engine.set_table_limit(Some(table));
            let work = Workers { memory: work.memory - table, ..work };
            let mut worker = Worker { book: Self::open(path)?, engine, goal, work };
            while let Some(job) = take_job() {
                let Some(result) = worker.run(&job)? else { break };
                let mut shared = lock();
                shared.tree.finish(&job, result);
                shared.jobs += 1;
                progress(&shared.progress());
                changed.notify_all();
            }
            Ok(())
        };
        let until_any_ends = || {
            let result = do_jobs();
            lock().is_halted = true;
            changed.notify_all();
            result
        };
        in_parallel(work.threads, until_any_ends, || Ok(()))?;
        Ok(lock().progress())
    }
}

impl Goal<'_> {
    /// The side that the playing search favours.
    pub(crate) fn likely_winner(
        root: &Board,
        network: &Arc<Model>,
        work: Workers,
    ) -> Result<Stone> {
        let found = work.search(&mut engine_with(network), root, &[])?;
        let is_behind = found.is_some_and(|(report, _)| report.score().points() < 0)
            && !root.stones().is_empty();
        Ok(if is_behind { root.side_to_move().opponent() } else { root.side_to_move() })
    }
}

fn engine_with(network: &Arc<Model>) -> Engine {
    let mut engine = Engine::new();
    engine.set_model(Arc::clone(network));
    engine
}
