//! `fivefold check`, on our brain and on brains with one fault each.

use serde_json::Value;

use crate::support::sandbox::{FAULTY, MOCK, Sandbox};

const BRAIN: &str = env!("CARGO_BIN_EXE_pbrain-fivefold");

/// Checks the cases that failed and those that are unsupported.
#[track_caller]
fn assert_findings(engine: &str, faults: &str, unsupported: &str) {
    let sandbox = Sandbox::new();
    let mut check = sandbox.command("check --json --tolerance-ms 3000");
    let output = check.args([engine, "nodes=300", "memory-mb=70"]).output().unwrap();
    let result: Value = serde_json::from_slice(&output.stdout).unwrap();
    let with_status = |status: &str| {
        let cases =
            result["cases"].as_array().unwrap().iter().filter(|case| case["status"] == status);
        cases.map(|case| case["name"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(["fault", "unsupported"].map(with_status), [faults, unsupported], "{result:#}");
    assert_eq!(output.status.code(), Some(i32::from(!faults.is_empty())));
}

fn faulty(fault: &str) -> String {
    format!("{} {fault} \"{BRAIN}\"", FAULTY.display())
}

#[test]
fn our_brain_passes_and_so_does_one_without_the_optional_commands() {
    assert_findings(BRAIN, "", "");
    assert_findings(&faulty("minimal"), "", "info about restart takeback rectstart");
}

#[test]
fn each_fault_fails_its_own_case_and_no_other() {
    let faults = [
        ("no-start", "start"),
        ("strict-info", "info"),
        ("brittle", "unknown-command"),
        ("fake-restart", "restart"),
        ("fake-takeback", "takeback"),
        ("no-standard", "standard"),
        ("no-renju", "renju-fouls"),
        ("no-caro", "caro caro-overline"),
        ("slow-turn", "turn-clock"),
        ("slow-match", "match-clock"),
        ("hog", if cfg!(target_os = "linux") { "memory" } else { "" }),
        ("stray", "clean-output"),
        ("stderr", "clean-output"),
        ("immortal", "end"),
    ];
    // Side by side, since a check mostly waits.
    std::thread::scope(|scope| {
        for some in faults.chunks(3) {
            scope.spawn(|| {
                some.iter().for_each(|(fault, cases)| assert_findings(&faulty(fault), cases, ""))
            });
        }
    });
}

#[test]
fn a_brain_that_plays_anywhere_misses_the_five_and_the_block() {
    let sandbox = Sandbox::new();
    let output = sandbox.command("check --rule renju").arg(&*MOCK).output().unwrap();
    let shown = String::from_utf8(output.stdout).unwrap();
    let faults =
        shown.lines().filter_map(|line| line.strip_prefix("FAULT")?.split_whitespace().next());
    assert_eq!(faults.collect::<Vec<_>>(), ["win-in-one", "forced-block", "renju"], "{shown}");
    assert!(shown.contains("and not 7,4: the five\n               < START 15\n"), "{shown}");
}

#[test]
fn a_script_that_gets_another_reply_shows_its_dialogue() {
    let sandbox = Sandbox::new();
    sandbox.write("open.txt", "\u{feff}START 15\r\nBEGIN\r\n");
    sandbox.write("open.expected", "\u{feff}OK\r\n7,7\r\n");
    let check = |point: &str| {
        let engine = format!("{} script={point}", MOCK.display());
        let output = sandbox.command("check --script .").arg(engine).output().unwrap();
        (output.status.code(), String::from_utf8(output.stdout).unwrap())
    };
    assert_eq!(check("7,7"), (Some(0), "ok           open\n".to_owned()));
    let (status, shown) = check("1,1");
    assert_eq!(status, Some(1));
    assert!(
        shown.contains("expected `7,7`, and the next reply is `1,1`") && shown.contains("> OK"),
        "{shown}"
    );
}
