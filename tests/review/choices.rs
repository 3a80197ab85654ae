//! Analysis as players ask for it: symmetric moves, chosen moves and named openings.

use std::collections::HashSet;

use serde_json::Value;

use crate::support::command::{assert_refused, json, text};

/// The move of a line, and those that it stands for.
pub fn moves_of(line: &Value) -> impl Iterator<Item = &str> {
    let others = line["symmetric"].as_array().unwrap();
    [&line["move"]].into_iter().chain(others).map(|name| name.as_str().unwrap())
}

fn lines(words: &str) -> Vec<Value> {
    let args: Vec<_> = ["analyze", "--nodes=5000"].into_iter().chain(words.split(' ')).collect();
    json(&args)["lines"].as_array().unwrap().clone()
}

#[test]
fn mirror_images_share_a_line() {
    let found = lines("h8h9h6h10 --rule renju --rows bottom --lines 10");
    let all: Vec<_> = found.iter().flat_map(moves_of).collect();
    assert_eq!((found.len(), all.iter().collect::<HashSet<_>>().len()), (10, all.len()));
    for line in &found {
        let columns: Vec<_> = moves_of(line).map(|name| name.as_bytes()[0]).collect();
        assert!(columns == *b"h" || columns[0] + columns[1] == 2 * b'h', "{line}");
    }
    let shown = text(&["analyze", "h8", "--nodes=500"]);
    assert!(shown.contains("(also ") && !shown.contains("cut-offs"), "{shown}");
}

#[test]
fn only_and_avoid_choose_the_moves() {
    let moves = |words: &str| -> HashSet<_> {
        lines(words).iter().flat_map(moves_of).map(str::to_owned).collect()
    };
    assert_eq!(
        moves("h8i9j9 --only a1,g7,o3,k9"),
        ["a1", "g7", "o3", "k9"].map(String::from).into()
    );
    let best = lines("h8i9j9")[0]["move"].as_str().unwrap().to_owned();
    assert!(!moves(&format!("h8i9j9 --avoid {best}")).contains(&best));
    // White has to stop a four.
    let forced = lines("h8g8i8a1j8a3k8 --only o1,l8");
    assert_eq!((&forced[0]["move"], &forced[1]["plies_to_five"]), (&"l8".into(), &2.into()));
    assert_refused(&["analyze", "h8", "--only=h8"], "h8 has a stone");
    assert_refused(&["analyze", "h8", "--avoid=z9"], "--avoid: z9 is off");
    assert_refused(&["analyze", "h8", "--only=a1", "--avoid=a1"], "no move is left");
    assert_refused(&["analyze", "f8a1g8a3h6a5h7o1", "--rule=renju", "--only=h8"], "forbidden");
}

#[test]
fn an_openings_name_is_a_renju_position() {
    let moves = |name| text(&["convert", name, "--to=moves", "--rows=bottom"]);
    for name in ["Zuisei", "瑞星", "opening:D11", "OPENING:zuisei"] {
        assert_eq!(moves(name), "h8h9h6\n");
    }
    assert_eq!(
        [moves("Hōgetsu g7"), moves("游星"), moves("d11")],
        ["h8i9i7g7\n", "h8h9j6\n", "d11\n"]
    );
    assert_eq!(json(&["analyze", "opening:I13", "--nodes=100"])["rule"], "renju");
    assert_refused(&["analyze", "opening:D14"], "none of the openings");
}
