//! The UAI protocol.

use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout};
use std::thread::sleep;
use std::time::Duration;

use super::{assert_has, run, start};

/// Black's one move is `b1`.
const ONE_MOVE: &str = "position fen 5oo/7/7/7/---4/---4/x1-4 x 0 1";

fn best_moves(output: &str) -> Vec<&str> {
    output.lines().filter_map(|line| line.strip_prefix("bestmove ")).collect()
}

/// An engine that is sent a line at a time, as by a manager.
struct Managed {
    child: Child,
    lines: Lines<BufReader<ChildStdout>>,
}

impl Managed {
    fn new() -> Self {
        let mut child = start(".".as_ref(), &[]);
        let lines = BufReader::new(child.stdout.take().unwrap()).lines();
        Self { child, lines }
    }

    fn send(&mut self, line: &str) {
        writeln!(self.child.stdin.as_ref().unwrap(), "{line}").unwrap();
    }

    /// The next line that is not `info`.
    fn reply(&mut self) -> String {
        self.lines.by_ref().map(Result::unwrap).find(|line| !line.starts_with("info")).unwrap()
    }
}

impl Drop for Managed {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[test]
fn the_handshake_forgives_case_and_line_ends() {
    let output =
        run(&[], "\u{feff}UAI\r\n\r\nsetoption name Hash value 1\r\n uainewgame\t\r\nisready");
    assert!(output.starts_with("id name fivefold-ataxx"));
    assert!(output.ends_with("max 4096\nuaiok\nreadyok\n"), "{output}");
}

#[test]
fn a_script_gets_every_answer_in_full() {
    let script = format!(
        "position startpos moves b6 b2\ngo depth 7\n{ONE_MOVE}\ngo nodes 500 simulations 500\n\
         go movetime 20\ngo btime 0 wtime -5 binc 0 winc 0\ngo infinite\nstop\ngo\n"
    );
    for ending in ["", "quit\n"] {
        let output = run(&[], format!("{script}{ending}"));
        assert_has(&output, "info depth 7 score cp ");
        assert_eq!(best_moves(&output)[1..], ["b1"; 5]);
    }
}

#[test]
fn an_empty_clock_still_gets_a_small_search() {
    assert_has(&run(&[], "go btime 0 wtime 0\n"), " nodes 1000 ");
}

#[test]
fn a_pass_and_a_finished_game_answer_with_the_null_move() {
    let stuck = "position fen 7/7/7/7/ooo4/ooo4/xoo4 x";
    let output = run(&[], format!("{stuck}\ngo depth 3\n{stuck} moves 0000\ngo depth 1\n"));
    assert!(matches!(best_moves(&output)[..], ["0000", other] if other != "0000"));
    let output = run(&[], "position fen 7/7/7/7/7/7/x6 o\ngo movetime 60000\n");
    assert_eq!(output, "info string the game is over\nbestmove 0000\n");
}

#[test]
fn bad_input_is_named_and_changes_nothing() {
    let long = "x".repeat(2 << 20);
    for (line, cause) in [
        (&b"dance"[..], "unknown command \"dance\""),
        (b"\xff\x00", "unknown command"),
        (long.as_bytes(), "longer than"),
        (b"position", "startpos or fen"),
        (b"position startpos b6", "startpos or fen"),
        (b"position fen 7/7 x", "7 or 8 rows"),
        (b"position startpos moves b6 b6", "move 2: cannot play \"b6\": b6 is taken"),
        (b"position startpos moves d4", "no stone next to d4"),
        (b"position startpos moves a7d4", "more than two cells"),
        (b"position startpos moves h1", "off the board"),
        (b"position startpos moves 0000", "may not pass"),
        (b"setoption name Hash value 0", "from 1 to 4096"),
        (b"setoption name Fast Mode value 1", "unknown option \"fast mode\""),
        (b"go depth", "depth needs a number"),
        (b"go movetime soon", "not \"soon\""),
        (b"go wtime 100", "no clock for Black"),
        (b"go quickly", "\"quickly\""),
    ] {
        let output = run(&[], [ONE_MOVE.as_bytes(), line, b"go depth 1"].join(&b'\n'));
        assert!(output.starts_with("info string error: "), "{output}");
        assert_has(&output, cause);
        assert_eq!(best_moves(&output), ["b1"]);
    }
}

#[test]
fn an_infinite_search_answers_only_when_stopped() {
    let mut engine = Managed::new();
    for position in ["position startpos", "position fen 7/7/7/7/7/7/x6 o"] {
        engine.send(position);
        engine.send("go infinite");
        sleep(Duration::from_millis(50));
        engine.send("isready");
        assert_eq!(engine.reply(), "readyok");
        engine.send("stop");
        assert!(engine.reply().starts_with("bestmove "));
    }
}

#[test]
fn quit_or_a_closed_pipe_ends_a_long_search() {
    for says_quit in [true, false] {
        let mut engine = Managed::new();
        engine.send("go movetime 3600000\nisready");
        assert_eq!(engine.reply(), "readyok");
        sleep(Duration::from_millis(200));
        if says_quit {
            engine.send("quit");
        } else {
            engine.child.stdin = None;
        }
        assert!(engine.reply().starts_with("bestmove "));
        assert!(engine.child.wait().unwrap().success());
    }
}
