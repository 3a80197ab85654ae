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
    assert!(deleted.ends_with(&format!("REFRESH\n{win}\nDONE")), "{deleted}");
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
        "ERROR my own.db exists already",
        "wrote 5 position(s)",
        "added 6 position(s)",
    ] {
        assert!(said.contains(line), "{line}: {said}");
    }
    assert_eq!(std::fs::read(sandbox.path("my own.db")).unwrap(), theirs);
    assert!(sandbox.read("all.csv").contains(",\"w\",-29994,12,exact,\"two\n\"\"lines\"\"\"\n"));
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
    sandbox.write("a.sgf", "(;SZ[15]RE[W+R];B[hh];W[ab];B[hi];W[ac];B[hj];W[ad];B[hk];W[ae])");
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
