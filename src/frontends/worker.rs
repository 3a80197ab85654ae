//! Searching in the background, one job at a time.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Sender, channel};
use std::time::{Duration, Instant};

use crate::engine::StopFlag;

/// How often a job that has not begun looks at its flag.
const POLL: Duration = Duration::from_millis(20);

type Job = Box<dyn FnOnce() + Send>;

/// Runs the newest job on a thread that starts with the first one and ends with the worker.
/// A new job stops the one before it, and so does dropping the worker.
#[derive(Default)]
pub(crate) struct Worker {
    jobs: Option<Sender<Job>>,
    stop: StopFlag,
}

impl Worker {
    /// Runs the job after `delay`.
    ///
    /// It should end soon after its flag is raised. What it then reports is out of date.
    pub(crate) fn start(
        &mut self,
        delay: Duration,
        job: impl FnOnce(StopFlag) + Send + 'static,
    ) -> std::io::Result<()> {
        self.cancel();
        self.stop = StopFlag::new();
        let (stop, begin) = (self.stop.clone(), Instant::now() + delay);
        self.hand_over(Box::new(move || {
            while Instant::now() < begin && !stop.is_raised() {
                std::thread::sleep(POLL);
            }
            if !stop.is_raised() {
                job(stop);
            }
        }))
    }

    pub(crate) fn cancel(&mut self) {
        self.stop.raise();
    }

    fn hand_over(&mut self, job: Job) -> std::io::Result<()> {
        let jobs = self.jobs.take().map_or_else(start_thread, Ok)?;
        let _ = self.jobs.insert(jobs).send(job);
        Ok(())
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.cancel();
    }
}

fn start_thread() -> std::io::Result<Sender<Job>> {
    let (sender, jobs) = channel::<Job>();
    std::thread::Builder::new().name("search".into()).spawn(move || {
        for job in jobs {
            // The panic has been reported, and must not keep later jobs from running.
            let _ = catch_unwind(AssertUnwindSafe(job));
        }
    })?;
    Ok(sender)
}

#[cfg(test)]
mod tests {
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
        worker.start(Duration::ZERO, blocked).unwrap();
        assert_eq!(reports.recv(), Ok(("began", false)));
        worker
            .start(Duration::ZERO, move |stop| second.send(("second", stop.is_raised())).unwrap())
            .unwrap();
        worker
            .start(Duration::ZERO, move |stop| third.send(("third", stop.is_raised())).unwrap())
            .unwrap();
        release.send(()).unwrap();
        assert_eq!(reports.iter().take(2).collect::<Vec<_>>(), [("first", true), ("third", false)]);
    }
}
