//! Matches between engines that behave.

use serde_json::json;

use crate::support::sandbox::{Sandbox, WINNER, score};

/// Long enough that no mock loses on time, however busy the machine is.
const MATCH: &str = "match --tolerance-ms 60000";

#[test]
fn only_the_engines_are_required_and_nothing_is_left_behind() {
    let sandbox = Sandbox::new();
    let text = sandbox.run("match {} {}");
    assert!(text.starts_with("mock_brain against mock_brain-2, 20 games\nWins "), "{text}");
    assert_eq!(sandbox.path("").read_dir().unwrap().count(), 0);
}

#[test]
fn an_engine_hears_its_limits_and_the_stones_as_own_and_opponent() {
    let sandbox = Sandbox::new();
    sandbox.write("openings", "g9h10i9");
    sandbox.run(&format!(
        "{MATCH} {{log=white}} nodes=500 match-ms=9000 threads=2 info.style=calm {{}} \
         --openings openings --games 1 --rule caro --turn-ms 70 --nodes 9 --depth 4 --memory-mb 1"
    ));
    // An earlier process has tried the engine's own setting.
    let log = sandbox.read("white");
    let heard: Vec<_> = log.rsplit("pid ").next().unwrap().lines().skip(1).collect();
    let expected = "START 15 / INFO rule 9 / INFO timeout_turn 70 / INFO timeout_match 9000 / \
        INFO max_depth 4 / INFO max_node 500 / INFO max_memory 1048576 / INFO thread_num 2 / \
        INFO style calm / INFO time_left 9000 / BOARD / 6,8,2 / 7,9,1 / 8,8,2 / DONE";
    assert_eq!(heard[..15].join(" / "), expected);
    assert!(heard[16].starts_with("TURN ") && heard.last() == Some(&"END"));
}

#[test]
fn a_black_win_is_one_in_the_summary_and_in_every_record() {
    let sandbox = Sandbox::new();
    sandbox.write("openings", "k11b3l11b4n11b5o11b6");
    let both = "{script=12,10} name=one {script=12,10} name=two --openings openings";
    let summary = sandbox.json(&format!("{MATCH} {both} --out sgf"));
    assert_eq!((score(&summary), &summary["pairs"]), ([1, 1, 0], &json!([0, 0, 1, 0, 0])));
    for (game, names) in [(1, "PB[one]PW[two]"), (2, "PB[two]PW[one]")] {
        let record = sandbox.read(&format!("sgf/games/00000{game}.sgf"));
        assert!(record.contains(names) && record.contains("RE[B+"), "{record}");
        let result = &sandbox.results("sgf")[game - 1];
        assert_eq!((&result["winner"], &result["reason"]), (&result["black"], &json!("five")));
    }
    sandbox.run(&format!("{MATCH} {both} --out psq --records psq"));
    assert!(sandbox.run("convert psq/games/000002.psq --to sgf").contains("PB[two]PW[one]RE[B+"));
}

#[test]
fn the_first_engine_moves_first_after_each_opening() {
    let sandbox = Sandbox::new();
    sandbox.write("openings", "h8\nh8i9");
    sandbox.run(&format!("{MATCH} {{}} {{}} --openings openings --draw-after 3 --out out"));
    assert_eq!(
        sandbox.results("out").iter().map(|game| &game["black"]).collect::<Vec<_>>(),
        [1, 0, 0, 1]
    );
}

#[test]
fn a_reply_may_come_in_pieces_with_text_or_as_a_suggestion() {
    for (fault, end) in [("pieces", "\n"), ("chatty", "\n"), ("suggest", "\r\n")] {
        let sandbox = Sandbox::new();
        sandbox.write("openings", format!("0,0, 1,1{end}2,2, 3,3{end}"));
        let engines = format!("{{fault={fault} script=12,4/0,0}} {{script=1,1}}");
        sandbox.run(&format!("{MATCH} {engines} --openings openings --draw-after 5 --out out"));
        assert_eq!(
            [sandbox.moves("out", 1), sandbox.moves("out", 3)],
            ["h8i9m5b2a1", "j10k11m5b2a1"]
        );
        assert_eq!(sandbox.results("out")[3]["reason"], "move_limit");
    }
}

