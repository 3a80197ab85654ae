//! Running one job or query, in an instance of its own.

use serde_json::json;

use super::host;
use crate::engine::{Engine, StopFlag};
use crate::frontends::query::Analyst;
use crate::session::{Finding, Job, Runner};

/// A phone has little to spare, and an instance never gives memory back.
const TABLE_BYTES: usize = 64 << 20;

pub(super) fn run(job: &[u8]) {
    let job: Job = serde_json::from_slice(job).expect("the room has written the job");
    // The last finding says so, or else the room's answer to it would end a worker that is idle.
    let send = &mut |finding: Finding| {
        let is_last = matches!(
            finding,
            Finding::Turn(_)
                | Finding::Proof(_)
                | Finding::Judged(..)
                | Finding::Review(_)
                | Finding::Thinking { done: true, .. }
        );
        let finding = serde_json::to_vec(&finding).expect("a finding has only string keys");
        host::tell(&json!({"event": "finding", "is_last": is_last}), &finding);
    };
    let (engine, stop, random) = (Engine::new(), &StopFlag::new(), &mut host::random());
    Runner { engine, memory: TABLE_BYTES, stop, random, send }.run(job);
}

pub(super) fn answer(request: &[u8]) {
    let answer = Analyst::new().answer(&String::from_utf8_lossy(request), &StopFlag::new());
    host::tell(&json!({"event": "finding", "is_last": true}), answer.as_bytes());
}
