//! Stands between a manager and a sound brain, and adds one fault, for testing `fivefold check`.
//!
//! Its arguments are the fault's name and the sound brain's path.

use std::io::{Write, stdin};
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

/// Longer than any check waits.
const AGES: Duration = Duration::from_secs(120);

fn main() -> std::io::Result<()> {
    let [_, fault, brain] = &std::env::args().collect::<Vec<_>>()[..] else {
        panic!("usage: faulty_brain FAULT BRAIN");
    };
    let _ballast = std::hint::black_box(vec![1u8; if fault == "hog" { 90 << 20 } else { 0 }]);
    let mut child = Command::new(brain).stdin(Stdio::piped()).spawn()?;
    let mut input = child.stdin.take().expect("the pipe was asked for");
    for line in stdin().lines() {
        let line = line?;
        let words: Vec<_> = line.split(' ').collect();
        match (fault.as_str(), &words[..]) {
            ("minimal", ["ABOUT" | "RESTART" | "TAKEBACK" | "RECTSTART", ..]) => {
                println!("UNKNOWN")
            }
            ("minimal", ["START", "15"]) | ("no-start", ["START", _]) => println!("ERROR size"),
            ("fake-restart", ["RESTART"]) | ("fake-takeback", ["TAKEBACK", _]) => println!("OK"),
            ("minimal", ["INFO", "no_such_key", _]) => println!("ERROR unknown key"),
            ("no-caro", ["INFO", "rule", "8" | "9"]) | ("no-renju", ["INFO", "rule", "4"]) => {}
            ("no-standard", ["INFO", "rule", "1"]) => {}
            ("brittle", ["NOSUCHCOMMAND"]) | ("strict-info", ["INFO", "no_such_key", _]) => break,
            ("slow-turn", ["INFO", "timeout_turn", "20"]) | ("immortal", ["END"]) => sleep(AGES),
            ("slow-match", ["INFO", "time_left", ms]) if ms.len() < 4 => sleep(AGES),
            (_, ["END"]) => break,
            (fault, words) => {
                match (fault, words) {
                    ("stray", ["TURN", _]) => println!("thinking"),
                    ("stderr", ["START", _]) => eprintln!("loading"),
                    _ => {}
                }
                writeln!(input, "{line}")?;
            }
        }
    }
    drop(input);
    child.wait().map(drop)
}
