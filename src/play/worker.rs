//! Searching in the background, one job at a time.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::engine::StopFlag;

type Job = Box<dyn FnOnce() + Send>;

/// Runs the newest job on a thread that lives only while there is work.
/// A new job stops the one before it, and so does dropping the worker.
#[derive(Default)]
pub(crate) struct Worker {
    desk: Arc<Mutex<Desk>>,
    stop: StopFlag,
}

#[derive(Default)]
struct Desk {
    waiting: Option<Job>,
    has_thread: bool,
}

impl Worker {
    /// The job should end soon after its flag is raised. What it then reports is out of date.
    pub(crate) fn start(
        &mut self,
        job: impl FnOnce(StopFlag) + Send + 'static,
    ) -> std::io::Result<()> {
        self.cancel();
        self.stop = StopFlag::new();
        let stop = self.stop.clone();
        self.hand_over(Box::new(move || job(stop)))
    }

    pub(crate) fn cancel(&mut self) {
        self.stop.raise();
        lock(&self.desk).waiting = None;
    }

    fn hand_over(&self, job: Job) -> std::io::Result<()> {
        let mut desk = lock(&self.desk);
        desk.waiting = Some(job);
        if !desk.has_thread {
            let shared = Arc::clone(&self.desk);
            std::thread::Builder::new().name("search".into()).spawn(move || work(&shared))?;
            desk.has_thread = true;
        }
        Ok(())
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.cancel();
    }
}

fn work(desk: &Mutex<Desk>) {
    let next = || {
        let mut desk = lock(desk);
        desk.has_thread = desk.waiting.is_some();
        desk.waiting.take()
    };
    while let Some(job) = next() {
        // The panic has been reported, and must not keep later jobs waiting for ever.
        let _ = std::panic::catch_unwind(std::panic::AssertUnwindSafe(job));
    }
}

fn lock(desk: &Mutex<Desk>) -> MutexGuard<'_, Desk> {
    desk.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::channel;

    use super::*;

    #[test]
    fn a_new_job_stops_the_running_one_and_replaces_the_waiting_one() {
        let (mut worker, (report, reports), (release, gate)) =
            (Worker::default(), channel(), channel());
        let [first, second, third] = [(); 3].map(|()| report.clone());
        let blocked = move |stop: StopFlag| {
            first.send(("began", stop.is_raised())).unwrap();
            gate.recv().unwrap();
            first.send(("first", stop.is_raised())).unwrap();
        };
        worker.start(blocked).unwrap();
        assert_eq!(reports.recv(), Ok(("began", false)));
        worker.start(move |stop| second.send(("second", stop.is_raised())).unwrap()).unwrap();
        worker.start(move |stop| third.send(("third", stop.is_raised())).unwrap()).unwrap();
        release.send(()).unwrap();
        assert_eq!(reports.iter().take(2).collect::<Vec<_>>(), [("first", true), ("third", false)]);
    }
}
