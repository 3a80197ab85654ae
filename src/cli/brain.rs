//! The start-up of `pbrain-fivefold`.

/// Runs `pbrain-fivefold`.
pub fn brain() -> std::process::ExitCode {
    super::exit_status(Err(anyhow::anyhow!("this program is not built yet")))
}
