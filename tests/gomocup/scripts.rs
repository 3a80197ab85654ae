//! Replays the scripts of `protocol-tests/`, whose README describes the files.

use std::fs;
use std::path::Path;
use std::time::Duration;

use super::process::{Brain, is_message, replay};

const PAUSE: &str = "INFO pause ";

#[test]
fn every_script_gets_its_expected_replies() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("protocol-tests");
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let scripts: Vec<_> = paths.filter(|path| path.extension() == Some("txt".as_ref())).collect();
    assert!(!scripts.is_empty());
    let failures: Vec<_> = scripts.iter().filter_map(|script| check(script).err()).collect();
    assert!(failures.is_empty(), "\n{}", failures.join("\n\n"));
}

fn check(script: &Path) -> Result<(), String> {
    let name = script.display();
    // Shown if the brain hangs or crashes.
    println!("{name}");
    let expected = fs::read_to_string(script.with_extension("expected"))
        .map_err(|cause| format!("{name} has no readable .expected file: {cause}"))?;
    let script = fs::read(script).unwrap();
    let output = match str::from_utf8(&script) {
        Ok(text) if text.contains(PAUSE) => run_live(text, &expected),
        _ => replay(script),
    };
    compare(&expected, &output).map_err(|fault| format!("{name}: {fault}\n{}", output.join("\n")))
}

/// Types the script with its pauses, and closes the pipe once the expected replies have come.
fn run_live(script: &str, expected: &str) -> Vec<String> {
    let mut brain = Brain::start();
    // A pause must not be used up by the start of the process.
    brain.ask("ABOUT");
    for line in script.split_inclusive('\n') {
        brain.send(line);
        if let Some(pause) = line.strip_prefix(PAUSE) {
            std::thread::sleep(Duration::from_millis(pause.trim().parse().unwrap()));
        }
    }
    let mut awaited = expectations(expected).filter(|line| !line.contains("MESSAGE ")).count();
    let mut output = Vec::new();
    while awaited > 0
        && let Some(line) = brain.line()
    {
        awaited -= usize::from(!is_message(&line));
        output.push(line);
    }
    output.extend(brain.finish());
    output
}

fn expectations(expected: &str) -> impl Iterator<Item = &str> {
    expected.lines().filter(|line| !line.is_empty() && !line.starts_with('#'))
}

fn compare(expected: &str, output: &[String]) -> Result<(), String> {
    let mut unread = output;
    for wanted in expectations(expected) {
        let messages = &unread[..unread.iter().take_while(|line| is_message(line)).count()];
        let find = |pattern| messages.iter().position(|line| matches(pattern, line));
        let used = match wanted.strip_prefix("no ") {
            Some(unwanted) => find(unwanted).is_none().then_some(0),
            None if is_message(wanted) => find(wanted).map(|index| index + 1),
            None => {
                let reply = unread.get(messages.len());
                reply.filter(|reply| is_allowed(wanted, reply)).map(|_| messages.len() + 1)
            }
        };
        let line = output.len() - unread.len() + 1;
        unread = &unread[used.ok_or(format!("expected `{wanted}` from line {line} on"))?..];
    }
    let extra = unread.iter().find(|line| !is_message(line));
    extra.map_or(Ok(()), |line| Err(format!("did not expect `{line}`")))
}

fn is_allowed(wanted: &str, reply: &str) -> bool {
    if let Some(excepted) = wanted.strip_prefix("<move> except ") {
        matches("<move>", reply) && excepted.split(' ').all(|point| point != reply)
    } else if wanted.starts_with(|c: char| c.is_ascii_digit()) {
        wanted.split(" or ").any(|point| point == reply)
    } else {
        matches(wanted, reply)
    }
}

fn matches(pattern: &str, text: &str) -> bool {
    type Accepts = fn(&str) -> bool;
    let wildcards: [(&str, Accepts); 3] = [
        ("*", |_| true),
        ("<positive>", |text| text.parse::<u64>().is_ok_and(|number| number > 0)),
        ("<move>", |text| text.split(',').map(|part| part.parse::<u8>().is_ok()).eq([true; 2])),
    ];
    for (wildcard, accepts) in wildcards {
        if let Some(rest) = pattern.strip_prefix(wildcard) {
            let mut splits = (0..=text.len()).filter_map(|length| text.split_at_checked(length));
            return splits.any(|(head, tail)| accepts(head) && matches(rest, tail));
        }
    }
    let (mut pattern, mut text) = (pattern.chars(), text.chars());
    let first = pattern.next();
    first == text.next() && (first.is_none() || matches(pattern.as_str(), text.as_str()))
}

#[test]
fn the_comparison_notices_each_kind_of_difference() {
    let output = ["OK", "MESSAGE depth 0 pv 3,4", "3,4"].map(String::from);
    let accepts = |expected: &str| compare(&expected.replace(" / ", "\n"), &output).is_ok();
    assert!(accepts("# note / O* / no MESSAGE x / MESSAGE * pv <move> / 1,1 or 3,4"));
    for wrong in [
        "OK",
        "OK / 3,4 / OK",
        "OK / 3,44",
        "<move> / 3,4",
        "OK / <move> except 1,1 3,4",
        "MESSAGE * / OK / 3,4",
        "OK / MESSAGE depth <positive> * / 3,4",
        "OK / no MESSAGE depth* / 3,4",
    ] {
        assert!(!accepts(wrong), "{wrong}");
    }
}
