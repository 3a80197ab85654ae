//! Waiting for a brain's reply, and telling the ways in which it can fail to come.

use std::process::Command;
use std::time::{Duration, Instant};

use super::child::{Listener, Output, Process};
use super::reply::Reply;
use crate::util::clock::StopFlag;

/// How long `OK` may take: an engine may load a large network first.
pub(crate) const START_TIME: Duration = Duration::from_secs(10);
/// The most output that one request may draw.
pub(crate) const FLOOD_BYTES: usize = 16 << 20;
/// How long an engine has to exit after `END`.
const END_TIME: Duration = Duration::from_millis(500);
/// How often a wait looks for a stop or a silent death.
const TICK: Duration = Duration::from_millis(20);
/// A tick this long means that the runner was suspended, which is not the engine's time.
const SUSPENSION: Duration = Duration::from_secs(3);
/// After this long, no more output is on its way from a process that has exited.
const DEAD_SILENCE: Duration = Duration::from_millis(500);

/// Why a brain gave no reply that can be used.
#[derive(Debug)]
pub(crate) enum Failure {
    /// The text follows the engine's name.
    Fault(Fault, String),
    /// We are being stopped.
    Stopped,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    Time,
    Memory,
    IllegalMove,
    Crash,
    Flood,
    /// `ERROR` or `UNKNOWN`.
    Refusal,
}

/// A running engine, which is sent `END` when this is dropped.
pub(crate) struct Connection {
    pub(crate) process: Process,
    /// Any of them ends a wait.
    pub(crate) stops: Vec<StopFlag>,
    owes_reply: bool,
    /// How long the last wait took.
    pub(crate) waited: Duration,
}

impl Connection {
    pub(crate) fn open(
        command: Command,
        listener: Listener,
        stops: &[&StopFlag],
    ) -> Result<Self, Failure> {
        let place = command.get_current_dir().map(|dir| format!(" in {}", dir.display()));
        let process = Process::spawn(command, None, listener).map_err(|error| {
            Failure::Fault(
                Fault::Crash,
                format!("did not run{}: {error}", place.unwrap_or_default()),
            )
        })?;
        let stops = stops.iter().copied().cloned().collect();
        Ok(Self { process, stops, owes_reply: false, waited: Duration::ZERO })
    }

    /// Sends a command of one line, and waits for `OK`.
    pub(crate) fn confirm(&mut self, command: &str, deadline: Duration) -> Result<(), Failure> {
        self.process.send(format!("{command}\n"));
        self.await_reply(command, deadline, |reply, _| (reply == Reply::Ok).then_some(()))
    }

    /// Shows each line to `answer` until that finds the answer to `command` in one.
    /// `ERROR` and `UNKNOWN` end the wait at once.
    pub(crate) fn await_reply<T>(
        &mut self,
        command: &str,
        deadline: Duration,
        mut answer: impl FnMut(Reply, &str) -> Option<T>,
    ) -> Result<T, Failure> {
        let flood_mark = self.process.received() + FLOOD_BYTES;
        let (mut last_look, mut stray, mut silence) = (Instant::now(), None, Duration::ZERO);
        (self.owes_reply, self.waited) = (true, Duration::ZERO);
        let (fault, what) = loop {
            let output = self.process.receive(TICK.min(deadline - self.waited));
            let step = last_look.elapsed();
            last_look += step;
            self.waited += if step < SUSPENSION { step } else { Duration::ZERO };
            silence = if step < TICK { Duration::ZERO } else { silence + TICK };
            match output {
                _ if self.stops.iter().any(StopFlag::is_raised) => return Err(Failure::Stopped),
                Output::Closed => break self.crash(command),
                _ if self.waited >= deadline => {
                    let ms = deadline.as_millis();
                    break (Fault::Time, format!("did not answer {command} in time ({ms} ms)"));
                }
                _ if self.process.received() > flood_mark => {
                    let mib = FLOOD_BYTES >> 20;
                    break (Fault::Flood, format!("flooded its output with over {mib} MiB"));
                }
                Output::Line(line) => {
                    let reply = Reply::parse(&line);
                    if let Some(answer) = answer(reply.clone(), &line) {
                        self.owes_reply = false;
                        return Ok(answer);
                    }
                    match reply {
                        Reply::Remark => {}
                        Reply::Refusal => {
                            self.owes_reply = false;
                            break (Fault::Refusal, format!("answered {command} with {line:?}"));
                        }
                        _ => stray = Some(format!("{line:.200}")),
                    }
                }
                // Something that it started can hold the pipe open after its death.
                Output::Pending
                    if silence > DEAD_SILENCE
                        && self.process.await_exit(Duration::ZERO).is_some() =>
                {
                    break self.crash(command);
                }
                Output::Pending => {}
            }
        };
        let stray = stray.map(|line| format!("; it last wrote {line:?}")).unwrap_or_default();
        Err(Failure::Fault(fault, what + &stray))
    }

    fn crash(&mut self, command: &str) -> (Fault, String) {
        // A cluster ends a job by signalling all its processes. Let our own signal arrive,
        // so that the game is dropped and not recorded as a crash.
        std::thread::sleep(TICK);
        (Fault::Crash, format!("crashed after {command} ({})", self.process.cause_of_death()))
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.process.send("END\n".to_owned());
        if !self.owes_reply {
            self.process.close_input();
            self.process.await_exit(END_TIME);
        }
    }
}
