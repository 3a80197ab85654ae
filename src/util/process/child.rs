//! A child process that is talked to in lines, and that can never block the runner.
//!
//! A thread serves each of its three pipes, and every queue is bounded.

use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::group::Group;
use super::memory;
use crate::util::lines::Lines;
use crate::util::text::one_line;

const QUEUE_LENGTH: usize = 1024;
/// How much of a line is kept. No reply comes near it.
const LINE_BYTES: usize = 1024;
/// How much of the end of stderr is kept.
const TAIL_BYTES: usize = 200;

/// One of a process's three pipes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stream {
    Input,
    Output,
    Errors,
}

impl Stream {
    /// What stands before its lines in a log.
    pub(crate) fn mark(self) -> &'static str {
        match self {
            Self::Input => "<",
            Self::Output => ">",
            Self::Errors => "!",
        }
    }
}

/// Hears each line of each pipe as it passes, on the thread that serves the pipe.
pub(crate) type Listener = Arc<dyn Fn(Stream, &str) + Send + Sync>;

pub(crate) struct Process {
    child: Child,
    input: Option<SyncSender<String>>,
    output: Receiver<String>,
    /// Yields the end of what was written to stderr.
    errors: Option<JoinHandle<String>>,
    received: Arc<AtomicUsize>,
    listener: Listener,
    _group: Group,
}

pub(crate) enum Output {
    Line(String),
    /// No whole line has come yet.
    Pending,
    Closed,
}

impl Process {
    /// Starts a process that reads the `script`, or else what is sent to it.
    pub(crate) fn spawn(
        mut command: Command,
        script: Option<File>,
        listener: Listener,
    ) -> io::Result<Self> {
        command.stdin(script.map_or_else(Stdio::piped, Stdio::from));
        let (group, mut child) =
            Group::spawn(command.stdout(Stdio::piped()).stderr(Stdio::piped()))?;
        let (Some(stdout), Some(stderr)) = (child.stdout.take(), child.stderr.take()) else {
            return Err(io::Error::other("its pipes are missing"));
        };
        let (input, texts) = sync_channel::<String>(QUEUE_LENGTH);
        let (lines, output) = sync_channel(QUEUE_LENGTH);
        let builder = thread::Builder::new;
        if let Some(mut stdin) = child.stdin.take() {
            builder().spawn(move || {
                texts.iter().try_for_each(|text| stdin.write_all(text.as_bytes()))
            })?;
        }
        let received = Arc::default();
        let stdout = Counted { pipe: stdout, bytes: Arc::clone(&received) };
        let mut stdout = lines_of(stdout, Stream::Output, listener.clone());
        builder().spawn(move || stdout.try_for_each(|line| lines.send(line)))?;
        let stderr = lines_of(stderr, Stream::Errors, listener.clone());
        let errors = Some(builder().spawn(move || stderr.fold(String::new(), append_to_tail))?);
        Ok(Self { child, input: Some(input), output, errors, received, listener, _group: group })
    }

    /// Queues text. A process that does not take it will not answer either, and is judged on that.
    pub(crate) fn send(&self, text: String) {
        if let Some(input) = &self.input {
            text.lines().for_each(|line| (self.listener)(Stream::Input, line));
            input.try_send(text).ok();
        }
    }

    /// The next line that is not blank, if it comes within `patience`.
    pub(crate) fn receive(&self, patience: Duration) -> Output {
        match self.output.recv_timeout(patience) {
            Ok(line) => Output::Line(line),
            Err(RecvTimeoutError::Timeout) => Output::Pending,
            Err(RecvTimeoutError::Disconnected) => Output::Closed,
        }
    }

    /// All the output so far, in bytes.
    pub(crate) fn received(&self) -> usize {
        self.received.load(Ordering::Relaxed)
    }

    /// The most memory that it has held, in bytes, where the system tells.
    pub(crate) fn peak_memory(&self) -> Option<u64> {
        memory::peak_bytes(&self.child)
    }

    /// How it ended, if it does so within `patience`.
    pub(crate) fn await_exit(&mut self, patience: Duration) -> Option<ExitStatus> {
        wait_until(patience, || !matches!(self.child.try_wait(), Ok(None)));
        self.child.try_wait().ok().flatten()
    }

    pub(crate) fn close_input(&mut self) {
        self.input = None;
    }

    /// The end of its stderr, once it has exited.
    pub(crate) fn last_words(&mut self) -> String {
        match self.errors.take() {
            Some(thread) if wait_until(Duration::from_millis(500), || thread.is_finished()) => {
                thread.join().unwrap_or_default()
            }
            _ => String::new(),
        }
    }

    pub(super) fn cause_of_death(&mut self) -> String {
        let status = self.await_exit(Duration::from_millis(500));
        let status = status.map_or("it closed its output".to_owned(), |status| status.to_string());
        match self.last_words() {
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
        if started.elapsed() >= patience {
            return false;
        }
        thread::sleep(Duration::from_millis(1));
    }
    true
}

fn lines_of(pipe: impl Read, stream: Stream, listener: Listener) -> impl Iterator<Item = String> {
    let lines = Lines::new(BufReader::new(pipe), LINE_BYTES).map_while(Result::ok);
    let lines = lines.map(|line| one_line(&line.lossy())).filter(|line| !line.is_empty());
    lines.inspect(move |line| listener(stream, line))
}

fn append_to_tail(tail: String, line: String) -> String {
    let all = format!("{tail} {line}");
    all[all.ceil_char_boundary(all.len().saturating_sub(TAIL_BYTES))..].trim().to_owned()
}

/// Counts bytes and not lines, because a flood may be one endless line.
struct Counted<R> {
    pipe: R,
    bytes: Arc<AtomicUsize>,
}

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.pipe.read(buffer)?;
        self.bytes.fetch_add(count, Ordering::Relaxed);
        Ok(count)
    }
}
