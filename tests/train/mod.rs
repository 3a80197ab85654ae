//! `selfplay` and `train`, as a user runs them.

use std::path::Path;
use std::process::Command;

use fivefold::engine::{Engine, Limits, NetworkError, ThinkError};
use fivefold::game::Rule;

/// Runs `fivefold` in `folder`. Returns its stdout, or its stderr if it fails.
fn run(folder: &Path, arguments: &str) -> Result<String, String> {
    let output = Command::new(env!("CARGO_BIN_EXE_fivefold"))
        .args(arguments.split(' '))
        .current_dir(folder)
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

#[test]
fn self_play_resumes_to_the_same_games_and_trains_a_network_for_its_rule_alone() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| run(folder.path(), arguments);
    let play = |out, games| {
        run(&format!("selfplay --out {out} --games {games} --nodes 100 --rule renju --threads 1"))
            .unwrap();
        std::fs::read(folder.path().join(out).join("seed-1.games")).unwrap()
    };
    assert!(play("resumed", 3).len() < play("resumed", 8).len());
    assert_eq!(play("resumed", 8), play("at-once", 8));

    std::fs::write(folder.path().join("resumed/killed.games"), "").unwrap();
    let shape = "--channels 20 --region-units 5 --validation at-once";
    let report = run(&format!("train resumed --out renju.net --epochs 1 {shape}")).unwrap();
    assert!(
        report.contains("held out") && report.contains("new network | renju 15x15"),
        "{report}"
    );
    let report = run("validate at-once --network built-in --network renju.net").unwrap();
    assert!(report.contains("renju.net | renju 15x15") && report.contains("% ±"), "{report}");
    let mut engine = Engine::new();
    engine.load_network(&folder.path().join("renju.net")).unwrap();
    let limits = Limits::new().nodes(100);
    assert!(matches!(engine.think(&limits), Err(ThinkError::Network(NetworkError::WrongRule(_)))));
    engine.set_rule(Rule::Renju);
    engine.think(&limits).unwrap();

    for (arguments, cause) in [
        ("train missing --out a.net", "cannot read missing"),
        ("train renju.net --out a.net", "not a file of self-play games"),
        ("train resumed --out at-once/seed-1.games", "it holds self-play games"),
        ("train resumed --out a.net --channels 0", "from 1 to 128"),
        ("train resumed --from resumed/seed-1.games --out a.net", "seed-1.games: the file is not"),
        ("train resumed --out missing/a.net", "cannot write"),
        ("selfplay --network renju.net", "not trained for freestyle"),
        ("selfplay --leagues renju", "RULE:SIZE"),
        ("selfplay --leagues renju:15=0", "no league has a share"),
        ("validate resumed/killed.games", "has no game"),
        ("bench --network resumed/seed-1.games", "not a fivefold network"),
    ] {
        let error = run(arguments).unwrap_err();
        assert!(error.contains(cause), "{arguments}: {error}");
    }
}

/// What `scripts/train` says of a candidate that has this result in each league.
#[cfg(unix)]
fn verdict_of_the_loop(wins: u32, losses: u32) -> String {
    use std::os::unix::fs::PermissionsExt;

    let folder = tempfile::tempdir().unwrap();
    let (tool, candidate) = (folder.path().join("fivefold"), folder.path().join("round-1"));
    let mock = format!("#!/bin/sh\necho '{{\"wins\":{wins},\"losses\":{losses}}}'\n");
    std::fs::write(&tool, mock).unwrap();
    std::fs::set_permissions(&tool, std::fs::Permissions::from_mode(0o755)).unwrap();
    std::fs::create_dir(&candidate).unwrap();
    std::fs::write(candidate.join("candidate.net"), "").unwrap();
    let mut script = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/train"));
    String::from_utf8(script.arg("1").env("FOLDER", folder.path()).output().unwrap().stdout)
        .unwrap()
}

#[test]
#[cfg(unix)]
fn the_loop_promotes_only_on_a_lead_that_is_no_luck() {
    for (wins, losses, verdict) in
        [(93, 87, "not promoted"), (60, 120, "not promoted"), (105, 75, ": promoted")]
    {
        let said = verdict_of_the_loop(wins, losses);
        assert!(said.contains(verdict), "{wins} to {losses}: {said}");
    }
}
