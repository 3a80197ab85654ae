//! Results, and the ways to name a position.

use serde_json::{Value, json};

use crate::support::command::{AMPLE_TIME, Scratch, THREES, assert_refused, solution, text};
use crate::support::public_data;

/// Solves the position after `moves`, which are `x,y` from Black's first on.
fn after(moves: &str, flags: &[&str]) -> Value {
    let stones = |first| moves.split(' ').skip(first).step_by(2).collect::<Vec<_>>().join(" ");
    solution(&[&["--black", &stones(0), "--white", &stones(1)], flags].concat())
}

#[test]
fn a_four_three_fails_when_the_block_is_a_four() {
    let spoiled = after("4,4 3,4 5,4 8,1 6,4 8,2 7,5 8,3 7,6 1,12 8,0 13,12", &["--vcf"]);
    assert_eq!([&spoiled["result"], &spoiled["reason"]], ["unknown", "exhausted"]);
    let sound = after("4,4 3,4 5,4 8,1 6,4 8,2 7,5 13,1 7,6 1,12 8,0 13,12", &[]);
    assert_eq!([&sound["result"], &sound["kind"]], ["win", "vcf"]);
    assert_eq!(sound["points"][0], json!([7, 4]));
}

#[test]
fn a_double_three_loses_to_a_standing_three() {
    let moves = "9,2 5,11 10,2 6,11 11,3 0,0 11,4 7,11";
    let answer = after(&format!("{moves} 11,2"), &[]);
    assert_eq!([&answer["result"], &answer["side"], &answer["kind"]], ["win", "white", "vcf"]);
    let (black, white) = ("--black=9,2 10,2 11,3 11,4", "--white=5,11 6,11 0,0 7,11");
    let before = solution(&[black, white]);
    assert_eq!([&before["result"], &before["side"]], ["win", "black"]);
    assert!([json!([4, 11]), json!([8, 11])].contains(&before["points"][0]), "{before}");
}

#[test]
fn a_four_that_only_looks_like_a_foul_starts_the_shortest_win() {
    let moves = "9,2 5,8 9,3 0,0 10,4 0,2 11,4 0,11 6,4 2,13 14,4 5,13 6,7 8,13 7,6 11,13 8,5 12,5";
    let answer = after(moves, &["--rule=renju"]);
    assert_eq!([&answer["result"], &answer["kind"]], ["win", "vcf"]);
    assert_eq!(answer["points"][0], json!([9, 4]));
}

#[test]
fn white_wins_by_forcing_a_foul() {
    let (black, white) = ("7,10 8,10 9,10 10,11 10,12 10,13 14,6", "6,10 10,14 11,9 12,8 13,7 1,1");
    let shown = text(&["solve", AMPLE_TIME, "--rule=renju", "--black", black, "--white", white]);
    assert!(shown.contains("White wins by continuous fours"), "{shown}");
    assert!(shown.contains("Main line: j12 k11 (a foul: double four)"), "{shown}");
    assert!(shown.contains("\n11  .  .  .  .  .  .  O  X  X  X  2  .  .  .  .\n"), "{shown}");
}

#[test]
fn idle_fours_lengthen_a_win_but_problem_books_do_not_count_them() {
    // Black's double three wins in five plies. White's three on the edge allows one four.
    let position = ["--black=f8 g8 h6 h7 d1", "--white=a1 b1 c1 o15 o11", "--shortest"];
    let no_four = solution(&position);
    let one_four = solution(&["--black=f8 g8 h6 h7 f1", position[1], position[2]]);
    let lengths = |found: &Value| json!([found["plies"], found["plies_without_idle_fours"]]);
    assert_eq!([&no_four, &one_four].map(lengths), [json!([5, 5]), json!([7, 5])]);
    assert!(one_four["shortest"] == true && one_four["line"].as_array().unwrap().len() == 7);
    assert_eq!(solution(&position[..2])["shortest"], false);
}

#[test]
fn every_winning_move_is_listed_and_no_move_is_left_open_by_mistake() {
    // Only a straight four is quicker than White's, and Black has two.
    let position = ["--black=f8 g8 h8 a1", "--white=f12 g12 h12 o1", "--all"];
    let found = solution(&[&position[..], &["--vcf"]].concat());
    let mut winning: Vec<_> = found["winning_moves"].as_array().unwrap().iter().collect();
    winning.sort_by_key(|name| name.as_str());
    assert_eq!(json!([winning, found["open_moves"]]), json!([["e8", "i8"], []]));
    let shown = text(&[&["solve", "--nodes=20000"], &position[..]].concat());
    let open = shown.lines().find_map(|line| line.strip_prefix("Still open: ")).unwrap();
    assert!(open.contains("e12") && !open.contains("a2"), "{shown}");
}

#[test]
fn threes_win_under_every_rule_and_the_next_position_is_a_loss() {
    for rule in ["freestyle", "standard", "renju", "caro", "caro-overline"] {
        let position = ["--rule", rule, "--black=7,7 8,7 9,9 9,10 7,10", "--white=0,0"];
        let win = solution(&[&position[..], &["--side=black"]].concat());
        assert_eq!([&win["result"], &win["kind"]], ["win", "vct"], "{rule}");
    }
    let first = solution(&[THREES])["line"][0].as_str().unwrap().to_owned();
    let loss = solution(&[&format!("{THREES}{first}")]);
    assert_eq!([&loss["result"], &loss["side"]], ["loss", "white"]);
}

