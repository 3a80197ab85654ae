//! The engine: a position, its settings, and a time-managed search.
//!
//! ```
//! use fivefold::engine::{Engine, Limits};
//!
//! let mut engine = Engine::new();
//! for name in ["h8", "a1", "i8", "a3", "j8", "a5"] {
//!     engine.play(name.parse()?)?;
//! }
//! let report = engine.think(&Limits::new().nodes(10_000))?;
//! assert!(report.score().is_win());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub(crate) mod bench;
mod facade;
mod limits;
mod memory;
mod report;
mod swap2;
#[cfg(test)]
mod tests;
mod threads;

pub use crate::common::clock::StopFlag;
pub use crate::eval::NetworkError;
pub use crate::search::Score;
pub use facade::{Engine, ThinkError};
pub use limits::Limits;
pub use report::{Line, Report};
