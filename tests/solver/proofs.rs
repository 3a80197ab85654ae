//! Saving a proof, and checking it again.

use crate::support::command::{Scratch, THREES, assert_refused, json, solution, text};

/// A double three at h8, in the first version of the format. It must always be accepted.
const VERSION_1: &str = "(;FF[4]GM[4]SZ[15]RU[0]AB[fh][gh][hf][hg]AW[aa]PL[B]PROOF[1]RE[B+]
;B[hh]PLAN[1]
(;W[ih];B[hi])
(;W[eh];B[hi])
(;W[jh];B[hi])
(;W[];B[ih]))";

#[test]
fn a_saved_proof_is_accepted_again_and_is_plain_sgf() {
    let scratch = Scratch::new();
    let path = scratch.path("proof.sgf");
    let first = solution(&[THREES])["line"][0].as_str().unwrap().to_owned();
    let quiet = ["--size=11", "--black=2,2 3,2 2,3 3,3 7,7 8,7 7,8 8,8", "--side=white"];
    for position in [&[THREES][..], &[&format!("{THREES}{first}")], &quiet] {
        let found = solution(&[position, &["--save", &path]].concat());
        let again = json(&["solve", "--check", &path]);
        for field in ["result", "side", "kind", "line"] {
            assert_eq!(found[field], again[field]);
        }
        text(&["convert", &path, "--to=sgf"]);
        assert_eq!(sgf_parse::parse(&std::fs::read_to_string(&path).unwrap()).unwrap().len(), 1);
    }
}

/// The first release could write one.
#[test]
fn a_branch_on_a_taken_point_does_no_harm() {
    let text = VERSION_1.replace("(;W[ih];B[hi])", "(;W[hh];B[bb])(;W[ih];B[hi])");
    let scratch = Scratch::new();
    assert_eq!(json(&["solve", "--check", &scratch.file("proof.sgf", &text)])["result"], "win");
}

#[test]
fn a_proof_reads_the_same_with_windows_line_ends() {
    let scratch = Scratch::new();
    for text in [VERSION_1.to_owned(), format!("\u{feff}{}\r\n", VERSION_1.replace('\n', "\r\n"))] {
        let checked = json(&["solve", "--check", &scratch.file("proof.sgf", &text)]);
        assert_eq!([&checked["result"], &checked["line"][0]], ["win", "h8"]);
    }
}

#[test]
fn a_damaged_proof_is_rejected_with_the_place_of_the_flaw() {
    let scratch = Scratch::new();
    for (sound, damage, cause) in [
        ("(;W[ih];B[hi])", "", "after h8 i8: its move i8 is not legal"),
        ("(;W[eh];B[hi])", "", "after h8 e8 i8 j8: it has no move to go on with"),
        ("(;W[];B[ih])", "", "after h8 b1: it has no move"),
        ("AW[aa]", "AW[aa][ab][ac]", "the other side makes five at a5"),
        ("[hf][hg]", "[hf]", "the proof fails after h8 e8"),
        ("RU[0]", "RU[4]", "at its start: its move h8 is not legal"),
        ("RE[B+]", "RE[W+]", "the winner has two moves here"),
        (";B[ih]", ";W[ih]", "Black must move here"),
        ("RE[B+]", "", "RE names no winner"),
        ("PROOF[1]", "PROOF[3]", "needs a newer fivefold"),
        ("PROOF[1]", "", "not a proof"),
        (";W[jh]", ";W[eh]", "line 5: this reply stands twice"),
        (";B[ih]", ";B[]", "the winner cannot pass"),
        (";B[ih]", ";B[ih]SAME[2]", "no plan is named \"2\""),
        (";B[ih]", ";B[ih]SAME[1]", "longer than the board allows"),
        (";B[ih]))", ";B[ih]", "cut short"),
    ] {
        let path = scratch.file("damaged.sgf", &VERSION_1.replace(sound, damage));
        assert_refused(&["solve", "--check", &path], cause);
    }
}

#[test]
fn an_unknown_result_leaves_an_older_proof_alone() {
    let scratch = Scratch::new();
    let path = scratch.file("proof.sgf", VERSION_1);
    let answer = json(&["solve", "h8", "--time-ms=0", "--save", &path]);
    assert_eq!([&answer["result"], &answer["reason"]], ["unknown", "time"]);
    assert_eq!(std::fs::read_to_string(path).unwrap(), VERSION_1);
}
