//! The `perft` command, and through it FEN and results.

use super::{assert_has, refusal, run};

#[test]
fn the_count_is_the_last_word() {
    for (depth, count) in ["1", "16", "256", "6460", "155888", "4752668"].into_iter().enumerate() {
        let output = run(&["perft", &depth.to_string()], "");
        assert_eq!(output.split_whitespace().last(), Some(count));
    }
}

#[test]
fn results_follow_python_ataxx() {
    let blocked = "-------/-------/-------/-------/-------/-------";
    for (fen, result, moves) in [
        ("x5o/7/7/7/7/7/o5x x 99 1", "*", 16),
        ("x5o/7/7/7/7/7/o5x x 100 1", "1/2-1/2", 0),
        ("7/7/7/7/7/7/7", "1/2-1/2", 0),
        ("7/7/7/7/7/7/W6 b", "0-1", 0),
        (&format!("{blocked}/xxo--2 o 100 1"), "1-0", 0),
        (&format!("{blocked}/xoo4 x"), "*", 1),
    ] {
        let output = run(&["perft", "1", "--divide", "--fen", fen], "");
        assert_has(&output, &format!("result {result}\n"));
        assert_has(&output, &format!("nodes {moves}\n"));
    }
}

#[test]
fn a_bad_fen_or_depth_is_refused_with_its_cause() {
    for (fen, cause) in [
        ("", "empty"),
        ("x5o/7/7 x", "7 or 8 rows"),
        ("x6o/7/7/7/7/7/o5x", "rank 7: it has more than 7 cells"),
        ("x5o/7/7/7/7/7/o4x", "rank 1: it has 6 cells"),
        ("x5é/7/7/7/7/7/o5x", "'é' is not"),
        ("x5o/7/7/7/7/7/o5x z", "side to move"),
        ("x5o/7/7/7/7/7/o5x x -1 1", "half-move clock"),
        ("x5o/7/7/7/7/7/o5x x 0 1 2", "follows the move number"),
    ] {
        assert_has(&refusal(".".as_ref(), &["perft", "1", "--fen", fen]), cause);
    }
    assert_has(&refusal(".".as_ref(), &["perft", "21"]), "20");
}
