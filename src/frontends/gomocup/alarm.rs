//! Ends a search at a moment that is set while it runs.

use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::time::Instant;

use crate::engine::StopFlag;

/// A thread that raises a flag. It ends when this is dropped.
pub(super) struct Alarm(Sender<Instant>);

impl Alarm {
    /// If the system has no thread to spare, the flag is raised at once.
    pub(super) fn new(stop: &StopFlag, mut due: Instant) -> Self {
        let (sender, changes) = channel();
        let flag = stop.clone();
        let wait = move || {
            loop {
                match changes.recv_timeout(due.saturating_duration_since(Instant::now())) {
                    Ok(other) => due = due.min(other),
                    Err(RecvTimeoutError::Timeout) => return flag.raise(),
                    Err(RecvTimeoutError::Disconnected) => return,
                }
            }
        };
        if due <= Instant::now() || std::thread::Builder::new().spawn(wait).is_err() {
            stop.raise();
        }
        Self(sender)
    }

    /// Makes it ring at this moment, if that is earlier.
    pub(super) fn advance_to(&self, due: Instant) {
        // An error means that it has rung.
        self.0.send(due).ok();
    }
}
