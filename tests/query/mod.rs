//! `fivefold analyze --batch`, and errors as JSON.

use std::io::{BufRead, BufReader, Write};

use fivefold::engine::{Engine, Limits};
use fivefold::game::Rule;
use fivefold::record::Reader;
use serde_json::{Value, json};

use crate::support::command::{Scratch, THREES, assert_refused, fivefold, json, text};
use crate::support::sandbox::Sandbox;

const FOUL_AT_H8: &str = "f8a1g8a3h6a5h7o1";

fn answers_to_text(requests: &str, flags: &[&str]) -> Vec<Value> {
    let scratch = Scratch::new();
    let shown = text(&[&["analyze", "--batch", &scratch.file("in", requests)], flags].concat());
    shown.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn answers(requests: &[Value], flags: &[&str]) -> Vec<Value> {
    answers_to_text(&requests.iter().map(|line| format!("{line}\n")).collect::<String>(), flags)
}

fn timeless(mut answer: Value) -> Value {
    for field in ["id", "time_ms", "nodes_per_second"] {
        answer.as_object_mut().unwrap().remove(field);
    }
    answer
}

#[test]
fn a_hundred_positions_get_the_librarys_answers_in_any_order() {
    let openings = include_bytes!("../../src/tools/arena/openings/v1/renju15.txt");
    let records = Reader::new().fallback_rule(Rule::Renju).read_bytes(openings).unwrap();
    let request = |id: usize| json!({ "id": id, "moves": records[id].to_moves(), "nodes": 500 });
    let requests: Vec<_> = (0..100).rev().map(request).collect();
    let mut answers = answers(&requests, &["--rule=renju", "--lines=1", "--concurrency=3"]);
    answers.sort_by_key(|answer| answer["id"].as_u64());
    assert_eq!(answers.len(), 100);
    for (record, answer) in records.iter().zip(answers) {
        let mut engine = Engine::new();
        engine.set_board(record.to_game().unwrap().board().clone());
        let report = engine.think(&Limits::new().nodes(500)).unwrap();
        let best = &answer["lines"][0];
        assert_eq!(
            json!([best["move"], best["score"]]),
            json!([report.best_move(), report.score()])
        );
    }
}

#[test]
fn each_task_answers_as_its_command_does() {
    let game = "h8h9i8i9j8j9a1";
    let cases = [
        (
            json!({ "moves": "h8i9j10", "rule": "renju", "size": 15.0, "lines": 2, "static": true }),
            vec!["analyze", "h8i9j10", "--rule=renju", "--lines=2", "--static"],
        ),
        (
            json!({ "black": ["h8", [3, 4]], "white": "7,8", "rows": "bottom", "size": [20, 15] }),
            vec!["analyze", "--black=7,7 d11", "--white=h7", "--rows=bottom", "--size=20x15"],
        ),
        (
            json!({ "task": "solve", "moves": ["h8", [0, 0], "i8", [0, 2], "j8a5"], "nodes": 3e3 }),
            vec!["solve", "h8a1i8a3j8a5"],
        ),
        (
            json!({ "task": "balance", "moves": "h8", "stones": 2, "rule": 1 }),
            vec!["analyze", "h8", "--balance=2", "--rule=standard"],
        ),
        (json!({ "task": "Review", "moves": game }), vec!["analyze", game, "--review"]),
    ];
    let (requests, commands): (Vec<_>, Vec<_>) = cases.into_iter().unzip();
    let answers = answers(&requests, &["--nodes=3000"]);
    assert_eq!(answers.len(), commands.len());
    for (answer, command) in answers.into_iter().zip(commands) {
        assert!(answer["rule"].is_string(), "{answer}");
        assert_eq!(timeless(answer), timeless(json(&[&command[..], &["--nodes=3000"]].concat())));
    }
}

#[test]
fn a_balance_is_more_even_than_the_best_move() {
    let ask = |task| json!({ "task": task, "moves": "h8a1", "nodes": 20_000 });
    let [best, even] = &answers(&["analyze", "balance"].map(ask), &[])[..] else { panic!() };
    let lead = |line: &Value| line["score"].as_i64().unwrap().abs();
    assert!(2 * lead(even) < lead(&best["lines"][0]), "{best} {even}");
}

#[test]
fn the_environments_rule_gives_way_to_a_record_and_to_the_option() {
    let sandbox = Sandbox::new();
    sandbox.write("caro.sgf", "(;RU[caro];B[hh])");
    sandbox.run("convert h8i9 --to lib --out library.lib");
    let requests = [
        json!({ "moves": "h8" }),
        json!({ "moves": "" }),
        json!({ "black": "h8" }),
        json!({ "moves": sandbox.read("caro.sgf") }),
        json!({ "moves": "h8", "rule": "renju" }),
    ];
    sandbox.write("requests", requests.map(|request| format!("{request}\n")).concat());
    for (line, rules) in [
        ("solve h8", "standard"),
        ("solve --black h8", "standard"),
        ("analyze h8i9 --review", "standard"),
        ("solve h8 --rule freestyle", "freestyle"),
        ("analyze caro.sgf", "caro"),
        ("solve library.lib", "renju"),
        ("solve library.lib --rule caro", "caro"),
        ("analyze --batch requests", "standard standard standard caro renju"),
    ] {
        let mut command = sandbox.command(&format!("{line} --nodes 99 --json"));
        let output = command.env("FIVEFOLD_RULE", "standard").output().unwrap().stdout;
        let answers = serde_json::Deserializer::from_slice(&output).into_iter::<Value>();
        let named: Vec<_> = answers.map(|answer| answer.unwrap()["rule"].take()).collect();
        assert_eq!(named, rules.split(' ').collect::<Vec<_>>(), "{line}");
    }
}

#[test]
fn a_proof_in_an_answer_passes_the_check() {
    let request = json!({ "task": "solve", "moves": THREES, "nodes": 5_000_000, "sgf": true });
    let (answer, scratch) = (&answers(&[request], &[])[0], Scratch::new());
    let file = scratch.file("proof.sgf", answer["sgf"].as_str().unwrap());
    assert_eq!(json(&["solve", "--check", &file])["result"], "win");
}

#[test]
fn the_referee_gives_legal_moves_fouls_and_the_result() {
    let ask = |moves: &str| json!({ "task": "referee", "rule": "renju", "moves": moves });
    let fouled = format!("{FOUL_AT_H8}h8");
    let games = ["", FOUL_AT_H8, &fouled, "h8a1i8a3j8a5k8a7l8", "h8 -- --"];
    let [empty, open, fouled, won, passed] = &answers(&games.map(ask), &[])[..] else { panic!() };
    let legal = |answer: &Value| answer["legal"].as_array().unwrap().len();
    assert_eq!([empty, open, fouled, won].map(legal), [225, 225 - 8 - 1, 0, 0]);
    assert_eq!(open["fouls"], json!([{ "move": "h8", "foul": "double_three" }]));
    assert_eq!(won["row"], json!(["h8", "i8", "j8", "k8", "l8"]));
    let ending = |answer: &Value| json!([answer["result"], answer["ending"]]);
    assert_eq!(
        json!([open, fouled, won, passed].map(ending)),
        json!([[null, null], ["white", "double_three"], ["black", "five"], ["draw", "passes"]])
    );
}

#[test]
fn a_bad_line_gets_its_cause_and_the_rest_go_on() {
    let too_long = format!(r#"{{"moves":"{}"}}"#, "x".repeat(1 << 20));
    let cases = [
        ("h8i9", "this is not JSON"),
        ("[1]", "a JSON object"),
        (&too_long, "longer than"),
        (r#"{"id":[7],"moves":"h8","node":5}"#, "\"node\": unknown field"),
        (r#"{"moves":"h8","nodes":0}"#, "\"nodes\""),
        (r#"{"moves":"h8","nodes":1.5}"#, "\"nodes\""),
        (r#"{"moves":"h8","task":"play"}"#, "\"task\""),
        (r#"{"moves":"h8","rule":"go"}"#, "unknown rule"),
        (r#"{"moves":"h8h8"}"#, "\"moves\""),
        (r#"{"moves":"h8","after":2}"#, "the record has 1 move"),
        (r#"{"moves":"(;SZ[19];B[aa])","size":15}"#, "the record says 19x19"),
        (r#"{"moves":"h8a1i8a3j8a5k8a7l8"}"#, "the game is over"),
        (r#"{"moves":"h8a1i8a3j8a5k8a7l8b1","task":"referee"}"#, "move 10 (b1)"),
        (r#"{"black":"h8 i8"}"#, "\"side\" must say"),
        (r#"{"black":"z8"}"#, "z8 is off the 15x15 board"),
        (r#"{"moves":[[1]]}"#, "\"moves\": expected a text"),
        (r#"{"moves":"h8","task":"balance","stones":4}"#, "from 1 to 3 stones"),
        (r#"{"moves":"h8","defaults":1}"#, "unknown field"),
        ("{}", "name the position"),
    ];
    let lines: String = cases.iter().map(|(line, _)| format!("{line}\r\n\r\n")).collect();
    let answers = answers_to_text(&format!("\u{feff}{lines}{{\"moves\":\"h8\"}}"), &["--nodes=99"]);
    for ((line, cause), answer) in cases.iter().zip(&answers) {
        assert!(
            answer["error"].as_str().is_some_and(|e| e.contains(cause)),
            "{line:.80}: {answer}"
        );
    }
    assert_eq!(answers[3]["id"], json!([7]));
    assert_eq!(answers[cases.len()]["side"], "white");
}

#[test]
fn a_quick_request_is_answered_while_a_slow_one_runs_and_the_input_is_open() {
    let mut child = Sandbox::new().spawn("analyze --batch --concurrency 2");
    let slow = json!({ "id": "slow", "moves": "h8i9", "time_ms": 600_000 });
    let quick = json!({ "id": "quick", "moves": "h8", "task": "referee" });
    writeln!(child.stdin.as_mut().unwrap(), "{slow}\n{quick}").unwrap();
    let first = BufReader::new(child.stdout.as_mut().unwrap()).lines().next();
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(first.unwrap().unwrap().contains(r#""id":"quick""#));
}

#[test]
fn workers_that_do_not_fit_the_memory_are_refused() {
    assert_refused(&["analyze", "--batch", "--concurrency=500"], "needs --memory-mb");
}

#[test]
fn with_json_every_command_gives_its_errors_as_json() {
    for (args, cause) in [
        (&["solve", "h8h8"][..], "h8"),
        (&["solve", "h8", "--network=missing.net"], "missing.net"),
        (&["analyze", "h8", "--lines=x"], "--lines"),
        (&["rate", "no-such-folder"], "no-such-folder"),
        (&["merge"], "required"),
        (&["match", "--games=x"], "--games"),
        (&["check"], "required"),
    ] {
        let output = fivefold(&[args, &["--json"]].concat());
        let answer: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert!(!output.status.success() && !output.stderr.is_empty(), "{args:?}");
        assert!(answer["error"].as_str().unwrap().contains(cause), "{args:?}: {answer}");
    }
}
