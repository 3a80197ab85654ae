//! A match on disk: resuming, refusing, and merging shards.

use crate::support::sandbox::{Sandbox, score, wait_for};

const MATCH: &str = "match {script=7,7/8,8/9,9} {} --turn-ms 60000";

#[test]
fn a_killed_match_resumes_with_no_game_lost_or_counted_twice() {
    let sandbox = Sandbox::new();
    let line = "match {delay=1} {script=7,7} --turn-ms 60000 --games 40 --size 9 --concurrency 2";
    let whole = sandbox.json(&format!("{line} --out whole"));

    let mut runner = sandbox.spawn(&format!("{line} --out out"));
    wait_for("five games", || sandbox.read("out/results.jsonl").lines().count() > 5);
    runner.kill().unwrap();
    runner.wait().unwrap();
    let kept = sandbox.read("out/results.jsonl");
    // As if the kill had come in the middle of a line.
    sandbox.write("out/results.jsonl", format!("{kept}{{\"game\":40,\"bla"));

    let resumed = sandbox.json(&format!("{line} --out out"));
    assert_eq!((score(&resumed), &resumed["pairs"]), (score(&whole), &whole["pairs"]));
    assert!(sandbox.read("out/results.jsonl").starts_with(&kept));
    let numbers: Vec<_> =
        sandbox.results("out").iter().map(|r| r["game"].as_u64().unwrap()).collect();
    assert_eq!(numbers, (1..=40).collect::<Vec<_>>());
    assert!((1..=40).all(|game| sandbox.moves("out", game) == sandbox.moves("whole", game)));
}

#[test]
fn a_last_game_without_its_line_end_is_kept() {
    let sandbox = Sandbox::new();
    let line = format!("{MATCH} --games 2 --out out");
    sandbox.run(&line);
    let first_game =
        sandbox.read("out/results.jsonl").lines().take(2).collect::<Vec<_>>().join("\n");
    sandbox.write("out/results.jsonl", first_game);
    assert_eq!(sandbox.json("merge out")["games"], 1);
    sandbox.run(&line);
    assert_eq!(sandbox.results("out").len(), 2);
}

#[test]
fn a_folder_that_holds_something_else_is_refused_and_left_alone() {
    let sandbox = Sandbox::new();
    sandbox.write("openings", "h8");
    let line = format!("{MATCH} --openings openings --out out");
    sandbox.run(&line);
    let before = sandbox.read("out/results.jsonl");
    sandbox.refuses(
        &format!("{line} --rule renju"),
        "different match, where rule is \"freestyle\", not \"renju\"",
    );
    sandbox.refuses(&format!("{line} --nodes 5"), "engine 1 limits nodes is null, not 5");
    sandbox.refuses(&format!("{line} --shard 1/2"), "shard is \"1/1\"");
    sandbox.write("openings", "h9");
    sandbox.refuses(&line, "where openings is");
    assert_eq!(sandbox.read("out/results.jsonl"), before);

    sandbox.write("openings", "h8");
    for (content, cause) in [
        (before.replace("\"version\":1", "\"version\":2"), "needs a later fivefold"),
        (before.replace("\"game\":1", "\"game\":7"), "game 7 is not of this match"),
        (before.replacen("\"reason\"", "", 1), "line 2 is damaged"),
        ("my notes".to_owned(), "not a results file"),
        (String::new(), "has files in games/ but no results.jsonl"),
    ] {
        sandbox.write("out/results.jsonl", &content);
        sandbox.refuses(&line, cause);
        assert_eq!(sandbox.read("out/results.jsonl"), content);
    }
}

#[test]
fn two_runners_cannot_share_a_folder() {
    let sandbox = Sandbox::new();
    let line = "match {fault=hang log=log} {} --turn-ms 99000 --out out";
    let mut first = sandbox.spawn(line);
    wait_for("the first game", || sandbox.read("log").contains("hanging"));
    sandbox.refuses(line, "another match is running in it");
    first.kill().unwrap();
    first.wait().unwrap();
}

