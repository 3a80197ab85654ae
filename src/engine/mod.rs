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

mod barred;
pub(crate) mod bench;
mod facade;
mod greedy;
mod level;
mod limits;
mod memory;
pub(crate) mod nnue;
pub(crate) mod opening;
pub(crate) mod outside;
pub(crate) mod patterns;
mod report;
pub(crate) mod search;
#[cfg(test)]
mod tests;
mod threads;

pub use crate::util::clock::StopFlag;
pub use facade::{Engine, ThinkError};
pub(crate) use level::{Level, Plan};
pub use limits::Limits;
pub use nnue::NetworkError;
pub use report::{Line, Report};
pub use search::Score;
