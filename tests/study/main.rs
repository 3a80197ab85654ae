//! `fivefold solve` and `fivefold analyze`, as a user sees them.

mod analyze;
mod announced;
mod proofs;
#[path = "../support/public_data.rs"]
mod public_data;
mod solve;

use std::process::{Command, Output};

use serde_json::Value;

/// Far more than any of these positions takes, even on a loaded machine.
const AMPLE_TIME: &str = "--time-ms=120000";
/// Black to move wins by threes, and not by fours alone.
const THREES: &str = "h8h9i8g8j10i10j9l5";

fn fivefold(args: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_fivefold")).args(args).output().unwrap()
}

/// The output of a command that must succeed, and say nothing on stderr.
fn text(args: &[&str]) -> String {
    let output = fivefold(args);
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && errors.is_empty(), "{args:?}: {errors}");
    String::from_utf8(output.stdout).unwrap()
}

fn json(args: &[&str]) -> Value {
    serde_json::from_str(&text(&[args, &["--json"]].concat())).unwrap()
}

fn solution(args: &[&str]) -> Value {
    json(&[&["solve", AMPLE_TIME, "--memory-mb=64"], args].concat())
}

#[track_caller]
fn assert_refused(args: &[&str], cause: &str) {
    let output = fivefold(args);
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(matches!(output.status.code(), Some(1 | 2)), "{args:?}: {:?}", output.status);
    assert!(errors.contains(cause), "{args:?}: {errors}");
}

/// A folder for one test's files.
struct Scratch(tempfile::TempDir);

impl Scratch {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> String {
        self.0.path().join(name).display().to_string()
    }

    fn file(&self, name: &str, content: &str) -> String {
        std::fs::write(self.path(name), content).unwrap();
        self.path(name)
    }
}
