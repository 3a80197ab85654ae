//! `analyze --book` and `solve --book`.

use serde_json::json;

use super::book;
use crate::support::command::{AMPLE_TIME, THREES};
use crate::support::sandbox::Sandbox;

#[test]
fn analyze_shows_the_book_and_only_a_deeper_search_changes_it() {
    let sandbox = Sandbox::new();
    let analyze = |depth| sandbox.json(&format!("analyze h8i10 --depth {depth} --book b.book"));
    let deep = analyze(6);
    assert_eq!(deep["book"]["score"], deep["lines"][0]["score"]);
    let shallow = analyze(2);
    assert_eq!(
        (&shallow["book"]["depth"], &shallow["book"]["best"]),
        (&json!(6), &deep["lines"][0]["move"])
    );
    assert_eq!(analyze(7)["book"]["depth"], 7);
    sandbox.run("analyze h8g9f7e8 --review --nodes 2000 --book b.book");
    assert!(book(&sandbox, "show h8g9f7")["score"].is_i64());
}

#[test]
fn solve_keeps_its_proof_and_finds_it_again_further_down_the_line() {
    let sandbox = Sandbox::new();
    let solve = |moves: &str| sandbox.json(&format!("solve {moves} {AMPLE_TIME} --book b.book"));
    let first = solve(THREES);
    assert!(first["nodes"].as_u64().unwrap() > 0);
    let next = solve(&format!("{THREES}{}", first["line"][0].as_str().unwrap()));
    assert_eq!((&next["result"], &next["nodes"]), (&json!("loss"), &json!(0)));
    assert_eq!(solve(&format!("{THREES} --vcf"))["result"], "unknown");
}
