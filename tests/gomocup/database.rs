//! `INFO book`, and Yixin-Board's database commands.

use std::process::{Command, Stdio};

use super::process::{Brain, PROGRAM};
use crate::support::command::{AMPLE_TIME, THREES};
use crate::support::sandbox::Sandbox;

const BOARD_STARTS: &str = "yxshowinfo\ninfo usedatabase 1\nstart 15 15\nINFO max_node 3000\n";

/// The lines that a script gets, in the sandbox's folder.
fn replies(sandbox: &Sandbox, script: &str) -> Vec<String> {
    sandbox.write("script", script);
    let script = std::fs::File::open(sandbox.path("script")).unwrap();
    Brain::spawn(Command::new(PROGRAM).current_dir(sandbox.path("")).stdin(Stdio::from(script)))
        .finish()
}

/// The answers to a board's database commands, and any errors.
fn answers(sandbox: &Sandbox, script: &str) -> String {
    let all = replies(sandbox, &format!("{BOARD_STARTS}{script}")).join("\n");
    all.split_once("\nOK").unwrap().1.replace("MESSAGE DATABASE ", "").trim().to_owned()
}

/// A brain that goes on running, with this database open.
fn board_with(sandbox: &Sandbox, name: &str) -> Brain {
    let mut brain =
        Brain::spawn(Command::new(PROGRAM).current_dir(sandbox.path("")).stdin(Stdio::piped()));
    assert_eq!(brain.ask(BOARD_STARTS), "OK");
    said(&mut brain, &format!("yxsetdatabase\n{name}"));
    brain
}

/// All that a running brain says to these commands.
fn said(brain: &mut Brain, lines: &str) -> String {
    brain.send(format!("{lines}\nABOUT\n"));
    let all = std::iter::from_fn(|| brain.line()).take_while(|line| !line.starts_with("name="));
    all.collect::<Vec<_>>().join("\n").replace("MESSAGE DATABASE ", "")
}

#[test]
fn a_board_keeps_texts_and_numbers_and_makes_no_file_before_that() {
    let sandbox = Sandbox::new();
    let looks = "yxquerydatabaseallt\n7,7\ndone\nyxquerydatabaseone\n7,7\ndone\nyxedittextdatabase \"\"done\n";
    assert_eq!(answers(&sandbox, looks), "REFRESH\nDONE\nTEXT \"\"\nONE 0 0 0 0");
    replies(&sandbox, &format!("{BOARD_STARTS}TURN 7,7\n"));
    assert_eq!(sandbox.path("").read_dir().unwrap().count(), 1);

    let text = "\"好 \\\"a\\\" \\\\\n\n  END\"";
    let edits = format!(
        "yxedittextdatabase {text}7,7\n8,9\ndone\nyxeditlabeldatabase 3,4 é!\nbegin\n7,7\n8,9\ndone\n\
         yxedittvddatabase 7 87 -29994 12\n7,7\n8,9\n3,4\ndone\nyxedittvddatabase 2 -1 120 0\n7,7\n8,9\n0,0\ndone\n"
    );
    assert_eq!(answers(&sandbox, &edits), "ONE 119 -29994 12 3 w7\nONE -1 120 0 3 35%");
    // In another process, and mirrored.
    let (win, rest) = ("11 4 30519 -29994 12 3 0 é!", "14 0 3355941 120 0 3 0 ");
    assert_eq!(
        answers(&sandbox, "yxquerydatabaseallt\n7,7\n6,9\ndone\n"),
        format!("REFRESH\n{win}\n{rest}\nDONE\nTEXT {text}")
    );
    let deleted = answers(&sandbox, "yxdeletedatabaseall nonwl\n7,7\n6,9\ndone\n");
    assert!(deleted.ends_with(&format!("REFRESH\n{}\nDONE", win.replace("é!", ""))), "{deleted}");
    let refused = answers(&sandbox, "info database_readonly 1\nyxdeletedatabaseone\n7,7\ndone\n");
    assert_eq!(refused, "ERROR the database is read-only");
}

