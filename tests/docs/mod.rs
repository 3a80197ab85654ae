//! The commands of the manual's walk-throughs work, and print what their pages say.
//!
//! A walk-through is a page with the line `<!-- walk-through -->`. Its `sh` blocks run in order, in
//! one shell and an empty folder. Each line of a `text` block that comes next must be in that
//! block's output, where `…` stands for anything.
#![cfg(unix)]

use std::path::Path;
use std::process::{Command, Stdio};

use crate::support::sandbox::MOCK;

const MARK: &str = "<!-- walk-through -->";
/// Printed after each block, to tell their outputs apart.
const END_OF_BLOCK: &str = "-- end of block --";

/// Each `sh` block, with the output that the page shows for it.
fn steps(page: &str) -> Vec<(&str, &str)> {
    let blocks: Vec<_> = page.split("```").skip(1).step_by(2).collect();
    let step = |index: usize| {
        let shown = blocks.get(index + 1).and_then(|next| next.strip_prefix("text\n"));
        Some((blocks[index].strip_prefix("sh\n")?, shown.unwrap_or_default()))
    };
    (0..blocks.len()).filter_map(step).collect()
}

fn fits(line: &str, pattern: &str) -> bool {
    let mut parts = pattern.split('…').map(str::trim);
    parts.try_fold(line, |rest, part| Some(rest.split_once(part)?.1)).is_some()
}

fn follow(page: &str) -> Result<(), String> {
    let (steps, folder) = (steps(page), tempfile::tempdir().unwrap());
    let programs = [Path::new(env!("CARGO_BIN_EXE_fivefold")), &MOCK];
    let folders = programs.map(|program| program.parent().unwrap().display().to_string());
    let script: String =
        steps.iter().map(|(commands, _)| format!("{commands}echo '{END_OF_BLOCK}'\n")).collect();
    let output = Command::new("bash")
        .args(["-eo", "pipefail", "-c", &format!("exec 2>&1\n{script}")])
        .current_dir(&folder)
        .env("PATH", format!("{}:{}", folders.join(":"), std::env::var("PATH").unwrap()))
        .env("FIVEFOLD_GAMES", folder.path())
        .env("FIVEFOLD_CACHE", folder.path())
        .env_remove("FIVEFOLD_RULE")
        .env_remove("FIVEFOLD_ROWS")
        .stdin(Stdio::null())
        .output()
        .unwrap();
    let printed = String::from_utf8_lossy(&output.stdout);
    if steps.is_empty() || !output.status.success() {
        return Err(format!("a command failed, or there is none:\n{printed}"));
    }
    for ((commands, shown), printed) in steps.iter().zip(printed.split(END_OF_BLOCK)) {
        let is_printed = |pattern: &&str| printed.lines().any(|line| fits(line, pattern));
        if let Some(missing) = shown.lines().find(|pattern| !is_printed(pattern)) {
            return Err(format!("{commands}does not print {missing:?}, but:\n{printed}"));
        }
    }
    Ok(())
}

#[test]
fn every_walk_through_can_be_followed() {
    let mut followed = 0;
    for entry in Path::new(env!("CARGO_MANIFEST_DIR")).join("docs").read_dir().unwrap() {
        let path = entry.unwrap().path();
        let page = std::fs::read_to_string(&path).unwrap_or_default().replace('\r', "");
        if page.lines().any(|line| line == MARK) {
            follow(&page).unwrap_or_else(|cause| panic!("{}: {cause}", path.display()));
            followed += 1;
        }
    }
    assert!(followed > 0);
}

#[test]
fn a_failing_command_and_a_wrong_output_are_noticed() {
    let page = |commands, shown| format!("```sh\n{commands}\n```\nIt says:\n```text\n{shown}\n```");
    assert_eq!(follow(&page("echo one two three", "one … three")), Ok(()));
    assert!(follow(&page("echo one two three", "three … one")).is_err());
    assert!(follow(&page("fivefold solve h8h8\necho one", "one")).is_err());
}