#[test]
fn the_rule_decides_and_a_foul_is_counted() {
    let sandbox = Sandbox::new();
    sandbox.write("openings", "a8a1b8c1c8e1e8g1f8i1");
    let line = format!("{MATCH} {{script=3,7}} {{}} --openings openings --games 1 --draw-after 11");
    assert_eq!(score(&sandbox.json(&line)), [1, 0, 0]);
    assert_eq!(score(&sandbox.json(&format!("{line} --rule 1"))), [0, 0, 1]);
    let renju = sandbox.json(&format!("{line} --rule renju"));
    assert_eq!((score(&renju), &renju["engines"][0]["fouls"]), ([0, 1, 0], &json!(1)));
}

#[test]
fn a_rectangle_is_announced_and_a_full_board_is_a_draw() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{MATCH} {{log=log}} {{}} --size 9x6 --games 2 --out wide"));
    assert!(sandbox.read("log").contains("RECTSTART 9,6\n"));
    assert!(sandbox.read("wide/games/000001.sgf").contains("SZ[9:6]"));

    sandbox.write("openings", "a1c1b1d1e1a2c2b2d2e2a3c3b3d3e3a4c4b4d4e4a5c5b5d5");
    let summary =
        sandbox.json(&format!("{MATCH} {{}} {{}} --size 5 --openings openings --out small"));
    assert_eq!(
        (score(&summary), &sandbox.results("small")[0]["reason"]),
        ([0, 0, 2], &json!("full_board"))
    );
}

#[test]
fn three_engines_play_a_round_robin_or_a_gauntlet() {
    let sandbox = Sandbox::new();
    sandbox.write("openings", "h8");
    let engines =
        format!("{{{WINNER}}} name=top {{fault=off-board}} name=low {{script=9,9}} name=mid");
    let line = format!("{MATCH} {engines} --openings openings --games 4 --concurrency 3");
    let gauntlet = sandbox.json(&format!("{line} --gauntlet"));
    assert_eq!((gauntlet["games"].as_u64(), score(&gauntlet)), (Some(8), [8, 0, 0]));

    let table = sandbox.run(&line);
    let row =
        |rank: usize| table.lines().nth(rank + 1).unwrap().split_whitespace().collect::<Vec<_>>();
    assert!(table.starts_with("12 games"), "{table}");
    assert!(
        row(2).starts_with(&["2", "mid", "50.0%"]) && row(2).ends_with(&["0-4-0", ".", "4-0-0"]),
        "{table}"
    );
}

#[test]
fn in_a_round_robin_everyone_meets_everyone_with_both_colours() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{MATCH} {} --games 2 --draw-after 8 --out out", "{} ".repeat(5)));
    let seats =
        |game: &serde_json::Value| ["black", "white"].map(|side| game[side].as_u64().unwrap());
    let mut played: Vec<_> = sandbox.results("out").iter().map(seats).collect();
    played.sort_unstable();
    let all = (0..5).flat_map(|black| (0..5).map(move |white| [black, white]));
    assert_eq!(played, all.filter(|[black, white]| black != white).collect::<Vec<_>>());
}

#[test]
fn the_sequential_test_stops_the_match_for_good() {
    let sandbox = Sandbox::new();
    sandbox.write("openings", ('a'..='o').map(|column| format!("{column}8\n")).collect::<String>());
    let line = format!(
        "{MATCH} {{{WINNER}}} {{script=9,9}} --concurrency 1 --openings openings --sprt -50,50 --out out"
    );
    let summary = sandbox.json(&line);
    assert_eq!(
        (&summary["sprt"]["accepted"], &summary["pairs"]),
        (&json!("H1"), &json!([0, 0, 0, 0, 11]))
    );
    assert_eq!(sandbox.json(&line), summary);
    assert_eq!(summary["games"], sandbox.results("out").len());
}

