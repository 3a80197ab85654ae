//! How commands print and show progress.

use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressStyle};

use crate::util::clock::StopFlag;

static HAS_PRINTED: AtomicBool = AtomicBool::new(false);

/// Unlike `println!`, this reports a closed pipe as an error and not as a panic.
pub(super) fn print(text: impl std::fmt::Display) -> Result<()> {
    HAS_PRINTED.store(true, Relaxed);
    Ok(writeln!(std::io::stdout(), "{text}")?)
}

/// Gives a reader of JSON the error as its one object. If it has had a result, that stays the only one.
pub(super) fn print_json_error(cause: &str) {
    if !HAS_PRINTED.load(Relaxed) {
        print(serde_json::json!({ "error": cause })).ok();
    }
}

/// A flag that Ctrl-C raises, so that the command can still say what it has found.
pub(super) fn stop_on_interrupt() -> Result<StopFlag> {
    StopFlag::on_interrupt().context("cannot listen for Ctrl-C")
}

/// A running clock with a message, on stderr if that is a terminal.
pub(super) fn spinner(message: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} {elapsed} {msg}");
    let spinner = ProgressBar::new_spinner().with_style(style.expect("the template is valid"));
    spinner.set_message(message);
    if !spinner.is_hidden() {
        spinner.enable_steady_tick(Duration::from_millis(200));
    }
    spinner
}

/// Prints a text as it is, with no line break added.
pub(super) fn write_stdout(text: &str) -> Result<()> {
    Ok(std::io::stdout().write_all(text.as_bytes())?)
}

/// Says something on stderr. If nobody listens any more, the work goes on.
pub(super) fn note(text: impl std::fmt::Display) {
    writeln!(std::io::stderr(), "{text}").ok();
}

pub(super) fn print_text_or_json(
    result: &(impl std::fmt::Display + serde::Serialize),
    json: bool,
) -> Result<()> {
    if json { print(serde_json::to_string(result)?) } else { write_stdout(&result.to_string()) }
}
