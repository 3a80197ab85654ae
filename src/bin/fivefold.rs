//! The `fivefold` program.

fn main() -> std::process::ExitCode {
    fivefold::cli::tool()
}
