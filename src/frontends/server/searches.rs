//! The threads that run one room's jobs.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use tokio::sync::mpsc;

use super::book::SharedBook;
use super::clients::Asker;
use super::priority;
use super::secret::Secret;
use crate::engine::nnue::Model;
use crate::engine::{Engine, StopFlag};
use crate::frontends::worker::Worker;
use crate::session::{Finding, Job, Lane, Runner};

/// What one player keeps busy: a search and the graph, and a search that is just ending.
const UNCROWDED_JOBS: usize = 3;
static RUNNING_JOBS: AtomicUsize = AtomicUsize::new(0);

pub(super) struct Found {
    pub(super) game: Secret,
    pub(super) asker: Asker,
    /// The finding is out of date if this is raised.
    pub(super) stop: StopFlag,
    pub(super) finding: Finding,
}

#[derive(Clone)]
pub(super) struct Engines {
    pub(super) model: Arc<Model>,
    pub(super) book: Option<Arc<SharedBook>>,
    /// Searches have a queue of their own. In the lobby's inbox, their slow threads would hold the
    /// places that players wait for. It needs no bound, as a search reports only once an iteration.
    pub(super) findings: mpsc::UnboundedSender<Found>,
}

/// A worker for each lane. Dropping it ends the threads.
#[derive(Default)]
pub(super) struct Searches([Worker; 2]);

impl Searches {
    pub(super) fn cancel(&mut self, lane: Lane) {
        self.0[lane as usize].cancel();
    }

    pub(super) fn run(
        &mut self,
        job: Job,
        game: Secret,
        asker: &Asker,
        engines: &Engines,
    ) -> std::io::Result<()> {
        let (lane, asker, Engines { model, book, findings }) =
            (job.lane(), asker.clone(), engines.clone());
        self.0[lane as usize].start(job.delay(), move |stop| {
            priority::yield_to_players();
            let others = RUNNING_JOBS.fetch_add(1, Ordering::Relaxed);
            // Searches that share the processors have no use for large tables.
            let memory = if others >= UNCROWDED_JOBS { 8 << 20 } else { 128 << 20 };
            let studied = match &job {
                Job::Analyze { board, .. } | Job::Prove { board, .. } => {
                    book.zip(Some(board.clone()))
                }
                _ => None,
            };
            let send = &mut |finding| {
                let finding = match studied.as_ref().map(|(book, board)| book.keep(board, &finding))
                {
                    Some(Err(cause)) => {
                        Finding::Failed(lane, format!("The book cannot be written: {cause:#}"))
                    }
                    _ => finding,
                };
                let _ = findings.send(Found {
                    game,
                    asker: asker.clone(),
                    stop: stop.clone(),
                    finding,
                });
            };
            let mut engine = Engine::new();
            engine.set_model(model);
            let to_prove = studied.as_ref().filter(|_| matches!(job, Job::Prove { .. }));
            let run = || match to_prove.and_then(|(book, board)| book.proof(board, &stop)) {
                Some(known) => send(known),
                None => {
                    Runner { engine, memory, stop: &stop, random: &mut rand::rng(), send }.run(job)
                }
            };
            if catch_unwind(AssertUnwindSafe(run)).is_err() {
                send(Finding::Failed(lane, "The search has failed".to_owned()));
            }
            RUNNING_JOBS.fetch_sub(1, Ordering::Relaxed);
        })
    }
}
