//! What both games share, and that knows neither.

pub(crate) mod clock;
pub(crate) mod files;
mod memory;
pub(crate) mod progress;
pub(crate) mod table;
