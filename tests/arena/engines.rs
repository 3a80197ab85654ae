//! Which program an `--engine` runs, and what it is told.

use crate::support::sandbox::{MOCK, Sandbox};

#[test]
fn a_program_is_looked_for_in_its_own_folder_first() {
    let sandbox = Sandbox::new();
    let name = format!("pbrain{}", std::env::consts::EXE_SUFFIX);
    for folder in ["", "old", "data"] {
        std::fs::create_dir_all(sandbox.path(folder)).unwrap();
    }
    // A link is preferred: a fresh copy can still be open in another test's child, and fail to run.
    for folder in ["", "old"] {
        std::fs::hard_link(&*MOCK, sandbox.path(folder).join(&name))
            .or_else(|_| std::fs::copy(&*MOCK, sandbox.path(folder).join(&name)).map(drop))
            .unwrap();
    }
    sandbox.run("match --engine ./pbrain dir=old --engine ./pbrain dir=data --games 1 --draw-after 9 --out out");
    let header: serde_json::Value =
        serde_json::from_str(sandbox.read("out/results.jsonl").lines().next().unwrap()).unwrap();
    let program = |engine: usize| {
        std::fs::canonicalize(header["plan"]["engines"][engine]["program"].as_str().unwrap())
            .unwrap()
    };
    assert_eq!(
        [0, 1].map(program),
        ["old", ""].map(|folder| sandbox.path(folder).join(&name).canonicalize().unwrap())
    );
}

#[test]
fn a_refused_setting_ends_the_match_before_it_starts() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("match {} --out out --engine");
    let output = command
        .args([env!("CARGO_BIN_EXE_pbrain-fivefold"), "info.network=typo"])
        .output()
        .unwrap();
    let error = String::from_utf8_lossy(&output.stderr);
    assert!(!output.status.success() && error.contains("refused INFO network"), "{error}");
    assert!(!sandbox.path("out").exists());
    sandbox.refuses("match {fault=error} info.style=calm {}", "\"ERROR no idea\"");
}

#[test]
fn a_process_gets_restart_and_its_settings_between_games() {
    let sandbox = Sandbox::new();
    sandbox.run("match {log=log} {} --games 3 --draw-after 9 --concurrency 1 --turn-ms 60000");
    let log = sandbox.read("log");
    assert_eq!(
        ["\nSTART 15\nINFO rule", "\nRESTART\nINFO rule"].map(|start| log.matches(start).count()),
        [1, 2]
    );
}
