//! The file: other programs, kills, a full disk, and what is no book.

use std::time::Duration;

use super::{book, shown, sql};
use crate::support::sandbox::{Sandbox, wait_for};

const GROW: &str = "grow h8i9 --nodes 2000 --memory-mb 64";

#[test]
fn what_is_no_book_of_this_version_is_left_alone() {
    let sandbox = Sandbox::new();
    sandbox.write("a.sgf", "(;SZ[15]RU[freestyle];B[hh])");
    sandbox.refuses("book import a.sgf --book a.sgf", "it is not a book");
    sql(&sandbox, "other.sqlite").execute_batch("CREATE TABLE mine (x)").unwrap();
    sandbox.refuses("book import a.sgf --book other.sqlite", "another program");
    sandbox.refuses("book show h8 --book b.book", "there is no book");
    sandbox.refuses("book import missing.sgf --book b.book", "there is no file");
    assert!(!sandbox.path("b.book").exists());
    book(&sandbox, "import a.sgf");
    sandbox.refuses("book export --to sgf --book b.book --out b.book", "is a book");
    sql(&sandbox, "b.book").execute_batch("PRAGMA user_version = 3").unwrap();
    sandbox.refuses("book check --book b.book", "needs a newer fivefold");
    assert_eq!(sandbox.read("a.sgf"), "(;SZ[15]RU[freestyle];B[hh])");
}

#[test]
fn a_bad_file_is_reported_and_the_others_go_in() {
    let sandbox = Sandbox::new();
    sandbox.write("bad.txt", "h8h8");
    sandbox.write("good.txt", "h8i9");
    let output =
        sandbox.command("book import bad.txt good.txt --rule 0 --book b.book").output().unwrap();
    assert!(
        !output.status.success() && String::from_utf8_lossy(&output.stderr).contains("bad.txt")
    );
    assert_eq!(shown(&sandbox, "h8", "i9")["move"], "i9");
}

#[test]
fn grow_backs_values_up_and_goes_on_where_it_stopped() {
    let sandbox = Sandbox::new();
    let first = book(&sandbox, &format!("{GROW} --threads 1 --positions 6"));
    assert_eq!(first["searched"], 6);
    let second = book(&sandbox, &format!("{GROW} --threads 1 --positions 6"));
    assert_eq!(second["score"], second["moves"][0]["score"]);
    let mut at_once =
        sandbox.json(&format!("book {GROW} --threads 1 --positions 12 --book c.book"));
    at_once["searched"] = 6.into();
    assert_eq!(second, at_once);
}

#[test]
fn shards_share_one_book_or_add_up() {
    let sandbox = Sandbox::new();
    let start = |(part, name)| {
        sandbox.spawn(&format!(
            "book {GROW} --threads 2 --positions 30 --shard {part}/2 --book {name}.book"
        ))
    };
    for shard in [(1, "b"), (2, "b"), (1, "one"), (2, "two")].map(start) {
        let output = shard.wait_with_output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }
    let positions = |name: &str| {
        sandbox.json(&format!("book check --book {name}.book"))["positions"].as_u64().unwrap()
    };
    sandbox.run("book import one.book two.book --book all.book");
    assert!(positions("b") > 60 && positions("all") > positions("one").max(positions("two")));
}

#[test]
fn kills_leave_a_book_that_checks_and_an_import_that_can_be_finished() {
    let sandbox = Sandbox::new();
    let letter = |number: usize| char::from(b'a' + (number % 15) as u8);
    let game = |n: usize| {
        format!(
            "(;SZ[15]RU[freestyle]RE[B+];B[{}a];W[{}c];B[{}e];W[hh])",
            letter(n),
            letter(n / 15),
            letter(n / 225)
        )
    };
    sandbox.write("a.sgf", (0..3000).map(game).collect::<String>());
    for round in 0..12 {
        let command = if round % 2 == 0 { GROW } else { "import a.sgf" };
        let mut child = sandbox.spawn(&format!("book {command} --book b.book"));
        wait_for("the book", || sandbox.path("b.book").exists());
        std::thread::sleep(Duration::from_millis(round * round * 2));
        child.kill().and_then(|()| child.wait()).unwrap();
        book(&sandbox, "check");
    }
    book(&sandbox, "import a.sgf");
    assert_eq!(shown(&sandbox, "", "h1")["wins"], 200);
}

#[test]
#[cfg(unix)]
fn a_full_disk_is_an_error_and_loses_nothing_earlier() {
    let sandbox = Sandbox::new();
    sandbox.write("a.sgf", "(;SZ[15]RU[freestyle];B[hh]C[kept])");
    sandbox.write("b.sgf", format!("(;SZ[15]RU[freestyle];B[aa]C[{}])", "long ".repeat(200_000)));
    book(&sandbox, "import a.sgf");
    let mut limited = std::process::Command::new("sh");
    limited
        .args(["-c", "trap '' XFSZ; ulimit -f 200; exec \"$0\" book import b.sgf --book b.book"]);
    let output =
        limited.arg(env!("CARGO_BIN_EXE_fivefold")).current_dir(sandbox.path("")).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).starts_with("error: b.book: "), "{output:?}");
    assert_eq!(book(&sandbox, "check")["positions"], 2);
    assert_eq!(shown(&sandbox, "", "h8")["comment"], "kept");
}

#[test]
fn no_new_book_takes_the_name_of_a_database() {
    let sandbox = Sandbox::new();
    sandbox.refuses("book grow --book new.db", "a .db file is Rapfi's");
    assert!(!sandbox.path("new.db").exists());
}
