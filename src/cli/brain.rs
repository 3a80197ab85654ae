//! The start-up of `pbrain-fivefold`.

use std::io::{self, Read, Write};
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
        None => serve_quietly(io::stdin(), io::stdout()),
    };
    super::exit_status(result.map_err(Into::into))
}

/// The brain survives a panic in a search, but under Piskvork not the usual report on stderr.
fn serve_quietly(input: impl Read + Send + 'static, output: impl Write) -> io::Result<()> {
    std::panic::set_hook(Box::new(|panic| log::error!("{panic}")));
    crate::frontends::gomocup::serve(input, output)
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    use super::*;

    /// Stdout, but the first message panics.
    struct Trap {
        is_set: bool,
    }

    impl Write for Trap {
        fn write(&mut self, line: &[u8]) -> io::Result<usize> {
            if line.starts_with(b"MESSAGE") && std::mem::take(&mut self.is_set) {
                panic!("planted fault");
            }
            io::stdout().write(line)
        }

        fn flush(&mut self) -> io::Result<()> {
            io::stdout().flush()
        }
    }

    /// The panic hook is global and stderr is the point, so the test runs itself in a new process.
    #[test]
    fn a_panic_in_a_search_costs_neither_the_move_nor_a_word_on_stderr() {
        const DETAIL: &str = "FIVEFOLD_TEST_DETAIL";
        const SCRIPT: &str = "START 15\nINFO max_node 500\n\
            BOARD\n0,0,2\n9,9,1\n1,0,2\n9,11,1\n2,0,2\n12,5,1\n3,0,2\nDONE\nRESTART\n";
        if let Ok(detail) = std::env::var(DETAIL) {
            let input = io::Cursor::new(format!("INFO show_detail {detail}\n{SCRIPT}"));
            return serve_quietly(input, Trap { is_set: true }).unwrap();
        }
        // With detail the first message comes in the course of the search, and otherwise after it.
        for (detail, cause) in [("1", "planted fault"), ("0", "")] {
            let child = Command::new(std::env::current_exe().unwrap())
                .args(["a_panic_in_a_search_costs_neither", "--nocapture"])
                .env(DETAIL, detail)
                .output()
                .unwrap();
            let said = String::from_utf8_lossy(&child.stdout);
            assert!(said.contains(&format!("cut short by a fault: {cause}")), "{said}");
            assert!(said.contains("\n4,0\nOK\n"), "{said}");
            assert_eq!((child.status.code(), child.stderr.as_slice()), (Some(0), b"".as_slice()));
        }
    }
}
