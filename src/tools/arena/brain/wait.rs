//! Waiting for a brain's reply, and telling the ways in which it can fail to come.

use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use super::process::Output;
use super::{Brain, Failure, Reply};
use crate::tools::arena::results::Reason;

/// How often a wait looks for a stop or a silent death.
const TICK: Duration = Duration::from_millis(20);
/// A tick this long means that the runner was suspended, which is not the engine's time.
const SUSPENSION: Duration = Duration::from_secs(3);
/// The most output that one request may draw.
const FLOOD_BYTES: usize = 16 << 20;
/// After this long, no more output is on its way from a process that has exited.
const DEAD_SILENCE: Duration = Duration::from_millis(500);

impl Brain<'_> {
    /// Skips lines until one is the answer to `command`.
    pub(super) fn await_reply(
        &mut self,
        command: &str,
        deadline: Duration,
        is_answer: fn(&Reply) -> bool,
    ) -> Result<(Reply, String), Failure> {
        let flood_mark = self.process.received + FLOOD_BYTES;
        let (mut last_look, mut stray, mut silence) = (Instant::now(), None, Duration::ZERO);
        (self.owes_reply, self.last_time) = (true, Duration::ZERO);
        let (reason, what) = loop {
            let output = self.process.receive(TICK.min(deadline - self.last_time));
            let step = last_look.elapsed();
            last_look += step;
            self.last_time += if step < SUSPENSION { step } else { Duration::ZERO };
            silence = if step < TICK { Duration::ZERO } else { silence + TICK };
            match output {
                _ if self.stop.load(Ordering::Relaxed) => return Err(Failure::Stopped),
                Output::Closed => break self.crash(command),
                _ if self.last_time >= deadline => {
                    let ms = deadline.as_millis();
                    break (Reason::Time, format!("did not answer {command} in time ({ms} ms)"));
                }
                _ if self.process.received > flood_mark => {
                    let mib = FLOOD_BYTES >> 20;
                    break (Reason::Flood, format!("flooded its output with over {mib} MiB"));
                }
                Output::Line(line) => match Reply::parse(&line) {
                    reply if is_answer(&reply) => {
                        self.owes_reply = false;
                        return Ok((reply, line));
                    }
                    Reply::Remark => {}
                    _ => stray = Some(line),
                },
                // Something that it started can hold the pipe open after its death.
                Output::Pending if silence > DEAD_SILENCE && self.process.has_exited() => {
                    break self.crash(command);
                }
                Output::Pending => {}
            }
        };
        let stray = stray.map(|line| format!("; it last wrote {line:?}")).unwrap_or_default();
        Err(Failure::Fault(reason, what + &stray))
    }

    fn crash(&mut self, command: &str) -> (Reason, String) {
        // A cluster ends a job by signalling all its processes. Let our own signal arrive,
        // so that the game is dropped and not recorded as a crash.
        std::thread::sleep(TICK);
        (Reason::Crash, format!("crashed after {command} ({})", self.process.cause_of_death()))
    }
}
