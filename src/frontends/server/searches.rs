//! The threads that run one room's jobs.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use thread_priority::ThreadPriority;
use tokio::sync::mpsc;

use super::book::SharedBook;
use super::clients::Asker;
use super::secret::Secret;
use crate::engine::StopFlag;
use crate::engine::nnue::Model;
use crate::engine::outside::Outside;
use crate::frontends::worker::Worker;
use crate::session::language::Phrase;
use crate::session::{Job, Output, Priority};
use crate::task::{Memory, ProofRequest, Resources};

/// What one player keeps busy: a search and the graph, and a search that is just ending.
const UNCROWDED_JOBS: usize = 3;
/// On a scale from 0 to 99, on which an ordinary thread has 50.
const SEARCH_PRIORITY: u8 = 25;
static RUNNING_JOBS: AtomicUsize = AtomicUsize::new(0);

pub(super) struct Found {
    pub(super) game: Secret,
    pub(super) asker: Option<Asker>,
    /// The output is out of date if this is raised.
    pub(super) stop: StopFlag,
    pub(super) output: Output,
}

#[derive(Clone)]
pub(super) struct Engines {
    pub(super) model: Arc<Model>,
    pub(super) outside: Option<Arc<dyn Outside>>,
    pub(super) book: Option<Arc<SharedBook>>,
    /// Searches have a queue of their own. In the lobby's inbox, their slow threads would hold the
    /// places that players wait for. It needs no bound, as a search reports only once an iteration.
    pub(super) outputs: mpsc::UnboundedSender<Found>,
}

/// A worker for each priority. Dropping it ends the threads.
#[derive(Default)]
pub(super) struct Searches([Worker; Priority::ALL.len()]);

impl Searches {
    pub(super) fn cancel(&mut self, priority: Priority) {
        self.0[priority as usize].cancel();
    }

    pub(super) fn run(
        &mut self,
        job: Job,
        game: Secret,
        asker: &Option<Asker>,
        engines: &Engines,
    ) -> std::io::Result<()> {
        let (priority, asker, Engines { model, outside, book, outputs }) =
            (job.priority(), asker.clone(), engines.clone());
        self.0[priority as usize].start(job.delay(), move |stop| {
            // Searches must not delay the thread that answers players. A refusal does no harm.
            if let Ok(low) = SEARCH_PRIORITY.try_into() {
                let _ = ThreadPriority::Crossplatform(low).set_for_current();
            }
            let others = RUNNING_JOBS.fetch_add(1, Ordering::Relaxed);
            // Searches that share the processors have no use for large tables.
            let memory = if others >= UNCROWDED_JOBS { 8 << 20 } else { 128 << 20 };
            let studied = match &job {
                Job::Analyze { board, .. } | Job::Prove(ProofRequest { board, .. }) => {
                    book.clone().zip(Some(board.clone()))
                }
                _ => None,
            };
            // A visitor's searches must not steer the owner's brain.
            let is_owner = asker.as_ref().is_some_and(|asker| asker.is_owner);
            let send = &mut |mut output| {
                if let Some((book, board)) = &studied
                    && is_owner
                    && let Err(cause) =
                        book.keep(board, &output, outside.as_ref().map(|it| it.name()))
                {
                    output = Output::Failed(
                        priority,
                        Phrase::verbatim(format!("The book cannot be written: {cause:#}")),
                    );
                }
                let _ =
                    outputs.send(Found { game, asker: asker.clone(), stop: stop.clone(), output });
            };
            let known = match (&job, &studied) {
                (
                    Job::Prove(ProofRequest { shortest: false, all: false, .. }),
                    Some((book, board)),
                ) => book.proof(board, &stop),
                _ => None,
            };
            let resources = Resources {
                model: Some(model),
                outside: outside.clone(),
                memory: Memory::Tables(memory),
                threads: match priority {
                    Priority::Long => std::thread::available_parallelism().map_or(1, Into::into),
                    _ => 1,
                },
            };
            // With the book, a long job goes on from the work of earlier ones.
            let own_book = book.filter(|_| is_owner && priority == Priority::Long);
            let runner =
                job.runner(resources).with_book(own_book.and_then(|book| book.connect().ok()));
            match known {
                Some(proof) => send(proof),
                None => job.run(runner, &stop, &mut rand::rng(), send),
            }
            RUNNING_JOBS.fetch_sub(1, Ordering::Relaxed);
        })
    }
}