#[test]
fn rapfis_database_is_opened_through_a_book_and_no_file_is_written_over() {
    let sandbox = Sandbox::new();
    let theirs = include_bytes!("../book/rapfi.db");
    sandbox.write("my own.db", theirs);
    let said = answers(
        &sandbox,
        "yxsetdatabase\nmy own.db\nyxquerydatabaseone\n7,7\n8,8\n10,7\ndone\nyxdbsplit\nmy own.db\n\
         yxdbsplit\npart.db\nyxdbtotxtall\nall.csv\nyxdbtolib\nall.lib\nyxsetdatabase\nnew\nyxlibtodb\nall.lib\n",
    );
    for line in [
        "ONE 119 -29994 12 3 w7",
        "my own.db exists already",
        "wrote 5 position(s)",
        "added 6 position(s)",
    ] {
        assert!(said.contains(line), "{line}: {said}");
    }
    assert_eq!(std::fs::read(sandbox.path("my own.db")).unwrap(), theirs);
    assert!(sandbox.read("all.csv").contains(",w,-29994,12,exact,\"two\n\"\"lines\"\"\"\n"));
}

#[test]
fn a_search_on_the_board_goes_into_its_book() {
    let sandbox = Sandbox::new();
    replies(
        &sandbox,
        &format!("{BOARD_STARTS}yxsetdatabase\nb.book\nyxboard\n7,7,1\n8,9,2\ndone\nyxnbest 3\n"),
    );
    assert_eq!(sandbox.json("book show h8i10 --book b.book")["moves"].as_array().unwrap().len(), 3);
}

#[test]
fn the_brain_plays_from_the_book_but_never_past_a_five() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "a.sgf",
        "(;SZ[15]RU[freestyle]RE[W+R];B[hh];W[ab];B[hi];W[ac];B[hj];W[ad];B[hk];W[ae])",
    );
    sandbox.run("book import a.sgf --book b.book");
    let solved = sandbox.json(&format!("solve {THREES} {AMPLE_TIME} --book b.book"));
    let before = std::fs::read(sandbox.path("b.book")).unwrap();
    let play = |moves: &str| {
        replies(&sandbox, &format!("START 15\nINFO max_node 2000\nINFO book b.book\n{moves}\n"))
    };
    assert_eq!(
        play("BOARD\n7,7,2\n0,1,1\n7,8,2\nDONE")[1..],
        ["MESSAGE book move: the best results in games", "0,2"]
    );
    let blocked = play("BOARD\n7,7,2\n0,1,1\n7,8,2\n0,2,1\n7,9,2\n0,3,1\n7,10,2\nDONE");
    assert!(!blocked.concat().contains("book move"), "{blocked:?}");
    let proved = play("BOARD\n7,7,1\n7,8,2\n8,7,1\n6,7,2\n9,9,1\n8,9,2\n9,8,1\n11,4,2\nDONE");
    let first = &solved["points"][0];
    assert_eq!(
        proved[1..],
        ["MESSAGE book move: a proved win".to_owned(), format!("{},{}", first[0], first[1])]
    );
    assert_eq!(std::fs::read(sandbox.path("b.book")).unwrap(), before);

    let missing = replies(&sandbox, "START 15\nINFO book missing\nBEGIN\n");
    assert!(missing[1].contains("there is no book missing") && missing.last().unwrap() == "7,7");
    assert!(!sandbox.path("missing").exists());
}

#[test]
fn no_command_cancels_the_locks_of_the_open_book() {
    let sandbox = Sandbox::new();
    let mut brain = board_with(&sandbox, "my.book");
    for (number, command) in [
        "yxsetdatabase\nmy.book",
        "yxdbmerge\nmy.book",
        "yxdbmerge\nmy.book-shm",
        "yxdbmerge\n.",
        "yxdbsplit\nmy.book",
        "yxsetdatabase\nmy.book-shm",
        "INFO network my.book",
        "yxsavedatabase",
    ]
    .iter()
    .enumerate()
    {
        said(&mut brain, command);
        // The last program to close a book deletes its log.
        sandbox.run("book check --book my.book");
        assert!(sandbox.path("my.book-wal").exists(), "{command}");
        said(&mut brain, &format!("yxedittextdatabase \"{number}\"7,7\ndone"));
        assert_eq!(sandbox.json("book show h8 --book my.book")["comment"], number.to_string());
    }
}

#[test]
fn a_move_never_waits_for_another_writer_and_its_search_is_kept_later() {
    let sandbox = Sandbox::new();
    let mut brain = board_with(&sandbox, "b.book");
    let writer = rusqlite::Connection::open(sandbox.path("b.book")).unwrap();
    writer.execute_batch("BEGIN IMMEDIATE").unwrap();
    // A brain that waited for the writer a few seconds each time would seem to hang here.
    let visits: String = (0..15).map(|x| format!("yxquerydatabaseall\n{x},0\ndone\n")).collect();
    let started = std::time::Instant::now();
    let lines = said(&mut brain, &format!("{visits}yxboard\n7,7,1\n8,9,2\ndone\nyxnbest 3"));
    assert!(!lines.contains("error") && started.elapsed().as_secs() < 30, "{lines}");
    writer.execute_batch("COMMIT").unwrap();
    brain.finish();
    assert_eq!(sandbox.json("book show h8i10 --book b.book")["moves"].as_array().unwrap().len(), 3);
}

