//! Independent pieces of one task, on several threads.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::channel;

use anyhow::Result;

/// The solver and the checker recurse as deep as a game is long.
const STACK_BYTES: usize = 32 << 20;

/// Hands the items out in order, and gives each result to `done` on this thread. `work` returns
/// `None` once the task is to stop. After an error, the items under way still reach `done`.
pub(super) fn in_parallel<Item: Sync, Worker: Send, Output: Send>(
    workers: &mut [Worker],
    items: &[Item],
    work: impl Fn(&mut Worker, &Item) -> Result<Option<Output>> + Sync,
    mut done: impl FnMut(&Item, Output) -> Result<()>,
) -> Result<()> {
    if let [worker] = workers {
        // WebAssembly can start no thread.
        for item in items {
            let Some(output) = work(worker, item)? else { break };
            done(item, output)?;
        }
        return Ok(());
    }
    let (next, work) = (&AtomicUsize::new(0), &work);
    let end = || next.store(items.len(), Relaxed);
    std::thread::scope(|scope| {
        let (sender, results) = channel();
        for worker in workers {
            let sender = sender.clone();
            std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || {
                while let Some(item) = items.get(next.fetch_add(1, Relaxed)) {
                    let result = work(worker, item);
                    if !matches!(result, Ok(Some(_))) {
                        end();
                    }
                    sender.send((item, result)).ok();
                }
            })?;
        }
        drop(sender);
        let mut outcome = Ok(());
        for (item, result) in results {
            outcome =
                outcome.and(result.and_then(|output| output.map_or(Ok(()), |it| done(item, it))));
            if outcome.is_err() {
                end();
            }
        }
        outcome
    })
}
