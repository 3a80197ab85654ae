//! The entry points of the three programs.

mod analyze;
mod ataxx;
mod bench;
mod brain;
mod convert;
mod matches;
mod merge;
mod openings;
mod options;
mod output;
mod play;
mod selfplay;
mod serve;
mod solve;
mod source;
mod tool;
mod train;

pub use ataxx::ataxx;
pub use brain::brain;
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
