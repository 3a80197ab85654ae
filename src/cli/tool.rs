//! The `fivefold` program and its subcommands.

use std::process::ExitCode;

use clap::Parser;

use super::{lab, playing, study, tuning};

/// Play, analyse and test gomoku, renju and caro.
#[derive(Parser)]
#[command(name = "fivefold", version)]
enum Command {
    #[command(flatten)]
    Playing(playing::Command),
    #[command(flatten)]
    Study(study::Command),
    #[command(flatten)]
    Lab(lab::Command),
    #[command(flatten)]
    Tuning(tuning::Command),
}

/// Runs `fivefold`.
pub fn tool() -> ExitCode {
    super::start_logging();
    super::exit_status(match Command::parse() {
        Command::Playing(command) => command.run(),
        Command::Study(command) => command.run(),
        Command::Lab(command) => command.run(),
        Command::Tuning(command) => command.run(),
    })
}
