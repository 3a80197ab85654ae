//! Play in plain lines.

use std::collections::HashSet;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Output, Stdio};
use std::time::Duration;

use crate::support::games::{FIVE_THROUGH_A_GAP, FOUR_TO_TAKE_BACK, typed};

const PEOPLE: &str = "--white human";

fn start(folder: &Path, flags: &str) -> Child {
    Command::new(env!("CARGO_BIN_EXE_fivefold"))
        .arg("play")
        .args(flags.split_whitespace())
        .current_dir(folder)
        .env("FIVEFOLD_GAMES", folder)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

fn run(folder: &Path, flags: &str, input: &[u8]) -> Output {
    let mut child = start(folder, flags);
    // A refused command line ends the program before it reads.
    let _ = child.stdin.take().unwrap().write_all(input);
    child.wait_with_output().unwrap()
}

pub fn play_in(folder: &Path, flags: &str, input: &str) -> String {
    let output = run(folder, flags, input.as_bytes());
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn play(flags: &str, input: &str) -> String {
    play_in(tempfile::tempdir().unwrap().path(), flags, input)
}

/// What the last board shows on a point, counted from 0.
fn shown(output: &str, x: usize, y: usize) -> &str {
    let row = output.lines().rfind(|line| line.starts_with(&format!("{:>2} ", y + 1)));
    row.unwrap().split_whitespace().nth(x + 1).unwrap()
}

#[test]
fn a_five_ends_the_game_and_the_next_move_is_refused() {
    let output = play(PEOPLE, &(typed(&FIVE_THROUGH_A_GAP) + &typed(&[(1, 6)])));
    assert!(output.ends_with("Black wins\nThe game is over\n"), "{output}");
    assert_eq!([shown(&output, 10, 10), shown(&output, 1, 6)], ["*X", "."]);
    assert!(!output.contains("White wins"));
}

#[test]
fn undone_stones_do_not_count() {
    let output = play(PEOPLE, &(typed(&FOUR_TO_TAKE_BACK) + "undo\nUNDO\n" + &typed(&[(7, 3)])));
    assert!(output.ends_with("White to move\n") && !output.contains("wins"), "{output}");
    assert_eq!([shown(&output, 6, 3), shown(&output, 7, 3)], [".", ">X"]);
}

#[test]
fn ten_fresh_games_are_not_all_alike() {
    let games: HashSet<_> = (0..10).map(|_| play("", "h8\na1\no15\n")).collect();
    assert!(games.len() > 1);
}

#[test]
fn bad_lines_get_a_reason_and_another_try() {
    let folder = tempfile::tempdir().unwrap();
    let lines =
        [b"h8\r\nH8\n\n16,1\n\xff\xfe\nredo\nsave no/such.sgf\n", &[b'a'; 9000][..], b"\ni9"];
    let output = run(folder.path(), PEOPLE, &lines.concat());
    let text = String::from_utf8(output.stdout).unwrap();
    for reason in
        ["H8 is occupied", "off the 15x15", "Cannot read", "nothing to redo", "Cannot save", "4096"]
    {
        assert_eq!(text.matches(reason).count(), 1, "{reason}: {text}");
    }
    assert!(output.status.success() && shown(&text, 8, 8) == ">O");
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn the_rule_and_the_size_survive_a_save_in_both_formats() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["game.psq", "game.sgf"] {
        let input = format!("h8\na1\ni8\na3\nj9\na5\nj10\na7\nsave {name}\n");
        play_in(folder.path(), "--white human --rule renju --size 13x11", &input);
        let output = play_in(folder.path(), name, "j8\n");
        assert!(output.contains("renju on 13x11") && shown(&output, 9, 7) == "!", "{output}");
        assert!(output.ends_with("J8 is forbidden for Black: double three\n"));
    }
    assert!(std::fs::read(folder.path().join("game.psq")).unwrap().starts_with(b"Piskvorky"));
}

#[test]
fn the_engine_goes_on_from_a_record_and_hints_at_a_five() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("moves.txt"), "a1 h8 a2 i8 a3 o15 a4").unwrap();
    assert!(play_in(folder.path(), "moves.txt", "").contains("White plays A5"));
    let output = play_in(folder.path(), "moves.txt --white human", "b9\nhint\nresign\n");
    assert!(output.contains("Hint: A5\n") && output.ends_with("White wins\n"), "{output}");
}

#[test]
fn a_full_board_is_a_draw() {
    let moves = "a1 c1 b1 d1 e1 a2 c2 b2 d2 e2 a3 c3 b3 d3 e3 a4 c4 b4 d4 e4 a5 c5 b5 d5 e5 ";
    assert!(play("--white human --size 5", &moves.replace(' ', "\n")).ends_with("\nDraw\n"));
}

#[test]
fn engines_play_each_other_to_the_end_without_input() {
    let output = play("--black engine:1 --white engine:hard --swap2 --size 11", "");
    assert!(output.contains("Player 1 puts Black on") && output.ends_with(" wins\n"), "{output}");
}

