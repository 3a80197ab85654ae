//! `--engine`, with the mock as a plain brain and with our own as one that speaks Yixin's dialect.

use serde_json::{Value, json};

use crate::support::sandbox::Sandbox;

fn with_our_brain(sandbox: &Sandbox, line: &str) -> Value {
    let mut command = sandbox.command(&format!("{line} --json --engine"));
    let output = command.arg(env!("CARGO_BIN_EXE_pbrain-fivefold")).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn a_plain_brain_gives_its_move_and_a_score_only_if_it_has_one() {
    let sandbox = Sandbox::new();
    let line = |mock| sandbox.json(&format!("analyze h8i9j9 {{{mock}}}"))["lines"].clone();
    let silent = line("script=2,3");
    assert_eq!(
        json!([silent[0]["move"], silent[0]["score"], silent[1]]),
        json!(["c4", null, null])
    );
    assert_eq!(line("script=2,3 score=-35")[0]["score"], -35);
    let chosen = sandbox.json("analyze h8i9j9 --only b2,c3 {score=20}");
    assert_eq!(
        json!([chosen["lines"][1]["move"], chosen["lines"][1]["score"]]),
        json!(["c3", -20])
    );
    sandbox.refuses("analyze h8i9j9 --review {}", "gave no score");
}

#[test]
fn yixins_dialect_gives_several_lines_and_a_review() {
    let sandbox = Sandbox::new();
    let found = with_our_brain(&sandbox, "analyze h8a1i8a3j8a5 --lines 3 --nodes 5000 --avoid g8");
    assert_eq!(found["lines"].as_array().unwrap().len(), 3);
    assert_eq!(
        json!([found["lines"][0]["move"], found["lines"][0]["plies_to_five"]]),
        json!(["k8", 3])
    );
    assert!(found["engine"].as_str().unwrap().starts_with("fivefold"));
    let review = with_our_brain(&sandbox, "analyze h8h9i8i9j8a1k8 --review --nodes 2000");
    assert_eq!(review["moves"][5]["fault"], "blunder");
    let chosen = with_our_brain(&sandbox, "analyze h8i9j9 --only a1,i8 --lines 1 --nodes 2000");
    assert_eq!(json!([chosen["lines"][0]["move"], chosen["lines"][1]]), json!(["i8", null]));
}

#[test]
fn a_brain_that_fails_gets_an_error_that_says_how() {
    let sandbox = Sandbox::new();
    for (fault, cause) in [
        ("crash", "out of cheese"),
        ("occupied", "7,7, which is no empty point"),
        ("error", "ERROR no idea"),
        ("refuse", "unsupported size"),
    ] {
        let output =
            sandbox.command(&format!("analyze h8 --json {{fault={fault}}}")).output().unwrap();
        let answer = String::from_utf8_lossy(&output.stdout);
        assert!(!output.status.success() && answer.contains(cause), "{answer}");
    }
    sandbox.refuses("analyze h8 --engine no-such-brain", "cannot run the engine");
}

#[test]
fn its_scores_are_kept_apart_in_the_book_and_outlast_its_failure() {
    let sandbox = Sandbox::new();
    let ours = sandbox.json("analyze h8i9 --depth 3 --book b.book")["book"].clone();
    sandbox.run("analyze h8i9 --book b.book {score=777}");
    let grown = with_our_brain(&sandbox, "book grow h8i9 --positions 3 --nodes 3000 --book b.book");
    assert_eq!(grown["searched"], 3);
    sandbox.refuses("book grow h8i9 --book b.book {fault=crash}", "crashed");
    sandbox.run("book import b.book --book copy.book");
    for book in ["b.book", "copy.book"] {
        let shown = sandbox.json(&format!("book show h8i9 --book {book}"));
        assert_eq!((&shown["score"], &shown["moves"]), (&ours["score"], &ours["moves"]));
        let engines = &shown["engines"];
        assert_eq!(json!([engines[0]["moves"], engines[1]["score"]]), json!([grown["moves"], 777]));
    }
}
