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
        ("bench --network resumed/seed-1.games", "not a fivefold network"),
    ] {
        let error = run(arguments).unwrap_err();
        assert!(error.contains(cause), "{arguments}: {error}");
    }
}
