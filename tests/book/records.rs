//! Import, export and show.

use serde_json::{Value, json};

use super::{book, shown};
use crate::support::sandbox::{Sandbox, WINNER};

const LIBRARY: &str = "(;SZ[15]RU[freestyle]C[root];B[hh]LB[ii:a][hg:W5](;W[ii]C[one\ntwo 胜];B[jh]LB[jj:v-40];W[jj])(;W[hg]))";

fn games(found: &Value) -> [u64; 3] {
    ["wins", "draws", "losses"].map(|field| found[field].as_u64().unwrap())
}

fn with_library() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("a.sgf", LIBRARY);
    assert_eq!(book(&sandbox, "import a.sgf")["new_positions"], 6);
    sandbox
}

#[test]
fn a_position_is_found_in_any_symmetry_and_move_order() {
    let sandbox = Sandbox::new();
    sandbox.write("a.sgf", "(;SZ[15]RU[freestyle];B[hh];W[ii];B[jh];W[cd]C[here];B[ab])");
    book(&sandbox, "import a.sgf");
    for (position, next) in
        [("h8i9j8c4", "a2"), ("j8c4h8i9", "a2"), ("f8m4h8g9", "o2"), ("h10d3h8i9", "b1")]
    {
        let study = book(&sandbox, &format!("show {position}"));
        assert_eq!((&study["comment"], &study["moves"][0]["move"]), (&json!("here"), &json!(next)));
    }
    for other in ["--side white", "--size 16"] {
        assert_eq!(book(&sandbox, &format!("show h8i9j8c4 {other}"))["moves"], json!([]));
    }
    let hint = sandbox.command("book show h8 --rule renju --book b.book").output().unwrap().stderr;
    assert!(String::from_utf8(hint).unwrap().contains("--rule freestyle --size 15x15"));
}

#[test]
fn games_are_counted_for_the_mover_and_only_once() {
    let sandbox = Sandbox::new();
    let game = |result, reply| format!("(;SZ[15]RU[freestyle]RE[{result}];B[hh];W[{reply}])");
    sandbox.write(
        "a.sgf",
        [game("B+R", "ii"), game("B+R", "ii"), game("W+T", "gg"), game("0", "hi")].concat(),
    );
    assert_eq!(book(&sandbox, "import a.sgf")["new_games"], 4);
    sandbox.run("book import a.sgf --book other.book");
    assert_eq!(book(&sandbox, "import a.sgf other.book")["known_games"], 8);
    assert_eq!(games(&shown(&sandbox, "", "h8")), [2, 1, 1]);
    assert_eq!(games(&shown(&sandbox, "h8", "g9")), [1, 0, 2]);
    assert_eq!(games(&shown(&sandbox, "h8", "i8")), [0, 1, 0]);
}

#[test]
fn a_match_folder_adds_its_games_and_none_of_its_log() {
    let sandbox = Sandbox::new();
    sandbox.write("opening.txt", "h8i9");
    sandbox.run(&format!("match {{{WINNER}}} {{}} --games 2 --openings opening.txt --out m"));
    assert_eq!(book(&sandbox, "import m")["new_games"], 2);
    let first = shown(&sandbox, "", "h8");
    assert_eq!((games(&first), &first["comment"]), ([1, 0, 1], &json!("")));
}

#[test]
fn every_export_reads_back_with_its_texts_and_values() {
    for name in ["out.sgf", "out.lib", "out.db"] {
        let sandbox = with_library();
        sandbox.run(&format!("book export --book b.book --out {name}"));
        std::fs::remove_file(sandbox.path("b.book")).unwrap();
        assert_eq!(book(&sandbox, &format!("import {name} --rule 0"))["positions"], 6, "{name}");
        let found = shown(&sandbox, "h8", "i9");
        assert_eq!((&found["label"], &found["comment"]), (&json!("a"), &json!("one\ntwo 胜")));
        let win = shown(&sandbox, "h8", "h7");
        assert_eq!((&win["result"], &win["proved"]), (&json!("win"), &json!(false)));
        assert_eq!(shown(&sandbox, "h8i9j8", "j10")["score"], -40);
        let subtree = sandbox.run("book export h8i9 --book b.book");
        assert!(subtree.contains("W[jj]") && !subtree.contains("W[hg]"), "{subtree}");
    }
}

