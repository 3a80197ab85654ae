//! The entry points of the three programs.

#[cfg(feature = "cli")]
mod analyze;
#[cfg(feature = "cli")]
mod ataxx;
#[cfg(feature = "cli")]
mod bench;
#[cfg(feature = "cli")]
mod book;
mod brain;
#[cfg(feature = "cli")]
mod check;
#[cfg(feature = "cli")]
mod convert;
#[cfg(feature = "cli")]
mod destination;
#[cfg(feature = "cli")]
mod input;
#[cfg(feature = "cli")]
mod matches;
#[cfg(feature = "cli")]
mod merge;
#[cfg(feature = "cli")]
mod openings;
#[cfg(feature = "cli")]
mod options;
#[cfg(feature = "cli")]
mod output;
#[cfg(feature = "cli")]
mod play;
#[cfg(feature = "cli")]
mod position;
#[cfg(feature = "cli")]
mod rate;
#[cfg(feature = "cli")]
mod replay;
#[cfg(feature = "cli")]
mod selfplay;
#[cfg(feature = "cli")]
mod serve;
#[cfg(feature = "cli")]
mod solve;
#[cfg(feature = "cli")]
mod suite;
#[cfg(feature = "cli")]
mod swaps;
#[cfg(feature = "cli")]
mod tool;
#[cfg(feature = "cli")]
mod train;
#[cfg(feature = "cli")]
mod tune;
#[cfg(feature = "cli")]
mod validate;

#[cfg(feature = "cli")]
pub use ataxx::ataxx;
pub use brain::brain;
#[cfg(feature = "cli")]
pub use tool::tool;

/// Sends `log` output to stderr, and only when `RUST_LOG` asks for it:
/// Piskvork merges stderr into stdout and forfeits on a stray line.
fn start_logging() {
    env_logger::Builder::from_env(env_logger::Env::default().default_filter_or("off")).init();
}

/// Turns a program's result into its exit status, and reports an error with its causes.
fn exit_status(result: anyhow::Result<()>) -> std::process::ExitCode {
    let Err(error) = result else { return std::process::ExitCode::SUCCESS };
    // A reader such as `head` may stop listening; that is no failure of ours.
    let reader_left = error
        .chain()
        .filter_map(|cause| cause.downcast_ref::<std::io::Error>())
        .any(|cause| cause.kind() == std::io::ErrorKind::BrokenPipe);
    if reader_left {
        return std::process::ExitCode::SUCCESS;
    }
    eprintln!("error: {error:#}");
    std::process::ExitCode::FAILURE
}
