//! A child process that is talked to in lines, and that can never block the runner.
//!
//! A thread serves each of its three pipes, and every queue is bounded.

use std::collections::VecDeque;
use std::io::{self, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::group::Group;
use crate::record::one_line;

const QUEUE_LENGTH: usize = 64;
const CHUNK_BYTES: usize = 8192;
/// How much of a line is kept. No reply comes near it.
const LINE_BYTES: usize = 200;

pub(super) struct Process {
    child: Child,
    input: Option<SyncSender<String>>,
    output: Receiver<Vec<u8>>,
    unread: VecDeque<u8>,
    line: Vec<u8>,
    /// Yields the end of what was written to stderr.
    complaints: Option<JoinHandle<Vec<u8>>>,
    /// All the output so far, in bytes.
    pub(super) received: usize,
    _group: Group,
}

pub(super) enum Output {
    Line(String),
    /// No whole line has come yet.
    Pending,
    Closed,
}

impl Process {
    pub(super) fn spawn(command: &mut Command) -> io::Result<Self> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (group, mut child) = Group::spawn(command)?;
        let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let (Some(mut stdin), Some(stdout), Some(stderr)) = pipes else {
            return Err(io::Error::other("its pipes are missing"));
        };
        let (input, texts) = sync_channel::<String>(QUEUE_LENGTH);
        let (chunks, output) = sync_channel(QUEUE_LENGTH);
        let builder = thread::Builder::new;
        builder()
            .spawn(move || texts.iter().try_for_each(|text| stdin.write_all(text.as_bytes())))?;
        builder().spawn(move || chunks_of(stdout).try_for_each(|chunk| chunks.send(chunk)))?;
        let complaints = builder().spawn(move || tail_of(stderr))?;
        Ok(Self {
            child,
            input: Some(input),
            output,
            unread: VecDeque::new(),
            line: Vec::new(),
            complaints: Some(complaints),
            received: 0,
            _group: group,
        })
    }

    /// Queues text. A process that does not take it will not answer either, and is judged on that.
    pub(super) fn send(&self, text: String) {
        log::debug!("{} < {}", self.child.id(), text.trim_end().replace('\n', " / "));
        if let Some(input) = &self.input {
            input.try_send(text).ok();
        }
    }

    /// The next line, trimmed. Waits at most `patience`, and once, for more output.
    pub(super) fn receive(&mut self, patience: Duration) -> Output {
        if self.unread.is_empty() {
            match self.output.recv_timeout(patience) {
                Ok(chunk) => {
                    self.received += chunk.len();
                    self.unread = chunk.into();
                }
                Err(RecvTimeoutError::Timeout) => return Output::Pending,
                Err(RecvTimeoutError::Disconnected) => return Output::Closed,
            }
        }
        while let Some(byte) = self.unread.pop_front() {
            match byte {
                b'\r' | b'\n' if self.line.is_empty() => {}
                b'\r' | b'\n' => {
                    let line =
                        one_line(String::from_utf8_lossy(&self.line).trim_matches('\u{feff}'));
                    self.line.clear();
                    log::debug!("{} > {line}", self.child.id());
                    return Output::Line(line);
                }
                _ if self.line.len() < LINE_BYTES => self.line.push(byte),
                _ => {}
            }
        }
        Output::Pending
    }

    pub(super) fn has_exited(&mut self) -> bool {
        !matches!(self.child.try_wait(), Ok(None))
    }

    /// Closes its input, and gives it this long to exit.
    pub(super) fn close(&mut self, patience: Duration) {
        self.input = None;
        wait_until(patience, || self.has_exited());
    }

    /// How it died, with its last words on stderr.
    pub(super) fn cause_of_death(&mut self) -> String {
        let patience = Duration::from_millis(500);
        wait_until(patience, || self.has_exited());
        let status = self.child.try_wait().ok().flatten();
        let status = status.map_or("it closed its output".to_owned(), |status| status.to_string());
        let complaints =
            self.complaints.take().filter(|c| wait_until(patience, || c.is_finished()));
        let words = complaints.and_then(|thread| thread.join().ok()).unwrap_or_default();
        match one_line(&String::from_utf8_lossy(&words)) {
            words if words.is_empty() => status,
            words => format!("{status}; stderr ends with: {words}"),
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

fn wait_until(patience: Duration, mut is_done: impl FnMut() -> bool) -> bool {
    let started = Instant::now();
    while !is_done() {
        if started.elapsed() > patience {
            return false;
        }
        thread::sleep(Duration::from_millis(1));
    }
    true
}

fn chunks_of(mut pipe: impl Read) -> impl Iterator<Item = Vec<u8>> {
    let mut buffer = [0; CHUNK_BYTES];
    std::iter::from_fn(move || {
        loop {
            match pipe.read(&mut buffer) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Ok(0) | Err(_) => return None,
                Ok(count) => return Some(buffer[..count].to_vec()),
            }
        }
    })
}

fn tail_of(pipe: impl Read) -> Vec<u8> {
    chunks_of(pipe).fold(Vec::new(), |mut tail, chunk| {
        log::debug!("stderr: {}", one_line(&String::from_utf8_lossy(&chunk)));
        tail.extend(chunk);
        tail.split_off(tail.len().saturating_sub(LINE_BYTES))
    })
}