#[test]
fn swap2_gives_each_engine_the_colour_that_was_chosen() {
    let cases = [
        ("SWAP", "-", 1, "h8i9j10"),
        ("5,5", "-", 0, "h8i9j10f6"),
        ("5,5_6,5", "SWAP", 0, "h8i9j10f6g6"),
        ("5,5_6,5", "4,4", 1, "h8i9j10f6g6e5"),
    ];
    for (at_three, at_five, black, start) in cases {
        let sandbox = Sandbox::new();
        let opener = format!("{{swap2=7,7_8,8_9,9/-/{at_five} {WINNER}}}");
        let responder = format!("{{swap2=-/{at_three}/- script=12,12}}");
        let summary =
            sandbox.json(&format!("{MATCH} {opener} {responder} --swap2 --games 1 --out out"));
        let result = &sandbox.results("out")[0];
        assert_eq!(
            (&result["black"], &result["reason"]),
            (&json!(black), &json!("five")),
            "{result}"
        );
        assert!(score(&summary) == [1, 0, 0] && sandbox.moves("out", 1).starts_with(start));
    }
}

#[test]
fn a_swap2_choice_out_of_place_loses_and_the_engines_take_turns_to_open() {
    let sandbox = Sandbox::new();
    let engines = "{swap2=SWAP/1,1_2,2_3,3} {swap2=7,7_8,8_9,9/SWAP log=log}";
    let summary = sandbox.json(&format!("{MATCH} {engines} --swap2 --games 2"));
    assert_eq!((score(&summary), &summary["engines"][0]["illegal_moves"]), ([0, 2, 0], &json!(2)));
    assert_eq!(sandbox.read("log").matches("SWAP2BOARD").count(), 1);
}

#[test]
fn engines_open_under_every_rule_and_the_record_keeps_the_steps() {
    let brain = format!("--engine {:?}", env!("CARGO_BIN_EXE_pbrain-fivefold"));
    for rule in ["pro", "long-pro", "swap", "rif", "yamaguchi", "soosorv-8", "taraguchi-10"] {
        let sandbox = Sandbox::new();
        let limits = "--games 2 --nodes 300 --draw-after 8";
        let summary =
            sandbox.json(&format!("{MATCH} {brain} {brain} --opening {rule} {limits} --out out"));
        assert_eq!(score(&summary), [0, 0, 2], "{rule}: {:?}", sandbox.results("out"));
        assert!(sandbox.read("out/games/000001.sgf").contains(&format!("XO[1:{rule}:")));
        sandbox.refuses(&format!("match {brain} {brain} --swap2 {limits} --out out"), "different");
    }
}

