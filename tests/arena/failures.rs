//! Engines that fail, and a runner that is interrupted.

use serde_json::json;

use crate::support::sandbox::{Sandbox, score};

#[test]
fn an_engine_that_crashes_is_started_again_and_loses_each_game() {
    for concurrency in [1, 2] {
        let sandbox = Sandbox::new();
        let options = format!("--games 2 --turn-ms 60000 --concurrency {concurrency} --out out");
        let summary = sandbox.json(&format!("match {{fault=crash log=log}} {{}} {options}"));
        assert_eq!((score(&summary), &summary["engines"][0]["crashes"]), ([0, 2, 0], &json!(2)));
        assert_eq!(sandbox.read("log").matches("pid ").count(), 2);
        assert!(sandbox.results("out")[0]["detail"].as_str().unwrap().contains("out of cheese"));
        let records = sandbox.read("out/games/000001.sgf") + &sandbox.read("out/games/000002.sgf");
        assert!(records.contains("RE[W+F]") && records.contains("RE[B+F]"));
    }
}

#[test]
fn each_kind_of_failure_loses_under_its_own_name() {
    let cases = [
        ("fault=occupied", "", "illegal_move", "illegal_moves"),
        ("fault=off-board", "", "illegal_move", "illegal_moves"),
        ("fault=error", "", "refusal", "refusals"),
        ("fault=flood", "", "flood", "floods"),
        ("fault=endless-line", "", "flood", "floods"),
        ("fault=hang", "turn-ms=20", "time", "time_losses"),
        ("delay=30", "match-ms=50", "time", "time_losses"),
    ];
    for (fault, limit, reason, counter) in cases {
        let sandbox = Sandbox::new();
        let options = "--games 2 --turn-ms 60000 --tolerance-ms 20 --out out";
        let summary = sandbox.json(&format!("match {{}} {{{fault}}} {limit} {options}"));
        let counts = [0, 1].map(|engine| summary["engines"][engine][counter].as_u64().unwrap());
        assert_eq!((score(&summary), counts), ([2, 0, 0], [0, 2]), "{fault}");
        assert!(sandbox.results("out").iter().all(|game| game["reason"] == reason), "{fault}");
    }
}

#[test]
fn by_default_an_engine_that_is_late_on_every_move_loses() {
    let sandbox = Sandbox::new();
    let summary = sandbox.json("match {delay=800} {} turn-ms=60000 --games 1");
    let late = &summary["engines"][0];
    assert_eq!((score(&summary), &late["time_losses"]), ([0, 1, 0], &json!(1)));
    assert!(late["mean_move_ms"].as_f64() > Some(400.0), "{late}");
}

#[cfg(target_os = "linux")]
#[test]
fn too_much_memory_loses_even_a_game_that_is_won_on_the_board() {
    let sandbox = Sandbox::new();
    let line = format!(
        "match {{memory=60 {}}} name=big {{}} --games 2 --turn-ms 60000",
        crate::support::sandbox::WINNER
    );
    let summary = sandbox.json(&format!("{line} --memory-mb 40"));
    let big = &summary["engines"][0];
    assert_eq!((score(&summary), &big["memory_losses"]), ([0, 2, 0], &json!(2)));
    assert!((60..80).contains(&big["peak_memory_mb"].as_u64().unwrap()), "{big}");
    let text = sandbox.run(&line);
    for part in ["Wins 2,", "big: mean move ", " ms, slowest move ", " ms, peak memory 6"] {
        assert!(text.contains(part), "{text}");
    }
}

#[test]
fn a_process_serves_many_games_unless_it_cannot_or_must_not() {
    for (fault, flag, processes) in
        [("", "", 1), ("", "--restart", 3), ("fault=one-game", "", 3), ("fault=no-restart", "", 3)]
    {
        let sandbox = Sandbox::new();
        let options = format!("--games 3 --turn-ms 60000 --concurrency 1 {flag}");
        let summary = sandbox.json(&format!("match {{log=log {fault}}} {{}} {options}"));
        assert_eq!(sandbox.read("log").matches("pid ").count(), processes);
        assert_eq!(summary["engines"][0]["crashes"], 0);
    }
}

#[test]
fn an_engine_that_cannot_start_is_an_error_before_the_first_game() {
    let sandbox = Sandbox::new();
    sandbox.write("notes.txt", "not a program");
    sandbox
        .refuses("match {} --engine ./missing --out out", "\"./missing\": there is no such file");
    sandbox.refuses("match {} --engine notes.txt --out out", "notes.txt: it did not run");
    sandbox.refuses(
        "match {} {fault=refuse} --out out",
        "answered START 15 with \"ERROR unsupported size\"",
    );
    sandbox.refuses("match {} {log=no/such/folder} --out out", "crashed after START 15");
    assert!(!sandbox.path("out").exists());
}

#[cfg(unix)]
mod leftovers {
    use std::process::Command;

    use crate::support::sandbox::{Sandbox, wait_for};

    fn signal(name: &str, pid: &str) -> bool {
        let script = format!("kill -s {name} {pid}");
        Command::new("sh").args(["-c", &script]).output().unwrap().status.success()
    }

    fn survivors(sandbox: &Sandbox) -> usize {
        // An orphan stays a zombie where no init process collects it, as in some containers.
        let is_zombie = |pid: &str| {
            std::fs::read_to_string(format!("/proc/{pid}/stat")).is_ok_and(|s| s.contains(") Z "))
        };
        let log = sandbox.read("log");
        let pids = log.lines().filter_map(|line| line.strip_prefix("pid "));
        pids.filter(|pid| signal("0", pid) && !is_zombie(pid)).count()
    }

    #[test]
    fn no_engine_is_left_after_a_match() {
        let sandbox = Sandbox::new();
        sandbox
            .run("match {fault=hang log=log} {log=log} --games 2 --turn-ms 20 --tolerance-ms 200");
        assert!(sandbox.read("log").matches("pid ").count() >= 3);
        assert_eq!(survivors(&sandbox), 0);
    }

    #[test]
    fn no_engine_nor_its_child_outlives_a_runner_that_is_interrupted_or_killed() {
        for (name, status) in [("INT", Some(130)), ("TERM", Some(130)), ("KILL", None)] {
            let sandbox = Sandbox::new();
            let engines = "{fault=hang-in-child log=log} {log=log}";
            let mut runner =
                sandbox.spawn(&format!("match {engines} --games 1 --turn-ms 99000 --out out"));
            wait_for("the engine to hang", || sandbox.read("log").contains("hanging"));
            assert_eq!(survivors(&sandbox), 3);
            assert!(signal(name, &runner.id().to_string()));
            assert_eq!(runner.wait().unwrap().code(), status);
            wait_for("the engines to die", || survivors(&sandbox) == 0);
            assert!(sandbox.results("out").is_empty());
        }
    }
}