#[test]
fn a_loss_is_proved_when_no_four_is_threatened_yet() {
    let twos = ["--size=11", "--black=2,2 3,2 2,3 3,3 7,7 8,7 7,8 8,8", "--side=white"];
    assert_eq!(solution(&twos)["result"], "loss");
}

#[test]
fn every_way_to_name_a_position_gives_the_same_line() {
    let scratch = Scratch::new();
    let psq =
        "Piskvorky 15x15, 11:11, 0\r\n8,8,0\r\n1,1,0\r\n9,8,0\r\n7,8,0\r\n10,8,0\r\n1,3,0\r\n";
    let game = "(;SZ[15];B[hh];W[aa];B[ih];W[gh];B[jh];W[ac];B[kh];W[ae];B[lh])";
    let problem = "(;SZ[15]AB[hh][ih][jh][kh]AW[gh]PL[B];B[lh])";
    let files = [
        scratch.file("a game.psq", &format!("{psq}11,8,0\r\n1,5,0\r\n-1\r\n")),
        scratch.file("games.sgf", &format!("(;SZ[15];B[aa]){game}")),
        scratch.file("problem.sgf", problem),
    ];
    for args in [
        &["h8a1i8g8j8a3k8a5"][..],
        &["H8 A15 I8 G8 J8 A13 K8 A11", "--read-rows=bottom"],
        &["--side=Black", "--black= 7,7 8, 7; 9,7  10,7", "--white=6,7"],
        &["--side=black", "--black=ｈ８ Ｉ８ ９，７ k8", "--white=g8"],
        &[&files[0]],
        &[&files[1], "--game=2", "--after=8"],
        &[&files[2]],
    ] {
        assert_eq!(solution(args)["line"], json!(["l8"]), "{args:?}");
    }
    assert_refused(&["solve", &files[1]], "choose one with --game 1 to 2");
    assert_refused(&["solve", &files[1], "--game=2"], "over after move 9 (l8)");
    assert_refused(&["solve", &files[0], "--size=20"], "the record says 15x15");
    assert_refused(&["solve", &files[0], "--save", &files[0]], "is the input file");
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    for (args, cause) in [
        (&[][..], "name a position"),
        (&["missing.sgf"], "there is no file \"missing.sgf\""),
        (&["h8h8"], "occupied"),
        (&["h8", "--after=2"], "the record has 1 move"),
        (&["--black=7,7 15,0"], "--black: 15,0 is off the 15x15 board"),
        (&["--black", "-1,0"], "-1,0 is off"),
        (&["--black=7,7", "--white=7,7"], "--white: 7,7 has a stone already"),
        (&["--black=н8"], "has the Cyrillic letter н"),
        (&["--black=7"], "\"7\" is not x,y"),
        (&["--black=1,1 2,2"], "--side must say"),
        (&["--black=1,1 2,2 3,3 4,4 5,5", "--side=white"], "Black has five in a row"),
        (&["h8", "--memory-mb=1"], "--memory-mb"),
        (&["h8", "--save=no/such/proof.sgf"], "no such folder"),
        (&["h8", "--check=proof.sgf"], "cannot be used with"),
    ] {
        assert_refused(&[&["solve"], args].concat(), cause);
    }
}

#[test]
#[cfg_attr(not(public_data), ignore = "needs the public data")]
fn public_wins_by_fours_are_proved() {
    let path = public_data::path("puzzles.tsv");
    let table = std::fs::read_to_string(path).unwrap();
    let rows = table.lines().map(|row| row.split('\t').collect::<Vec<_>>());
    let sample: Vec<_> = rows.filter(|row| row[6] == "vcf").step_by(8).collect();
    assert!(sample.len() > 20);
    for row in sample {
        let flags = ["--rule", "--size", "--side", "--black", "--white"];
        let args: Vec<_> = flags.iter().zip(&row[1..]).flat_map(|(&f, &v)| [f, v]).collect();
        assert_eq!(solution(&[&args[..], &["--vcf"]].concat())["result"], "win", "{}", row[0]);
    }
}

#[test]
fn a_node_limit_ends_the_search_alike_each_time_and_a_network_changes_it() {
    let solve = |args: &[&str]| crate::support::command::json(&[&["solve"], args].concat());
    let [first, second] = [(); 2].map(|()| solve(&["h8i9", "--nodes=30000"]));
    assert_eq!([&first["reason"], &first["nodes"]], [&json!("nodes"), &second["nodes"]]);
    assert!((30_000..33_000).contains(&first["nodes"].as_u64().unwrap()), "{first}");
    assert_eq!(solve(&["--side=black", "--nodes=30000"])["reason"], "exhausted");
    let [built_in, none] = ["--network=built-in", "--network=none"].map(|n| solution(&[THREES, n]));
    assert_eq!([&built_in["result"], &none["result"]], ["win", "win"]);
    assert_ne!(built_in["nodes"], none["nodes"]);
}
