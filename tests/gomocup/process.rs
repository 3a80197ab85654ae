//! A running brain, and its pipes.

use std::io::{BufRead, BufReader, Read, Seek, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_pbrain-fivefold");
/// Only a brain that hangs takes this long, even on a busy machine.
const PATIENCE: Duration = Duration::from_secs(40);

pub struct Brain {
    child: Child,
    lines: Receiver<String>,
}

impl Brain {
    pub fn start() -> Self {
        Self::spawn(Command::new(PROGRAM).stdin(Stdio::piped()))
    }

    pub fn spawn(command: &mut Command) -> Self {
        command.env_remove("RUST_LOG").stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let stdout = BufReader::new(child.stdout.take().unwrap());
        let (sender, lines) = channel();
        std::thread::spawn(move || stdout.lines().try_for_each(|line| sender.send(line.unwrap())));
        Self { child, lines }
    }

    pub fn send(&mut self, bytes: impl AsRef<[u8]>) {
        self.child.stdin.as_mut().unwrap().write_all(bytes.as_ref()).unwrap();
    }

    /// The next line, or `None` when the brain has closed its output.
    pub fn line(&mut self) -> Option<String> {
        let line = self.lines.recv_timeout(PATIENCE);
        assert_ne!(line, Err(RecvTimeoutError::Timeout), "the brain hangs");
        line.ok()
    }

    /// Sends lines, and returns the next line that is no message.
    pub fn ask(&mut self, lines: &str) -> String {
        self.send(format!("{lines}\n"));
        std::iter::from_fn(|| self.line()).find(|line| !is_message(line)).expect("a reply")
    }

    /// Closes the input, checks that the brain ends cleanly, and returns the unread lines.
    pub fn finish(mut self) -> Vec<String> {
        drop(self.child.stdin.take());
        let lines = std::iter::from_fn(|| self.line()).collect();
        let mut stderr = String::new();
        self.child.stderr.take().unwrap().read_to_string(&mut stderr).unwrap();
        assert_eq!((self.child.wait().unwrap().code(), stderr.as_str()), (Some(0), ""));
        lines
    }

    /// A file of the process under `/proc`.
    #[cfg(target_os = "linux")]
    pub fn proc_file(&self, name: &str) -> String {
        std::fs::read_to_string(format!("/proc/{}/{name}", self.child.id())).unwrap()
    }
}

impl Drop for Brain {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

pub fn is_message(line: &str) -> bool {
    line.starts_with("MESSAGE ")
}

/// Every line that a script gets. It comes from a file, so its end cannot be late on a busy machine.
pub fn replay(script: impl AsRef<[u8]>) -> Vec<String> {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(script.as_ref()).and_then(|()| file.rewind()).unwrap();
    Brain::spawn(Command::new(PROGRAM).stdin(file)).finish()
}

/// The same without the messages.
pub fn replies(script: impl AsRef<[u8]>) -> Vec<String> {
    replay(script).into_iter().filter(|line| !is_message(line)).collect()
}
