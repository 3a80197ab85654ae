//! The fast position: line patterns and threats, kept up to date move by move.

mod cell;
mod change;
mod class;
mod fouls;
mod grid;
mod lines;
mod links;
mod position;
mod shapes;
mod tactics;
#[cfg(test)]
pub(crate) mod tests;
mod threats;
mod window;
mod zobrist;

pub(crate) use cell::{Cell, CellSet};
pub(crate) use change::Crossing;
pub(crate) use class::LineClass;
pub(crate) use links::{ForcingMove, Link, LinkFinder, MOST_FORCING_MOVES};
pub(crate) use position::Position;
pub(crate) use shapes::{NarrowWindow, Shape, ShapeTable};
pub(crate) use tactics::Replies;
pub(crate) use threats::Threats;