#[test]
fn changes_to_rapfis_database_come_in() {
    let sandbox = Sandbox::new();
    let rapfi_saves = |moves: &str| {
        sandbox.write("a.sgf", format!("(;SZ[15]RU[freestyle];B[hh]{moves})"));
        sandbox.run("book import a.sgf --book rapfi.book");
        sandbox.run("book export --book rapfi.book --out their.db");
    };
    let query = "yxquerydatabaseallt\n7,7\ndone";
    rapfi_saves("LB[ii:a][hi:b]C[old]");
    let mut brain = board_with(&sandbox, "their.db");
    said(&mut brain, "yxeditlabeldatabase 6,7\n7,7\ndone\nyxeditlabeldatabase 0,0 own\n7,7\ndone");
    rapfi_saves("LB[ii:c][hi:b]C[newer]");
    let lines = said(&mut brain, query);
    let has = |label: &str| lines.lines().any(|line| line.ends_with(&format!(" 0 {label}")));
    assert_eq!(["a", "b", "c", "own"].map(has), [false, false, true, true], "{lines}");
    assert!(lines.ends_with("TEXT \"newer\""), "{lines}");
    brain.finish();
    rapfi_saves("C[while it was closed]");
    let theirs = std::fs::read(sandbox.path("their.db")).unwrap();
    let lines = answers(&sandbox, &format!("yxsetdatabase\ntheir.db\n{query}\nyxsavedatabase\n"));
    assert!(lines.contains("TEXT \"while it was closed\""), "{lines}");
    assert_eq!(std::fs::read(sandbox.path("their.db")).unwrap(), theirs);
}

#[test]
fn a_new_database_is_one_that_rapfi_can_read() {
    let sandbox = Sandbox::new();
    let comment_in_it = |copy: &str| {
        assert!(!std::fs::read(sandbox.path("new.db")).unwrap().starts_with(b"SQLite"));
        sandbox.run(&format!("book import new.db --book {copy}"));
        sandbox.json(&format!("book show h8 --book {copy}"))["comment"].clone()
    };
    let mut brain = board_with(&sandbox, "new.db");
    assert_eq!(comment_in_it("1.book"), "");
    said(&mut brain, "yxedittextdatabase \"saved\"7,7\ndone\nyxsavedatabase");
    assert_eq!(comment_in_it("2.book"), "saved");
    said(&mut brain, "yxedittextdatabase \"at the end\"7,7\ndone");
    brain.finish();
    assert_eq!(comment_in_it("3.book"), "at the end");
}

#[test]
fn a_claim_is_followed_only_if_the_search_does_not_refute_it() {
    let play = |labelled: &str, request: &str| {
        let sandbox = Sandbox::new();
        sandbox.write("a.sgf", format!("(;SZ[15]RU[freestyle]{labelled})"));
        sandbox.run("book import a.sgf --book b.book");
        let script = format!("START 15\nINFO max_node 30000\nINFO book b.book\n{request}\n");
        let lines = replies(&sandbox, &script);
        (lines.concat().contains("book move: a claimed win"), lines.last().unwrap().clone())
    };
    assert_eq!(play("LB[aa:W];B[aa]", "BEGIN"), (false, "7,7".to_owned()));
    let (is_from_book, reply) = play(";B[hh]LB[aa:W];W[aa]", "TURN 7,7");
    assert!(!is_from_book && reply != "0,0", "{reply}");
    assert_eq!(play(";B[hh]LB[aa:W][ii:W](;W[aa])(;W[ii])", "TURN 7,7"), (true, "8,8".to_owned()));
    // Only the two ends stop this three, and both are marked as losses.
    let three = ";B[gh];W[aa];B[hh];W[oc];B[bn];W[co];B[ih]LB[fh:L][jh:L](;W[fh])(;W[jh])";
    let stones = "BOARD\n6,7,2\n0,0,1\n7,7,2\n14,2,1\n1,13,2\n2,14,1\n8,7,2\nDONE";
    assert!(["5,7", "9,7"].contains(&play(three, stones).1.as_str()));
}
