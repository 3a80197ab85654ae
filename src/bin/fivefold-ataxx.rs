//! The `fivefold-ataxx` program.

fn main() -> std::process::ExitCode {
    fivefold::cli::ataxx()
}
