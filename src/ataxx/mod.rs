//! Ataxx: its rules, an engine, the UAI protocol and play in the terminal.

mod cells;
mod cpu;
mod features;
mod fen;
mod input;
pub(crate) mod learn;
mod moves;
mod network;
mod notation;
pub(crate) mod perft;
pub(crate) mod play;
mod position;
mod search;
#[cfg(test)]
mod tests;
pub(crate) mod uai;

pub(crate) use fen::Layout;
pub(crate) use position::{Position, Side};
