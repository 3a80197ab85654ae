//! Runs `fivefold solve` and `fivefold analyze`.

use std::process::{Command, Output};

use serde_json::Value;

/// Far more than any of these positions takes, even on a loaded machine.
pub const AMPLE_TIME: &str = "--time-ms=120000";
/// Black to move wins by threes, and not by fours alone.
pub const THREES: &str = "h8h9i8g8j10i10j9l5";

pub fn fivefold(args: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_fivefold")).args(args).output().unwrap()
}

/// The output of a command that must succeed, and say nothing on stderr.
pub fn text(args: &[&str]) -> String {
    let output = fivefold(args);
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && errors.is_empty(), "{args:?}: {errors}");
    String::from_utf8(output.stdout).unwrap()
}

pub fn json(args: &[&str]) -> Value {
    serde_json::from_str(&text(&[args, &["--json"]].concat())).unwrap()
}

pub fn solution(args: &[&str]) -> Value {
    json(&[&["solve", AMPLE_TIME, "--memory-mb=64"], args].concat())
}

#[track_caller]
pub fn assert_refused(args: &[&str], cause: &str) {
    let output = fivefold(args);
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(matches!(output.status.code(), Some(1 | 2)), "{args:?}: {:?}", output.status);
    assert!(errors.contains(cause), "{args:?}: {errors}");
}

/// A folder for one test's files.
pub struct Scratch(tempfile::TempDir);

impl Scratch {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> String {
        self.0.path().join(name).display().to_string()
    }

    pub fn file(&self, name: &str, content: &str) -> String {
        std::fs::write(self.path(name), content).unwrap();
        self.path(name)
    }
}