#[test]
fn two_people_play_swap2() {
    let output = play("--white human --swap2", "h8\nh9\nh10\na1\nadd\na1\na2\nblack\nb5\n");
    for line in ["Choose a colour first", "Player 2 adds two stones", "Player 1 takes Black"] {
        assert!(output.contains(line), "{output}");
    }
    assert!(output.contains("White plays B5"));
}

#[test]
fn two_people_play_soosorv_from_the_bottom_and_save_in_the_middle() {
    let folder = tempfile::tempdir().unwrap();
    let steps = "h9\nh8\nh9\nh10\nswap\nh7\ng8\n9\n2\nstay\ng9\ni9\nsave game.sgf\n";
    let output = play_in(folder.path(), "--white human --rows bottom --opening soosorv-8", steps);
    for line in [
        "renju on 15x15",
        "move 1 must be in the centre",
        "The opening is D1 Kansei",
        "Player 2 takes Black",
        "Declare the number of fifth moves first",
        "must be from 1 to 8",
        "Black to offer fifth move 2 of 2",
        "symmetric to the offer G9",
    ] {
        assert!(output.contains(line), "{line}: {output}");
    }
    assert_eq!(shown(&output, 6, 8), "+");
    let output = play_in(folder.path(), "game.sgf --white human", "a1\nb2\ng7\npass\npass\n");
    for line in ["White to keep one of G7 A1", "not one of the offered", "White passes"] {
        assert!(output.contains(line), "{line}: {output}");
    }
    assert!(output.ends_with("\nDraw\n") && shown(&output, 6, 6) == ">X", "{output}");
}

#[test]
fn moves_on_the_command_line_can_start_an_opening_rule() {
    let output = play("h8h9j10 --white human --opening taraguchi-10", "");
    assert!(output.contains("renju on 15x15"), "{output}");
    assert!(output.ends_with("Player 2, now White, to choose: black, white\n"), "{output}");
}

#[test]
fn save_adds_to_the_opened_file_and_refuses_any_other() {
    let folder = tempfile::tempdir().unwrap();
    let read = |name| std::fs::read_to_string(folder.path().join(name)).unwrap();
    let psq = "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,9,0\n-1\n";
    for (name, text) in [("lib.sgf", "(;B[hh](;W[ii])(;W[hi]))(;B[aa])"), ("old.psq", psq)] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let input = "c3\nsave ./lib.sgf\nsave new.sgf\nsave old.psq\nyes\n\
        open old.psq\nsave lib.sgf\nundo\nd4\nsave old.psq\nsave new.sgf\n";
    let output = play_in(folder.path(), "lib.sgf --white human", input);
    assert_eq!(output.matches("the file exists").count(), 3, "{output}");
    for node in ["B[cc]", "W[hi]", "B[aa]"] {
        assert!(read("lib.sgf").contains(node), "{}", read("lib.sgf"));
    }
    assert!(read("old.psq") == psq && read("new.sgf").contains("W[dd]"));
}

#[test]
fn a_bad_start_names_its_cause() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("game.sgf"), "(;SZ[9];B[aa])").unwrap();
    for (flags, cause) in [
        ("missing.sgf", "missing.sgf"),
        ("game.sgf --size 15", "9x9"),
        ("--level 7", "6 (full)"),
        ("--black robot", "human, engine"),
        ("--opening sakata", "soosorv-8"),
        ("--opening long-pro --size 7", "at least 9x9"),
        ("--opening rif h8a1", "within the central 3x3"),
        ("--resume", "no unfinished game"),
    ] {
        let output = run(folder.path(), flags, b"");
        let text = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && text.contains(cause), "{flags}: {text}");
    }
}

#[test]
fn a_clock_counts_down_and_a_player_who_overruns_it_loses() {
    let output = play("--white human --clock 60+600", "h8\n");
    assert!(
        output.contains("Time left: Black 60:00, White 60:00") && output.contains("Black 70:00"),
        "{output}"
    );
    let folder = tempfile::tempdir().unwrap();
    let mut child = start(folder.path(), "--white human --clock 0.00002");
    let mut keys = child.stdin.take().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    let is_loss = |line: &String| line.contains("has run out of time");
    keys.write_all(b"h8\n").unwrap();
    let first = lines.find(|line| is_loss(line) || line == "White to move").unwrap();
    // The clock holds about a millisecond.
    std::thread::sleep(Duration::from_millis(50));
    keys.write_all(b"h9\n").unwrap();
    drop(keys);
    let output: Vec<_> = std::iter::once(first).chain(lines).collect();
    assert!(child.wait().unwrap().success() && output.iter().any(is_loss), "{output:?}");
}

#[test]
fn a_draw_needs_a_yes_and_a_rematch_swaps_the_colours() {
    let output = play(PEOPLE, "h8\ndraw\nno\nh9\ndraw\nyes\n");
    assert!(output.contains("Declined") && output.ends_with("Draw\n"), "{output}");
    let output = play("--level 1", "draw\nrematch\nresign\nrematch\n");
    for said in ["declines the draw", "once the game is over", "Black plays"] {
        assert!(output.contains(said), "{said}: {output}");
    }
    assert!(output.ends_with("White to move\n"), "{output}");
}

