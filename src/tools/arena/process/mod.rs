//! An engine's process, and the lines that it exchanges with us.

mod child;
mod connection;
mod group;
mod memory;
mod reply;

pub(super) use child::{Listener, Output, Process, Stream};
pub(super) use connection::{Connection, FLOOD_BYTES, Failure, Fault, START_TIME};
pub(super) use memory::exceeds_limit;
pub(super) use reply::{Coordinates, Evaluation, Reply};
