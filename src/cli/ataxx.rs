//! The start-up of `fivefold-ataxx`.

/// Runs `fivefold-ataxx`.
pub fn ataxx() -> std::process::ExitCode {
    super::exit_status(Err(anyhow::anyhow!("this program is not built yet")))
}
