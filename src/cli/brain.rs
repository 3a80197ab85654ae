//! The start-up of `pbrain-fivefold`.

use std::io::{self, Write};
use std::process::ExitCode;

const VERSION: &str = concat!("pbrain-fivefold ", env!("CARGO_PKG_VERSION"));

const HELP: &str = "\
A gomoku, renju and caro brain for Gomocup managers and Yixin-Board.

Usage: pbrain-fivefold [--help | --version]

It reads commands on stdin and replies on stdout. Other arguments are ignored.

  START 15                an empty board of 15x15
  INFO rule 4             0 freestyle, 1 exactly five, 4 renju, 8 or 9 caro
  INFO timeout_turn 1000  milliseconds for a move
  BEGIN                   the brain moves first
  TURN 7,7                your move as x,y from 0; the brain answers with its own
  END                     quit

docs/protocol.md has all commands. RUST_LOG=debug logs the dialogue to stderr.
To play or analyse without a manager, see `fivefold --help`.";

/// Runs `pbrain-fivefold`.
pub fn brain() -> ExitCode {
    super::start_logging();
    // Managers pass arguments that were meant for other brains.
    let text = std::env::args_os().skip(1).find_map(|argument| match argument.to_str()? {
        "--help" | "-h" => Some(HELP),
        "--version" | "-V" => Some(VERSION),
        _ => None,
    });
    let result = match text {
        Some(text) => writeln!(io::stdout(), "{text}"),
        None => {
            log_panics();
            crate::protocol::serve(io::stdin(), io::stdout())
        }
    };
    super::exit_status(result.map_err(Into::into))
}

/// The brain survives a panic in a search, but under Piskvork not the usual report on stderr.
fn log_panics() {
    std::panic::set_hook(Box::new(|panic| log::error!("{panic}")));
}