#[test]
fn another_network_plays_and_a_missing_one_is_named() {
    assert!(play("--network none", "h8\n").contains("White plays"));
    let output = run(tempfile::tempdir().unwrap().path(), "--network gone.net", b"");
    assert!(
        !output.status.success() && String::from_utf8_lossy(&output.stderr).contains("gone.net")
    );
}

#[test]
fn a_chinese_name_survives_a_save_over_its_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.sgf");
    std::fs::write(&path, b"(;CA[GB2312]PB[\xc0\xee\xce\xb0];B[hh])").unwrap();
    play_in(folder.path(), "game.sgf --white human", "i9\nsave game.sgf\n");
    let saved = std::fs::read_to_string(path).unwrap();
    assert!(
        saved.contains("CA[UTF-8]") && saved.contains("PB[李伟]") && saved.contains("W[ii]"),
        "{saved}"
    );
}

#[test]
fn a_file_of_which_a_game_was_skipped_is_not_saved_over() {
    let folder = tempfile::tempdir().unwrap();
    let games = "(;B[hh])(;B[hh];W[hh])";
    std::fs::write(folder.path().join("games.sgf"), games).unwrap();
    let input = "i9\nsave games.sgf\nopen games.sgf\nsave games.sgf\n";
    let output = play_in(folder.path(), "games.sgf --white human", input);
    assert_eq!(output.matches("the file exists").count(), 2, "{output}");
    assert_eq!(std::fs::read_to_string(folder.path().join("games.sgf")).unwrap(), games);
}

#[test]
fn an_unfinished_game_of_the_last_release_goes_on_in_its_opening() {
    let folder = tempfile::tempdir().unwrap();
    let old = include_bytes!("../release/af48a56/unfinished-fc250478.sgf");
    std::fs::write(folder.path().join("unfinished-fc250478.sgf"), old).unwrap();
    let output = play_in(folder.path(), "--resume", "c3\n");
    assert!(
        output.contains("Yamaguchi") && output.contains("Black to offer fifth move 2 of 2"),
        "{output}"
    );
    let output = play_in(folder.path(), "--resume", "");
    assert!(
        output.contains("White to keep one of A1 C3") && output.contains("Time left"),
        "{output}"
    );
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn the_coach_says_why_reads_the_rules_and_reviews_the_game() {
    let moves = "h7\ng7\nh6\nh8\ng6\ni9\no3\nwhy\nrules\nj10\nhint\n";
    let mut output = play("--white human --rule renju", moves);
    output += &play("h8h9i8i9j8a1k8l8g8 --white human", "review\n");
    for line in [
        "O3: This leaves White's open three at G7-I9.",
        "In renju Black may not make two open threes",
        "The game is lost against best play.",
        "6. A1 (White): Blunder. This leaves Black's open three at H8-J8.",
        "The game turned at move",
    ] {
        assert!(output.contains(line), "{line}: {output}");
    }
    // It stands in the way of the open four, and not on the edge.
    assert!(output.contains("Hint: F6\n") || output.contains("Hint: K11\n"), "{output}");
}

#[test]
fn another_language_is_spoken_on_request_and_never_to_a_script() {
    let output = play("--white human --lang zh", "h8\nh8\nhelp\nresign\n");
    for line in ["黑方下在H8", "H8已有棋子", "悔棋", "黑方胜"] {
        assert!(output.contains(line), "{line}: {output}");
    }
    let mut piped = Command::new(env!("CARGO_BIN_EXE_fivefold"));
    let output = piped.arg("play").env("LANGUAGE", "ru").stdin(Stdio::null()).output().unwrap();
    assert!(output.stdout.ends_with(b"Black to move\n"));
}

#[test]
fn a_strength_lies_between_the_levels() {
    let output = play("--strength 45", "strength 80\nstrength 101\n");
    for line in ["fivefold (strength 45)", "plays at strength 80", "use 0 to 100"] {
        assert!(output.contains(line), "{line}: {output}");
    }
}

#[cfg(unix)]
#[test]
fn an_outside_engine_plays_under_its_own_name() {
    let folder = tempfile::tempdir().unwrap();
    let brain = "while read word rest; do case $word in
        ABOUT*) echo 'name=\"corner\"';; START*|RESTART*) echo OK;; DONE*|TURN*) echo 0,0;;
        YX*) echo UNKNOWN;; END*) exit;; esac; done";
    let path = folder.path().join("brain");
    std::fs::write(&path, format!("#!/bin/sh\n{brain}\n")).unwrap();
    std::fs::set_permissions(&path, std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
    let output = play_in(folder.path(), "--engine ./brain --level 1", "h8\n");
    assert!(output.contains("White: corner") && output.contains("White plays A1"), "{output}");
}
