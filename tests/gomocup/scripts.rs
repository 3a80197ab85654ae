//! Replays the scripts of `protocol-tests/`, whose README describes the files.

use std::process::Command;

use super::process::PROGRAM;

#[test]
fn every_script_gets_its_expected_replies() {
    let mut check = Command::new(env!("CARGO_BIN_EXE_fivefold"));
    check.args(["check", PROGRAM, "--script", "protocol-tests"]).env_remove("RUST_LOG");
    let output = check.current_dir(env!("CARGO_MANIFEST_DIR")).output().unwrap();
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success() && report.lines().count() > 50, "{report}");
}
