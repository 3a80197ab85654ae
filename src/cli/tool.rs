//! The `fivefold` program. Each command's help, flags and `run` are in the file of its name.

use std::process::ExitCode;

use clap::Parser;

use super::output::print_json_error;
use super::{
    analyze, bench, book, check, convert, matches, merge, openings, play, rate, replay, selfplay,
    serve, solve, suite, swaps, train, tune, validate,
};

/// Play, analyse and test gomoku, renju and caro.
#[derive(Parser)]
#[command(name = "fivefold", version)]
enum Command {
    Play(Box<play::Options>),
    Serve(Box<serve::Options>),
    Solve(Box<solve::Options>),
    Analyze(Box<analyze::Options>),
    Swaps(Box<swaps::Options>),
    Book(Box<book::Options>),
    Match(Box<matches::Options>),
    Tune(Box<tune::Options>),
    Suite(Box<suite::Options>),
    Merge(Box<merge::Options>),
    Replay(Box<replay::Options>),
    Rate(Box<rate::Options>),
    Check(Box<check::Options>),
    Openings(Box<openings::Options>),
    Convert(Box<convert::Options>),
    Bench(Box<bench::Options>),
    Selfplay(Box<selfplay::Options>),
    Train(Box<train::Options>),
    Validate(validate::Options),
}

/// Runs `fivefold`.
pub fn tool() -> ExitCode {
    super::start_logging();
    // The flag counts even on a command line that cannot be parsed.
    let mut flags = std::env::args_os().take_while(|argument| argument != "--");
    let wants_json = flags.any(|flag| flag == "--json" || flag == "--batch");
    let command = Command::try_parse().unwrap_or_else(|error| {
        if wants_json && error.use_stderr() {
            print_json_error(&usage_fault(&error));
        }
        error.exit()
    });
    let result = run(command);
    if let (Err(cause), true) = (&result, wants_json) {
        print_json_error(&format!("{cause:#}"));
    }
    super::exit_status(result)
}

/// The first paragraph of clap's message, on one line.
fn usage_fault(error: &clap::Error) -> String {
    let text = error.to_string();
    let fault = text.trim_start_matches("error: ").lines().take_while(|line| !line.is_empty());
    fault.map(str::trim).collect::<Vec<_>>().join(" ")
}

fn run(command: Command) -> anyhow::Result<()> {
    match command {
        Command::Play(options) => options.run(),
        Command::Serve(options) => options.run(),
        Command::Solve(options) => options.run(),
        Command::Analyze(options) => options.run(),
        Command::Swaps(options) => options.run(),
        Command::Book(options) => options.run(),
        Command::Match(options) => options.run(),
        Command::Tune(options) => options.run(),
        Command::Suite(options) => options.run(),
        Command::Merge(options) => options.run(),
        Command::Replay(options) => options.run(),
        Command::Rate(options) => options.run(),
        Command::Check(options) => options.run(),
        Command::Openings(options) => options.run(),
        Command::Convert(options) => options.run(),
        Command::Bench(options) => options.run(),
        Command::Selfplay(options) => options.run(),
        Command::Train(options) => options.run(),
        Command::Validate(options) => options.run(),
    }
}
