//! The `pbrain-fivefold` program.

fn main() -> std::process::ExitCode {
    fivefold::cli::brain()
}
