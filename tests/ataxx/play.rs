//! Play in the terminal, and saved games.

use std::fs;

use super::{assert_has, refusal, run, run_in};

const START: &str = "x5o/7/7/7/7/7/o5x x 0 1";
/// Every later release must open this.
const SAVE_VERSION_1: &str = "fivefold-ataxx save 1\nstart x5o/7/7/7/7/7/o5x x 0 1\n\
    engine none\nlevel 2\nmoves b6 a1c3\nchecksum ea84c6c3\n";
const SAVED_POSITION: &str = "x5o/1x5/7/7/2o4/7/6x x 1 2";

#[test]
fn two_people_see_counts_moves_and_conversions() {
    let output = run(&["play", "--two-players"], "B6\nc3\nb6-d4\n");
    assert_has(&output, "Black (x) 2, White (o) 2\nClones: a6 b6 b7 f1 f2 g2\nJumps:  a7a5 ");
    assert_has(&output, "White plays a1c3.");
    assert_has(&output, "Black plays b6d4 and converts c3.");
    assert_has(&output, "Black (x) 4, White (o) 1");
}

#[test]
fn the_engine_answers_at_every_level_and_undo_takes_back_both_moves() {
    for level in ["1", "2", "3", "4", "5"] {
        let output = run(&["play", "--level", level], "b6\nundo\nfen\nundo\n");
        assert_has(&output, "White plays ");
        assert_has(&output, START);
        assert_has(&output, "no move to take back");
    }
}

#[test]
fn the_engine_opens_as_black_and_not_always_alike() {
    let output = run(&["play", "--colour", "white"], "new\n".repeat(30) + "undo\n");
    let openings: Vec<_> = output.split("Black plays ").skip(1).map(|rest| &rest[..3]).collect();
    assert_eq!(openings.len(), 31);
    assert!(openings.iter().any(|opening| *opening != openings[0]));
    assert_has(&output, "no move to take back");
}

#[test]
fn other_boards_have_gaps_or_a_crossed_centre() {
    assert_has(&run(&["play", "--board", "gaps"], "a7c5\n"), "c5 is a gap");
    let output = run(&["play", "--board", "centre", "--two-players"], "fen\nf6\nfen\nf6\n");
    assert_has(&output, "8/8/8/3xo3/3ox3/8/8/8 x 0 1");
    assert_has(&output, "say which stone jumps: e4f6 or d5f6");
    let output = run(&["play", "--board", "centre", "--two-players"], "f5\n");
    assert_has(&output, "Black (x) 4, White (o) 1");
}

#[test]
fn a_pass_is_automatic_and_a_finished_game_takes_no_move() {
    let fen = "7/7/7/7/ooo4/ooo4/xoo4 x 0 1";
    assert_has(&run(&["play", "--two-players", "--fen", fen], ""), "Black has no move and passes.");
    let output = run(&["play", "--fen", "7/7/7/7/7/7/x1o4"], "b1\nb2\nhint\nundo\nhint\n");
    assert_has(&output, "Game over: Black wins, 3 to 0.");
    assert_eq!(output.matches("the game is over").count(), 2);
    assert_has(&output, "Try ");
}

#[test]
fn a_save_resumes_with_its_history_however_an_editor_stored_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my game");
    run_in(folder.path(), &["play", "--two-players"], "save my game\nb6\na1c3\nsave \"my game\"\n");
    assert_eq!(fs::read_to_string(&path).unwrap(), SAVE_VERSION_1);
    let windows = format!("\u{feff}{}\r\n", SAVE_VERSION_1.replace('\n', " \r\n"));
    let utf16 = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [SAVE_VERSION_1.into(), windows.into_bytes(), utf16] {
        fs::write(&path, bytes).unwrap();
        let output =
            run_in(folder.path(), &["play", "--resume", "my game"], "fen\nundo\nundo\nfen\n");
        assert_has(&output, SAVED_POSITION);
        assert_has(&output, START);
    }
}

#[test]
fn a_damaged_save_is_refused_and_the_game_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    for (text, cause) in [
        (String::new(), "not a saved game"),
        (SAVE_VERSION_1.replace("save 1", "save 2"), "version \"2\""),
        (SAVE_VERSION_1.replace("a1c3", "a1c2"), "checksum does not match"),
        (SAVE_VERSION_1.replace("a1c3", "a1d4"), "damaged: move 2"),
        (
            SAVE_VERSION_1[..SAVE_VERSION_1.find(" a1c3").unwrap()].to_owned(),
            "checksum line is missing",
        ),
        (SAVE_VERSION_1.repeat(2), "text follows"),
        (SAVE_VERSION_1.repeat(20_000), "larger than 1 MiB"),
    ] {
        fs::write(folder.path().join("game"), text).unwrap();
        assert_has(&refusal(folder.path(), &["play", "--resume", "game"]), cause);
        let output =
            run_in(folder.path(), &["play", "--two-players"], "b6\na1c3\nload game\nfen\n");
        assert_has(&output, cause);
        assert_has(&output, SAVED_POSITION);
    }
}

#[test]
fn saving_never_replaces_another_kind_of_file() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("notes"), "mine").unwrap();
    fs::write(folder.path().join("annotated"), format!("{SAVE_VERSION_1}my notes")).unwrap();
    let commands = "save notes\nsave annotated\nsave missing/game\nsave\n";
    assert_eq!(run_in(folder.path(), &["play"], commands).matches("error: ").count(), 4);
    assert_eq!(fs::read_to_string(folder.path().join("notes")).unwrap(), "mine");
}
