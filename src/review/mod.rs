//! Explaining positions and games: static scores, and a judgement of every move.
//!
//! ```
//! use fivefold::engine::{Engine, Limits};
//! use fivefold::record::Reader;
//! use fivefold::review::{Fault, review};
//!
//! // White never blocks the three.
//! let tree = &Reader::new().read_trees(b"h8 h9 i8 i9 j8 a1 k8 l8 g8")?[0];
//! let review = review(tree, Engine::new(), &Limits::new().nodes(2_000))?;
//! let judged = &review.moves()[5];
//! assert_eq!(judged.fault(), Some(Fault::Blunder));
//! assert!(judged.score().is_loss() && !judged.better_line().is_empty());
//! assert!(review.annotated().to_sgf().contains("Blunder"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod annotation;
mod api;
mod candidates;
mod chart;
mod decisions;
mod judgement;
mod opening;
mod reviewer;

pub use api::{ReviewError, review};
pub(crate) use candidates::{Candidate, candidates};
pub(crate) use judgement::{Decision, percent};
pub use judgement::{Fault, MoveReview, Review};
pub(crate) use reviewer::Reviewer;
