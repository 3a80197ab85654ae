//! Memory and processor use, as Linux reports them.
#![cfg(target_os = "linux")]

use std::process::{Command, Stdio};
use std::time::Duration;

use super::process::{Brain, PROGRAM};

const WON_AT_ONCE: &str = "BOARD\n7,7,1\n0,0,2\n7,8,1\n0,2,2\n7,9,1\n0,4,2\nDONE";

fn peak_bytes(brain: &Brain) -> usize {
    let status = brain.proc_file("status");
    let line = status.lines().find(|line| line.starts_with("VmHWM:")).unwrap();
    line.split_whitespace().nth(1).unwrap().parse::<usize>().unwrap() * 1024
}

/// Whether the thread that searches has gone to sleep, or does so soon.
fn comes_to_rest(brain: &Brain, looks: u32) -> bool {
    let is_asleep = || {
        std::thread::sleep(Duration::from_millis(20));
        brain.proc_file("status").contains("State:\tS")
    };
    (0..looks).any(|_| is_asleep() && is_asleep() && is_asleep())
}

#[test]
fn input_past_the_limits_is_refused_without_being_held() {
    const FLOOD_BYTES: usize = 32 << 20;
    let mut brain = Brain::start();
    assert_eq!(brain.ask("START 15"), "OK");
    let (before, digits) = (peak_bytes(&brain), "7".repeat(FLOOD_BYTES));
    let refusal = brain.ask(&format!("INFO folder {digits}\nTURN {digits}"));
    assert_eq!(refusal, "ERROR TURN: the line is longer than 4096 bytes");
    let refusal = brain.ask(&format!("BOARD\n{}DONE", "1,1,1\n".repeat(300_000)));
    assert_eq!(refusal, "ERROR BOARD: more than 676 lines");
    assert!(peak_bytes(&brain) < before + FLOOD_BYTES / 8);
    assert_eq!(brain.ask("BEGIN"), "7,7");
}

#[test]
fn the_memory_limit_holds_through_every_rule_with_threads_and_pondering() {
    const LIMIT: usize = 70_000_000;
    let mut brain = Brain::start();
    brain.send(format!("INFO max_memory {LIMIT}\nINFO thread_num 4\nINFO pondering 1\n"));
    // So large a node limit asks for the largest table.
    brain.send("INFO max_node 1000000000\nINFO timeout_turn 250\n");
    for rule in [0, 1, 4, 8, 9] {
        assert_eq!(brain.ask(&format!("START 26\nINFO rule {rule}")), "OK");
        brain.ask("TURN 12,12");
    }
    assert!(peak_bytes(&brain) < LIMIT, "{}", peak_bytes(&brain));
}

#[test]
fn the_tables_of_earlier_games_leave_no_memory_behind() {
    // The node limit sizes the table: 16 MB for a million, and all that fits for more.
    let peak_after = |node_limits: &[u32]| {
        let mut brain = Brain::start();
        for nodes in node_limits {
            assert_eq!(brain.ask("START 15\nINFO max_memory 70000000"), "OK");
            brain.ask(&format!("INFO max_node {nodes}\n{WON_AT_ONCE}"));
        }
        peak_bytes(&brain)
    };
    let fresh = peak_after(&[10_000_000]);
    let used = peak_after(&[1_000_000, 1_000_000, 10_000_000]);
    assert!(used < fresh + (4 << 20), "{used} bytes against {fresh}");
}

#[test]
fn the_brain_ponders_only_when_asked_and_until_it_is_stopped() {
    let mut brain = Brain::start();
    brain.ask("START 15\nINFO max_node 100");
    brain.ask("BOARD\n0,0,2\nDONE");
    assert!(comes_to_rest(&brain, 500));
    brain.ask("INFO pondering 1\nTURN 14,14");
    brain.ask("yxshowforbid");
    assert!(!comes_to_rest(&brain, 5));
    brain.ask("yxstop\nABOUT");
    assert!(comes_to_rest(&brain, 500));
}

#[test]
fn a_tight_address_space_costs_table_and_threads_but_no_move() {
    for megabytes in [60, 88, 150, 220, 280] {
        let limited = format!("ulimit -v {}; exec \"$0\"", megabytes * 1024);
        let mut shell = Command::new("sh");
        let mut brain = Brain::spawn(shell.args(["-c", &limited, PROGRAM]).stdin(Stdio::piped()));
        // Such a depth asks for the largest table, and the position needs no long search.
        assert_eq!(brain.ask("yxshowinfo\nSTART 15\nINFO max_depth 99"), "OK");
        for (rule, threads) in [(0, 1), (1, 1), (4, 16), (8, 64)] {
            let request = format!("INFO rule {rule}\nINFO thread_num {threads}\n{WON_AT_ONCE}");
            assert!(brain.ask(&request).starts_with("7,"), "{megabytes} MB");
        }
        assert!(brain.finish().is_empty());
    }
}

#[test]
fn pondering_keeps_the_table_of_the_moves() {
    let mut brain = Brain::start();
    brain.ask("START 15\nINFO max_node 1000\nINFO pondering 1");
    brain.ask("BEGIN");
    assert!(!comes_to_rest(&brain, 10));
    brain.ask("TURN 0,0");
    assert!(!comes_to_rest(&brain, 10));
    // A search with no limit would replace it by one of 256 MB.
    assert!(peak_bytes(&brain) < 40 << 20, "{}", peak_bytes(&brain));
}
