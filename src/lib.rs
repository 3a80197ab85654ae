//! A gomoku, renju and caro engine.
//!
//! [`game`] has the rules, [`engine`] chooses moves, and [`record`] reads and writes games.
//!
//! ```
//! use fivefold::engine::{Engine, Limits};
//! use fivefold::record::{Reader, Record};
//!
//! // Read a game, let the engine finish it for both sides, and write it out.
//! let mut game = Reader::new().read_bytes(b"h8 a1 i8 a3 j8 a5")?[0].to_game()?;
//! let mut engine = Engine::new();
//! while game.outcome().is_none() {
//!     engine.set_board(game.board().clone());
//!     game.play(engine.think(&Limits::new().nodes(2_000))?.best_move())?;
//! }
//! assert!(Record::from(&game).to_sgf().contains("RE[B+"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The default feature, `cli`, adds the `fivefold` and `fivefold-ataxx` programs. Without it the
//! crate builds this library and the brain, `pbrain-fivefold`.

// The session, the review and the solver need none of that feature's crates, and are built without
// it to keep them so, although only its programs call them.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

#[cfg(feature = "cli")]
mod ataxx;
pub mod cli;
pub mod engine;
mod frontends;
pub mod game;
pub mod record;
mod review;
mod session;
mod solver;
#[cfg(feature = "cli")]
mod tools;
mod util;

#[cfg(test)]
#[path = "../tests/support/public_data.rs"]
mod public_data;
