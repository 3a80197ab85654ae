//! What both games share, and that knows neither.

pub(crate) mod clock;
pub(crate) mod lines;
#[cfg(not(target_family = "wasm"))]
mod memory;
#[cfg(feature = "cli")]
pub(crate) mod process;
#[cfg(feature = "cli")]
pub(crate) mod progress;
#[cfg(feature = "book")]
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) mod save;
pub(crate) mod table;
pub(crate) mod text;
#[cfg(target_family = "wasm")]
mod wasm;

/// How many threads this process can run at once.
pub(crate) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}