#[test]
fn a_step_that_the_opening_rule_forbids_loses() {
    for (reply, cause) in [
        ("1:rif:h8,h9,a1", "a1: move 3 must"),
        ("1:rif:h8,h9,i9,white", "white is no step of this player's"),
        ("1:rif:", "does not go on from 1:rif:"),
        ("1:pro:h8", "does not go on from 1:rif:"),
        ("h8", "version 1"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.run(&format!("{MATCH} {{opening={reply}}} {{}} --opening rif --games 1 --out out"));
        let result = &sandbox.results("out")[0];
        assert_eq!((&result["reason"], &result["winner"]), (&json!("illegal_move"), &json!(1)));
        assert!(result["detail"].as_str().unwrap().contains(cause), "{result}");
    }
}

#[test]
fn a_mistaken_command_is_refused_with_its_cause() {
    let sandbox = Sandbox::new();
    sandbox.write("won", "h8\na1a2b1b2c1c2d1d2e1");
    sandbox.write("pass.sgf", "(;SZ[15];B[aa];W[];B[bb])");
    sandbox.refuses("match {} {} --openings pass.sgf", "here one passes");
    sandbox.write("large.sgf", "(;SZ[20];B[aa])");
    sandbox.refuses("match {}", "--engine from 2 to 100 times");
    sandbox.refuses("match {} {} nodes=many", "\"nodes=many\": invalid digit");
    sandbox.refuses("match {} {} colour=red", "the keys are name");
    sandbox.refuses("match {} {} --increment-ms 5", "no clock to add it to");
    sandbox.refuses("match {} {} {} --sprt 0,5", "exactly two engines");
    sandbox.refuses("match {} {} {} --games 4000000", "at most 10000000 games");
    sandbox.refuses("match {} {} --shard 0/2", "K from 1 to N");
    sandbox.refuses(
        "match {} {} --openings won",
        "won: line 2: under the freestyle rule this opening ends",
    );
    sandbox.refuses("match {} {} --openings large.sgf", "is for 20x20, but --size is 15x15");
}

#[test]
fn repeats_of_a_game_count_once_in_the_elo_and_in_a_sequential_test() {
    let sandbox = Sandbox::new();
    let swap2 = "swap2=7,7_8,8_9,9/SWAP";
    let line = format!("{MATCH} {{{swap2} {WINNER}}} {{{swap2}}} --swap2 --size 15");
    let summary = sandbox.json(&format!("{line} --sprt 0,10 --out out"));
    assert_eq!((score(&summary), &summary["pairs"]), ([2, 0, 0], &json!([0, 0, 0, 0, 1])));
    assert_eq!((&summary["sprt"]["accepted"], &summary["finished"]), (&json!(null), &json!(true)));
    assert!(
        sandbox
            .run("merge out")
            .contains("games repeat earlier ones move for move, and count once")
    );
    let plain = sandbox.json(&format!("{line} --games 6"));
    assert_eq!((score(&plain), &plain["repeats"]), ([6, 0, 0], &json!(4)));
    assert_eq!((&plain["pairs"], &plain["elo_low"]), (&json!([0, 0, 0, 0, 1]), &json!(null)));
}

#[test]
fn openings_may_count_their_rows_from_the_bottom() {
    let sandbox = Sandbox::new();
    sandbox.write("openings", "b1");
    sandbox.run(&format!(
        "{MATCH} {{}} {{}} --openings openings --rows bottom --draw-after 1 --out out"
    ));
    assert_eq!(sandbox.moves("out", 1), "b15");
}

#[test]
fn the_answer_to_play_is_the_move() {
    let sandbox = Sandbox::new();
    sandbox.write("openings", "h8");
    let engines = "{fault=fickle script=4,4} {script=5,5}";
    sandbox
        .run(&format!("{MATCH} {engines} --openings openings --games 1 --draw-after 3 --out out"));
    assert_eq!(sandbox.moves("out", 1), "h8b2f6");
}

#[test]
fn the_draw_rule_of_renju_is_stated() {
    let sandbox = Sandbox::new();
    let line = format!("{MATCH} {{}} {{}} --rule renju --games 1");
    assert!(sandbox.run(&format!("{line} --draw-after gomocup")).contains("drawn at 200 stones"));
}

#[test]
fn a_game_is_adjudicated_only_when_both_engines_agree() {
    for (first, second, expected, reason, stones) in [
        ("score=+M9", "score=-500", [2, 0, 0], "adjudication", 5),
        ("score=-500", "score=500", [0, 2, 0], "adjudication", 5),
        ("score=10", "score=-3", [0, 0, 2], "adjudication", 8),
        ("score=500", "score=500", [0, 0, 2], "move_limit", 12),
        ("score=500", "score=-499", [0, 0, 2], "move_limit", 12),
        ("score=0", "", [0, 0, 2], "move_limit", 12),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("openings", "h8");
        let rules = "--openings openings --resign 500,2 --draw 10,2,8 --draw-after 12 --out out";
        let summary = sandbox.json(&format!("{MATCH} {{{first}}} {{{second}}} {rules}"));
        let game = &sandbox.results("out")[0];
        assert_eq!(
            (score(&summary), &game["reason"], &game["stones"]),
            (expected, &json!(reason), &json!(stones)),
            "{first} {second}"
        );
    }
}
