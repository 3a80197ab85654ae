//! `fivefold rate`.

use serde_json::Value;

use crate::support::sandbox::{Sandbox, WINNER};

fn games(black: &str, white: &str, result: &str, count: usize) -> String {
    format!("(;GM[4]SZ[15]PB[{black}]PW[{white}]RE[{result}];B[hh])\n").repeat(count)
}

fn ratings(list: &Value) -> Vec<(&str, f64)> {
    let engines = list["engines"].as_array().unwrap().iter();
    engines.map(|e| (e["name"].as_str().unwrap(), e["elo"].as_f64().unwrap().round())).collect()
}

#[test]
fn records_are_rated_on_the_scale_of_the_anchor() {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path("more")).unwrap();
    sandbox.write(
        "a.sgf",
        games("top", "mid", "B+", 3) + &games("top", "mid", "W+", 1) + &games("", "mid", "B+", 1),
    );
    sandbox.write("more/b.SGF", games("l\"ow", "mid", "W+", 1) + &games("l\"ow", "mid", "0", 1));
    sandbox.write("more/notes.txt", "not a record");
    let list = sandbox.json("rate a.sgf more a.sgf --anchor mid=2000 --pgn all.pgn");
    assert_eq!(ratings(&list), [("top", 2191.0), ("mid", 2000.0), ("l\"ow", 1809.0)]);
    assert_eq!([&list["games"], &list["skipped"], &list["groups"]], [6, 1, 1]);
    assert!(
        sandbox
            .read("all.pgn")
            .contains("[White \"l\\\"ow\"]\n[Black \"mid\"]\n[Result \"0-1\"]\n\n0-1\n")
    );
    assert_eq!(ratings(&sandbox.json("rate a.sgf more"))[1], ("mid", 0.0));

    sandbox.refuses("rate a.sgf --anchor nobody=0", "\"nobody\" has played no game");
    sandbox.refuses("rate a.sgf --anchor top=0 --anchor mid=0", "only one anchor");
    sandbox.refuses("rate a.sgf --pgn a.sgf", "a.sgf exists");
    sandbox.refuses("rate missing", "missing");
}

#[test]
fn the_results_that_it_wrote_give_the_same_list_and_never_count_twice() {
    let sandbox = Sandbox::new();
    sandbox
        .write("games.txt", games("t\\\\op", "low", "B+", 4) + &games("low", "t\\\\op", "B+", 1));
    let list = sandbox.json("rate . --pgn all.pgn");
    assert_eq!(ratings(&list), [("t\\op", 120.0), ("low", -120.0)]);
    assert_eq!([sandbox.json("rate all.pgn"), sandbox.json("rate .")], [list.clone(), list]);
}

#[test]
fn a_repeated_game_counts_once() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!(
        "match {{{WINNER}}} name=top {{}} name=low --turn-ms 60000 --games 2 --out a"
    ));
    sandbox.write("copies", sandbox.read("a/games/000001.sgf").repeat(3));
    let counts = |paths| ["games", "repeats"].map(|field| sandbox.json(paths)[field].clone());
    assert_eq!([counts("rate copies"), counts("rate a copies")], [[1, 2], [2, 3]]);
}

#[test]
fn builds_and_players_with_one_name_are_told_apart() {
    let sandbox = Sandbox::new();
    for build in ["one", "two"] {
        sandbox.write("weights", build);
        sandbox.run(&format!(
            "match {{weights}} name=new {{}} name=old --turn-ms 60000 --games 2 --out {build}"
        ));
    }
    let list = sandbox.json("rate one two");
    assert_eq!(ratings(&list).iter().filter(|(name, _)| name.starts_with("new (")).count(), 2);
    sandbox.refuses("rate one two --anchor new=0", "could be any of");

    sandbox.write(
        "games.rif",
        r#"<database><players><player id="4" name="Li"/><player id="9" name="Li"/></players>
        <games><game id="1" black="9" white="4" bresult="1"><move>h8</move></game></games></database>"#,
    );
    assert_eq!(ratings(&sandbox.json("rate games.rif"))[0].0, "Li (9)");
}

#[test]
fn groups_that_never_met_and_a_perfect_score_are_explained() {
    let sandbox = Sandbox::new();
    sandbox.write("games.sgf", games("a", "b", "B+", 5) + &games("c", "d", "0", 2));
    let list = sandbox.json("rate games.sgf --anchor b=0 --anchor d=100");
    assert_eq!(ratings(&list), [("a", 417.0), ("b", 0.0), ("c", 100.0), ("d", 100.0)]);
    let text = sandbox.run("rate games.sgf");
    for part in ["2 groups that never met", "won or lost every game", "5-0-0", "0-5-0"] {
        assert!(text.contains(part), "{text}");
    }
}

#[test]
fn a_game_that_is_in_a_shard_and_in_the_merged_folder_counts_once() {
    let sandbox = Sandbox::new();
    let line = format!("match {{{WINNER}}} name=top {{}} name=low --turn-ms 60000 --games 4");
    for shard in [1, 2] {
        sandbox.run(&format!("{line} --shard {shard}/2 --out shards/{shard}"));
    }
    sandbox.run("merge shards/1 shards/2 --out all");
    let list = sandbox.json("rate shards all");
    assert_eq!((list["games"].as_u64(), ratings(&list)[0].0), (Some(4), "top"));
}
