//! The best moves of a position, and the review of a game.

mod choices;
mod outside;
mod swaps;
mod tournament;

use std::collections::HashSet;

use fivefold::record::Reader;

use crate::support::command::{Scratch, assert_refused, json, text};
use crate::support::public_data;

/// A game full of faults, which Black wins with move 17.
const GAME: &str = "(;SZ[15]PB[<b>A & B\\]]PW[C];B[hh]C[my note];W[hi];B[ih];W[ii];B[jh];W[ao]\
    ;B[aa];W[gh];B[ab];W[oo];B[kh];W[lh];B[ac];W[om];B[ad];W[ok];B[ae])";

#[test]
fn a_position_gets_its_best_moves_in_order() {
    let report = json(&["analyze", "h8i9j10", "--lines=4", "--nodes=20000"]);
    let lines = report["lines"].as_array().unwrap();
    assert_eq!(lines.iter().map(|line| line["move"].as_str()).collect::<HashSet<_>>().len(), 4);
    assert!(lines.iter().all(|line| line["move"] == line["line"][0]));
    assert!(lines[0]["winning_chance"].as_f64() >= lines[3]["winning_chance"].as_f64());
    let count = |name: &str| report[name].as_u64().unwrap();
    assert!(count("depth") >= 3 && count("nodes") <= 20000);
    assert!((1..=count("cutoffs")).contains(&count("first_move_cutoffs")));
}

#[test]
fn people_see_each_iteration_and_the_static_scores() {
    let args = ["analyze", "h8i9j10", "--lines=2", "--depth=3", "--static", "--stats"];
    let shown = text(&args);
    for row in ["\n    1     1 ", "\n    2     2 ", "\n    3     1 ", "cut-offs", "White to move"] {
        assert!(shown.contains(row), "{row:?} in {shown}");
    }
    let report = json(&args);
    let candidates = report["candidates"].as_array().unwrap();
    let total: f64 = candidates.iter().map(|found| found["policy"].as_f64().unwrap()).sum();
    assert!((total - 1.0).abs() < 0.01 && candidates.len() > 40);
    let h9 = candidates.iter().find(|found| found["move"] == "h9").unwrap();
    let row_9 = shown.split("static score").nth(1).unwrap().lines().nth(10).unwrap();
    assert_eq!(row_9.split_whitespace().nth(8).unwrap(), h9["score"].to_string());
}

#[test]
fn the_best_first_moves_are_the_central_ones() {
    let report = json(&["analyze", "--side=black", "--lines=2", "--nodes=2000"]);
    let moves = report["lines"].as_array().unwrap().iter().flat_map(choices::moves_of);
    assert_eq!(moves.collect::<HashSet<_>>(), HashSet::from(["h8", "g8", "i8", "h7", "h9"]));
}

#[test]
fn a_win_is_shown_with_its_distance() {
    let report = json(&["analyze", "h8a1i8a3j8a5", "--nodes=5000"]);
    assert_eq!(report["lines"][0]["plies_to_five"], 3);
    assert_eq!(report["lines"][0]["winning_chance"], 1.0);
}

#[test]
fn a_review_names_the_blunder_and_the_missed_win_and_writes_both_files() {
    let scratch = Scratch::new();
    let moves = "(;SZ[15]PB[<b>A & B\\]]PW[C];B[hh]C[my note];W[hi];B[ih];W[ii];B[jh];W[ji];B[aa])";
    let (game, sgf, svg) =
        (scratch.file("game.sgf", moves), scratch.path("out.sgf"), scratch.path("out.svg"));
    let limits = ["--nodes=5000", "--time-ms=60000"];
    let review = json(&[&["analyze", &game, "--sgf", &sgf, "--svg", &svg], &limits[..]].concat());
    let (sixth, seventh) = (&review["moves"][5], &review["moves"][6]);
    assert_eq!([&sixth["fault"], &seventh["fault"]], ["blunder", "missed_win"]);
    for judged in [sixth, seventh] {
        assert!(["g8", "k8"].contains(&judged["better"]["move"].as_str().unwrap()), "{judged}");
    }
    assert_eq!(seventh["better"]["proved"], true);
    assert_eq!(sixth["black_chance"], 1.0);
    assert_eq!(review["faults"]["black"]["missed_win"], 1);

    let annotated = &Reader::new().read_file(&sgf).unwrap()[0];
    assert_eq!(annotated.to_moves(), "h8h9i8i9j8j9a1");
    assert!(annotated.moves()[0].comment().starts_with("my note\nBlack's winning chance"));
    assert!(annotated.moves()[6].comment().contains("wins (proved)"));
    let chart = std::fs::read_to_string(svg).unwrap();
    assert!(chart.contains("&lt;b&gt;A &amp; B]") && !chart.contains("<b>"));
    assert_eq!(chart.matches("</title></circle>").count(), 7);
}

#[test]
fn a_finished_game_is_reviewed_to_its_last_move() {
    let scratch = Scratch::new();
    let shown = text(&["analyze", &scratch.file("game.sgf", GAME), "--nodes=2000"]);
    assert!(shown.contains("\n  17  Black  a5      +M1    100%\n"), "{shown}");
    let foul = json(&["analyze", "f8a1g8a3h6a5h7o1h8", "--review", "--rule=renju", "--nodes=2000"]);
    assert_eq!(foul["moves"][8]["black_chance"], 0.0);
    assert!(foul["moves"][8]["fault"].is_string());
}

