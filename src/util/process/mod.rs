//! An engine's process, and the lines that it exchanges with us.

mod child;
pub(crate) mod command;
mod connection;
mod group;
mod memory;
mod reply;

pub(crate) use child::{Listener, Output, Process, Stream};
pub(crate) use connection::{Connection, FLOOD_BYTES, Failure, Fault, START_TIME};
pub(crate) use memory::exceeds_limit;
pub(crate) use reply::{Coordinates, Evaluation, Reply};
