//! Measures how promptly a brain starts, moves and stops, and how much memory it takes.
//!
//! `cargo build --release && cargo run --example brain_timing target/release/pbrain-fivefold`

use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};

const RULES: [u8; 5] = [0, 1, 4, 8, 9];
const OPENING: &str = "BOARD\n8,6,1\n10,6,2\n9,8,1\n8,9,2\nDONE";

fn main() -> Result<()> {
    let program = &std::env::args().nth(1).context("name the brain to measure")?;
    println!("{:<44}{:>5}{:>11}{:>11}", "milliseconds", "runs", "median", "most");
    row("launch to OK", 50, |_| timed(|| Brain::launch(program, 0)))?;
    for turn in [200, 50, 0] {
        row(&format!("launch to first move, timeout_turn {turn}"), 25, |rule| {
            timed(|| {
                let mut brain = Brain::launch(program, rule)?;
                brain.ask(&format!("INFO timeout_turn {turn}\n{OPENING}")).map(|()| brain)
            })
        })?;
    }
    for limit in ["timeout_turn 50", "time_left 50"] {
        let mut brain = Brain::launch(program, 0)?;
        row(&format!("request to move, {limit}"), 100, |rule| {
            timed(|| brain.ask(&format!("INFO rule {rule}\nINFO {limit}\n{OPENING}")))
        })?;
    }
    for stop in ["INFO timeout_turn 0", "yxstop"] {
        row(&format!("{stop} to move"), 10, |rule| {
            let mut brain = Brain::in_mid_search(program, rule)?;
            timed(|| brain.ask(stop))
        })?;
    }
    row("END to exit", 10, |rule| {
        let mut brain = Brain::in_mid_search(program, rule)?;
        timed(|| brain.send("END").and_then(|()| Ok(brain.child.wait()?)))
    })?;
    row("closed pipe to exit", 10, |rule| {
        let mut brain = Brain::in_mid_search(program, rule)?;
        // Waiting closes the pipe first.
        timed(|| Ok(brain.child.wait()?))
    })?;
    if cfg!(target_os = "linux") {
        for threads in [1, 8] {
            let peak = peak_memory(program, threads)?;
            println!("peak memory under max_memory 70000000, thread_num {threads}: {peak}");
        }
    }
    Ok(())
}

/// Takes the rules in turn.
fn row(name: &str, runs: usize, mut measure: impl FnMut(u8) -> Result<Duration>) -> Result<()> {
    let rules = RULES.into_iter().cycle().take(runs);
    let mut times = rules.map(&mut measure).collect::<Result<Vec<_>>>()?;
    times.sort();
    let [median, most] = [times[runs / 2], times[runs - 1]].map(|time| time.as_secs_f64() * 1e3);
    println!("{name:<44}{runs:>5}{median:>11.1}{most:>11.1}");
    Ok(())
}

fn timed<T>(work: impl FnOnce() -> Result<T>) -> Result<Duration> {
    let start = Instant::now();
    work().map(|_alive| start.elapsed())
}

/// After a search in every rule, each with the largest table that the limit allows.
fn peak_memory(program: &str, threads: usize) -> Result<String> {
    let mut brain = Brain::launch(program, 0)?;
    brain.send(&format!("INFO max_memory 70000000\nINFO thread_num {threads}"))?;
    brain.send("INFO max_node 1000000000\nINFO timeout_turn 1000")?;
    RULES.iter().try_for_each(|rule| brain.ask(&format!("INFO rule {rule}\n{OPENING}")))?;
    let status = std::fs::read_to_string(format!("/proc/{}/status", brain.child.id()))?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    Ok(peak.context("the system reports no peak")?.trim().to_owned())
}

struct Brain {
    child: Child,
    lines: Lines<BufReader<ChildStdout>>,
}

impl Brain {
    fn launch(program: &str, rule: u8) -> Result<Self> {
        let spawned = Command::new(program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child = spawned.with_context(|| format!("cannot start {program}"))?;
        let lines = BufReader::new(child.stdout.take().context("no output")?).lines();
        let mut brain = Self { child, lines };
        brain.ask(&format!("START 15\nINFO rule {rule}"))?;
        Ok(brain)
    }

    fn in_mid_search(program: &str, rule: u8) -> Result<Self> {
        let mut brain = Self::launch(program, rule)?;
        brain.send(&format!("INFO timeout_turn 45000\n{OPENING}"))?;
        std::thread::sleep(Duration::from_millis(400));
        Ok(brain)
    }

    fn send(&mut self, lines: &str) -> Result<()> {
        let input = self.child.stdin.as_mut().context("no input")?;
        Ok(input.write_all(format!("{lines}\n").as_bytes())?)
    }

    /// Waits for `OK` or a move.
    fn ask(&mut self, lines: &str) -> Result<()> {
        self.send(lines)?;
        for line in &mut self.lines {
            match line? {
                line if line == "OK" || line.starts_with(char::is_numeric) => return Ok(()),
                line if line.starts_with("MESSAGE ") => {}
                line => bail!("the brain says {line:?}"),
            }
        }
        bail!("the brain has exited")
    }
}

impl Drop for Brain {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
