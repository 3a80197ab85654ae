//! Running one job or query, in an instance of its own.

use serde_json::json;

use super::host;
use crate::engine::StopFlag;
use crate::frontends::query::Analyst;
use crate::session::{Job, Output};
use crate::task::{Memory, Resources};

/// A phone has little to spare, and an instance never gives memory back.
const TABLE_BYTES: usize = 64 << 20;

pub(super) fn run(job: &[u8]) {
    let job: Job = serde_json::from_slice(job).expect("the room has written the job");
    // The last output says so, or else the room's answer to it would end a worker that is idle.
    let send = &mut |output: Output| {
        let is_last = output.is_last();
        let output = serde_json::to_vec(&output).expect("a output has only string keys");
        host::tell(&json!({"event": "output", "is_last": is_last}), &output);
    };
    let resources = Resources { memory: Memory::Tables(TABLE_BYTES), ..Resources::default() };
    let runner = job.runner(resources);
    job.run(runner, &StopFlag::new(), &mut host::random(), send);
}

pub(super) fn answer(request: &[u8]) {
    let answer = Analyst::new().answer(&String::from_utf8_lossy(request), &StopFlag::new());
    host::tell(&json!({"event": "output", "is_last": true}), answer.as_bytes());
}