#[test]
fn shards_merge_into_the_whole_match() {
    let sandbox = Sandbox::new();
    let line = format!("{MATCH} {{script=3,3}} --games 5 --size 9");
    let whole = sandbox.json(&format!("{line} --out whole"));
    let shard =
        |part| sandbox.json(&format!("{line} --shard {part}/4 --out s{part}"))["games"].as_u64();
    assert_eq!((1..=4).filter_map(shard).sum::<u64>(), 15);

    assert_eq!(sandbox.json("merge s1 s2 s3")["finished"], false);
    let merged = sandbox.json("merge s1 s2 s3 s4 s2 --out all");
    assert_eq!(
        (&merged["pairings"], &merged["finished"]),
        (&whole["pairings"], &whole["finished"])
    );
    assert!((1..=15).all(|game| sandbox.moves("all", game) == sandbox.moves("whole", game)));
    assert_eq!(sandbox.json(&format!("{line} --out all")), merged);

    sandbox.run(&format!("{line} --rule caro --shard 2/4 --out other"));
    sandbox.refuses("merge s1 other", "other holds a different match from s1: rule is \"caro\"");
}

#[test]
fn a_results_file_of_version_1_still_opens() {
    let sandbox = Sandbox::new();
    sandbox.write("results.jsonl", include_str!("results-v1.jsonl"));
    let summary = sandbox.json("merge .");
    assert_eq!((score(&summary), summary["engines"][1]["crashes"].as_u64()), ([2, 0, 0], Some(2)));
}

#[test]
fn half_a_first_line_is_no_match_yet() {
    let sandbox = Sandbox::new();
    let line = format!("{MATCH} --games 2 --draw-after 9");
    sandbox.run(&format!("{line} --out whole"));
    for length in [3, 200] {
        std::fs::create_dir(sandbox.path(&format!("{length}"))).unwrap();
        sandbox.write(
            &format!("{length}/results.jsonl"),
            &sandbox.read("whole/results.jsonl")[..length],
        );
        sandbox.run(&format!("{line} --out {length}"));
        assert_eq!(sandbox.json(&format!("merge {length}"))["games"], 2);
    }
}

#[test]
fn more_games_extend_a_match_and_its_shards() {
    let sandbox = Sandbox::new();
    let line = format!("{MATCH} --size 9");
    let whole = sandbox.json(&format!("{line} --games 8 --out whole"));
    sandbox.run(&format!("{line} --games 3 --out out"));
    let earlier = sandbox.results("out");
    assert_eq!(sandbox.json(&format!("{line} --games 8 --out out"))["pairings"], whole["pairings"]);
    assert_eq!(sandbox.results("out")[..3], earlier);
    assert_eq!(sandbox.json("merge out")["planned"], 8);
    sandbox.refuses(&format!("{line} --games 4 --out out"), "games is 8, not 4");
    sandbox.refuses(&format!("{line} --games 9 --nodes 5 --out out"), "nodes is null, not 5");

    sandbox.run(&format!("{line} --games 4 --shard 1/2 --out a"));
    sandbox.run(&format!("{line} --games 8 --shard 2/2 --out b"));
    let merged = sandbox.json("merge a b");
    assert_eq!([&merged["games"], &merged["planned"]], [6, 8]);
}

#[test]
fn an_edited_script_or_network_is_refused_like_a_rebuilt_engine() {
    for engine in ["{brain.py}", "{--weights=brain.py}", "{} info.network=brain.py"] {
        let sandbox = Sandbox::new();
        sandbox.write("brain.py", "one");
        let line =
            format!("match {engine} {{}} --turn-ms 60000 --games 1 --draw-after 9 --out out");
        sandbox.run(&line);
        sandbox.run(&line);
        sandbox.write("brain.py", "two");
        sandbox.refuses(&line, "different match, where engine 1 files brain.py is");
    }
}