#[test]
fn a_text_is_never_replaced() {
    let sandbox = with_library();
    sandbox.write("b.sgf", "(;SZ[15]RU[freestyle];B[hh]LB[ii:b];W[ii]C[three])");
    book(&sandbox, "import b.sgf a.sgf b.sgf");
    book(&sandbox, "grow h8i9 --positions 2 --nodes 2000 --threads 1");
    let found = shown(&sandbox, "h8", "i9");
    assert_eq!(
        (&found["label"], &found["comment"]),
        (&json!("a/b"), &json!("one\ntwo 胜\n\nthree"))
    );
}

/// Rapfi wrote the file, after commands of Yixin-Board's protocol.
#[test]
fn rapfis_own_database_is_read_and_written_again_alike() {
    let sandbox = Sandbox::new();
    let packed = include_bytes!("rapfi.db");
    sandbox.write("rapfi.db", packed);
    book(&sandbox, "import rapfi.db");
    let fields = |found: Value| {
        json!([found["result"], found["score"], found["depth"], found["label"], found["tag"]])
    };
    assert_eq!(fields(shown(&sandbox, "h8i9", "k8")), json!(["win", 29_993, 13, "好", null]));
    assert_eq!(fields(shown(&sandbox, "h8i9", "g10")), json!([null, -120, 21, "", null]));
    assert_eq!(shown(&sandbox, "h8 --rule renju", "a1")["tag"], "x");
    assert_eq!(book(&sandbox, "show h8i9k8")["comment"], "two\n\"lines\"");

    sandbox.run("book export --book b.book --out ours.db");
    let mut theirs = Vec::new();
    std::io::copy(&mut lz4_flex::frame::FrameDecoder::new(&packed[..]), &mut theirs).unwrap();
    assert_eq!(std::fs::read(sandbox.path("ours.db")).unwrap(), theirs);

    sandbox.write("short.db", &theirs[..theirs.len() - 1]);
    sandbox.command("book import short.db --book c.book").output().unwrap();
    assert_eq!(sandbox.json("book check --book c.book")["positions"], 0);
}

#[test]
fn an_old_database_has_its_texts_in_a_code_page() {
    let sandbox = Sandbox::new();
    let (text, ..) = encoding_rs::GBK.encode("黑棋必胜，白棋没有办法防守");
    let head = [1, 0, 0, 0, 5, 0, 0, 15, 15, 7, 7, 5 + text.len() as u8, 0, b'W', 0, 0, 0, 0];
    sandbox.write("old.db", [&head[..], &text].concat());
    book(&sandbox, "import old.db");
    let found = shown(&sandbox, "", "h8");
    assert_eq!(
        (&found["result"], &found["comment"]),
        (&json!("win"), &json!("黑棋必胜，白棋没有办法防守"))
    );
}

#[test]
#[cfg_attr(not(public_data), ignore = "needs the public data")]
fn a_public_library_keeps_all_its_positions_through_each_format() {
    let sandbox = Sandbox::new();
    std::fs::copy(
        crate::support::public_data::path("libraries/Gans-111016.lib"),
        sandbox.path("a.lib"),
    )
    .unwrap();
    let positions = book(&sandbox, "import a.lib --rule renju")["positions"].clone();
    assert!(positions.as_u64().unwrap() > 4000);
    for format in ["sgf", "lib", "db"] {
        sandbox.run(&format!("book export --rule renju --book b.book --out out.{format}"));
        let again =
            sandbox.json(&format!("book import out.{format} --rule renju --book {format}.book"));
        assert_eq!(again["positions"], positions);
    }
}

#[test]
fn a_record_without_a_rule_is_asked_about_before_anything_is_written() {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path("games")).unwrap();
    sandbox.write("games/a.sgf", LIBRARY);
    sandbox.write("games/b.game", "(;SZ[15];B[aa])");
    sandbox.write("games/read me", "These are my games.");
    sandbox.refuses("book import games --book b.book", "b.game states no rule");
    assert!(!sandbox.path("b.book").exists());
    assert_eq!(book(&sandbox, "import games --rule standard")["files"], 2);
    assert_eq!(shown(&sandbox, "--rule standard", "a1")["move"], "a1");

    let mut with_default = sandbox.command("book import games --book b.book");
    assert!(with_default.env("FIVEFOLD_RULE", "caro").output().unwrap().status.success());
    assert_eq!(shown(&sandbox, "--rule caro", "a1")["move"], "a1");

    // A library is renju, and a pipe can be read only once.
    sandbox.run("convert h8i9 --to lib --out a.lib");
    let mut piped = sandbox.command("book import - --book b.book");
    let library = std::fs::File::open(sandbox.path("a.lib")).unwrap();
    assert!(piped.stdin(library).output().unwrap().status.success());
    assert_eq!(shown(&sandbox, "h8 --rule renju", "i9")["move"], "i9");
}
