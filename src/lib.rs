//! A gomoku, renju and caro engine.
//!
//! [`game`] has the rules, [`engine`] chooses moves, and [`record`] reads and writes games.
//! [`solver`] proves wins, [`review`] judges a game's moves, and [`query`] offers them all in JSON.
//! With the default feature of its name, `book` keeps positions on disk.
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
//! crate builds this library and the brain, `pbrain-fivefold`. The feature `serde`, which `cli`
//! includes, lets the plain data types be serialized.

// The session needs none of the `cli` feature's crates, and is built without it to keep it so,
// although only its programs call most of it.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

#[cfg(feature = "cli")]
mod ataxx;
#[cfg(feature = "book")]
pub mod book;
#[cfg(not(target_family = "wasm"))]
pub mod cli;
pub mod engine;
mod frontends;
pub mod game;
pub mod record;
pub mod review;
mod session;
pub mod solver;
mod task;
#[cfg(feature = "cli")]
mod tools;
mod util;

pub use frontends::query;

#[cfg(test)]
#[path = "../tests/support/public_data.rs"]
mod public_data;
