//! What both games share, and that knows neither.

pub(crate) mod clock;
pub(crate) mod files;
mod memory;
pub(crate) mod progress;
pub(crate) mod table;

/// How many threads this process can run at once.
pub(crate) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}
