//! The rules of gomoku, renju and caro, written for clarity and not for speed.
//!
//! The engine's fast code is tested against the referee here.
//!
//! ```
//! use fivefold::game::{Game, Rule, Size, Stone};
//!
//! let mut game = Game::new(Size::default(), Rule::Freestyle);
//! for name in ["h8", "a1", "i8", "a2", "j8", "a3", "k8", "a4", "l8"] {
//!     game.play(name.parse()?)?;
//! }
//! assert_eq!(game.outcome().and_then(|end| end.winner()), Some(Stone::Black));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod diagram;
mod geometry;
pub(crate) mod opening;
mod play;
mod referee;
mod renju;
mod rows;
mod rule;
mod serialization;
mod symmetry;
pub(crate) mod tree;

pub use board::{Board, Content, MoveError, Stone};
pub(crate) use geometry::{DIRECTIONS, narrowed};
pub use geometry::{Point, PointError, Size, SizeError};
pub use play::{Game, Outcome};
pub use referee::Verdict;
pub use renju::Foul;
pub(crate) use renju::looks_like_double_three;
pub(crate) use rows::Rows;
pub use rule::{Rule, RuleError};
pub(crate) use symmetry::Symmetry;
