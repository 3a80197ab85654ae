//! Every front end opens an odd record at the same node, and judges it alike.
//!
//! A case has a `result`, an `error`, or the `side` to move and the count of `stones`.
//! Python's tests read the same table.

use serde_json::{Value, json};

use crate::server::client::Server;
use crate::support::sandbox::Sandbox;

/// Runs `check` on each case, in a folder that has its record as `odd.sgf`.
fn for_each_case(check: impl Fn(&Sandbox, &Value)) {
    let cases: Vec<Value> = serde_json::from_str(include_str!("odd_records.json")).unwrap();
    for case in cases {
        println!("{}", case["what"]);
        let sandbox = Sandbox::new();
        sandbox.write("odd.sgf", case["record"].as_str().unwrap());
        check(&sandbox, &case);
    }
}

/// Why a search of this case must be refused.
fn refusal(case: &Value) -> Option<&str> {
    case["error"].as_str().or(case["result"].as_str().map(|_| "the game is over"))
}

#[test]
fn on_the_command_line() {
    for_each_case(|sandbox, case| {
        for line in ["solve odd.sgf --nodes 1", "analyze odd.sgf --lines 1 --nodes 1"] {
            match refusal(case) {
                Some(cause) => sandbox.refuses(line, cause),
                None => assert_eq!(sandbox.json(line)["side"], case["side"]),
            }
        }
    });
}

#[test]
fn in_the_batch_mode() {
    for_each_case(|sandbox, case| {
        let answer = |request: Value| -> Value {
            sandbox.write("request", request.to_string());
            serde_json::from_str(&sandbox.run("analyze --batch request")).unwrap()
        };
        let analysis = answer(json!({"moves": case["record"], "nodes": 1}));
        match refusal(case) {
            Some(cause) => assert!(analysis["error"].as_str().unwrap().contains(cause)),
            None => assert_eq!(analysis["side"], case["side"]),
        }
    });
}

#[test]
fn in_the_terminal() {
    for_each_case(|sandbox, case| {
        let line = "play odd.sgf --black human --white human";
        let last_words = match (case["result"].as_str(), case["side"].as_str()) {
            (Some("draw"), _) => "draw".to_owned(),
            (Some(winner), _) => format!("{winner} wins"),
            (None, Some(side)) => format!("{side} to move"),
            (None, None) => return sandbox.refuses(line, case["error"].as_str().unwrap()),
        };
        let shown = sandbox.run(line);
        assert_eq!(shown.lines().last().unwrap().to_lowercase(), last_words);
        let is_stone = |word: &&str| ["X", "O"].contains(&word.trim_start_matches(['*', '>']));
        let rows = shown.lines().filter(|line| line.contains(" . "));
        let stones = rows.flat_map(str::split_whitespace).filter(is_stone).count();
        assert!(case["stones"].is_null() || case["stones"] == stones, "{shown}");
    });
}

#[test]
fn on_the_server() {
    let server = Server::start();
    for_each_case(|_, case| {
        let mut client = server.connect();
        let record = &case["record"];
        client.send(json!({"type": "new", "black": "human", "white": "human", "record": record}));
        if let Some(cause) = case["error"].as_str() {
            client.wait("error", |error| error["message"].as_str().unwrap().contains(cause));
            return;
        }
        let state = client.wait("state", |_| true);
        if case["result"].is_null() {
            assert_eq!((&state["result"], &state["to_move"]), (&Value::Null, &case["side"]));
            assert_eq!(case["stones"], state["stones"].as_array().unwrap().len());
        } else {
            assert!(state["result"].is_object());
            assert_eq!(case["result"], state["result"]["winner"].as_str().unwrap_or("draw"));
        }
    });
}