#[test]
fn flags_that_do_not_fit_are_refused() {
    let scratch = Scratch::new();
    let game = scratch.file("game.sgf", GAME);
    for (args, cause) in [
        (&[&game, "--sgf", &game][..], "is the input file"),
        (&[&game, "--sgf=a", "--svg=a"], "the same file"),
        (&[&game, "--review", "--static"], "cannot be used with"),
        (&[&game, "--lines=2"], "the game is over after move 17"),
        (&[&scratch.file("empty.psq", "Piskvorky 15x15, 11:11, 0\n-1\n")], "no move to review"),
        (&["h8", "--lines=0"], "--lines"),
    ] {
        assert_refused(&[&["analyze"], args].concat(), cause);
    }
}

#[test]
fn a_set_opening_is_not_blamed() {
    let scratch = Scratch::new();
    let moves = ";B[hh];W[aa];B[ih];W[ao];B[oo];W[oa]";
    let psq = |times: [u32; 6]| {
        let points = ["8,8", "1,1", "9,8", "1,15", "15,15", "15,1"];
        let lines = points.iter().zip(times).map(|(point, ms)| format!("{point},{ms}\n"));
        format!("Piskvorky 15x15, 11:11, 0\n{}", lines.collect::<String>())
    };
    for (record, opening) in [
        (format!("({moves})"), 0),
        (format!("(;RU[Swap2]{moves})"), 5),
        (format!("(;OPENING[4]{moves})"), 4),
        (format!("({})", moves.replace("[ao]", "[ao]C[opening move]")), 4),
        ("(;AB[hh][ih]AW[aa][ao];B[oo];W[oa])".to_owned(), 4),
        (psq([0, 0, 0, 0, 0, 7]), 5),
        (psq([4, 0, 1, 76_229, 459_878, 65_459]), 3),
        (psq([12, 1, 0, 3, 950, 800]), 4),
        (psq([9000, 1, 2, 950, 800, 900]), 3),
        (psq([4, 5, 3, 4, 6, 5]), 0),
    ] {
        let review = json(&["analyze", &scratch.file("game", &record), "--nodes=500"]);
        let moves = review["moves"].as_array().unwrap();
        assert_eq!(
            moves.iter().filter(|judged| judged["opening"] == true).count(),
            opening,
            "{record}"
        );
        assert!(moves[..opening].iter().all(|judged| judged["fault"].is_null()), "{record}");
    }
}

#[test]
#[cfg_attr(not(public_data), ignore = "needs the public data")]
fn a_real_games_three_set_stones_of_up_to_4_ms_are_its_opening() {
    let game = public_data::path("games/psq/2017_a_3x0-42(4).psq");
    let review = json(&["analyze", game.to_str().unwrap(), "--nodes=100"]);
    let is_opening = [0, 1, 2, 3].map(|index| review["moves"][index]["opening"] == true);
    assert_eq!(is_opening, [true, true, true, false]);
}

#[test]
fn each_verdict_follows_from_the_scores_beside_it() {
    let scratch = Scratch::new();
    let review = json(&["analyze", &scratch.file("game.sgf", GAME), "--nodes=2000"]);
    for pair in review["moves"].as_array().unwrap().windows(2) {
        let (offered, judged) = (-pair[0]["score"].as_i64().unwrap(), &pair[1]);
        let chance = |entry: &serde_json::Value| entry["winning_chance"].as_f64().unwrap();
        let drop = 1.0 - chance(&pair[0]) - chance(judged);
        let lets_win_go = offered > 29_000 && judged["score"].as_i64().unwrap() < 29_000;
        assert_eq!(judged["fault"] == "missed_win", lets_win_go, "{pair:?}");
        if judged["fault"].is_null() {
            assert!(drop < 0.101, "{pair:?}");
        } else {
            assert!((chance(&judged["better"]) - chance(judged) - drop).abs() < 0.001, "{pair:?}");
        }
    }
}

#[test]
fn a_second_review_replaces_the_first_and_keeps_what_the_player_wrote() {
    let scratch = Scratch::new();
    // The last variation and the sentences on j9 are as our first release wrote them.
    let game = "(;XY[z];B[hh]C[mine];W[hi];B[ih];W[ii];B[jh]\
        (;W[ji]C[why?\nBlack's winning chance: 99%\nBlunder (1%): a2 was better (42%).];B[aa])\
        (;W[gh]C[my idea])(;W[ab]C[a2 was better (42%)];B[ac]))";
    let review = |input: &str, name| {
        text(&[
            "analyze",
            &scratch.file("in.sgf", input),
            "--nodes=3000",
            "--time-ms=60000",
            "--sgf",
            &scratch.path(name),
        ]);
        std::fs::read_to_string(scratch.path(name)).unwrap()
    };
    let first = review(game, "first.sgf");
    for kept in ["XY[z]", "C[mine\nBlack's", "C[why?\nBlack's", "(;W[gh]C[my idea])", "REVIEW[1]"] {
        assert!(first.contains(kept), "{kept} in {first}");
    }
    assert!(!first.contains("W[ab]") && !first.contains("a2 was better"), "{first}");
    assert_eq!(review(&first, "second.sgf"), first);
    let built_on = first.replacen("REVIEW[1]", "REVIEW[1]N[look here]", 1);
    assert!(review(&built_on, "third.sgf").contains("N[look here]"));
}
