//! What a script in `protocol-tests/` cannot show: arguments, files, pipes and repeatability.

use std::collections::{BTreeSet, HashSet};
use std::io::Write;
use std::process::{Command, Stdio};

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::process::{Brain, PROGRAM, is_message, replay, replies};

const OPENING: &str = "BOARD\n8,6,1\n10,6,2\n9,8,1\n8,9,2\nDONE\n";

/// The last message about each search, without the figures that depend on the clock.
fn conclusions(script: &str) -> Vec<String> {
    let lines = replay(script);
    let before_moves = lines.windows(2).filter(|pair| pair[1].starts_with(char::is_numeric));
    let timeless = |line: &str| {
        let (counts, rest) = line.split_once(" n/ms ").unwrap();
        format!("{counts} {}", rest.split_once(" pv ").unwrap().1)
    };
    before_moves.map(|pair| timeless(&pair[0])).collect()
}

#[test]
fn help_and_version_are_answered() {
    let answer = |flag| Brain::spawn(Command::new(PROGRAM).arg(flag)).finish().join("\n");
    assert_eq!(answer("--version"), concat!("pbrain-fivefold ", env!("CARGO_PKG_VERSION")));
    assert!(answer("--help").contains("Usage: pbrain-fivefold"));
}

#[test]
fn the_program_plays_alone_in_an_empty_folder_and_ignores_unknown_arguments() {
    let folder = || tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let (home, elsewhere) = (folder(), folder());
    let alone = home.path().join(format!("pbrain-alone{}", std::env::consts::EXE_SUFFIX));
    // A fresh copy could not be started while another test's child still held it open.
    std::fs::hard_link(PROGRAM, &alone).unwrap();
    let mut command = Command::new(alone);
    command.args(["--force-utf8", "x"]).current_dir(&elsewhere).stdin(Stdio::piped());
    let mut brain = Brain::spawn(&mut command);
    assert_eq!(brain.ask("START 15\nINFO max_node 100"), "OK");
    assert!(brain.ask(OPENING).contains(','));
    assert!(brain.finish().is_empty());
}

#[test]
fn logs_go_to_stderr_when_they_are_asked_for() {
    let output = Command::new(PROGRAM).env("RUST_LOG", "debug").output().unwrap();
    assert!(output.stdout.is_empty() && !output.stderr.is_empty());
}

