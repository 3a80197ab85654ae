//! A match on disk: resuming, refusing, and merging shards.

use crate::support::{Lab, score, wait_for};

const MATCH: &str = "match {script=7,7/8,8/9,9} {} --turn-ms 60000";

#[test]
fn a_killed_match_resumes_with_no_game_lost_or_counted_twice() {
    let lab = Lab::new();
    let line = "match {delay=1} {script=7,7} --turn-ms 60000 --games 40 --size 9 --concurrency 2";
    let whole = lab.json(&format!("{line} --out whole"));

    let mut runner = lab.spawn(&format!("{line} --out out"));
    wait_for("five games", || lab.read("out/results.jsonl").lines().count() > 5);
    runner.kill().unwrap();
    runner.wait().unwrap();
    let kept = lab.read("out/results.jsonl");
    // As if the kill had come in the middle of a line.
    lab.write("out/results.jsonl", format!("{kept}{{\"game\":40,\"bla"));

    let resumed = lab.json(&format!("{line} --out out"));
    assert_eq!((score(&resumed), &resumed["pairs"]), (score(&whole), &whole["pairs"]));
    assert!(lab.read("out/results.jsonl").starts_with(&kept));
    let numbers: Vec<_> = lab.results("out").iter().map(|r| r["game"].as_u64().unwrap()).collect();
    assert_eq!(numbers, (1..=40).collect::<Vec<_>>());
    assert!((1..=40).all(|game| lab.moves("out", game) == lab.moves("whole", game)));
}

#[test]
fn a_last_game_without_its_line_end_is_kept() {
    let lab = Lab::new();
    let line = format!("{MATCH} --games 2 --out out");
    lab.run(&line);
    let first_game = lab.read("out/results.jsonl").lines().take(2).collect::<Vec<_>>().join("\n");
    lab.write("out/results.jsonl", first_game);
    assert_eq!(lab.json("merge out")["games"], 1);
    lab.run(&line);
    assert_eq!(lab.results("out").len(), 2);
}

#[test]
fn a_folder_that_holds_something_else_is_refused_and_left_alone() {
    let lab = Lab::new();
    lab.write("openings", "h8");
    let line = format!("{MATCH} --openings openings --out out");
    lab.run(&line);
    let before = lab.read("out/results.jsonl");
    lab.refuses(
        &format!("{line} --rule renju"),
        "different match, where rule is \"freestyle\", not \"renju\"",
    );
    lab.refuses(&format!("{line} --nodes 5"), "engine 1 limits nodes is null, not 5");
    lab.refuses(&format!("{line} --shard 1/2"), "shard is \"1/1\"");
    lab.write("openings", "h9");
    lab.refuses(&line, "where openings is");
    assert_eq!(lab.read("out/results.jsonl"), before);

    lab.write("openings", "h8");
    for (content, cause) in [
        (before.replace("\"version\":1", "\"version\":2"), "needs a later fivefold"),
        (before.replace("\"game\":1", "\"game\":7"), "game 7 is not of this match"),
        (before.replacen("\"reason\"", "", 1), "line 2 is damaged"),
        ("my notes".to_owned(), "not a results file"),
        (String::new(), "has files in games/ but no results.jsonl"),
    ] {
        lab.write("out/results.jsonl", &content);
        lab.refuses(&line, cause);
        assert_eq!(lab.read("out/results.jsonl"), content);
    }
}

#[test]
fn two_runners_cannot_share_a_folder() {
    let lab = Lab::new();
    let line = "match {fault=hang log=log} {} --turn-ms 99000 --out out";
    let mut first = lab.spawn(line);
    wait_for("the first game", || lab.read("log").contains("hanging"));
    lab.refuses(line, "another match is running in it");
    first.kill().unwrap();
    first.wait().unwrap();
}

#[test]
fn shards_merge_into_the_whole_match() {
    let lab = Lab::new();
    let line = format!("{MATCH} {{script=3,3}} --games 5 --size 9");
    let whole = lab.json(&format!("{line} --out whole"));
    let shard =
        |part| lab.json(&format!("{line} --shard {part}/4 --out s{part}"))["games"].as_u64();
    assert_eq!((1..=4).filter_map(shard).sum::<u64>(), 15);

    assert_eq!(lab.json("merge s1 s2 s3")["finished"], false);
    let merged = lab.json("merge s1 s2 s3 s4 s2 --out all");
    assert_eq!(
        (&merged["pairings"], &merged["finished"]),
        (&whole["pairings"], &whole["finished"])
    );
    assert!((1..=15).all(|game| lab.moves("all", game) == lab.moves("whole", game)));
    assert_eq!(lab.json(&format!("{line} --out all")), merged);

    lab.run(&format!("{line} --rule caro --shard 2/4 --out other"));
    lab.refuses("merge s1 other", "other holds a different match from s1: rule is \"caro\"");
}

#[test]
fn a_results_file_of_version_1_still_opens() {
    let lab = Lab::new();
    lab.write("results.jsonl", include_str!("results-v1.jsonl"));
    let summary = lab.json("merge .");
    assert_eq!((score(&summary), summary["engines"][1]["crashes"].as_u64()), ([2, 0, 0], Some(2)));
}
