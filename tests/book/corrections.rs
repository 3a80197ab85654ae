//! Labels that claim a result, and files that are corrected and imported again.

use serde_json::{Value, json};

use super::{book, shown};
use crate::support::command::AMPLE_TIME;
use crate::support::sandbox::Sandbox;

fn import(sandbox: &Sandbox, name: &str, moves: &str) -> Value {
    sandbox.write(name, format!("(;SZ[15]RU[freestyle]{moves})"));
    book(sandbox, &format!("import {name}"))
}

fn said_of_i9(sandbox: &Sandbox) -> Value {
    let found = shown(sandbox, "h8", "i9");
    json!([found["label"], found["comment"], found["result"], found["score"]])
}

#[test]
fn the_book_follows_each_correction_of_a_file() {
    let sandbox = Sandbox::new();
    for (moves, expected) in [
        (";B[hh]LB[ii:main];W[ii]C[one]", json!(["main", "one", null, null])),
        (";B[hh]LB[ii:best];W[ii]C[one\n\ntwo]", json!(["best", "one\n\ntwo", null, null])),
        (";B[hh]LB[ii:W];W[ii]C[two]", json!(["W", "two", "win", null])),
        (";B[hh]LB[ii:L];W[ii]", json!(["L", "", "loss", null])),
        (";B[hh]LB[ii:v35];W[ii]", json!(["v35", "", null, 35])),
        (";B[hh]LB[ii:v-8];W[ii]", json!(["v-8", "", null, -8])),
        (";B[hh]LB[ii:W];W[ii]C[kept]", json!(["W", "kept", "win", null])),
        // The label's claim goes with it, but a position that is gone keeps its comment.
        (";B[hh]", json!(["", "kept", null, null])),
    ] {
        import(&sandbox, "a.sgf", moves);
        assert_eq!(said_of_i9(&sandbox), expected, "{moves}");
        assert_eq!(import(&sandbox, "a.sgf", moves)["corrections"], 0);
        assert_eq!(said_of_i9(&sandbox), expected, "{moves} again");
    }
}

#[test]
fn a_correction_leaves_what_other_files_say() {
    let sandbox = Sandbox::new();
    import(&sandbox, "a.sgf", ";B[hh]LB[ii:main];W[ii]C[mine]");
    import(&sandbox, "b.sgf", ";B[hh]LB[ii:main];W[ii]C[theirs]");
    assert_eq!(import(&sandbox, "a.sgf", ";B[hh]LB[ii:best];W[ii]")["corrections"], 2);
    assert_eq!(said_of_i9(&sandbox), json!(["best/main", "theirs", null, null]));
}

#[test]
fn the_letters_of_variations_claim_nothing() {
    let sandbox = Sandbox::new();
    let points: Vec<_> = ('a'..='l').map(|column| format!("{column}a")).collect();
    let labels: String =
        ('A'..).zip(&points).map(|(letter, at)| format!("[{at}:{letter}]")).collect();
    let variations: String = points.iter().map(|at| format!("(;W[{at}])")).collect();
    import(&sandbox, "a.sgf", &format!(";B[ci]LB{labels}{variations}"));
    // A true loss among them stays one through an export.
    import(&sandbox, "b.sgf", ";B[ci]LB[oo:L];W[oo]");
    assert_eq!(shown(&sandbox, "c9", "l1")["label"], "L");
    for _ in 0..2 {
        assert_eq!(shown(&sandbox, "c9", "l1")["result"], json!(null));
        assert_eq!(shown(&sandbox, "c9", "o15")["result"], "loss");
        sandbox.run("book export --book b.book --out out.sgf");
        std::fs::remove_file(sandbox.path("b.book")).unwrap();
        book(&sandbox, "import out.sgf");
    }
}

#[test]
fn a_move_that_is_proved_to_lose_is_exported_as_a_loss_whatever_its_label() {
    // The proof is of the position after the move, before it, or two plies before it.
    let line = "h8a1i8a3h7a15i7o1j9";
    for proved in [format!("{line}o15"), line.to_owned(), "h8a1i8a3h7a15".to_owned()] {
        let sandbox = Sandbox::new();
        let solved = sandbox.json(&format!("solve {proved} {AMPLE_TIME} --book b.book"));
        let mut position = line.to_owned();
        if proved.len() < line.len() {
            position = format!("{proved}{}", solved["line"][0].as_str().unwrap());
        }
        let sgf = sandbox.run(&format!("convert {position} --to sgf --rule freestyle"));
        sandbox.write("a.sgf", format!("{}LB[oo:W];W[oo])", sgf.trim_end().trim_end_matches(')')));
        book(&sandbox, "import a.sgf");
        for out in ["out.sgf", "out.lib", "out.db"] {
            sandbox.run(&format!("book export --book b.book --out {out}"));
            sandbox.run(&format!("book import {out} --rule freestyle --book {out}.book"));
            let moves = &sandbox.json(&format!("book show {position} --book {out}.book"))["moves"];
            let found =
                moves.as_array().unwrap().iter().find(|found| found["move"] == "o15").unwrap();
            assert_eq!([&found["result"], &found["label"]], ["loss", "L"], "{proved} {out}");
        }
    }
}
