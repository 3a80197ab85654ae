//! `fivefold-ataxx` as its users see it.

mod perft;
mod play;
mod train;
mod uai;

use std::io::Write;
use std::path::Path;
use std::process::{Child, Command, Stdio};

fn start(folder: &Path, arguments: &[&str]) -> Child {
    Command::new(env!("CARGO_BIN_EXE_fivefold-ataxx"))
        .current_dir(folder)
        .args(arguments)
        .env_remove("RUST_LOG")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

/// The output of a run that must succeed, with `input` piped in at once.
fn run_in(folder: &Path, arguments: &[&str], input: impl AsRef<[u8]>) -> String {
    let mut child = start(folder, arguments);
    child.stdin.take().unwrap().write_all(input.as_ref()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    assert!(output.status.success());
    String::from_utf8(output.stdout).unwrap()
}

fn run(arguments: &[&str], input: impl AsRef<[u8]>) -> String {
    run_in(Path::new("."), arguments, input)
}

/// The message of a run that must fail, and not by a panic.
fn refusal(folder: &Path, arguments: &[&str]) -> String {
    let output = start(folder, arguments).wait_with_output().unwrap();
    assert!(matches!(output.status.code(), Some(1 | 2)), "{output:?}");
    String::from_utf8(output.stderr).unwrap()
}

#[track_caller]
fn assert_has(text: &str, wanted: &str) {
    assert!(text.contains(wanted), "{wanted:?} is not in:\n{text}");
}
