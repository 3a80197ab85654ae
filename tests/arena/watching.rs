//! Seeing what happened: the log, its replay, and the report.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;

use serde_json::Value;

use crate::support::sandbox::{Sandbox, WINNER, wait_for};

const OPTIONS: &str = "--turn-ms 60000 --concurrency 1";

#[test]
fn a_logged_game_replays_to_the_same_replies_or_to_the_first_that_differs() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!(
        "match {{}} name=a {{script=1,1}} name=b {OPTIONS} --games 3 --draw-after 12 --log log"
    ));
    for game in [1, 3] {
        let shown = sandbox.run(&format!("replay log --game {game} --as b {{script=1,1}}"));
        assert!(shown.starts_with("< START 15\n> OK\n< INFO rule 0\n"), "{shown}");
        assert!(
            shown.matches("< BOARD").count() == 1 && shown.ends_with("as in the log.\n"),
            "{shown}"
        );
    }
    let output = sandbox.command("replay log --game 2 --as b {script=2,2}").output().unwrap();
    let error = String::from_utf8_lossy(&output.stderr);
    assert!(error.contains("answered BOARD with \"2,2\", and the log has \"1,1\""), "{error}");
    sandbox.refuses("replay log --game 2 {}", "played by [\"a\", \"b\"]: say which");
    sandbox.refuses("replay log --game 4 {}", "has no game 4");
}

#[test]
fn a_crash_is_in_the_log_with_its_stderr_and_happens_again() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("match {{fault=crash}} {{}} {OPTIONS} --games 1 --log log"));
    let log = sandbox.read("log");
    assert!(log.contains("\t1\tmock_brain fault=crash\t2\t!\tout of cheese\n"), "{log}");
    let output = sandbox.command("replay log --game 1 {fault=crash}").output().unwrap();
    let error = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(1) && error.contains("crashed after BOARD"), "{error}");
}

#[test]
fn a_log_is_added_to_and_no_other_file_is_touched() {
    let sandbox = Sandbox::new();
    let line = format!("match {{}} {{}} {OPTIONS} --games 1 --draw-after 9");
    sandbox.run(&format!("{line} --log log"));
    let first = sandbox.read("log");
    sandbox.run(&format!("{line} --log log"));
    assert!(sandbox.read("log").starts_with(&first) && sandbox.read("log").len() > first.len());
    sandbox.write("notes", "mine");
    sandbox.refuses(&format!("{line} --log notes"), "cannot log to notes");
    sandbox.refuses(&format!("{line} --report notes"), "notes exists");
    assert_eq!(sandbox.read("notes"), "mine");
}

#[test]
fn a_watched_match_shows_its_games_and_its_table_on_loopback() {
    let sandbox = Sandbox::new();
    let engines = "{score=-35} name=quick {fault=hang} name=slow --match-ms 90000";
    let mut runner = sandbox.spawn(&format!("match {engines} {OPTIONS} --watch"));
    let mut errors = BufReader::new(runner.stderr.take().unwrap()).lines();
    let announced = errors.next().unwrap().unwrap();
    let address = announced.trim_start_matches("Watch the games at http://").trim_end_matches('/');
    assert!(address.starts_with("127.0.0.1:"), "{announced}");
    let get = |path: &str, host: &str| {
        let (mut stream, mut reply) = (TcpStream::connect(address).unwrap(), String::new());
        write!(stream, "GET {path} HTTP/1.0\r\nHost: {host}\r\n\r\n").unwrap();
        stream.read_to_string(&mut reply).unwrap();
        reply
    };
    wait_for("a move", || get("/state", address).contains("score -35 depth 7"));
    let [state, script, refused] =
        [("/state", address), ("/frontends/page/shapes.js", address), ("/", "other.test")]
            .map(|(path, host)| get(path, host));
    runner.kill().unwrap();
    runner.wait().unwrap();
    let state: Value = serde_json::from_str(state.split_once("\r\n\r\n").unwrap().1).unwrap();
    assert!(state["table"].as_str().unwrap().contains("quick against slow, 0 of 20 games"));
    let game = &state["games"]["1"];
    let to_move = &game["players"][game["moves"].as_array().unwrap().len() % 2];
    assert_eq!(
        (to_move["name"].as_str(), to_move["left_ms"].as_u64()),
        (Some("slow"), Some(90_000))
    );
    assert!(script.contains("export function stone") && refused.contains(" 403 "));
}

#[test]
fn records_and_the_report_show_scores_and_names_stay_text() {
    let sandbox = Sandbox::new();
    let engines = format!("{{{WINNER} score=-35}} name=<script>& {{}}");
    let line = format!("match {engines} {OPTIONS} --games 6 --sprt 0,10");
    sandbox.run(&format!("{line} --report alone.html"));
    sandbox.run(&format!("{line} --out out --report out/report.html"));
    sandbox.run("merge out --report out/report.html");
    assert!(sandbox.read("out/games/000001.sgf").contains("ms\nscore -35 depth 7]"));
    for page in ["alone.html", "out/report.html"].map(|name| sandbox.read(name)) {
        assert!(page.contains("&#60;script&#62;&#38;") && !page.contains("<script"));
        assert_eq!(["<figure", "href=\"#game-"].map(|part| page.matches(part).count()), [6, 6]);
        assert!(
            page.contains("Log-likelihood ratio") && page.contains("score -35 depth 7</title>")
        );
    }
}
