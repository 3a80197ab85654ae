//! The fast position: line patterns and threats, kept up to date move by move.

mod cell;
mod class;
mod fouls;
mod lines;
mod position;
mod shapes;
mod tactics;
#[cfg(test)]
pub(crate) mod tests;
mod threats;
mod window;

pub(crate) use cell::{Cell, CellSet};
pub(crate) use class::LineClass;
pub(crate) use position::{Change, Position, Spot};
pub(crate) use shapes::{NarrowWindow, Shape, ShapeTable};
pub(crate) use tactics::Replies;
pub(crate) use threats::Threats;