#[test]
fn a_manager_that_stops_listening_ends_the_brain_quietly() {
    let mut command = Command::new(PROGRAM);
    command.env_remove("RUST_LOG").stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    child.stdin.as_mut().unwrap().write_all(b"START 15\n").unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn a_node_or_depth_limit_gives_the_same_search_in_every_process_and_game() {
    for limit in ["max_node 5000", "max_depth 5"] {
        let script = format!("START 15\nINFO {limit}\n{OPENING}TURN 0,0\nRESTART\n{OPENING}");
        let first = conclusions(&script);
        assert_eq!(first.len(), 3);
        assert_eq!(first[0], first[2]);
        assert_eq!(first, conclusions(&script));
    }
}

#[test]
fn a_piped_script_longer_than_the_queue_gets_every_answer() {
    let padding = "INFO game_type 1\n".repeat(2_000);
    let script = format!("START 15\nINFO timeout_turn 250\n{OPENING}{padding}{OPENING}END\n");
    let mut brain = Brain::start();
    brain.send(script);
    assert_eq!(brain.finish().iter().filter(|line| !is_message(line)).count(), 3);
}

#[test]
fn a_live_flood_does_not_hide_the_end_behind_it() {
    let mut brain = Brain::start();
    assert_eq!(brain.ask(&format!("START 15\nINFO timeout_turn 900000\n{OPENING}")), "OK");
    assert!(is_message(&brain.line().unwrap()), "the search has run for half a second");
    brain.send(format!("{}END\n", "INFO game_type 1\n".repeat(2_000)));
    assert!(brain.finish().iter().filter(|line| !is_message(line)).count() <= 1);
}

fn search_after(info: &str) -> String {
    format!("START 15\nINFO max_node 3000\nINFO {info}\n{OPENING}")
}

#[test]
fn a_margin_or_another_evaluation_changes_the_search() {
    let usual = conclusions(&search_after("network built-in"));
    for info in ["tune_futility_base 900", "network none"] {
        assert_ne!(conclusions(&search_after(info)), usual, "{info}");
    }
}

#[test]
fn a_network_file_plays_unless_it_is_refused_with_the_cause() {
    /// Where the file says which rules the network was trained for.
    const TRAINED: usize = 40;
    let good = include_bytes!("../../src/engine/nnue/built-in.net").to_vec();
    let mut flipped = good.clone();
    flipped[TRAINED] = 0;
    let mut untrained = flipped[..good.len() - 4].to_vec();
    untrained.extend(crc32fast::hash(&untrained).to_le_bytes());

    let [built_in, none] = ["network built-in", "network none"].map(search_after);
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my network");
    let script = search_after(&format!("network none\nINFO network {}", path.display()));
    for (content, cause, plays_like) in [
        (good, None, &built_in),
        (b"junk".to_vec(), Some("not a fivefold network"), &none),
        (flipped, Some("checksum"), &none),
        (untrained, Some("not trained for freestyle"), &built_in),
    ] {
        std::fs::write(&path, content).unwrap();
        let lines = replay(&script);
        let refusal = lines.iter().find(|line| line.starts_with("MESSAGE error: refused"));
        assert_eq!(refusal.is_some(), cause.is_some(), "{lines:?}");
        assert!(refusal.zip(cause).is_none_or(|(line, cause)| line.contains(cause)), "{lines:?}");
        assert_eq!(conclusions(&script), conclusions(plays_like));
    }
}

#[test]
fn swap2_openings_vary_unless_the_search_is_to_be_repeatable() {
    let distinct = |limit| {
        let script = format!("START 15\nINFO {limit}\nSWAP2BOARD\nDONE\nSWAP2BOARD\nDONE\n");
        (0..3).flat_map(|_| replies(&script).split_off(1)).collect::<HashSet<_>>().len()
    };
    assert!(distinct("timeout_turn 20") >= 5);
    assert_eq!(distinct("max_node 500"), 2);
}

#[test]
fn variety_and_levels_vary_the_move_and_a_seed_repeats_it() {
    for setting in ["variety 400", "level easy"] {
        let moves = |seed: &str| {
            let requests = format!("RESTART\n{OPENING}").repeat(20);
            replies(format!("START 15\nINFO max_node 500\nINFO {setting}\n{seed}{requests}"))
        };
        assert_eq!(moves("INFO seed 1\n"), moves("INFO seed 1\n"));
        assert_ne!(moves("INFO seed 1\n"), moves("INFO seed 2\n"));
        assert_ne!(moves(""), moves(""));
    }
}

#[test]
fn no_jumble_of_commands_gets_a_stray_line_or_a_fault() {
    let pieces: Vec<_> = "START 5|START 7 6|RESTART|BEGIN|TURN 2,2|TURN 4,1|TURN 0,5|TAKEBACK 2,2|\
        TAKEBACK 4,1|BOARD|yxboard|SWAP2BOARD|yxblock|DONE|DONE|DONE|1,1,1|2,1,2|3,3,3|2,2|0,4|\
        INFO rule 4|INFO rule 9|INFO pondering 1|INFO show_detail 1|INFO thread_num 2|yxshowinfo|\
        yxnbest 99|yxstop|yxshowforbid|yxswap2step1|yxswap2step2|yxhashload|yxbalanceone|\
        yxbalancetwo 9|yxblockpath|yxblockpath|yxforbid add 2 2 0|yxsoosorvstep1|yxsoosorvstep6|\
        START 7|INFO nbestsym 1|INFO variety 50|INFO level 2|INFO level 4|INFO level 6|\u{0}\u{e9}"
        .split('|')
        .collect();
    let random = &mut ChaCha8Rng::seed_from_u64(1);
    let jumble: Vec<_> = (0..3_000).map(|_| *pieces.choose(random).unwrap()).collect();
    let mut brain = Brain::start();
    brain.send(format!("INFO max_node 100\n{}\nABOUT\n", jumble.join("\n")));
    let known = ["OK", "ERROR ", "UNKNOWN ", "MESSAGE ", "FORBID ", "SWAP", "-1,-1"];
    loop {
        let line = brain.line().expect("the brain runs to the end");
        if line.starts_with("name=") {
            break;
        }
        let is_moves = line.split([' ', ',']).all(|number| number.parse::<u8>().is_ok());
        assert!(is_moves || known.iter().any(|start| line.starts_with(start)), "{line}");
        assert!(!line.contains("fault"), "{line}");
    }
    assert!(brain.finish().is_empty());
}

#[test]
#[cfg_attr(not(public_data), ignore = "needs the public data")]
fn yxshowforbid_agrees_with_the_public_table() {
    let path = crate::support::public_data::path("forbidden.tsv");
    let mut brain = Brain::start();
    assert_eq!(brain.ask("yxshowinfo\nSTART 15 15\nINFO rule 2"), "OK");
    let table = std::fs::read_to_string(path).unwrap();
    for row in table.lines().skip(1) {
        let [id, black, white, fouls, ..] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("a short row: {row}")
        };
        let lines = |points: &str, field| -> String {
            points.split_whitespace().map(|point| format!("{point},{field}\n")).collect()
        };
        let reply = brain.ask(&format!(
            "yxboard\n{}{}done\nyxshowforbid",
            lines(black, 1),
            lines(white, 2)
        ));
        let digits = reply.strip_prefix("FORBID ").unwrap().strip_suffix('.').unwrap();
        let number = |at: usize| digits[at..at + 2].parse::<u8>().unwrap();
        let shown: BTreeSet<_> = (0..digits.len())
            .step_by(4)
            .map(|at| format!("{},{}", number(at), number(at + 2)))
            .collect();
        assert_eq!(shown, fouls.split_whitespace().map(String::from).collect(), "{id}");
    }
    assert_eq!(table.lines().count(), 355);
}
