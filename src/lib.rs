//! A gomoku, renju and caro engine.
//!
//! [`game`] has the rules, [`engine`] chooses moves, and [`record`] reads and writes games.

mod arena;
mod ataxx;
pub mod cli;
mod common;
pub mod engine;
mod eval;
pub mod game;
mod learn;
mod patterns;
mod play;
mod protocol;
pub mod record;
mod review;
mod search;
mod solver;
mod tui;
mod web;

#[cfg(test)]
#[path = "../tests/support/public_data.rs"]
mod public_data;
