//! The threads that run one game's jobs.

use std::sync::atomic::{AtomicUsize, Ordering};

use tokio::sync::mpsc;

use super::priority;
use super::secret::Secret;
use crate::engine::StopFlag;
use crate::frontends::worker::Worker;
use crate::session::{Finding, Job};

/// What one player keeps busy: a search and the graph, and a search that is just ending.
const UNCROWDED_JOBS: usize = 3;
static RUNNING_JOBS: AtomicUsize = AtomicUsize::new(0);

/// From a job of this game. It is out of date if the flag is raised.
pub(super) struct Found(pub(super) Secret, pub(super) StopFlag, pub(super) Finding);

/// Searches have a queue of their own. In the lobby's inbox, their slow threads would hold the
/// places that players wait for. It needs no bound, as a search reports only once an iteration.
pub(super) type Findings = mpsc::UnboundedSender<Found>;

/// Dropping it ends the threads.
#[derive(Default)]
pub(super) struct Searches {
    pub(super) foreground: Worker,
    pub(super) background: Worker,
}

impl Searches {
    pub(super) fn run(
        &mut self,
        job: Job,
        game: Secret,
        findings: Findings,
    ) -> std::io::Result<()> {
        let worker = if job.is_background() { &mut self.background } else { &mut self.foreground };
        worker.start(job.delay(), move |stop| {
            priority::yield_to_players();
            let running = Running::count();
            // Searches that share the processors have no use for large tables.
            let megabytes = if running.others >= UNCROWDED_JOBS { 8 } else { 128 };
            let send = &mut |finding| drop(findings.send(Found(game, stop.clone(), finding)));
            job.run(megabytes << 20, &stop, &mut rand::rng(), send);
        })
    }
}

/// Counts a job as running for as long as this lives, even through a panic.
struct Running {
    others: usize,
}

impl Running {
    fn count() -> Self {
        Self { others: RUNNING_JOBS.fetch_add(1, Ordering::Relaxed) }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        RUNNING_JOBS.fetch_sub(1, Ordering::Relaxed);
    }
}
